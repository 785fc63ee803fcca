"""A loaded model as a `torch.export` program, in which the unknown sizes stay unknown."""

from __future__ import annotations

import contextvars
import functools
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, cast

import numpy as np
import torch

from ..._core import errors, mode, nested
from ..._core.tensor import Tensor, wrap
from ..._core.torch_private import (
    asserts_dtype,
    assume,
    depends_on_data,
    discarding_sizes,
    is_traced,
    size_conditions,
    unrecorded,
)
from ..._formats.reading import SavedModel
from ..._ir import control
from ..._ir.known_sizes import KnownSizes
from ..._ir.plan import Body
from ..._ir.values import UNSET, Unset, Value
from ..._ops.detection._exported import for_onnx
from ..._optypes.kernels.legacy.tensors import select
from . import lists
from .sizes import size_text

_UNCHECKED = 2  # torch checks no lower bound up to this. Its guards say whether a size of 1 is ruled out.


class RaggedLoop(NotImplementedError):
    """A loop collects tensors whose sizes depend on data, so it must be unrolled, and its rounds are not known."""


def _torch_tensors(values: Sequence[Value], where: str) -> tuple[torch.Tensor, ...]:
    if not all(isinstance(value, Tensor) for value in values):
        raise errors.unimplemented(f"{where} is a list of tensors or may have no value, which torch cannot export.")
    return tuple(value._t for value in values)  # type: ignore[union-attr]


