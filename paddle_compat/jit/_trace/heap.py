"""All the Python state that code can reach, kept so that a change to it can be found, undone and merged.

Both sides of a recorded branch run, and a loop's body runs once. Whatever they change must become part of the program.
"""

from __future__ import annotations

import array
import collections
import copy
import functools
import gc
import inspect
import io
import os
import random
import sys
import threading
import types
from collections.abc import Callable, Iterable, Iterator, MappingView
from typing import Any

import numpy as np
import torch

from ..._core.dtype import get_default_dtype, set_default_dtype
from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ..._ir.variable import Variable
from ...nn import Layer
from .interrupts import UNDEFINED, CannotTrace

Slots = dict[Any, Any]

PLAIN = frozenset({bool, int, float, complex, str, bytes, range, type(None), type(...)})
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "torch", "paddle", "paddle_compat"}
_RECORDS = {"types", "argparse", "collections", "queue", "_thread"}  # Python's modules whose objects hold users' state.
_RANDOM = (random.Random, np.random.RandomState, np.random.Generator)
_MOST_COPIED = 1 << 20  # elements of a Tensor


def is_library(module: str | None) -> bool:
    """Whether a module is Python's, NumPy's, torch's or ours."""
    return (module or "").partition(".")[0] in _LIBRARIES


class Holder:
    """One mutable object, seen as slots. `before` has what they held when it was first seen."""

    # Whether a slot can be missing on one side of a branch, as an attribute can and a key cannot.
    is_namespace = False

    def __init__(self, owner: Any, subject: Any = None) -> None:
        # An object's attributes are owned by its `__dict__`.
        self.owner, self.subject = owner, owner if subject is None else subject
        self.before = self.read()

    def read(self) -> Slots:
        raise NotImplementedError

    def write(self, slots: Slots) -> None:
        raise NotImplementedError

    def value(self, slots: Slots, key: Any) -> Any:
        """What the code finds under this key. An object's class may give what the object lacks."""
        if key in slots or self.subject is self.owner:
            return slots.get(key, UNDEFINED)
        inherited = inspect.getattr_static(type(self.subject), key, UNDEFINED)
        return UNDEFINED if hasattr(type(inherited), "__get__") else inherited

    def differs(self, slots: Slots) -> bool:
        """Whether these are other slots than `before`, or hold other objects."""
        before = self.before
        return len(slots) != len(before) or any(
            (key is not old_key and key != old_key) or value is not old
            for (key, value), (old_key, old) in zip(slots.items(), before.items())
        )


class ListHolder(Holder):
    def read(self) -> Slots:
        return dict(enumerate(list.__iter__(self.owner)))

    def write(self, slots: Slots) -> None:
        list.__setitem__(self.owner, slice(None), slots.values())


class _DictHolder(Holder):
    @property
    def _base(self) -> Any:  # A subclass may forbid changes, or do more with them.
        return collections.OrderedDict if isinstance(self.owner, collections.OrderedDict) else dict

    def read(self) -> Slots:
        return dict(self._base.items(self.owner))

    def write(self, slots: Slots) -> None:
        if list(map(id, self.read())) != list(map(id, slots)):  # Else a loop over it can go on.
            self._base.clear(self.owner)
        for key, value in slots.items():
            self._base.__setitem__(self.owner, key, value)


class _Namespace(Holder):
    """The `__dict__` of an object or module. Python's own entries and imports are none of the code's state."""

    is_namespace = True

    def read(self) -> Slots:
        return {
            key: value
            for key, value in self.owner.items()
            if not (isinstance(value, types.ModuleType) or (key[:2] == "__" == key[-2:]))
        }

    def write(self, slots: Slots) -> None:
        for key in self.read().keys() - slots.keys():
            del self.owner[key]
        self.owner.update(slots)


class _Attributes(Holder):
    """A class, a closure's cell, or an object with `__slots__`."""

    is_namespace = True

    def read(self) -> Slots:
        owner, slots = self.owner, {}
        if isinstance(owner, type):
            return {key: value for key, value in vars(owner).items() if not key.startswith(("__", "_abc_"))}
        for name in ["cell_contents"] if isinstance(owner, types.CellType) else _slot_names(owner.__class__):
            try:
                slots[name] = object.__getattribute__(owner, name)
            except (AttributeError, ValueError):  # It is empty.
                continue
        return slots

    def write(self, slots: Slots) -> None:
        base: Any = type if isinstance(self.owner, type) else object
        now = self.read()
        for key in now.keys() - slots.keys():
            base.__delattr__(self.owner, key)
        for key, value in slots.items():
            if key not in now or now[key] is not value:
                base.__setattr__(self.owner, key, value)


