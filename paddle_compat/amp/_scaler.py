"""Loss scaling, which keeps small float16 gradients from rounding to zero."""

from __future__ import annotations

import collections
import enum
from collections.abc import Mapping
from typing import Any

import torch

from .._core import era, errors, place
from .._core.tensor import Tensor, wrap
from .._core.torch_private import fused
from .._ir.variable import Variable
from . import _auto_cast
from ._static_scaling import LossScaling

_SAVED = (
    "incr_ratio",
    "decr_ratio",
    "incr_every_n_steps",
    "decr_every_n_nan_or_inf",
    "incr_count",
    "decr_count",
    "use_dynamic_loss_scaling",
)


class OptimizerState(enum.Enum):
    """How far an optimizer has come since the last `update`."""

    INIT = 0
    UNSCALED = 1
    STEPPED = 2


def _fresh_state() -> dict[str, Any]:
    return {"state": OptimizerState.INIT}


def _gradients(optimizer: Any) -> list[torch.Tensor]:
    """The optimizer's gradients, each once."""
    entries = getattr(optimizer, "_param_groups", None) or optimizer._parameter_list
    params = [param for entry in entries for param in (entry["params"] if isinstance(entry, dict) else [entry])]
    return [gradient for param in dict.fromkeys(params) if (gradient := param._gradient_values()) is not None]


