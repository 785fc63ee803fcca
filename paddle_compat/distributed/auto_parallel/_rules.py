"""How each of torch's operators runs on distributed tensors.

The usual ones run on the workers' parts. Any other runs on whole tensors on every worker: slower, and always right.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch

from ..._core import errors, nested
from ..._core.torch_private import schema_of
from ._distributed_tensor import DistributedTensor, Memory, View, part_under, store, whole
from ._layout import Layout, settled
from ._mesh import Partial, Placement, Replicate, Shard

Args = tuple[Any, ...]
Kwargs = dict[str, Any]

# Beside the pointwise operators, those that are left to DTensor. It has rules for more, but some are wrong: its mean
# of nll_loss weighs all workers alike, its convolution assumes that the last axis is the one that is split, and its
# amax fails on a worker whose part is empty.
_BY_DTENSOR = frozenset(
    """_log_softmax _log_softmax_backward_data _softmax _softmax_backward_data _to_copy _unsafe_view addmm
    bmm cat clone embedding embedding_dense_backward empty_like expand full_like linalg_vector_norm mean mm
    native_layer_norm native_layer_norm_backward ones_like permute select slice split split_with_sizes squeeze stack
    sum t transpose unsqueeze view zeros_like""".split()
)
# Operators that work on each element alone, on lists of tensors or in place, and that torch does not tag so.
_BY_ELEMENT = re.compile(
    r"_foreach_(abs|add|addcdiv|addcmul|copy|div|lerp|maximum|mul|sqrt|sub|zero)_?|_fused_(adamw|sgd)_|copy_|fill_|zero_"
)
# Operators that treat each sample alone: which arguments have a row for each, and which results are sums over them.
_BY_SAMPLE = {
    "convolution": ((0,), ()),
    "convolution_backward": ((0, 1), (1, 2)),
    "gather": ((0, 2), ()),
}


def run(func: Any, args: Args, kwargs: Kwargs) -> Any:
    """Call an operator, some of whose arguments are distributed tensors."""
    name, schema = func.overloadpacket.__name__, schema_of(func)
    if name in ("detach", "alias"):
        return DistributedTensor(args[0].memory, like=args[0])
    if func.namespace != "aten" or torch.Tag.inplace_view in func.tags:
        raise errors.unimplemented(f"{name} cannot run on a tensor that lies on a mesh.", "Use unshard_dtensor first.")
    if name == "_foreach_norm":
        return _norms(*args, **kwargs)
    if func.is_view:
        return _view(func, args, kwargs)
    found = None
    if _BY_ELEMENT.fullmatch(name) or (torch.Tag.pointwise in func.tags and schema.arguments[0].is_write):
        found = _by_element(func, args, kwargs)
    elif name in _BY_SAMPLE:
        found = _by_sample(func, args, kwargs, *_BY_SAMPLE[name])
    elif not schema.is_mutable and (name in _BY_DTENSOR or torch.Tag.pointwise in func.tags):
        found = _by_dtensor(func, args, kwargs)
    return (found or _on_wholes(func, args, kwargs))[0]


def _norms(values: Sequence[torch.Tensor], order: float = 2, dtype: torch.dtype | None = None) -> list[torch.Tensor]:
    return [torch.linalg.vector_norm(one, order, dtype=dtype) for one in values]


def _layouts(arguments: Any) -> list[Layout]:
    return [one.mesh_layout for one in nested.find(DistributedTensor, arguments)]


def _written(func: Any, args: Args, kwargs: Kwargs) -> Iterator[torch.Tensor]:
    for position, declared in enumerate(schema_of(func).arguments):
        # Batch normalization updates its statistics without declaring it.
        if declared.is_write or declared.name in ("running_mean", "running_var"):
            yield from nested.find(torch.Tensor, args[position] if position < len(args) else kwargs.get(declared.name))


def _by_dtensor(func: Any, args: Args, kwargs: Kwargs) -> list[Any] | None:
    """The result in a list, or None where DTensor is not needed or has no way."""
    layouts = _layouts((args, kwargs))
    mesh = layouts[0].mesh
    if all(one.without(Partial).is_whole for one in layouts) or any(one.mesh != mesh for one in layouts):
        return None
    if not all(one.numel() and one.dtype is not torch.int16 for one in nested.find(torch.Tensor, args)):
        return None

    def lifted(value: torch.Tensor) -> Any:
        if value.ndim == 0 and value.device != next(nested.find(DistributedTensor, (args, kwargs))).device:
            return value
        layout = value.mesh_layout.without(Partial) if isinstance(value, DistributedTensor) else layouts[0].without()
        part = part_under(value, layout)
        return layout.dtensor(part.contiguous() if "view" in func.overloadpacket.__name__ else part, value.shape)

    def lowered(dtensor: Any) -> DistributedTensor:
        layout = settled(mesh, dtensor)
        return DistributedTensor(Memory(layout, layout.part_of(dtensor), dtensor.shape))

    given, named = nested.replace(torch.Tensor, lifted, (args, kwargs))
    try:
        result = func(*given, **named)
    except RuntimeError as error:
        # That comes from shapes and placements alone, so all workers agree, and nothing was sent yet.
        if re.search("Sharding propagation failed|does not have a sharding strategy", str(error)):
            return None
        raise
    return [nested.replace(torch.Tensor, lowered, result)]


def _by_element(func: Any, args: Args, kwargs: Kwargs) -> list[Any] | None:
    """Cut the operands of each position in the lists alike, and let the plain kernel run on the parts."""
    lists = [one for one in args if isinstance(one, list) and one and isinstance(one[0], torch.Tensor)]
    columns = list(zip(*lists)) if lists else [tuple(nested.find(torch.Tensor, (args, kwargs)))]
    replicated = _layouts((args, kwargs))[0].without()
    chosen: dict[int, Layout] = {}
    for column in columns:
        # The finest, so that an optimizer whose state is sharded does only its share of the update.
        layout = max([*_layouts(column), replicated], key=lambda one: one.num_shard).without(Partial)
        for one in column:
            own = layout if one.ndim else replicated
            if (one.ndim and one.shape != column[0].shape) or chosen.setdefault(id(one), own) != own:
                return None
    parts = {}

    def cut(value: torch.Tensor) -> torch.Tensor:
        if id(value) not in parts:
            parts[id(value)] = part_under(value, chosen.get(id(value), replicated)).contiguous()
        return parts[id(value)]

    given, named = nested.replace(torch.Tensor, cut, (args, kwargs))
    result = func(*given, **named)
    for target in _written(func, args, kwargs):
        store(target, parts[id(target)], chosen[id(target)])
    if isinstance(result, list):
        return [[DistributedTensor(Memory(chosen[id(one)], part, one.shape)) for one, part in zip(lists[0], result)]]
    return [None if result is None else args[0]]


def _by_sample(func: Any, args: Args, kwargs: Kwargs, rows: Sequence[int], sums: Sequence[int]) -> list[Any] | None:
    """Run each worker's samples, if the batch is split evenly and nothing else is split."""
    layouts, count = [one for one in _layouts(args) if not one.is_whole], len(args[0]) if args[0].ndim else 0
    if not layouts or set(layouts[0].placements) - {Shard(0), Replicate()} or len(set(layouts)) > 1:
        return None
    layout, picks_rows = layouts[0], func.overloadpacket is torch.ops.aten.gather and args[1] % args[0].ndim == 0
    if picks_rows or not count or count % layout.num_shard or any(len(args[row]) != count for row in rows):
        return None
    given = [part_under(one, layout) if position in rows else whole(one) for position, one in enumerate(args)]
    partial = Layout(layout.mesh, tuple(Partial() if one.is_shard() else one for one in layout.placements))

    def joined(position: int, part: torch.Tensor) -> DistributedTensor:
        if position in sums:
            return DistributedTensor(Memory(layout.without(), Memory(partial, part, part.shape).whole(), part.shape))
        return DistributedTensor(Memory(layout, part, torch.Size([count, *part.shape[1:]])))

    if isinstance(result := func(*given, **kwargs), torch.Tensor):
        return [joined(0, result)]
    return [tuple(None if part is None else joined(position, part) for position, part in enumerate(result))]