class _WithoutGradients(KnownSizes):
    """Gradients are off throughout. torch would split its graph wherever that is said again, and lose the subgraphs."""

    def _call(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        if function is torch.Tensor.topk and depends_on_data(args[0].shape[args[2]]):
            # torch would demand `k` elements of every call, also where this is in a branch that is not taken.
            x, k, axis, largest = args[:4]
            ranked = x.sort(dim=axis, descending=largest, stable=True)
            return tuple(part.index_select(axis, torch.arange(k)) for part in ranked)
        return None if function.__name__ == "_set_grad_enabled" else function(*args, **kwargs)


class _InSubgraph(_WithoutGradients):
    """A subgraph cannot hold tensors of its own, so its small constants are made by ops."""

    def _made(self, elements: np.ndarray, dtype: torch.dtype) -> torch.Tensor:
        made = torch.stack([torch.scalar_tensor(one, dtype=dtype) for one in elements.flat]).reshape(elements.shape)
        self.declare(made, elements)
        return made

    def _inline(self, tensor: torch.Tensor) -> torch.Tensor:
        elements = None if is_traced(tensor) or not tensor.numel() else self.elements(tensor)
        return tensor if elements is None else self._made(elements, tensor.dtype)

    def _call(self, function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
        if function is torch.tensor and "dtype" in kwargs and (elements := np.array(args[0], dtype=object)).size:
            return self._made(elements, kwargs["dtype"])
        return super()._call(function, nested.replace(torch.Tensor, self._inline, args), kwargs)


def _subgraph(
    sizes: KnownSizes, body: Body, arguments: Sequence[Value], varying: int = 0
) -> tuple[Callable[..., list[Value]], tuple[torch.Tensor, ...]]:
    """A sub-block as a function of torch tensors, and those. The first `varying` arguments change between calls."""
    places = [at for at, value in enumerate(arguments) if not isinstance(value, Unset)]
    operands = _torch_tensors([arguments[at] for at in places], "A value in a branch or loop")
    known = [None if at < varying else sizes.elements(operand) for at, operand in zip(places, operands)]

    def run(*tensors: torch.Tensor) -> list[Value]:
        given = list(arguments)
        with _InSubgraph() as inner:
            for at, tensor, elements in zip(places, tensors, known, strict=True):
                given[at] = wrap(tensor)
                # A symbol from outside would be no input of the subgraph.
                if elements is not None and not any(isinstance(one, torch.SymInt) for one in elements.flat):
                    inner.declare(tensor, elements)
            return body(given)

    return run, operands


def _own(tensor: torch.Tensor) -> torch.Tensor:
    """torch wants the results of a subgraph to share no memory, and to have the same strides whichever way it goes."""
    return tensor.clone(memory_format=torch.contiguous_format)


def _truth(condition: Value) -> torch.Tensor:
    return _torch_tensors([condition], "A condition")[0].reshape(()).bool()


def _verdict(sizes: KnownSizes, condition: Value) -> bool | None:
    """A condition, if it is the same in every call."""
    elements = sizes.elements(_torch_tensors([condition], "A condition")[0])
    return None if elements is None or isinstance(elements.item(), torch.SymInt) else bool(elements.item())


def _branch(sizes: KnownSizes, condition: Tensor, if_true: Body, if_false: Body, arguments: Any) -> list[Value]:
    """The `if` op, with both ways kept."""
    if (verdict := _verdict(sizes, condition)) is not None:
        return (if_true if verdict else if_false)(arguments)
    (first, operands), (second, _) = (_subgraph(sizes, body, arguments) for body in (if_true, if_false))
    places, blanks = list(range(len(if_true.outputs))), {}
    if any(value is UNSET for value in arguments):
        # Paddle 2 writes each way as an `if` of its own, whose results otherwise have no value. Zeros stand in.
        with unrecorded(), discarding_sizes():
            pairs = [[one for one in pair if one is not UNSET] for pair in zip(first(*operands), second(*operands))]
        places = [at for at, pair in enumerate(pairs) if pair]
        lone = {at: _torch_tensors(pair, "A branch's result")[0] for at, pair in enumerate(pairs) if len(pair) == 1}
        shapes = {at: [1 if depends_on_data(size) else size for size in value.shape] for at, value in lone.items()}
        blanks = {at: torch.zeros(shapes[at], dtype=value.dtype) for at, value in lone.items()}

    def results(way: Callable[..., list[Value]], *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        found, spare = way(*tensors[: len(operands)]), dict(zip(blanks, tensors[len(operands) :]))
        filled = [wrap(spare[at]) if found[at] is UNSET else found[at] for at in places]
        return tuple(map(_own, _torch_tensors(filled, "A branch's result")))

    ways = [functools.partial(results, way) for way in (first, second)]
    found = torch.ops.higher_order.cond(_truth(condition), *ways, (*operands, *blanks.values())) if places else ()
    by_place = dict(zip(places, map(wrap, found)))
    return [by_place.get(at, UNSET) for at in range(len(if_true.outputs))]


def _select(sizes: KnownSizes, candidates: Sequence[Value], mask: Tensor) -> Value:
    """Paddle 2's choice between the results of two ways."""
    if (verdict := _verdict(sizes, mask)) is not None:
        return candidates[verdict]
    pair = _torch_tensors(candidates, "A branch's result")
    ways = (lambda _, if_true: (_own(if_true),), lambda if_false, _: (_own(if_false),))
    return wrap(torch.ops.higher_order.cond(_truth(mask), *ways, tuple(map(_own, pair)))[0])


def _fits_a_loop(carried: Any, constant: Any) -> bool:
    """Whether torch's loop can hold the lists. Those that it cannot are only read, or their items differ in size."""
    items = nested.find(Tensor, [one for one in carried if isinstance(one, list)])
    is_ragged = any(depends_on_data(size) for item in items for size in item._t.shape)
    return not is_ragged and not any(isinstance(one, list) for one in constant)


def _is_settled(sizes: KnownSizes, body: Body, carried: Any, constant: Any) -> bool:
    """Whether a round leaves all that is carried with the shape and dtype that it had."""
    if any(isinstance(value, list) for value in carried):
        return False
    run, operands = _subgraph(sizes, body, [*carried, *constant], varying=len(carried))
    with unrecorded(), discarding_sizes():
        after = run(*operands)[1:]
    pairs = [
        (old._t, new._t) for old, new in zip(carried, after) if isinstance(old, Tensor) and isinstance(new, Tensor)
    ]
    return all(a.dtype is b.dtype and str(a.shape) == str(b.shape) for a, b in pairs)


def _loop(sizes: KnownSizes, condition: Tensor, body: Body, carried: Any, constant: Any) -> list[Value]:
    """The `while` op. Paddle starts with placeholders and empty lists, so the first round may have to go before."""
    while (verdict := _verdict(sizes, condition)) and not _fits_a_loop(carried, constant):
        condition, *carried = body([*carried, *constant])  # type: ignore[assignment]
    if verdict is False:
        return list(carried)
    if _is_settled(sizes, body, carried, constant):
        return _repeated(sizes, condition, body, carried, constant)
    starts = _truth(condition)
    condition, *carried = body([*carried, *constant])  # type: ignore[assignment]
    if not _fits_a_loop(carried, constant):
        if verdict is None or _verdict(sizes, condition) is None:
            raise RaggedLoop("a loop collects tensors whose sizes depend on data, for a number of rounds that is open")
        return _loop(sizes, condition, body, carried, constant)
    if verdict is None:
        condition = wrap(lists.required(starts, _truth(condition)))
        carried = [wrap(lists.required(starts, one._t)) if isinstance(one, Tensor) else one for one in carried]
    elif _verdict(sizes, condition) is False:
        return carried

    def with_room(rooms: Mapping[int, int]) -> list[Value]:
        given = [wrap(lists.packed(one, rooms[at])) if at in rooms else one for at, one in enumerate(carried)]
        return _repeated(sizes, condition, body, given, constant)

    grown = [at for at, one in enumerate(carried) if isinstance(one, list)]
    last = with_room(dict.fromkeys(grown, 0))
    if grown:
        counts = {at: lists.length(cast(Tensor, last[at])._t) for at in grown}
        rooms: dict[int, Any] = {at: count.item() for at, count in counts.items()}
        for room in rooms.values():
            assume(room >= 1)
        last = with_room(rooms)
        for at, count in counts.items():
            held = cast(Tensor, last[at])._t
            last[at] = wrap(lists.required(lists.length(held) == count, held))
    return last


def _repeated(sizes: KnownSizes, condition: Tensor, body: Body, carried: Any, constant: Any) -> list[Value]:
    """A loop in which what is carried keeps its shape."""
    run, operands = _subgraph(sizes, body, [*carried, *constant], varying=len(carried))
    kept = [at for at, value in enumerate(carried) if value is not UNSET]

    def step(goes_on: torch.Tensor, *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        following, *values = run(*tensors)
        others = _torch_tensors([values[at] for at in kept], "A value in a loop")
        return tuple(map(_own, (_truth(following), *others)))

    first = tuple(map(_own, (_truth(condition), *operands[: len(kept)])))
    _, *last = torch.ops.higher_order.while_loop(
        lambda goes_on, *_: goes_on.clone(), step, first, operands[len(kept) :]
    )
    found = dict(zip(kept, last))
    return [wrap(found[at]) if at in found else UNSET for at in range(len(carried))]


class _Module(torch.nn.Module):
    """Runs a model's ops on torch tensors. It rewrites the model's branches and loops while it does."""

    def __init__(self, model: SavedModel, weights: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.model, self.attributes, self.small = model, {}, {}
        for name in sorted(weights.keys() & model.plan().reads.keys()):
            attribute = re.sub(r"\W", "_", name, flags=re.ASCII)
            while hasattr(self, attribute) or not attribute[:1].isalpha():
                attribute = f"w_{attribute}"
            self.attributes[name], value = attribute, weights[name]._t.detach()
            self.register_buffer(attribute, value)
            if not value.is_floating_point() and value.numel() <= 8:  # It may be a shape.
                self.small[name] = value.tolist()

    def forward(self, *inputs: torch.Tensor) -> Any:
        model, plan = self.model, self.model.plan()
        values: dict[str, Any] = dict.fromkeys(plan.reads, UNSET)
        values.update({name: wrap(getattr(self, attribute)) for name, attribute in self.attributes.items()})
        values.update({variable.name: wrap(value) for variable, value in zip(model.inputs, inputs)})
        traced: dict[Any, Any] = {control.run_branch: _branch, control.run_loop: _loop, select: _select}
        traced.update(lists.TRACED)
        flow = {op: op.function for block in model.program.blocks for op in block.instructions if op.function in traced}
        try:
            with mode.using(static=False), _WithoutGradients() as sizes:
                for instruction, function in flow.items():
                    instruction.function = functools.partial(traced[function], sizes)
                for name, elements in self.small.items():
                    sizes.declare(values[name]._t, elements)
                results = _torch_tensors(plan.run(values), "An output")
        finally:
            for instruction, function in flow.items():
                instruction.function = function
        return results[0] if len(results) == 1 else results


def export(
    model: SavedModel,
    weights: Mapping[str, Tensor],
    example: Sequence[torch.Tensor],
    free: Sequence[Collection[int]],
    is_onnx: bool,
) -> torch.export.ExportedProgram:
    """Trace the model on an example. `free` has the axes of each input whose size may differ from the example's."""
    shapes = tuple(dict.fromkeys(axes, torch.export.Dim.AUTO) for axes in free)
    context = contextvars.copy_context()
    context.run(for_onnx.set, is_onnx)
    with torch.no_grad():
        module = _Module(model, weights).eval()
        program = context.run(torch.export.export, module, tuple(example), dynamic_shapes=(shapes,))
    # The tensors that only carried sizes are no longer read.
    program.graph.eliminate_dead_code(lambda node: not asserts_dtype(node.target) and node.is_impure())
    program.graph_module.recompile()
    return program


def least_sizes(program: torch.export.ExportedProgram) -> list[list[int]]:
    """The smallest size on each axis of each input that the trace holds for, such as one that fills a pool's window."""
    ranges = program.range_constraints.items()
    bounds = {str(symbol): int(limits.lower) for symbol, limits in ranges if limits.lower > _UNCHECKED}
    inputs = [node for node in program.graph.nodes if node.name in program.graph_signature.user_inputs]
    return [[bounds.get(str(size), 0) for size in node.meta["val"].shape] for node in inputs]


def conditions(program: torch.export.ExportedProgram) -> list[str]:
    """All that an archive checks of its inputs' sizes: its guards, its ranges, and which sizes follow from others."""
    found, texts = list(size_conditions(program, "inputs")), dict[str, str]()
    inputs = [node.meta["val"] for node in program.graph.nodes if node.name in program.graph_signature.user_inputs]
    symbolic = [
        (str(size), size_text((at, axis)))
        for at, value in enumerate(inputs)
        for axis, size in enumerate(value.shape)
        if isinstance(size, torch.SymInt)
    ]
    for size, text in sorted(symbolic, key=lambda pair: not pair[0].isidentifier()):
        if size.isidentifier() and size not in texts:
            texts[size] = text
        elif not set(re.findall(r"s\d+", size)) <= texts.keys():
            raise errors.unimplemented(f"The trace takes an input's size to be {size}, which ONNX cannot check.")
        else:
            found.append(f"{text} == " + re.sub(r"s\d+", lambda symbol: texts[symbol[0]], size))
    for symbol, limits in program.range_constraints.items():
        if text := texts.get(str(symbol), ""):
            found += [f"{text} >= {limits.lower}"] * bool(limits.lower > _UNCHECKED)
            found += [f"{text} <= {limits.upper}"] * bool(limits.upper < 2**62)
    return found
