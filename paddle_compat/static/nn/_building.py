"""What the layer functions share: names for their parameters and results, and activations given by name."""

from __future__ import annotations

import contextlib
import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

from ... import tensor as ops
from ..._core import names
from ..._ir.variable import Variable
from ...nn import functional as F
from ...nn._parameters import LayerHelper


def soft_relu(x: Any, threshold: float = 40.0) -> Any:
    """`log(1 + exp(x))`, with `x` clipped to `±threshold` first."""
    return F.softplus(F.hardtanh(x, -threshold, threshold))


# These names are op types, whose spellings and defaults are still those of Paddle 1.
_ACTIVATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(F, name) for name in "elu gelu log_softmax mish relu relu6 selu silu softmax softplus".split()},
    **{name: getattr(F, name) for name in "softshrink softsign swish thresholded_relu".split()},
    **{name: getattr(ops, name) for name in "abs acos asin atan ceil cos erf exp floor log log1p reciprocal".split()},
    **{name: getattr(ops, name) for name in "rsqrt sigmoid sign sin sqrt square stanh tanh".split()},
    "brelu": lambda x, t_min=0.0, t_max=24.0: F.hardtanh(x, t_min, t_max),
    "hard_shrink": F.hardshrink,
    "hard_sigmoid": functools.partial(F.hardsigmoid, slope=0.2),
    "hard_swish": F.hardswish,
    "leaky_relu": lambda x, alpha=0.02: F.leaky_relu(x, alpha),
    "logsigmoid": F.log_sigmoid,
    "soft_relu": soft_relu,
    "tanh_shrink": F.tanhshrink,
}


def activate(x: Any, act: str | None) -> Any:
    """`x` after the activation of this name, or as it is for None."""
    if act is None:
        return x
    if not isinstance(act, str):
        raise TypeError(f"An activation is given by its name, but received {act!r}")
    if act not in _ACTIVATIONS:
        raise ValueError(f"There is no activation {act!r}. Choose from {', '.join(sorted(_ACTIVATIONS))}.")
    return _ACTIVATIONS[act](x)


class _InnerNames(names.UniqueNameGenerator):
    """Counts the ops of one layer apart, so that its `conv2d` op does not use up the name of the next layer."""

    def __init__(self, outer: names.UniqueNameGenerator, stem: str) -> None:
        self.outer, self.stem, self.claimed = outer, stem, outer.claimed

    def __call__(self, key: str) -> str:
        return self.outer(key if "." in key else f"{self.stem}.{key}")


class Builder(LayerHelper):
    """Makes one layer's parameters, and names its result as Paddle does, since scripts fetch by that name."""

    def named(self, result: Any, skipped: int = 0) -> Any:
        """Call a new result `<layer>.tmp_<n>`. Paddle's own layer makes `skipped` other variables before it."""
        if isinstance(result, Variable) and f"{self.name}." in result.name and not result.persistable:
            *_, name = (names.generate(f"{self.name}.tmp") for _ in range(skipped + 1))
            del result.block.vars[result.name]
            result.name, result.block.vars[name] = name, result
        return result

    def finish(self, result: Any, act: str | None = None, skipped: int = 0) -> Any:
        """The named result, after its activation."""
        result = self.named(result, skipped)
        return result if act is None else self.named(activate(result, act))


@contextlib.contextmanager
def building(kind: str, name: str | None = None) -> Iterator[Builder]:
    """The block in which one layer is made. Its stem is `name`, or the next of `kind_0`, `kind_1`..."""
    builder = Builder(name or names.generate(kind))
    outer, _ = names.switch()
    names.switch(_InnerNames(outer, builder.name))
    try:
        yield builder
    finally:
        names.switch(outer)


def known_size(x: Any, axes: int | slice) -> int:
    """The number of elements on these axes, which a parameter's shape depends on."""
    sizes = list(x.shape[axes]) if isinstance(axes, slice) else [x.shape[axes]]
    if any(size < 0 for size in sizes):
        raise ValueError(f"The shape of this layer's parameter depends on an unknown size in {list(x.shape)}.")
    return math.prod(sizes)
