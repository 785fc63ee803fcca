# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence

from ...nn import Sequential as Sequential
from ... import Tensor as Tensor
def chain(steps: Sequence[Callable[..., Any]]) -> Callable[..., Any]: 'The function that applies each step to the result of the one before.'
def get_rng_state_tracker() -> Any: "This process's tracker."
def holds_variable(value: Any) -> _b.bool: 'Whether there is a Variable anywhere in nested arguments.'
def recompute(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: '`function(*args, **kwargs)`, which runs again in the backward pass instead of keeping its activations. It draws the same random numbers again unless `preserve_rng_state=False`. As in Paddle, no gradient passes if no argument takes one, unless `use_reentrant=False`.'
def recompute_hybrid(ctx: _b.dict[_b.str, Any], function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any: '`recompute`. The hints in `ctx`, on where to keep the arguments meanwhile, are ignored.'
def recompute_sequential(ctx: _b.dict[_b.str, Any], functions: Any, *args: Any, **kwargs: Any) -> Any: 'Run layers one after another in `ctx["segments"]` parts, and recompute all parts but the last.'
from . import fleet as fleet
