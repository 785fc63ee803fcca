"""What the layer functions share: names for their parameters and results."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from ..._core import names
from ..._ir.variable import Variable
from ...nn._by_name import activate
from ...nn._parameters import LayerHelper


class _InnerNames(names.UniqueNameGenerator):
    """Counts the ops of one layer apart, so that its `conv2d` op does not use up the name of the next layer."""

    is_of_layer = True

    def __init__(self, outer: names.UniqueNameGenerator, stem: str) -> None:
        self.outer, self.stem, self._name_set = outer, stem, outer._name_set

    def __call__(self, key: str) -> str:
        return self.outer(key if "." in key else f"{self.stem}.{'operator' if key == 'tmp' else key}")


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
        return self.activated(self.named(result, skipped), act)

    def activated(self, result: Any, act: str | None) -> Any:
        """A result that has its name, after its activation."""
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
    if isinstance(axes, int) and not -x.ndim <= axes < x.ndim:
        raise ValueError(f"This layer's parameter depends on axis {axes}, which an input of {list(x.shape)} lacks.")
    sizes = list(x.shape[axes]) if isinstance(axes, slice) else [x.shape[axes]]
    if any(size < 0 for size in sizes):
        raise ValueError(f"The shape of this layer's parameter depends on an unknown size in {list(x.shape)}.")
    return math.prod(sizes)