def _like_an_input(shape: torch.Size, inputs: Sequence[DistributedTensor]) -> Layout:
    """A layout that splits the axes that an input has split, where the sizes suggest that they are the same axes."""
    source = max(inputs, key=lambda one: sum(map(Placement.is_shard, one.mesh_layout.placements)))

    def kept(one: Placement) -> Placement:
        is_same = isinstance(one, Shard) and shape[one.dim : one.dim + 1] == source.shape[one.dim : one.dim + 1]
        return one if is_same else Replicate()

    return Layout(source.mesh_layout.mesh, tuple(map(kept, source.mesh_layout.placements)))


def _on_wholes(func: Any, args: Args, kwargs: Kwargs) -> list[Any]:
    inputs = list(nested.find(DistributedTensor, (args, kwargs)))
    wholes = {id(one): one.memory.whole() for one in inputs}
    given, named = nested.replace(DistributedTensor, lambda one: wholes[id(one)], (args, kwargs))
    result, targets = func(*given, **named), {}
    for target in _written(func, args, kwargs):
        value = wholes.get(id(target), target)
        if value.shape != target.shape:
            raise errors.unimplemented(f"{func.overloadpacket.__name__} cannot resize a tensor that lies on a mesh.")
        if isinstance(target, DistributedTensor):
            store(target, value, target.mesh_layout.without())
        targets[id(value)] = target

    def distributed(value: torch.Tensor) -> torch.Tensor:
        if id(value) in targets:
            return targets[id(value)]
        if value.layout is not torch.strided:
            raise errors.unimplemented("A sparse tensor cannot lie on a mesh.", "Use unshard_dtensor first.")
        layout = _like_an_input(value.shape, inputs)
        if layout.is_whole:
            return DistributedTensor(Memory(layout, value, value.shape))
        return DistributedTensor.from_whole(value, layout)

    return [nested.replace(torch.Tensor, distributed, result)]


