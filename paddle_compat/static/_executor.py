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
from .._core.dtype import VarType, name_of
from .._core.tensor import Tensor, wrap
from .._ir.operator import Operator, OperatorList
from .._ir.plan import Plan, inner_gradients, tracked
from .._ir.program import Instruction, Program, default_main_program
from .._ir.scope import DenseTensor, LoDTensorArray, Scope, global_scope
from .._ir.values import UNSET, TensorArray, Unset, Value
from .._ir.variable import GRAD_SUFFIX, Variable
from .._ops.creation.generator import seed
from . import _replicas
from ._dataset_runs import DatasetRuns
from ._environment import cpu_places, cuda_places

__all__ = ["BuildStrategy", "CompiledProgram", "ExecutionStrategy", "Executor"]

_OPS: Any = (Operator, OperatorList)
_seeded: weakref.WeakSet[Program] = weakref.WeakSet()


class BuildStrategy:
    """Hints for Paddle's graph passes. Only `gradient_scale_strategy` and `sync_batch_norm` change a result."""

    class ReduceStrategy:
        AllReduce, Reduce = range(2)

    class GradientScaleStrategy:
        CoeffNumDevice, One = range(2)

    reduce_strategy, gradient_scale_strategy = ReduceStrategy.AllReduce, GradientScaleStrategy.CoeffNumDevice
    build_cinn_pass = enable_addto = enable_auto_fusion = enable_sequential_execution = sync_batch_norm = False
    fuse_all_optimizer_ops = fuse_bn_act_ops = fuse_elewise_add_act_ops = fuse_relu_depthwise_conv = False
    enable_inplace = fuse_all_reduce_ops = fuse_bn_add_act_ops = fuse_broadcast_ops = remove_unnecessary_lock = True
    memory_optimize, debug_graphviz_path, num_trainers, trainer_id = None, "", 1, 0


class ExecutionStrategy:
    """Hints for Paddle's scheduler. Any attribute can be set, and none changes a result."""

    num_threads, num_iteration_per_drop_scope, num_iteration_per_run = 0, 100, 1
    allow_op_delay, use_experimental_executor, use_thread_barrier = False, True, False


class CompiledProgram:
    """A Program with hints for running it."""

    def __init__(self, program_or_graph: Program, build_strategy: BuildStrategy | None = None) -> None:
        if not isinstance(program_or_graph, Program):
            raise TypeError(f"CompiledProgram takes a Program, but received {type(program_or_graph).__name__}")
        self._program, self._places = program_or_graph, [places.Place(places.default())]
        self._build_strategy, self._is_data_parallel = build_strategy or BuildStrategy(), False
        self._chosen_places: list[Any] = []

    def with_data_parallel(
        self,
        loss_name: str | None = None,
        build_strategy: BuildStrategy | None = None,
        exec_strategy: ExecutionStrategy | None = None,
        share_vars_from: CompiledProgram | None = None,
        places: Any = None,
    ) -> CompiledProgram:
        """Split each batch over the places, which by default are all of the Executor's kind."""
        self._build_strategy, self._is_data_parallel = build_strategy or self._build_strategy, True
        self._chosen_places = nested.as_list(places)
        self._places = self._chosen_places or self._places
        return self

    def _place_count(self, place: places.Place) -> int:
        if not self._is_data_parallel:
            return 1
        return len(self._chosen_places or (cpu_places() if place.is_cpu_place() else cuda_places()))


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
    if found is not None and type(found.content) is LoDTensorArray:
        return TensorArray(slot._with_lod() for slot in found.content)
    if found is not None and (value := found.get_tensor().value) is not None:
        return value
    if variable.type is VarType.DENSE_TENSOR_ARRAY:
        return TensorArray()
    if variable.is_data:
        raise KeyError(f"The program needs the variable {variable.name!r}, but feed has no value for it")
    if variable.persistable:
        raise errors.not_found(f"{variable.name} has no value in this scope.", "Run the startup program first.")
    return UNSET


def _store(name: str, value: Value, scope: Scope) -> None:
    if isinstance(value, TensorArray):
        (scope.find_var(name) or scope.var(name)).get_lod_tensor_array()[:] = _fetched(name, value, False)
    elif isinstance(value, Tensor):
        slot = (scope.find_var(name) or scope.var(name)).get_tensor()
        slot.value = value if value.is_leaf else value.detach()
        slot._lod = getattr(value, "_lod", [])


def _fetched(name: str, value: Value, return_numpy: bool) -> Any:
    if isinstance(value, Unset):
        raise errors.not_found(f"{name} cannot be fetched: no op that ran has written it.")
    if not isinstance(value, Tensor):
        return [_fetched(name, item, return_numpy) for item in value]
    if return_numpy:
        if era.EMPTY_FETCH_IS_NONE and not value._t.numel():
            return None
        if getattr(value, "_lod", None) and GRAD_SUFFIX not in name:  # Some of Paddle's gradients have none.
            raise RuntimeError(f"{name} holds sequences (LoD), which an array would lose: pass return_numpy=False.")
        return value.numpy()
    result = DenseTensor(wrap(value._t.detach().clone()))
    result._lod = getattr(value, "_lod", [])  # Shared: offsets are replaced, and never changed in place.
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


