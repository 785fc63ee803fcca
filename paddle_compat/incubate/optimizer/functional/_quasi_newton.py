"""BFGS and L-BFGS."""

from __future__ import annotations

import collections
import dataclasses
from collections.abc import Callable
from typing import Any

import torch

from ...._core import dtype as dtypes
from ...._core import errors
from ...._core.tensor import Tensor, describe, wrap
from ...._ir.record import record
from ...._ir.sizes import ShapeRule
from ...._ir.variable import holds_variable
from ....optimizer._lbfgs import inverse_hessian_times
from ._line_search import Point, search

_RULE = ShapeRule(lambda start, estimate: [(1,), (1,), start, (), start, (*start, *start)])


class _Matrix:
    """The inverse Hessian of BFGS."""

    def __init__(self, initial: torch.Tensor) -> None:
        self.matrix = initial

    def times(self, vector: torch.Tensor) -> torch.Tensor:
        return self.matrix @ vector

    def update(self, move: torch.Tensor, change: torch.Tensor, rho: torch.Tensor) -> None:
        # The transpose of the textbook's projection. The estimate stays positive definite, and the path is Paddle's.
        projection = torch.eye(len(move), dtype=move.dtype, device=move.device) - rho * change.outer(move)
        self.matrix = projection @ self.matrix @ projection.T + rho * move.outer(move)


class _History:
    """The inverse Hessian of L-BFGS, as the latest moves."""

    def __init__(self, initial: torch.Tensor | None, size: int) -> None:
        self.initial = initial
        self.moves = collections.deque[Any](maxlen=max(size - 2, 0))  # Paddle uses two fewer than it is asked for.

    def times(self, vector: torch.Tensor) -> torch.Tensor:
        return inverse_hessian_times(vector, self.moves, lambda v: v if self.initial is None else self.initial @ v)

    def update(self, move: torch.Tensor, change: torch.Tensor, rho: torch.Tensor) -> None:
        self.moves.append((move, change, rho))


@dataclasses.dataclass
class _Problem:
    objective: Callable[[Tensor], Tensor]
    max_iters: int
    tolerance_grad: float
    tolerance_change: float
    line_search_fn: str
    max_line_search_iters: int
    initial_step_length: float
    dtype: str
    # None keeps the whole matrix.
    history_size: int | None = None

    def solve(self, start: Any, estimate: Any) -> tuple[Any, ...]:
        if self.dtype not in ("float32", "float64"):
            raise ValueError(f"The dtype must be 'float32' or 'float64', but is {self.dtype}.")
        if self.line_search_fn != "strong_wolfe":
            raise NotImplementedError(f"line_search_fn can only be 'strong_wolfe', not {self.line_search_fn!r}")
        if holds_variable((start, estimate)):
            return record("quasi_newton", self._outlined, (start, estimate), {}, differentiable=False, shape_rule=_RULE)
        return self._run(start, estimate)

    def _outlined(self, start: Tensor, estimate: Tensor | None) -> tuple[Tensor, ...]:
        """`_run`, which shape inference has no values for."""
        if not (x := start._t).is_meta:
            return self._run(start, estimate)
        results = [x.new_empty(1, dtype=torch.bool), x.new_empty(1, dtype=torch.int64), x, x.new_empty(()), x]
        return tuple(map(wrap, results + [x.outer(x)] * (self.history_size is None)))

    def _evaluate(self, position: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        with torch.enable_grad():
            leaf = position.detach().requires_grad_()
            value = self.objective(wrap(leaf))._t
            return value.detach(), torch.autograd.grad(value, leaf, torch.ones_like(value))[0]

    def _search(self, position: torch.Tensor, direction: torch.Tensor) -> tuple[Point, int]:
        def probe(length: torch.Tensor) -> Point:
            value, gradient = self._evaluate(position + length * direction)
            return Point(length, value, gradient.dot(direction), gradient)

        return search(probe, position.new_tensor(self.initial_step_length), self.max_line_search_iters)

    def _inverse_hessian(self, x: torch.Tensor, estimate: Tensor | None) -> _Matrix | _History:
        initial = None if estimate is None else estimate._t.detach()
        if initial is not None and (not torch.allclose(initial, initial.T) or torch.linalg.cholesky_ex(initial).info):
            raise errors.invalid_argument("initial_inverse_hessian_estimate must be symmetric and positive definite.")
        if self.history_size is not None:
            return _History(initial, self.history_size)
        return _Matrix(torch.eye(len(x), dtype=x.dtype, device=x.device) if initial is None else initial)

    def _run(self, start: Tensor, estimate: Tensor | None) -> tuple[Tensor, ...]:
        x = start._t.detach().clone()
        if x.ndim != 1 or x.dtype != dtypes.to_torch(self.dtype):
            raise errors.invalid_argument(f"initial_position must be a {self.dtype} vector, but is {describe(x)}.")
        inverse = self._inverse_hessian(x, estimate)
        (value, gradient), calls, converged = self._evaluate(x), 1, False
        for _ in range(self.max_iters):
            direction = -inverse.times(gradient)
            point, used = self._search(x, direction)
            move, change = point.length * direction, point.gradient - gradient
            curvature = change.dot(move)
            inverse.update(move, change, torch.where(curvature == 0, 1000.0, 1 / curvature))
            x, value, gradient, calls = x + move, point.value, point.gradient, calls + used
            converged = bool(
                gradient.abs().max() < self.tolerance_grad or direction.abs().max() < self.tolerance_change
            )
            if converged or point.length == 0:
                break
        results = [torch.tensor([flag], device=x.device) for flag in (converged, calls)] + [x, value, gradient]
        return tuple(map(wrap, results + ([inverse.matrix] if isinstance(inverse, _Matrix) else [])))


def minimize_bfgs(
    objective_func: Callable[[Tensor], Tensor],
    initial_position: Tensor,
    max_iters: int = 50,
    tolerance_grad: float = 1e-7,
    tolerance_change: float = 1e-9,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Whether it converged, the number of evaluations, and the last position, value, gradient and inverse Hessian."""
    line_search = line_search_fn, max_line_search_iters, initial_step_length
    problem = _Problem(objective_func, max_iters, tolerance_grad, tolerance_change, *line_search, dtype)
    return problem.solve(initial_position, initial_inverse_hessian_estimate)


def minimize_lbfgs(
    objective_func: Callable[[Tensor], Tensor],
    initial_position: Tensor,
    history_size: int = 100,
    max_iters: int = 50,
    tolerance_grad: float = 1e-8,
    tolerance_change: float = 1e-8,
    initial_inverse_hessian_estimate: Tensor | None = None,
    line_search_fn: str = "strong_wolfe",
    max_line_search_iters: int = 50,
    initial_step_length: float = 1.0,
    dtype: str = "float32",
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """`minimize_bfgs` that keeps only the latest moves in place of the inverse Hessian, and does not return one."""
    line_search = line_search_fn, max_line_search_iters, initial_step_length
    problem = _Problem(objective_func, max_iters, tolerance_grad, tolerance_change, *line_search, dtype, history_size)
    return problem.solve(initial_position, initial_inverse_hessian_estimate)
