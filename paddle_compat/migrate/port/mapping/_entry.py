"""How the mapping is written.

An entry is a function or class in plain torch that has Paddle's parameters. A parameter that it lacks is refused,
unless the call leaves it at its default. `port` runs an entry's `if`s on what it knows of a call's arguments. If that
leads to a `return`, the returned expression takes the call's place. Otherwise the ported code calls the entry, which is
copied into its helper module. So one definition is both the idiom and the general case.

- `if known(...)` is a shortcut for arguments of which this much is known. It is left out of the copy.
- Literals are known by value, other arguments by their kind: type, rank, dtype and length.
- `Tensor`, `Tensors`, `Sizes` and `DType` as annotations have the argument converted where it is given.
- The keywords `device`, `rank` and `is_statement` are filled in by `port`: the device of a tensor at hand, the rank of
  the inputs that a layer was seen to get, and whether the result is unused.
"""

from __future__ import annotations

import builtins
import dataclasses
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import torch

from ...._core.tensor import Tensor
from ..kinds import Kind, SizeNumber, SizeVector

T = TypeVar("T")
Tensors: TypeAlias = Any
Sizes: TypeAlias = Any
DType: TypeAlias = Any


@dataclasses.dataclass(frozen=True)
class Entry:
    """The torch for some of Paddle's names."""

    name: str  # Of its definition in this package.
    paddle_names: tuple[str, ...]
    # What stands for the name when it is not called. It must mean the same, or raise, with Paddle's arguments.
    same: str | None = None
    # A layer's class, for `isinstance` and as a base.
    instance_of: str | None = None
    source: str | None = None  # Of an entry that was made from a table.


ENTRIES: list[Entry] = []


def ports(*names: str, same: str | None = None, instance_of: str | None = None) -> Callable[[T], T]:
    """Declare the translation of these names, which are given without `paddle.` and with `F.` for `nn.functional.`."""

    def declare(definition: Any) -> Any:
        own = definition.__name__ if isinstance(definition, type) else None
        paddle_names = tuple(name.replace("F.", "nn.functional.") for name in names)
        ENTRIES.append(Entry(definition.__name__, paddle_names, same or own, instance_of or own))
        return definition

    return declare


def table(parameters: str, rows: dict[str, str], is_layer: bool = False, instance_of: str | None = None) -> None:
    """Entries of one line. A row gives an expression, or the function or class that takes the same arguments."""
    names = ", ".join(part.split(":")[0].split("=")[0].strip() for part in parameters.split(",") if part)
    for paddle_name, target in rows.items():
        same = target if "." in target and target.replace(".", "").isidentifier() and target[:2] != "x." else None
        last = paddle_name.rpartition(".")[2]
        name = f"{last.lower()}_layer" if last[0].isupper() else f"{last}_of" if hasattr(builtins, last) else last
        source = f"def {name}({parameters}):\n    return {f'{same}({names})' if same else target}\n"
        full = paddle_name.replace("F.", "nn.functional.")
        ENTRIES.append(Entry(name, (full,), same, same if is_layer else instance_of, source))


class Undecided(Exception):
    """A condition depends on more than is known."""


class Unknown:
    """An argument that is not a literal, in an entry's conditions. Asking for more than its kind is `Undecided`."""

    def __init__(self, kind: Kind | None) -> None:
        self._kind = kind

    @property
    def kind(self) -> Kind:
        if self._kind is None:
            raise Undecided
        return self._kind

    def _noted(self, field: str) -> Any:
        if (value := getattr(self.kind, field)) is None:
            raise Undecided
        return value

    ndim = property(lambda self: self._noted("ndim"))
    dtype = property(lambda self: self._noted("dtype"))

    def is_floating_point(self) -> bool:
        return bool(self.dtype.is_floating_point)

    def __len__(self) -> int:
        return int(self._noted("length"))

    def __getattr__(self, _: Any, *__: Any) -> Any:
        raise Undecided

    def __bool__(self) -> bool:
        raise Undecided

    __eq__ = __ne__ = __lt__ = __gt__ = __le__ = __ge__ = __getitem__ = __mod__ = __getattr__
    __hash__ = None  # type: ignore[assignment]


def _ported_type(kind: type) -> type:
    if issubclass(kind, Tensor):
        return {SizeVector: torch.Size, SizeNumber: int}.get(kind, torch.Tensor)
    return kind


def known(condition: Any) -> Any:
    """True if `port` can tell that the condition holds."""
    return condition


def is_a(value: Any, kinds: Any) -> bool:
    """`isinstance`, in the types of the ported code."""
    return issubclass(_ported_type(value.kind.type if isinstance(value, Unknown) else type(value)), kinds)


def made_of(value: Any, *kinds: type) -> bool:
    """Whether this is one of these very types, or nested lists and tuples of them."""
    if isinstance(value, (list, tuple)):
        return all(made_of(item, *kinds) for item in value)
    if not isinstance(value, Unknown):
        return type(value) in kinds
    leaves = value.kind.leaves if value.kind.is_a((list, tuple)) else [value.kind.type]
    return all(_ported_type(leaf) in kinds for leaf in leaves)


def is_plain(value: Any) -> bool:
    """Whether a list of sizes holds no 0, or a name no dot. torch raises if it meets one after all."""
    if isinstance(value, Unknown):
        if value.kind.is_a((list, tuple)):
            value._noted("length")
        return not value.kind.marked and not value.kind.is_tensor
    return "." not in value if isinstance(value, str) else all(isinstance(one, Unknown) or one != 0 for one in value)


def is_even(padding: Any, rank: int) -> bool:
    """Whether a padding is the same at both ends of each axis, as torch's is."""
    return is_a(padding, int) or (is_a(padding, (list, tuple)) and len(padding) == rank)


def with_sizes(x: torch.Tensor, shape: Any) -> list[int]:
    """`shape`, with the size of `x` in the place of each 0."""
    return [x.shape[axis] if size == 0 else size for axis, size in enumerate(shape)]


def is_named(layers: Any) -> bool:
    """Whether a Sequential may have been given (name, layer) pairs. torch's raises if it is."""
    if isinstance(layers, Unknown):
        return layers.kind.ndim != 1
    return any(one._kind and one._kind.is_a((list, tuple)) if isinstance(one, Unknown) else True for one in layers[:1])
