"""Which variables would share memory in dynamic mode. In a program none do, so a write must be carried to the others.

A view is exact: a write to it goes into its base, and it is computed again when it is read after a write. Other
sharing is only possible, as between a branch's result and what each side gave. There, reading a variable after a write
to its partner is refused.
"""

from __future__ import annotations

import collections
import copy
import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..._core import flags
from ..._core.tensor import Tensor
from ..._ir.program import Block, Instruction, default_main_program
from ..._ir.variable import Variable
from ..._ops import creation, manipulation
from ..._ops.subscript import getitem, setitem
from .interrupts import CannotTrace, Site, user_line

if TYPE_CHECKING:
    from .run import Run

# The origin of what shares the memory of a dynamic Tensor, which a program holds as a constant.
CONSTANT = "@constant"
# These give a view if the elements lie in order, and else may copy.
_RESHAPES = (
    manipulation.reshape,
    manipulation.view,
    manipulation.view_as,
    manipulation.flatten,
    manipulation.ravel,
    manipulation.unflatten,
)
_KEEP_ORDER = (*_RESHAPES, manipulation.squeeze, manipulation.unsqueeze, Variable.detach)  # type: ignore[attr-defined]
_OVERLAPPING = (manipulation.as_strided, manipulation.unfold)


@dataclasses.dataclass
class _View:
    instruction: Instruction
    made_at: int
    # When and where it was last computed.
    computed_at: int
    block: Block

    @property
    def base(self) -> Variable:
        return self.instruction.args[0]


def _items(index: Any) -> tuple[Any, ...]:
    return index if isinstance(index, tuple) else (index,)


def _is_position(item: Any) -> bool:
    if isinstance(item, (Variable, Tensor)):
        return item.ndim == 0 and item.is_integer()
    return not isinstance(item, bool) and hasattr(item, "__index__") and getattr(item, "ndim", 0) == 0


def _is_basic(index: Any) -> bool:
    """Whether indexing gives a view. Arrays, lists and masks give a copy."""
    return all(item is None or item is ... or isinstance(item, slice) or _is_position(item) for item in _items(index))


def _is_one_piece(index: Any) -> bool:
    """Whether a basic index picks elements that lie side by side: positions, then one range, then whole axes."""
    items = [item for item in _items(index) if item is not None]
    while items and _is_position(items[0]):
        del items[0]
    if items and isinstance(items[0], slice) and items[0].step is None:
        del items[0]
    return all(map(_is_whole, items))


def _is_whole(item: Any) -> bool:
    return item is ... or (isinstance(item, slice) and item.start is item.stop is item.step is None)


def _may_be_whole(item: Any) -> bool:
    """Before slices were views, one that left nothing out was still the tensor itself."""
    if not isinstance(item, slice):
        return item is ...
    return not any(type(one) is int and one > least for one, least in ((item.start, 0), (item.step, 1)))


def _shape(x: Variable) -> list[Any]:
    return [size if size >= 0 else manipulation.shape(x)[axis] for axis, size in enumerate(x._sizes)]


