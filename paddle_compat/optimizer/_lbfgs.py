"""L-BFGS, which works on all parameters as one vector and evaluates the loss itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

import torch

from .._core import errors, nested
from .._core.tensor import Tensor, wrap
from .._core.torch_private import foreach, strong_wolfe
from ..nn.clip import ClipGradBase
from ._base import Optimizer, Parameters


def inverse_hessian_times(
    vector: torch.Tensor,
    history: Sequence[tuple[torch.Tensor, torch.Tensor, torch.Tensor]],
    initial: Callable[[torch.Tensor], torch.Tensor],
) -> torch.Tensor:
    """The two-loop recursion. `history` holds (move, change of gradient, 1 / their dot product), oldest first."""
    weights = []
    for move, change, rho in reversed(history):
        weights.append(move.dot(vector) * rho)
        vector = vector - weights[-1] * change
    vector = initial(vector)
    for (move, change, rho), weight in zip(history, reversed(weights)):
        vector = vector + (weight - change.dot(vector) * rho) * move
    return vector


class LBFGS(Optimizer):
    """A quasi-Newton method. `step` takes a function that clears the gradients, runs backward and returns the loss."""

    def __init__(
        self,
        learning_rate: float = 1.0,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
        parameters: Parameters = None,
        weight_decay: Any = None,
        grad_clip: ClipGradBase | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(1.0, parameters, weight_decay, grad_clip, name)
        if weight_decay or grad_clip is not None:
            errors.warn("Paddle's LBFGS ignores weight_decay and grad_clip, and so does this one.")
        self.learning_rate, self.max_iter = learning_rate, max_iter
        self.max_eval = max_iter * 5 // 4 if max_eval is None else max_eval
        self.tolerance_grad, self.tolerance_change = tolerance_grad, tolerance_change
        self.history_size, self.line_search_fn = history_size, line_search_fn
        self._params = self._parameters()
        # Under Paddle's keys: d and alpha are the last direction and step length; old_sk, old_yk and ro the history.
        self.state: dict[str, Any] = {}

    def state_dict(self) -> dict[str, Any]:
        """The counts and the history, under the key `state`."""
        return {"state": nested.replace(torch.Tensor, wrap, self.state)}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`."""
        device = self._params[0]._t.device
        self.state = nested.replace(Tensor, lambda tensor: tensor._t.detach().to(device), state_dict["state"])

    def minimize(
        self, loss: Any, startup_program: Any = None, parameters: Any = None, no_grad_set: Any = None
    ) -> NoReturn:
        """Not available, as in Paddle."""
        raise NotImplementedError("LBFGS evaluates the loss many times in a step: call step(closure).")

    def _flat_gradient(self) -> torch.Tensor:
        found = ((param._t, param._gradient()) for param in self._params)
        return torch.cat([(torch.zeros_like(at) if one is None else one.to_dense()).flatten() for at, one in found])

    def _move(self, length: Any, direction: torch.Tensor) -> None:
        weights = [param._t.data for param in self._params]
        for weight, part in zip(weights, (direction * length).split([weight.numel() for weight in weights])):
            weight.add_(part.view(weight.shape))

    def _direction(self, gradient: torch.Tensor) -> torch.Tensor:
        """Add the last move to the history, and estimate the way to the minimum."""
        state = self.state
        if "d" not in state:
            state.update(old_yk=[], old_sk=[], ro=[], H_diag=gradient.new_ones(()))
            return -gradient
        move, change = state["d"] * state["alpha"], gradient - state["prev_flat_grad"]
        curvature = change.dot(move)
        if curvature > 1e-10:
            for key, latest in ("old_sk", move), ("old_yk", change), ("ro", 1 / curvature):
                state[key] = [*state[key], latest][-self.history_size :]
            state["H_diag"] = curvature / change.dot(change)
        history = list(zip(state["old_sk"], state["old_yk"], state["ro"]))
        return inverse_hessian_times(-gradient, history, lambda vector: vector * state["H_diag"])

    def _search(self, evaluate: Callable[[], Any], length: Any, direction: torch.Tensor, *start: Any) -> Any:
        """The loss, gradient and step length at a point that meets the Wolfe conditions, and the evaluations used."""
        if self.line_search_fn != "strong_wolfe":
            raise RuntimeError(f"only 'strong_wolfe' is supported as line_search_fn, not {self.line_search_fn!r}")

        def probe(origin: list[torch.Tensor], length: Any, direction: torch.Tensor) -> tuple[float, torch.Tensor]:
            self._move(length, direction)
            result = float(evaluate()), self._flat_gradient()
            foreach.copy_([param._t.data for param in self._params], origin)
            return result

        return strong_wolfe(probe, [param._t.detach().clone() for param in self._params], length, direction, *start)

    @torch.no_grad()
    def step(self, closure: Callable[[], Tensor]) -> Tensor:  # type: ignore[override]
        """Take up to `max_iter` steps, and return the loss from before them."""
        evaluate, state = torch.enable_grad()(closure), self.state
        first_loss = evaluate()
        loss, gradient, evaluations = float(first_loss), self._flat_gradient(), 1
        state.update(func_evals=state.get("func_evals", 0) + 1, n_iter=state.get("n_iter", 0))
        for iteration in range(1, self.max_iter + 1):
            if gradient.abs().max() <= self.tolerance_grad:
                break
            state["n_iter"] += 1
            direction, length = self._direction(gradient), self.learning_rate
            if state["n_iter"] == 1:
                length = min(1.0, float(1.0 / gradient.abs().sum())) * length
            state.update(d=direction, alpha=length, prev_flat_grad=gradient, prev_loss=loss)
            slope = gradient.dot(direction)
            if slope > -self.tolerance_change:
                break
            used = 0
            if self.line_search_fn is not None:
                loss, gradient, length, used = self._search(evaluate, length, direction, loss, gradient, slope)
                state["alpha"] = length
            self._move(length, direction)
            if self.line_search_fn is None and iteration < self.max_iter:
                loss, gradient, used = float(evaluate()), self._flat_gradient(), 1
            evaluations += used
            state["func_evals"] += used
            change = min(float((direction * length).abs().max()), abs(loss - state["prev_loss"]))
            if change < self.tolerance_change or evaluations >= self.max_eval:
                break
        return first_loss
