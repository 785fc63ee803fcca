"""Runs Programs."""

from __future__ import annotations

import typing
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch

from .._core import arrays, era, errors, mode, nested, stream
from .._core import place as places
from .._core.dtype import name_of
from .._core.tensor import Tensor, wrap
from .._ir.operator import Operator, OperatorList
from .._ir.plan import Plan, tracked
from .._ir.program import Program, default_main_program
from .._ir.scope import DenseTensor, Scope, global_scope
from .._ir.values import UNSET, Unset, Value
from .._ir.variable import Variable
from .._ops.creation.generator import seed
from ._dataset_runs import DatasetRuns

__all__ = ["BuildStrategy", "CompiledProgram", "ExecutionStrategy", "Executor"]

_OPS: Any = (Operator, OperatorList)
_seeded: weakref.WeakSet[Program] = weakref.WeakSet()


class BuildStrategy:
    """Hints for Paddle's graph passes. Any attribute can be set, and none changes a result on one device."""

    class ReduceStrategy:
        AllReduce, Reduce = range(2)

    class GradientScaleStrategy:
        CoeffNumDevice, One = range(2)


class ExecutionStrategy:
    """Hints for Paddle's scheduler. Any attribute can be set, and none changes a result."""


class CompiledProgram:
    """A Program with hints for running it."""

    def __init__(self, program_or_graph: Program, build_strategy: BuildStrategy | None = None) -> None:
        if not isinstance(program_or_graph, Program):
            raise TypeError(f"CompiledProgram takes a Program, but received {type(program_or_graph).__name__}")
        self._program, self._places = program_or_graph, [places.Place(places.default())]

    def with_data_parallel(
        self,
        loss_name: str | None = None,
        build_strategy: BuildStrategy | None = None,
        exec_strategy: ExecutionStrategy | None = None,
        share_vars_from: CompiledProgram | None = None,
        places: Any = None,
    ) -> CompiledProgram:
        """Paddle splits each batch over the places. Here one device takes the whole batch."""
        return self


def _fed(variable: Variable, given: Any, device: torch.device) -> Tensor:
    """A fed value as a Tensor. Arrays must have the declared dtype, and Python data is converted to it."""
    if isinstance(given, (Tensor, DenseTensor)):
        value = (given if isinstance(given, Tensor) else given._held())._t.detach().to(device)
    else:
        value = arrays.from_data(given, None if isinstance(given, np.ndarray) else variable._dtype, device)
    if variable._checks_feed:
        if value.dtype != variable._dtype:
            raise ValueError(
                f"The data type of fed Variable {variable.name!r} must be {name_of(variable._dtype)!r}, "
                f"but received {name_of(value.dtype)!r}"
            )
        sizes = variable._sizes
        # Paddle looks only at the axes that the value has, so it takes [N] for [-1, 1].
        rank_fits = value.ndim == len(sizes) or 0 < value.ndim < len(sizes)
        skipped = int(bool(getattr(given, "_lod", None)))  # Sequences have any number of rows.
        sizes_fit = all(size in (-1, got) for size, got in zip(sizes[skipped:], value.shape[skipped:]))
        if era.CHECKS_FEED_SHAPE and not (rank_fits and sizes_fit):
            raise ValueError(
                f"The fed Variable {variable.name!r} should have dimensions = {len(sizes)}, shape = {sizes}, "
                f"but received fed shape {list(value.shape)}"
            )
    tensor = wrap(value)
    if lod := getattr(given, "_lod", None):
        vars(tensor)["_lod"] = lod
    return tensor


def _stored(variable: Variable, scope: Scope) -> Value:
    """The value of a variable that no op writes and that is not fed."""
    found = scope.find_var(variable.name)
    if found is not None and (slot := found.get_tensor()).value is not None:
        return slot._held()
    if variable.is_data:
        raise KeyError(f"The program needs the variable {variable.name!r}, but feed has no value for it")
    if variable.persistable:
        raise errors.not_found(f"{variable.name} has no value in this scope.", "Run the startup program first.")
    return UNSET


def _store(name: str, value: Tensor, scope: Scope) -> None:
    slot = (scope.find_var(name) or scope.var(name)).get_tensor()
    slot.value = value if value.is_leaf else value.detach()
    slot.set_lod(getattr(value, "_lod", []))


def _fetched(name: str, value: Value, return_numpy: bool) -> Any:
    if isinstance(value, Unset):
        raise errors.not_found(f"{name} cannot be fetched: no op that ran has written it.")
    if not isinstance(value, Tensor):
        return [_fetched(name, item, return_numpy) for item in value]
    if return_numpy:
        if era.EMPTY_FETCH_IS_NONE and not value._t.numel():
            return None
        if getattr(value, "_lod", None):
            raise RuntimeError(f"{name} holds sequences (LoD), which an array would lose: pass return_numpy=False.")
        return value.numpy()
    result = DenseTensor(wrap(value._t.detach().clone()))
    result.set_lod(getattr(value, "_lod", []))
    return result


