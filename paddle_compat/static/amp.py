"""Mixed precision for static graphs. A Program keeps the dtypes that it was built with, and `decorate` says so."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Iterator
from typing import Any

from .._core import errors, names
from .._ir.variable import Variable
from ..amp import _lists
from ._environment import create_global_var

__all__ = ["AutoMixedPrecisionLists", "CustomOpLists", "OptimizerWithMixedPrecision", "decorate", "fp16_guard"]


class AutoMixedPrecisionLists:
    """The ops that may run in half precision, and the ops and variables that may not."""

    def __init__(
        self,
        custom_white_list: Collection[str] | None = None,
        custom_black_list: Collection[str] | None = None,
        custom_black_varnames: Collection[str] | None = None,
        dtype: str = "float16",
    ) -> None:
        white, black = set(custom_white_list or ()), set(custom_black_list or ())
        if white & black:
            raise ValueError(f"The custom white list and black list overlap in {sorted(white & black)}")
        if dtype not in ("float16", "bfloat16"):
            raise ValueError(f"dtype must be 'float16' or 'bfloat16', but is {dtype!r}")
        self.amp_dtype, self.black_varnames = dtype, custom_black_varnames
        self.white_list = (set(_lists.white_list()[dtype]["O1"]) | white) - black
        self.black_list = (set(_lists.black_list()[dtype]["O1"]) | black) - white


CustomOpLists = AutoMixedPrecisionLists


class OptimizerWithMixedPrecision:
    """What `decorate` returns. It updates as its optimizer does: at full precision the loss needs no scaling."""

    def __init__(self, optimizer: Any) -> None:
        self._optimizer = optimizer
        self._loss: Variable | None = None
        self._loss_scaling = create_global_var([1], 1.0, "float32", True, name=names.generate("loss_scaling"))

    def __getattr__(self, name: str) -> Any:
        if name == "_optimizer":  # While it is being copied.
            raise AttributeError(name)
        return getattr(self._optimizer, name)

    def get_loss_scaling(self) -> Variable:
        """The variable that holds the loss's scale, which stays 1."""
        return self._loss_scaling

    def get_scaled_loss(self) -> Variable | None:
        """The loss that was differentiated."""
        return self._loss

    def backward(
        self,
        loss: Variable,
        startup_program: Any = None,
        parameter_list: Any = None,
        no_grad_set: Any = None,
        callbacks: Any = None,
    ) -> Any:
        """Add the gradients, and return (parameter, gradient) pairs."""
        self._loss = loss
        return self._optimizer.backward(loss, startup_program, parameter_list, no_grad_set, callbacks)

    def apply_optimize(self, loss: Variable, startup_program: Any, params_grads: Any) -> Any:
        """Add the update."""
        return self._optimizer._apply_optimize(loss, startup_program, params_grads)

    def minimize(
        self, loss: Variable, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> Any:
        """Add the gradients and the update."""
        self._loss = loss
        return self._optimizer.minimize(loss, startup_program, parameter_list, no_grad_set)

    def amp_init(
        self,
        place: Any,
        scope: Any = None,
        test_program: Any = None,
        use_fp16_test: bool = False,
        rewrite_master_weight: bool = False,
    ) -> None:
        """Paddle casts the parameters here. They keep their dtype, as the program does."""


def decorate(optimizer: Any, *args: Any, **kwargs: Any) -> OptimizerWithMixedPrecision:
    """Accept Paddle's settings for mixed precision, and warn that the program is trained at full precision."""
    if kwargs.get("level") != "O0":
        errors.warn(
            "static.amp.decorate does not lower the precision in paddle_compat: the program runs in the dtypes that "
            "it was built with, and its loss is not scaled. For mixed precision use paddle.amp in dynamic mode."
        )
    return OptimizerWithMixedPrecision(optimizer)


@contextlib.contextmanager
def fp16_guard() -> Iterator[None]:
    """Mark the ops that may run in float16. It has no effect without `decorate`, in Paddle too."""
    yield
