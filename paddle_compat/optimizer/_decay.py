"""The part of a step that adds weight decay to the gradients."""

from __future__ import annotations

import collections
from typing import Any

from .._core.tensor import Tensor, wrap
from .._core.torch_private import foreach
from .._ir.program import default_main_program
from ..regularizer import L2Decay
from ._hooks import Pairs, overrides
from ._state import OptimizerState, dtype_of


def as_regularizer(weight_decay: Any) -> Any:
    """A number stands for L2 decay."""
    return L2Decay(float(weight_decay)) if isinstance(weight_decay, (int, float)) else weight_decay


class WeightDecay(OptimizerState):
    """Applies regularizers: plain L2 decay to many gradients at once, and others one by one."""

    def append_regularization_ops(self, parameters_and_grads: Pairs, regularization: Any = None) -> Pairs:
        """The pairs with decay added to each gradient. A parameter's own regularizer wins over `regularization`."""
        is_plain = not overrides(self, "_create_regularization_of_grad", _PLAIN_REGULARIZATION)
        pairs = list(parameters_and_grads)
        together = collections.defaultdict(list)
        for at, (param, grad) in enumerate(pairs):
            rule = getattr(param, "regularizer", None) or regularization
            if is_plain and type(rule) is L2Decay and type(grad) is Tensor:
                together[float(rule._coeff)].append(at)
            elif rule is not None or not is_plain:
                pairs[at] = param, self._create_regularization_of_grad(param, grad, regularization)
        for coeff, positions in together.items():
            if coeff:
                weights = [self._decayed(*pairs[at])._t.detach() for at in positions]
                for at, total in zip(
                    positions, foreach.add([pairs[at][1]._t for at in positions], weights, alpha=coeff)
                ):
                    pairs[at] = pairs[at][0], wrap(total)
        return pairs

    def _decayed(self, param: Any, grad: Any) -> Any:
        """A float32 gradient of a half-precision parameter decays the master weight."""
        return param if dtype_of(param) is dtype_of(grad) else self._master_weights.get(param.name, param)

    def _create_regularization_of_grad(self, param: Any, grad: Any, regularization: Any = None) -> Any:
        rule = getattr(param, "regularizer", None) or regularization
        if grad is None or rule is None:
            return grad
        return rule(self._decayed(param, grad), grad, default_main_program().global_block()) + grad


_PLAIN_REGULARIZATION = WeightDecay._create_regularization_of_grad
