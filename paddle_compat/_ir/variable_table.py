"""The type of `Block.vars`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .variable import Variable


class VariableTable(dict[str, "Variable"]):
    """Variables by name. A loop goes through those that were there when it began.

    The first look at a block's ops declares the variables inside them, and a script may look from within such a loop.
    """

    def __init__(self, look_at_ops: Callable[[], object]) -> None:
        self._look_at_ops = look_at_ops

    def find(self, name: str) -> Variable | None:
        """The variable of this name, also if it is one inside the ops."""
        if name not in self:
            self._look_at_ops()
        return self.get(name)

    def __missing__(self, name: str) -> Variable:
        if (variable := self.find(name)) is None:
            raise KeyError(name)
        return variable

    def keep(self, is_kept: Callable[[Variable], bool]) -> None:
        """Remove all other variables."""
        for name, variable in self.items():
            if not is_kept(variable):
                del self[name]

    def _snapshot(self) -> dict[str, Variable]:
        return dict(super().items())

    def __iter__(self) -> Iterator[str]:
        return iter(self._snapshot())

    def keys(self) -> Any:
        return self._snapshot().keys()

    def values(self) -> Any:
        return self._snapshot().values()

    def items(self) -> Any:
        return self._snapshot().items()