def _view(func: Any, args: Args, kwargs: Kwargs) -> Any:
    """The shapes and strides come from torch's own rule. The values come from a contiguous base, whatever those say."""
    base, name = args[0], func.overloadpacket.__name__
    if name == "as_strided" and not (base.is_contiguous() and base.numel() == base.memory.root.shape.numel()):
        raise errors.unimplemented("as_strided cannot run on a view of a tensor that lies on a mesh.")

    def select(value: torch.Tensor, position: int | None = None) -> Any:
        result = func(value, *args[1:], **kwargs)
        return result if position is None else result[position]

    shapes = select(
        torch.empty(0, dtype=base.dtype, device="meta").as_strided(base.shape, base.stride(), base.storage_offset())
    )
    found = name in _BY_DTENSOR and func is not torch.ops.aten.view.dtype and _by_dtensor(func, args, kwargs)
    if found:
        values = nested.replace(DistributedTensor, lambda one: one.memory, found[0])
    else:
        layout = base.mesh_layout.without()
        results = nested.replace(torch.Tensor, _resolved, select(base.memory.whole().contiguous()))
        values = nested.replace(torch.Tensor, lambda one: Memory(layout, one, one.shape), results)

    def view(chosen: Callable[[Any], Any], value: Memory, like: torch.Tensor) -> DistributedTensor:
        return DistributedTensor(View(base.memory, chosen, value), like)

    if isinstance(shapes, torch.Tensor):
        return view(select, values, shapes)
    return [view(functools.partial(select, position=n), *pair) for n, pair in enumerate(zip(values, shapes))]


def _resolved(value: torch.Tensor) -> torch.Tensor:
    return value.resolve_conj().resolve_neg()