def _holds_ops(fetch_list: Any) -> bool:
    return next(nested.find(_OPS, fetch_list), None) is not None


def _fetch_names(program: Program, fetch_list: Any) -> tuple[str, ...]:
    items = fetch_list if isinstance(fetch_list, (list, tuple)) else [] if fetch_list is None else [fetch_list]
    found: list[str] = []
    for item in items:
        if isinstance(item, (list, tuple)):
            # What `minimize` returns stands for its ops alone.
            found += [] if _holds_ops(item) else _fetch_names(program, item)
        elif isinstance(item, (Variable, str)):
            found.append(item if isinstance(item, str) else item.name)
        elif isinstance(item, Tensor):
            raise TypeError(
                "fetch_list holds a Tensor that was computed at once, in dynamic mode: call paddle.enable_static() "
                f"first, or run a Paddle 1 script with {era.FLAG} 1.8."
            )
        elif not isinstance(item, _OPS):
            raise TypeError(f"fetch_list holds Variables and their names, but received {type(item).__name__}")
    return tuple(found or (program.desc.get_fetch_target_names() if not items else ()))


def _plan(program: Program, fed: tuple[str, ...], fetched: tuple[str, ...], effects: bool) -> Plan:
    key = (fed, fetched, effects)
    if key not in program._plans:
        for name in fetched:
            if not (program.global_block().has_var(name) or program.global_block().desc.has_var(name)):
                raise errors.not_found(f"{name} cannot be fetched: the program's global block has no such variable.")
        program.global_block().desc.require((*fed, *fetched))
        program._plans[key] = Plan(program.global_block(), fed, fetched, effects)
    return program._plans[key]


class Executor(DatasetRuns):
    """Runs Programs on one device."""

    def __init__(self, place: Any = None) -> None:
        self.place = places.Place(places.default() if place is None else places.to_torch(place))

    def close(self) -> None:
        """Release the executor, which holds nothing."""

    def run(
        self,
        program: Program | CompiledProgram | None = None,
        feed: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
        fetch_list: Any = None,
        feed_var_name: str = "feed",
        fetch_var_name: str = "fetch",
        scope: Scope | None = None,
        return_numpy: bool = True,
        use_program_cache: bool = False,
        use_prune: bool = False,
        return_merged: bool = True,
    ) -> list[Any]:
        """Run a program once on the fed values, and return those of `fetch_list`.

        Persistable variables keep their values in `scope`. `use_prune` skips the updates that are not fetched, and
        the ops whose results are fed.
        """
        program = default_main_program() if program is None else getattr(program, "_program", program)
        if not isinstance(program, Program):
            raise TypeError(f"Executor.run takes a Program, but received {type(program).__name__}")
        if isinstance(feed, (list, tuple)) and len(feed) == 1:  # One dict for each device.
            feed = feed[0]
        if not isinstance(feed, Mapping | None):
            raise TypeError(f"feed must be a dict of values by name, but received {type(feed).__name__}")
        feed = {name: value for name, value in (feed or {}).items() if value is not None}
        for reader in program._readers:
            feed = {**reader._next_feed(), **feed}
        scope, names = scope or global_scope(), _fetch_names(program, fetch_list)
        effects = not use_prune or _holds_ops(fetch_list)
        plan, device = _plan(program, tuple(feed) if use_prune else (), names, effects), self.place._device
        if program.random_seed and program not in _seeded:
            _seeded.add(program)
            seed(program.random_seed)
            stream.unmatched("a Program's random_seed")

        for name in list(feed):
            if (kept := program.global_block().vars.get(name)) is not None and kept.persistable:
                fed = _fed(kept, feed.pop(name), device)  # It stays in the scope, as any persistable value does.
                fed._t = fed._t.clone()
                _store(name, fed, scope)
        schedule = getattr(program, "lr_scheduler", None)
        if schedule is not None and schedule._var_name in plan.reads:
            typing.cast(Tensor, _stored(plan.reads[schedule._var_name], scope))._t.fill_(float(schedule()))
        values: dict[str, Any] = {}
        for name, variable in plan.reads.items():
            value = values[name] = _fed(variable, feed[name], device) if name in feed else _stored(variable, scope)
            if not variable.lod_level and hasattr(value, "_lod"):
                plan.carry_sequences()
            if name in plan.sources:
                if variable.persistable and isinstance(value, Tensor):
                    value.stop_gradient = False  # The scope's own Tensor, which an optimizer goes on to update.
                else:
                    values[name] = tracked(value)
        with mode.using(static=False), places.using(device), torch.no_grad():
            results = plan.run(values)
        for name in plan.writes:
            if isinstance(value := values[name], Tensor):
                _store(name, value, scope)
        fetched = [_fetched(name, value, return_numpy) for name, value in zip(names, results)]
        return fetched if return_merged else [[value] for value in fetched]