@functools.cache
def _slot_names(kind: Any) -> list[str]:
    members = (vars(base).items() for base in kind.__mro__ if not is_library(base.__module__))
    return [name for table in members for name, one in table if isinstance(one, types.MemberDescriptorType)]


class Opaque(Holder):
    """A set, deque or array, whose one slot has a copy of it. A change can be undone, and not merged."""

    def read(self) -> Slots:
        return {0: copy.copy(self.owner)}

    def write(self, slots: Slots) -> None:
        if isinstance(self.owner, (set, collections.deque)):
            self.owner.clear()
            (self.owner.update if isinstance(self.owner, set) else self.owner.extend)(slots[0])
        else:
            self.owner[... if isinstance(self.owner, np.ndarray) else slice(None)] = slots[0]

    def differs(self, slots: Slots) -> bool:
        old, new = self.before[0], slots[0]
        if isinstance(old, np.ndarray):
            return old.shape != new.shape or old.tobytes() != new.tobytes()
        return list(map(id, old)) != list(map(id, new)) if isinstance(old, collections.deque) else old != new


class _Buffer(Opaque):
    """A file in memory."""

    def read(self) -> Slots:
        return {0: None if self.owner.closed else self.owner.__getstate__()[:-1]}

    def write(self, slots: Slots) -> None:
        if slots[0] is not None and not self.owner.closed:
            self.owner.__setstate__((*slots[0], None))


class _Settings(Opaque):
    """What any code can reach: the environment, and Paddle's default dtype."""

    def read(self) -> Slots:
        return {0: (dict(self.owner), get_default_dtype())}

    def write(self, slots: Slots) -> None:
        environment, default = slots[0]
        for name in self.owner.keys() - environment.keys():
            del self.owner[name]
        self.owner.update(environment)
        set_default_dtype(default)


class _TensorHolder(Opaque):
    """A dynamic Tensor. `set_value` counts no version, so the values are kept too, unless there are very many."""

    def read(self) -> Slots:
        value = self.owner._t
        is_copied = value.layout is torch.strided and not value.is_meta and value.numel() <= _MOST_COPIED
        is_copied = is_copied and not isinstance(self.owner, EagerParamBase)  # That would double a model's memory.
        return {0: (value.shape, value.dtype, value.detach().clone() if is_copied else self.owner.inplace_version)}

    def write(self, slots: Slots) -> None:
        shape, dtype, values = slots[0]
        if isinstance(values, int) or (shape, dtype) != (self.owner._t.shape, self.owner._t.dtype):
            raise CannotTrace("a tensor that was made outside the traced code is changed, and that cannot be undone")
        self.owner._t.data.copy_(values)

    def differs(self, slots: Slots) -> bool:
        (*old_kind, old), (*kind, new) = self.before[0], slots[0]
        if old_kind != kind or isinstance(old, int):
            return old_kind != kind or old != new
        return not ((old == new) | (old.isnan() & new.isnan())).all()


def has_attributes(value: Any) -> bool:
    """Whether the object's attributes are state of the traced code."""
    module = type(value).__module__
    return isinstance(value, Layer) or module in _RECORDS or not is_library(module)


def holders_of(value: Any) -> list[Holder]:
    """The mutable parts of one object."""
    if isinstance(value, (Variable, types.ModuleType)):
        return []
    if isinstance(value, Tensor):
        return [_TensorHolder(value)]
    if isinstance(value, (set, collections.deque, np.ndarray, bytearray, array.array)):
        return [Opaque(value)]
    if isinstance(value, (io.StringIO, io.BytesIO)):
        return [_Buffer(value)]
    if isinstance(value, (type, types.CellType)):
        return [] if isinstance(value, type) and is_library(value.__module__) else [_Attributes(value)]
    found: list[Holder] = [ListHolder(value)] if isinstance(value, list) else []
    if isinstance(value, dict):
        found.append(_DictHolder(value))
    if has_attributes(value) or (isinstance(value, types.FunctionType) and not is_library(value.__module__)):
        try:
            base: Any = threading.local if isinstance(value, threading.local) else object
            own = base.__getattribute__(value, "__dict__")
        except AttributeError:
            own = value
        found += [] if own is value else [_Namespace(own, value)]
        found += [_Attributes(value)] if _slot_names(value.__class__) else []
    return found