def _feeds(program: Program, feed: Any, count: int) -> list[Mapping[str, Any]]:
    """A feed for each place that takes part, with what the program's own loaders give."""
    feeds = list(feed) if isinstance(feed, (list, tuple)) and feed else [feed or {}]
    if wrong := [one for one in feeds if not isinstance(one, Mapping)]:
        raise TypeError(f"feed must be a dict of values by name, but received {type(wrong[0]).__name__}")
    feeds = [{name: value for name, value in one.items() if value is not None} for one in feeds]
    if count > 1 and not isinstance(feed, (list, tuple)):
        feeds = _replicas.split_feed(program, feeds[0], count)
    for reader in program._readers:
        feeds = [{**read, **given} for read, given in zip(reader._next_feeds(len(feeds)), feeds)]
    return feeds


def _one_batch(program: Program, feeds: Sequence[Mapping[str, Any]], device: torch.device) -> Mapping[str, Any]:
    """The places' parts together, for a batch norm that is to see them all."""
    fed = [one for one in program.global_block().vars.values() if one.name in feeds[0] and not one.persistable]
    return {
        **feeds[0],
        **{one.name: _replicas.joined([_fed(one, feed[one.name], device) for feed in feeds]) for one in fed},
    }


def _updates(program: Program, fetch_list: Any) -> frozenset[Instruction]:
    """What a pruned run updates with: the optimizers whose ops are fetched, or else all of them."""
    instructions, positions = program.global_block().instructions, set[int]()
    for ops in nested.find(_OPS, fetch_list):
        if isinstance(ops, Operator) or ops.source is None:
            found = [(op.block, op.desc.instruction) for op in ([ops] if isinstance(ops, Operator) else ops)]
        else:
            found = [ops.source]
        # By position, because the ops may be those of the program that this one is a clone of.
        positions.update(block.instructions.index(one) for block, one in found if not block.idx and one is not None)
    return frozenset(
        one
        for at, one in enumerate(instructions)
        if (one.role == "optimize" or next(inner_gradients(one), None))
        and (at in positions or (not positions if one.has_effects else any(out.persistable for out in one.outputs)))
    )


def _plan(
    program: Program,
    fed: tuple[str, ...],
    fetched: tuple[str, ...],
    effects: bool,
    updates: frozenset[Instruction] = frozenset(),
) -> Plan:
    key = (fed, fetched, effects, updates)
    if key not in program._plans:
        for name in fetched:
            if not (program.global_block().has_var(name) or program.global_block().desc.has_var(name)):
                raise errors.not_found(f"{name} cannot be fetched: the program's global block has no such variable.")
        program.global_block().desc.require((*fed, *fetched))
        program._plans[key] = Plan(program.global_block(), fed, fetched, effects, updates)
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

        Persistable variables keep their values in `scope`. With `use_prune`, only what the results and the optimizers
        need runs, and no op whose result is fed. Fetching an optimizer's ops does the same, without the others.
        """
        compiled = program if isinstance(program, CompiledProgram) else None
        program = default_main_program() if program is None else getattr(program, "_program", program)
        if not isinstance(program, Program):
            raise TypeError(f"Executor.run takes a Program, but received {type(program).__name__}")
        first, *others = _feeds(program, feed, compiled._place_count(self.place) if compiled else 1)
        if others and compiled and compiled._build_strategy.sync_batch_norm:
            first, others = _one_batch(program, [first, *others], self.place._device), []
        scope, names = scope or global_scope(), _fetch_names(program, fetch_list)
        if use_prune or _holds_ops(fetch_list):
            plan = _plan(program, tuple(first), names, False, _updates(program, fetch_list))
        else:
            plan = _plan(program, (), names, True)
        if program.random_seed and program not in _seeded:
            _seeded.add(program)
            seed(program.random_seed)
            stream.unmatched("a Program's random_seed")

        if not others:
            results = self._run_plan(program, plan, first, scope)
            fetched = [_fetched(name, value, return_numpy) for name, value in zip(names, results)]
            return fetched if return_merged else [[value] for value in fetched]
        averages = (
            not compiled or compiled._build_strategy.gradient_scale_strategy != BuildStrategy.GradientScaleStrategy.One
        )
        by_name = self._run_replicas(program, plan, [first, *others], scope, 1 / (1 + len(others)) if averages else 1)
        merged = map(_replicas.joined, by_name) if return_merged else by_name
        return [_fetched(name, value, return_numpy) for name, value in zip(names, merged)]

    def _run_replicas(
        self, program: Program, plan: Plan, feeds: Sequence[Mapping[str, Any]], scope: Scope, scale: float
    ) -> list[Any]:
        """Each result's values on all places. As in Paddle, the scope keeps the first place's running statistics."""
        gradients, block = _replicas.shared_gradients(program), program.global_block()
        own = [name for name in plan.results if name not in gradients and not block.var(name).persistable]
        trial = _plan(program, (), (*own, *gradients), effects=False)
        others = [dict(zip(trial.results, self._run_plan(program, trial, feed, scope, False))) for feed in feeds[1:]]
        amend = {name: _replicas.combining([other[name] for other in others], scale) for name in gradients}
        results = self._run_plan(program, plan, feeds[0], scope, amend=amend)
        return [
            [value, *(other[name] if name in own else value for other in others)]
            for name, value in zip(plan.results, results)
        ]

    def _run_plan(
        self,
        program: Program,
        plan: Plan,
        feed: Mapping[str, Any],
        scope: Scope,
        updates: bool = True,
        amend: Mapping[str, Any] | None = None,
    ) -> list[Value]:
        feed, device = dict(feed), self.place._device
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
            elif not updates and variable.persistable and variable.stop_gradient and isinstance(value, Tensor):
                values[name] = wrap(value._t.clone())  # Ops write running statistics in place.
        with mode.using(static=False), places.using(device), torch.no_grad():
            results = plan.run(values, amend)
        for name in plan.writes if updates else ():
            _store(name, values[name], scope)
        return results
