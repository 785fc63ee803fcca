"""Shape inference. A size is a number only when it is proved.

With nothing unknown in a call, one run on meta tensors is exact. Otherwise the op's rule says which sizes are known,
and without a rule none is. The elements of small tensors are followed too, since ops read them as sizes.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
import torch

from .._core import nested
from .._core.dtype import VarType
from .._core.tensor import Tensor
from .program import Block, Instruction
from .sizes import COMPUTED, Outline, ShapeRule, Size, Sizes, Unchecked, Unknown, UnknownRank, is_known, unknown
from .stand_ins import Call
from .variable import Variable

_MOST_ELEMENTS = 64
_SIZE_DTYPES = (torch.int32, torch.int64)


class Proof(NamedTuple):
    """What is known of the value that one op wrote to a variable."""

    writer: Instruction | None
    outline: Outline


def remember(variable: Variable, outline: Outline) -> None:
    """Declare what a variable holds from its last op on."""
    sizes = outline.declared()
    if (
        variable.persistable and len(sizes) == variable.ndim
    ):  # A weight or a counter keeps the shape that it is saved in.
        sizes = tuple(old if new < 0 else new for old, new in zip(variable._sizes, sizes))
    variable._sizes, variable._dtype = sizes, outline.dtype
    variable._proof = Proof(variable._instruction, outline)


def outline_of(variable: Variable, block: Block) -> Outline:
    """What is known of a variable, to an op that is added to `block`."""
    # A loop may yet write to a variable of an outer block, and anything to a persistable one.
    is_steady = variable.block is block and not variable.persistable and variable.type is not VarType.DENSE_TENSOR_ARRAY
    if is_steady and variable._proof is not None:
        writer, seen = variable._proof
        if writer is variable._instruction and (seen.dtype, seen.declared()) == (variable._dtype, variable._sizes):
            return Outline.of(seen, seen.dtype, seen.elements)
    outline = Outline.of([Unknown() if size < 0 else size for size in variable._sizes], variable._dtype)
    outline.is_array = variable.type is VarType.DENSE_TENSOR_ARRAY
    if is_steady:
        variable._proof = Proof(variable._instruction, Outline.of(outline, outline.dtype))
    return outline


def _elements(tensor: torch.Tensor) -> np.ndarray | None:
    if tensor.is_meta or tensor.layout is not torch.strided or tensor.numel() > _MOST_ELEMENTS:
        return None
    return np.array(tensor.tolist(), object).reshape(tensor.shape)


def _outline(tensor: torch.Tensor) -> Outline:
    return Outline.of(tensor.shape, tensor.dtype, _elements(tensor))


def _has_elements(outline: Outline) -> bool:
    return outline.elements is not None and is_known(list(outline.elements.flat))


def _ask(rule: ShapeRule | None, call: Call) -> Any:
    """The rule's answer, or None if it has none."""
    elements = [list(one.elements.flat) for one in call.outlines if one.elements is not None]
    for number in nested.find(Unknown, (call.arguments, elements)):
        number.pinned, number.least = None, 0
    try:
        return rule and rule.sizes(*call.arguments[0], **call.arguments[1])
    except UnknownRank:
        raise
    except Exception:  # An axis is unknown, or an argument is bad, which the kernel will put into words.
        return None


def _proved(claimed: Sizes | np.ndarray | None, seen: torch.Tensor) -> Outline:
    """A result's outline, from what the rule claims and the run on stand-ins gave."""
    if isinstance(claimed, np.ndarray):
        return Outline.of(seen.shape, seen.dtype, claimed.reshape(seen.shape))
    if claimed is not None and len(claimed) == 0 and seen.shape == (1,):  # A scalar of a release without 0-D tensors.
        claimed = (1,)
    if claimed is None or len(claimed) != seen.ndim:
        return Outline.of(unknown(seen.ndim), seen.dtype)

    def size(claim: Size, found: int) -> Size:
        return claim if isinstance(claim, Unknown) else found if claim is COMPUTED or claim == found else Unknown()

    return Outline.of(map(size, claimed, seen.shape), seen.dtype)


def _for_each_result(answer: Any) -> Iterator[Any]:
    return itertools.chain(answer, itertools.repeat(None)) if isinstance(answer, list) else itertools.repeat(answer)


def _moved(call: Call) -> list[np.ndarray | None] | None:
    """The elements of the results, found by running the op on the positions of its first argument's."""
    (first, *others), kwargs = call.arguments
    sources, pool = list(nested.find(Outline, first)), list[Size]()
    is_small = all(is_known(one) and one.dtype in _SIZE_DTYPES and np.prod(one) <= _MOST_ELEMENTS for one in sources)
    if not is_small or all(one.elements is None for one in sources):
        return None

    def positions(source: Outline) -> Outline:
        start = len(pool)
        pool.extend(source.numbers().flat)
        return Outline.of(source, source.dtype, np.arange(start, len(pool)).astype(object).reshape(source))

    picks = Call(call.function, ((nested.replace(Outline, positions, first), *others), kwargs)).on_elements()
    if picks is None or any(pick.dtype not in _SIZE_DTYPES for pick in picks):
        return None
    return [np.array([pool[at] for at in pick.flatten().tolist()], object).reshape(pick.shape) for pick in picks]


def _follow_elements(call: Call, rule: ShapeRule, results: list[Outline]) -> None:
    if not all(is_known(one) and one.elements is None and np.prod(one) <= _MOST_ELEMENTS for one in results):
        return
    found: list[np.ndarray | None] | None = None
    if all(map(_has_elements, call.outlines)):
        found = [_elements(tensor) for tensor in call.on_elements() or ()]
    elif rule.moves and call.arguments[0]:
        found = _moved(call)
    for outline, elements in zip(results, found or ()):
        outline.elements = elements


def infer(function: Callable[..., Any], arguments: tuple[Any, Any], rule: ShapeRule | None, block: Block) -> Any:
    """The result of a call that is added to `block`, with an Outline for each tensor."""

    def outline(given: Any) -> Outline:
        if isinstance(given, Variable):
            known = outline_of(given, block)
            known.lod_level = given.lod_level
            return known
        is_constant = given.stop_gradient and not given.persistable  # Training or loading changes the others.
        return _outline(given._t) if is_constant else Outline.of(given._t.shape, given._t.dtype)

    call = Call(function, nested.replace((Variable, Tensor), outline, arguments))
    answer = _ask(rule, call)
    if isinstance(answer, Unchecked):
        dtype = call.outlines[0].dtype
        is_one = isinstance(answer.sizes, tuple)
        return Outline.of(answer.sizes, dtype) if is_one else [Outline.of(sizes, dtype) for sizes in answer.sizes]
    are_scalars = isinstance(answer, tuple) and not (answer or any(map(len, call.outlines)))
    run, claims = call.on_stand_ins(are_scalars), _for_each_result(answer)
    result = nested.replace(
        Tensor, lambda seen: _outline(seen._t) if run.is_exact else _proved(next(claims), seen._t), run.result
    )
    if rule is not None:  # Any other function may have effects.
        _follow_elements(call, rule, list(nested.find(Outline, result)))
    return result