def _fixed_parts(value: Any) -> Iterable[Any]:
    """What an object refers to, apart from its slots."""
    if isinstance(value, (tuple, collections.deque, set, frozenset, dict)):
        return (*(dict.keys(value) if isinstance(value, dict) else value), type(value))
    if isinstance(value, np.ndarray):
        return value.flat if value.dtype == object else ()
    if isinstance(value, (MappingView, types.MappingProxyType)):
        return gc.get_referents(value)
    if isinstance(value, property):
        return value.fget, value.fset
    if isinstance(value, types.FunctionType):
        return (*(value.__closure__ or ()), value.__defaults__, value.__kwdefaults__)
    if isinstance(value, (types.MethodType, types.BuiltinMethodType, types.MethodWrapperType)):
        return value.__self__, getattr(value, "__func__", None)
    if isinstance(value, functools.partial):
        return value.func, value.args, value.keywords
    if isinstance(value, (staticmethod, classmethod)):
        return [value.__func__]
    if isinstance(value, type):
        methods = () if is_library(value.__module__) else vars(value).values()
        return (*value.__bases__, *(one for one in methods if isinstance(one, types.FunctionType)))
    if hasattr(type(value), "dygraph_function"):
        return [value.dygraph_function]
    return [type(value)]


class Snapshot:
    """The state of everything that is reachable from some objects. `prepare` sees each class before that is read."""

    def __init__(self, prepare: Callable[[type], None]) -> None:
        self._prepare = prepare
        # In the order in which they were found, which is the same in each run.
        self.holders: list[Holder] = [_Settings(os.environ)]
        # Iterators and random generators, which cannot be set back, by id.
        self.streams: dict[int, Any] = {}
        self.layers: list[Layer] = []
        self._seen: dict[int, Any] = {}

    def __contains__(self, value: Any) -> bool:
        return id(value) in self._seen

    def watch(self, roots: Iterable[Any]) -> None:
        """Add what these objects reach. A function's globals are added when it is called."""
        pending = list(roots)
        while pending:
            value = pending.pop()
            if type(value) in PLAIN or isinstance(value, Variable) or id(value) in self._seen:
                continue
            self._seen[id(value)] = value
            is_iterator = isinstance(value, Iterator) and not isinstance(value, io.IOBase)
            if isinstance(value, _RANDOM) or (is_iterator and not has_attributes(value)):
                self.streams[id(value)] = value
            elif isinstance(value, Layer):
                self.layers.append(value)
            elif isinstance(value, type):
                self._prepare(value)
            for holder in holders_of(value):
                if holder.owner is value or id(holder.owner) not in self._seen:
                    self._seen[id(holder.owner)] = holder.owner
                    self.holders.append(holder)
                    pending.extend(() if isinstance(holder, Opaque) else holder.before.values())
            pending.extend(_fixed_parts(value))

    def watch_globals(self, namespace: dict[str, Any], names: Iterable[str]) -> None:
        """Add a module's variables, and what those of these names reach, also in the modules that they name."""
        pending, visited = [namespace], {id(namespace)}
        for table in pending:
            if id(table) not in self._seen:
                self._seen[id(table)] = table
                self.holders.append(_Namespace(table))
            values = [table[name] for name in names if name in table]
            self.watch(values)
            for module in (value for value in values if isinstance(value, types.ModuleType)):
                if not is_library(module.__name__) and id(vars(module)) not in visited:
                    visited.add(id(vars(module)))
                    pending.append(vars(module))

    def changes(self) -> dict[int, Slots]:
        """The slots of each holder that has changed, by its position."""
        found = ((at, holder, holder.read()) for at, holder in enumerate(self.holders))
        return {at: slots for at, holder, slots in found if holder.differs(slots)}

    def restore(self) -> dict[int, Slots]:
        """Undo all changes, and return them."""
        changes = self.changes()
        for at in changes:
            self.holders[at].write(self.holders[at].before)
        return changes