class Memory:
    """The sharing among one run's variables. Its methods take the program's own Variables, and no handles."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.clock = 0
        self._views: dict[str, _View] = {}
        self._viewed: set[str] = set()
        # The variables whose elements may not lie in order.
        self.strided: set[str] = set()
        # For a variable that is no view: the allocations that it may lie in, each with the time from which it may.
        self._origins: dict[str, dict[str, int]] = {}
        # The condition that left that open.
        self._sites: dict[str, Site] = {}
        # For each allocation: when and on which line each variable last wrote it.
        self._writes: dict[str, dict[str, tuple[int, str]]] = collections.defaultdict(dict)

    def _root(self, x: Variable) -> Variable:
        while x.name in self._views:
            x = self._views[x.name].base
        return x

    def origins(self, x: Variable) -> dict[str, int]:
        """The allocations that `x` may lie in."""
        name = self._root(x).name
        return self._origins.setdefault(name, {name: 0})

    def version(self, x: Variable) -> int:
        """When `x` was last written, or 0."""
        name = self._root(x).name
        return self._writes[name][name][0] if name in self._writes.get(name, ()) else 0

    def writes_since(self, time: int) -> list[tuple[str, str]]:
        """The allocations that were written after this time, each with the variable that wrote it."""
        return [(origin, one) for origin, writers in self._writes.items() for one in writers if writers[one][0] > time]

    def stands_alone(self, x: Variable) -> bool:
        """Whether `x` is no view and has none."""
        return x.name not in self._views and x.name not in self._viewed

    def may_be_one(self, x: Variable, y: Variable) -> bool:
        """Whether a branch or loop leaves open if the two are one tensor."""
        are_roots = x.name not in self._views and y.name not in self._views
        return are_roots and not self.origins(x).keys().isdisjoint(self.origins(y))

    def site_of(self, x: Variable) -> Site | None:
        """The condition that decides which memory `x` lies in."""
        return self._sites.get(self._root(x).name)

    def may_lie_in(self, x: Variable, origins: Iterable[str], site: Site | None = None) -> None:
        """From now on, `x` may share these allocations."""
        own = self.origins(x)
        own.update({origin: self.clock for origin in origins if origin not in own})
        if site is not None:
            self._sites[x.name] = site

    def may_be(self, x: Variable, others: Iterable[Variable], site: Site | None = None) -> None:
        """From now on, `x` may share the memory of any of the others."""
        for other in others:
            self.may_lie_in(x, list(self.origins(other)), site or self.site_of(other))
            if other.name in self.strided:
                self.strided.add(x.name)

    def make_contiguous(self, x: Variable) -> None:
        """`x.contiguous()` moves `x` itself to new memory, unless its elements lie in order."""
        if x.name in self.strided and (view := self._views.pop(x.name, None)):
            self.may_be(x, [view.base])
        self.strided.discard(x.name)

    def note(self, instruction: Instruction) -> None:
        """Learn what the results of a new op share."""
        function, base = instruction.function, instruction.args[0] if instruction.args else None
        options = getattr(function, "options", None)
        if options is None or not (options.view or options.keeps_input):
            return
        if function is getitem and not _is_basic(instruction.args[1]):
            return
        for output in instruction.outputs:
            if not isinstance(base, Variable):
                self.may_lie_in(output, [CONSTANT])
                continue
            is_strided = base.name in self.strided
            may_copy = not options.view or (function in _RESHAPES and (is_strided or not base.ndim))
            if options.view and options.needs_strides and not flags.current.use_stride_kernel:
                index = _items(instruction.args[1]) if function is getitem else (0,)
                if not all(item is None or _is_whole(item) for item in index):
                    self.may_be(output, [base] if all(map(_may_be_whole, index)) else [])
                    continue
            if may_copy or function in _OVERLAPPING or output._dtype is not base._dtype:
                self.may_be(output, [base])
                continue
            self._views[output.name] = _View(instruction, self.clock, self.clock, output.block)
            self._viewed.add(base.name)
            if is_strided or not (
                _is_one_piece(instruction.args[1]) if function is getitem else function in _KEEP_ORDER
            ):
                self.strided.add(output.name)

    def refresh(self, x: Variable) -> None:
        """Before `x` is read, make it hold what it would in dynamic mode."""
        if not self._writes:
            return
        root = self._root(x)
        for origin, since in self.origins(root).items():
            for writer, (time, line) in self._writes.get(origin, {}).items():
                if time > since and writer != root.name:
                    why = f"a tensor is used after a write at {line}, and may or may not share that memory"
                    raise CannotTrace(why, self.site_of(root) or self._sites.get(writer))
        view, version = self._views.get(x.name), self.version(root)
        if view and version > view.made_at and not (view.computed_at >= version and self._run.sees(view.block)):
            self._check_position(view)
            self.refresh(view.base)
            view.computed_at, view.block = self.clock, default_main_program().current_block()
            view.block.add(copy.copy(view.instruction))

    def _check_position(self, view: _View) -> None:
        if any(self.version(one) > view.made_at for one in view.instruction.inputs[1:]):
            raise CannotTrace("a view is used after both its base and the tensor that indexed it were written")

    def touch(self, origins: Iterable[str], writer: str) -> None:
        """Note a write to these allocations, through the variable of this name."""
        self.clock += 1
        for origin in origins:
            self._writes[origin][writer] = self.clock, user_line()

    def disturb(self, x: Variable) -> None:
        """Note that `x` changes."""
        root = self._root(x)
        if CONSTANT in self.origins(root):
            raise CannotTrace("a write may change a tensor that was made outside the traced code", self.site_of(root))
        self.touch(self.origins(root), root.name)

    def write(self, x: Variable, value: Variable) -> None:
        """Put values of the same shape and dtype into the memory of `x`."""
        while view := self._views.get(x.name):
            self._check_position(view)
            self.refresh(view.base)
            x, value = view.base, self._base_with(view, x, value)
        self.disturb(x)
        # Pruning takes an op that gives an input, and does not read it, to be replaced by the feed.
        function, args = (setitem, (x, ..., value)) if x.is_data else (creation.clone, (value,))
        default_main_program().current_block().add(Instruction("assign", function, args, {}, [x]))
        x._inherits_stop = x._inherits_stop and value.stop_gradient

    @staticmethod
    def _base_with(view: _View, x: Variable, value: Variable) -> Variable:
        """The view's base, with `value` in the place of the elements of `x`."""
        made, base = view.instruction, view.base
        if made.function is getitem:
            return setitem(base, made.args[1], value)
        if made.function not in _KEEP_ORDER:
            positions = made.function(
                creation.arange(base.numel()).reshape(_shape(base)), *made.args[1:], **made.kwargs
            )
            if not isinstance(positions, Variable):
                positions = positions[made.output_arg_names.index(x.name)]
            value = setitem(base.flatten(), positions.flatten(), value.flatten())
        return value.reshape(_shape(base))
