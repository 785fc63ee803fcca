# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable
from ...._types import IntLike, FloatLike
from .... import Tensor

def minimize_bfgs(objective_func: Callable[[Tensor], Tensor], initial_position: Tensor, max_iters: IntLike = 50, tolerance_grad: FloatLike = 1e-07, tolerance_change: FloatLike = 1e-09, initial_inverse_hessian_estimate: Tensor | None = None, line_search_fn: _b.str = 'strong_wolfe', max_line_search_iters: IntLike = 50, initial_step_length: FloatLike = 1.0, dtype: _b.str = 'float32', name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'Whether it converged, the number of evaluations, and the last position, value, gradient and inverse Hessian.'
def minimize_lbfgs(objective_func: Callable[[Tensor], Tensor], initial_position: Tensor, history_size: IntLike = 100, max_iters: IntLike = 50, tolerance_grad: FloatLike = 1e-08, tolerance_change: FloatLike = 1e-08, initial_inverse_hessian_estimate: Tensor | None = None, line_search_fn: _b.str = 'strong_wolfe', max_line_search_iters: IntLike = 50, initial_step_length: FloatLike = 1.0, dtype: _b.str = 'float32', name: _b.str | None = None) -> _b.tuple[Tensor, ...]: '`minimize_bfgs` that keeps only the latest moves in place of the inverse Hessian, and does not return one.'
bfgs: Any
lbfgs: Any