class AmpScaler:
    """Multiplies the loss by a scale, and divides the gradients by it. A step with an overflow is skipped.

    The scale shrinks by `decr_ratio` after `decr_every_n_nan_or_inf` overflows in a row, and grows by `incr_ratio`
    after `incr_every_n_steps` steps without one.
    """

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**15,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 1000,
        decr_every_n_nan_or_inf: int = 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        self._incr_ratio, self._decr_ratio = incr_ratio, decr_ratio
        self._incr_every_n_steps, self._decr_every_n_nan_or_inf = incr_every_n_steps, decr_every_n_nan_or_inf
        self._incr_count = self._decr_count = 0
        self._optimizer_states: dict[int, dict[str, Any]] = collections.defaultdict(_fresh_state)
        self._found_inf: Any = False
        self._cache_founf_inf = False  # Paddle's spelling, which trainers read to learn whether a step was skipped.
        self._scale: Any = None
        self._in_program: LossScaling | None = None
        self._enable, self._use_dynamic_loss_scaling = bool(enable), use_dynamic_loss_scaling
        if not enable:
            self._disable()
        elif not _auto_cast.takes_effect():
            self._disable("on a CPU, as in Paddle")
        else:
            self.set_incr_ratio(incr_ratio)
            self.set_decr_ratio(decr_ratio)
            self.set_init_loss_scaling(init_loss_scaling)

    def _disable(self, where: str | None = None) -> None:
        if where is not None:
            errors.warn(f"Loss scaling has no effect {where}.")
        self._enable, self._use_dynamic_loss_scaling, self._init_loss_scaling = False, False, 1.0

    def scale(self, var: Tensor) -> Tensor:
        """The loss times the scale."""
        if not isinstance(var, (Tensor, Variable)):
            raise TypeError(f"scale takes a Tensor, but received {type(var).__name__}")
        if self._enable and self._use_dynamic_loss_scaling and _auto_cast.state.last_dtype == "bfloat16":
            self._disable("with bfloat16, which has the range of float32")
        if self._enable and isinstance(var, Variable):
            steps = self._incr_every_n_steps, self._decr_every_n_nan_or_inf
            self._in_program = self._in_program or LossScaling(
                self._init_loss_scaling, self._use_dynamic_loss_scaling, *steps, self._incr_ratio, self._decr_ratio
            )
            return self._in_program.scaled(var)
        return var * self._scale if self._enable else var

    def _unscale(self, optimizer: Any) -> None:
        if not self._enable:
            return
        progress = self._optimizer_states[id(optimizer)]
        if progress["state"] is OptimizerState.UNSCALED:
            raise RuntimeError("unscale_() has already been called on this optimizer since the last update().")
        if progress["state"] is OptimizerState.STEPPED:
            raise RuntimeError("unscale_() is being called after step().")
        alike = collections.defaultdict(list)
        for gradient in _gradients(optimizer):
            alike[gradient.device, gradient.dtype].append(gradient)
        found = torch.zeros_like(self._scale._t)
        for (device, dtype), gradients in alike.items():
            flag, inverse = torch.zeros(1, device=device, dtype=torch.float32), self._scale._t.reciprocal().to(device)
            if dtype is torch.bfloat16 or device.type not in fused.DEVICES:  # Not every fused kernel takes it.
                flag += (
                    torch.stack([gradient.mul_(inverse[0]).isfinite().all() for gradient in gradients])
                    .logical_not()
                    .any()
                )
            else:
                fused.unscale_(gradients, flag, inverse)
            found += flag.to(found.device)
        self._found_inf = wrap(found > 0)
        progress.update(state=OptimizerState.UNSCALED, found_inf=self._found_inf)

    def _overflowed(self, optimizer: Any) -> bool:
        """Unscale the gradients if that is still to do, and say whether the step must be skipped."""
        progress = self._optimizer_states[id(optimizer)]
        if progress["state"] is OptimizerState.INIT:
            self._unscale(optimizer)
        self._cache_founf_inf = bool(progress.get("found_inf", self._found_inf))
        return self._cache_founf_inf

    def minimize(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        """`optimizer.minimize` on the unscaled gradients, and then an update of the scale."""
        if not self._enable:
            return optimizer.minimize(*args, **kwargs)
        if self._in_program is not None:
            params_grads = optimizer.backward(*args, **kwargs)
            return self._in_program.apply(optimizer, params_grads), params_grads
        result = (None, None) if self._overflowed(optimizer) else optimizer.minimize(*args, **kwargs)
        self._update()
        return result

    def _update(self) -> None:
        self._optimizer_states.clear()
        if not self._use_dynamic_loss_scaling:
            return
        if self._cache_founf_inf:
            self._incr_count, self._decr_count = 0, self._decr_count + 1
            if self._decr_count == self._decr_every_n_nan_or_inf:
                scale = float(self._scale)
                print(f"Found inf or nan, current scale is: {scale}, decrease to: {scale}*{float(self._decr_ratio)}")
                self._scale, self._decr_count = self._scale * self._decr_ratio, 0
        else:
            self._incr_count, self._decr_count = self._incr_count + 1, 0
            if self._incr_count == self._incr_every_n_steps:
                self._scale, self._incr_count = self._scale * self._incr_ratio, 0

    def is_enable(self) -> bool:
        """Whether the loss is scaled."""
        return self._enable

    def is_use_dynamic_loss_scaling(self) -> bool:
        """Whether the scale follows the overflows."""
        return self._use_dynamic_loss_scaling

    def get_init_loss_scaling(self) -> float:
        """The scale that was last set."""
        return self._init_loss_scaling

    def set_init_loss_scaling(self, new_init_loss_scaling: float) -> None:
        """Start again from this scale."""
        self._init_loss_scaling = new_init_loss_scaling
        self._scale = wrap(torch.tensor([float(new_init_loss_scaling)], dtype=torch.float32, device=place.default()))

    def get_incr_ratio(self) -> float:
        """The factor by which the scale grows."""
        return self._incr_ratio

    def set_incr_ratio(self, new_incr_ratio: float) -> None:
        """Set the factor by which the scale grows."""
        if not new_incr_ratio > 1:
            raise AssertionError(f"incr_ratio must be above 1, but is {new_incr_ratio}")
        self._incr_ratio = new_incr_ratio

    def get_decr_ratio(self) -> float:
        """The factor by which the scale shrinks."""
        return self._decr_ratio

    def set_decr_ratio(self, new_decr_ratio: float) -> None:
        """Set the factor by which the scale shrinks."""
        if not new_decr_ratio < 1:
            raise AssertionError(f"decr_ratio must be below 1, but is {new_decr_ratio}")
        self._decr_ratio = new_decr_ratio

    def get_incr_every_n_steps(self) -> int:
        """After how many steps without an overflow the scale grows."""
        return self._incr_every_n_steps

    def set_incr_every_n_steps(self, new_incr_every_n_steps: int) -> None:
        """Set after how many steps without an overflow the scale grows."""
        self._incr_every_n_steps = new_incr_every_n_steps

    def get_decr_every_n_nan_or_inf(self) -> int:
        """After how many overflows in a row the scale shrinks."""
        return self._decr_every_n_nan_or_inf

    def set_decr_every_n_nan_or_inf(self, new_decr_every_n_nan_or_inf: int) -> None:
        """Set after how many overflows in a row the scale shrinks."""
        self._decr_every_n_nan_or_inf = new_decr_every_n_nan_or_inf

    def state_dict(self) -> dict[str, Any]:
        """The scale, options and counts. It is empty when scaling is off."""
        return (
            {"scale": self._scale.numpy(), **{key: getattr(self, f"_{key}") for key in _SAVED}} if self._enable else {}
        )

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`."""
        if not self._enable:
            return
        if not state_dict:
            raise RuntimeError("The state dict is empty: the scaler that saved it was not enabled.")
        options = {f"_{key}": state_dict[key] for key in _SAVED}
        self.set_init_loss_scaling(float(state_dict["scale"][0]))
        vars(self).update(options)


class GradScaler(AmpScaler):
    """An `AmpScaler` whose `minimize` also comes in parts: `unscale_`, `step` and `update`."""

    def __init__(
        self,
        enable: bool = True,
        init_loss_scaling: float = 2.0**15 if era.LOSS_SCALE_MOVES_SOONER else 2.0**16,
        incr_ratio: float = 2.0,
        decr_ratio: float = 0.5,
        incr_every_n_steps: int = 1000 if era.LOSS_SCALE_MOVES_SOONER else 2000,
        decr_every_n_nan_or_inf: int = 2 if era.LOSS_SCALE_MOVES_SOONER else 1,
        use_dynamic_loss_scaling: bool = True,
    ) -> None:
        counts = incr_every_n_steps, decr_every_n_nan_or_inf
        super().__init__(enable, init_loss_scaling, incr_ratio, decr_ratio, *counts, use_dynamic_loss_scaling)

    def unscale_(self, optimizer: Any) -> None:
        """Divide the optimizer's gradients by the scale, for a script that reads them before `step`."""
        self._unscale(optimizer)

    def step(self, optimizer: Any) -> None:
        """`optimizer.step` on the unscaled gradients, unless one of them overflowed."""
        if not self._enable:
            return optimizer.step()
        progress = self._optimizer_states[id(optimizer)]
        if progress["state"] is OptimizerState.STEPPED:
            raise RuntimeError("step() has already been called since the last update().")
        if not self._overflowed(optimizer):
            optimizer.step()
        progress["state"] = OptimizerState.STEPPED
        if not self._use_dynamic_loss_scaling:
            del self._optimizer_states[id(optimizer)]

    def update(self) -> None:
        """Adjust the scale. Call it once after the optimizers have stepped."""
        if self._enable:
            self._update()
