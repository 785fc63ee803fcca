"""Describes the one instruction that takes gradients as Paddle's backward pass: a gradient op for each forward op."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from ..._core.dtype import VarType, is_inexact
from ..._ir.backward import GradientInstruction
from ..._ir.desc import EMPTY, LABELS, OpDesc, OpRole
from ..._ir.program import Block
from ..._ir.variable import GRAD_SUFFIX, Parameter, Variable
from ..._optypes import schema
from ...nn import functional as F
from ..records import code_of
from ..writing.graph import Refusal
from ..writing.rules.kernels import arguments_of

# For the types whose gradient is an ordinary op: its attributes, from those of the forward op.
_ATTRIBUTES: dict[str, Callable[[Mapping[str, Any]], dict[str, Any]]] = {
    "assign": lambda given: {},
    "cast": lambda given: {"in_dtype": given["out_dtype"], "out_dtype": given["in_dtype"]},
    "cumsum": lambda given: {**given, "reverse": not given["reverse"], "flatten": False},
    "flip": dict,
    "reverse": dict,
    "scale": lambda given: {"scale": given["scale"]},
    "sequence_reverse": dict,
    "sign": lambda given: {"scale": 0.0},
    "split": lambda given: {"axis": given["axis"]},
    "unbind": lambda given: {"axis": given["axis"]},
}
# Calls whose write rules keep only their values, or only the gradient of their first tensor.
_ONLY_VALUES = "adaptive_log_softmax_with_loss frexp lerp margin_cross_entropy matrix_exp".split()
_ONLY_FOR_THE_FIRST = ("binary_cross_entropy_with_logits", "gaussian_nll_loss")


def declare_skipped(block: Block, name: str, like: Variable) -> Variable:
    """A variable that only a description has."""
    variable = Variable(block, like.type, name, like._sizes, like._dtype, like.lod_level)
    variable._inherits_stop = like.stop_gradient
    variable._is_skipped = block.program._has_skipped = True
    return variable


class _Backward:
    def __init__(self, instruction: GradientInstruction, block: Block, release: str) -> None:
        self.block, self.release, self.ops = block, release, list[OpDesc]()
        self.results = {source.name: output.name for source, output in zip(instruction.sources, instruction.outputs)}
        # For each variable, where the parts of its gradient are written: lists of names, and the positions in them.
        self.parts: dict[str, list[tuple[list[str], int]]] = collections.defaultdict(list)
        # The new variables, each with the one that it is the gradient of.
        self.new: dict[str, Variable] = {}
        # The slots, and then the variables, whose gradients have only the rows that were looked up.
        self.of_rows, self.sparse = set[int](), set[str]()

    def variable(self, name: str) -> Variable:
        return self.block._var_recursive(name)

    def add(self, op_type: str, inputs: Any, outputs: Any, **attributes: Any) -> OpDesc:
        self.ops.append(OpDesc(None, op_type, inputs, outputs, attributes))
        return self.ops[-1]

    def fresh(self, name: str, suffix: str = "") -> str:
        stem = name + GRAD_SUFFIX
        options = itertools.chain([stem] * (not suffix), (f"{stem}{suffix or '@'}{at}" for at in itertools.count()))
        free = next(one for one in options if one not in self.new and self.block._find_var_recursive(one) is None)
        self.new[free] = self.variable(name)
        return free

    def total(self, name: str) -> str:
        """The variable that holds the whole gradient, now that all its parts are known."""
        parts, total = self.parts.pop(name, []), self.results.pop(name, None) or self.fresh(name)
        terms = [self.fresh(name, f"@RENAME@block{self.block.idx}@") for _ in parts] if len(parts) > 1 else [total]
        for (names, at), term in zip(parts, terms):
            names[at] = term
        self.sparse.update(term for (names, _), term in zip(parts, terms) if id(names) in self.of_rows)
        if parts and self.sparse.issuperset(terms):
            self.sparse.add(total)
        if len(parts) != 1:
            self.add("sum" if parts else "fill_zeros_like", {"X": terms if parts else [name]}, {"Out": [total]})
        return total

    def seed(self, target: Variable, given: Variable | None) -> None:
        outputs, role = {"Out": [EMPTY]}, int(OpRole.Backward | OpRole.Loss)
        if given is not None:
            op = self.add("assign", {"X": [given.name]}, outputs)
        elif -1 in target._sizes:
            op = self.add("fill_any_like", {"X": [target.name]}, outputs, value=1.0, op_role=role)
        else:
            facts = {"shape": list(target._sizes), "dtype": code_of(target._dtype)}
            op = self.add("fill_constant", {}, outputs, value=1.0, op_role=role, **facts)
        self.parts[target.name].append((op.writes["Out"], 0))

    def _check_faithful(self, forward: OpDesc, gradients: Collection[str], flows: set[str]) -> None:
        """Refuse where the ops of a call have its values, but would give another gradient."""
        if (call := forward.instruction) is None or not forward.is_description:
            return
        unserved = (
            name for slot, names in forward.reads.items() if slot + GRAD_SUFFIX not in gradients for name in names
        )
        is_lost = any(name in flows and self.variable(name)._is_skipped for name in unserved)
        is_added = call.type in _ONLY_FOR_THE_FIRST and not flows.isdisjoint(call.input_arg_names[1:])
        is_scaled = call.function is F.embedding and arguments_of(call)["scale_grad_by_freq"]
        if is_lost or is_added or is_scaled or call.type in _ONLY_VALUES:
            raise Refusal(f"Paddle's ops for {call.type} have another gradient")

    def go_back_through(self, forward: OpDesc, flows: set[str]) -> None:
        if forward.op_type == "sum":
            total = self.total(forward.writes["Out"][0])
            for name in (name for name in forward.reads["X"] if name in flows):
                self.parts[name].append((self.add("scale", {"X": [total]}, {"Out": [EMPTY]}).writes["Out"], 0))
            return
        op_type, inputs, outputs = _template(forward, self.release)
        self._check_faithful(forward, outputs.values(), flows)
        attributes = {name: value for name, value in forward.attrs.items() if name not in ("op_role", *LABELS)}
        if op_type in schema.PROGRAM_DESC:
            attributes = _ATTRIBUTES[forward.op_type](attributes)
        own = {**forward.writes, **forward.reads}
        read = {
            slot: list(map(self.total, own.get(source.removesuffix(GRAD_SUFFIX), ())))
            if source.endswith(GRAD_SUFFIX)
            else own.get(source, [])
            for slot, source in inputs.items()
        }
        if forward.attrs.get("use_global_stats"):
            read.update(Mean=own["Mean"], Variance=own["Variance"])
        op = self.add(op_type, {slot: names for slot, names in read.items() if names}, {}, **attributes)
        op.kinds, op.attrs["op_role_var"] = dict(forward.kinds), []
        for slot, source in outputs.items():
            names = forward.reads.get(source.removesuffix(GRAD_SUFFIX), [])
            op.writes[slot] = [EMPTY] * len(names) if flows.intersection(names) else []
            if forward.attrs.get("is_sparse"):
                self.of_rows.add(id(op.writes[slot]))
            for at, name in enumerate(names):
                if name in flows:
                    self.parts[name].append((op.writes[slot], at))
                    if isinstance(self.variable(name), Parameter):
                        op.attrs["op_role_var"] += [name, name + GRAD_SUFFIX]


def _template(forward: OpDesc, release: str) -> tuple[str, Mapping[str, str], Mapping[str, str]]:
    template = schema.gradient_op(forward.op_type, release)
    is_ordinary = template is not None and template[0] in schema.PROGRAM_DESC
    if template is None or forward.sub_blocks or (is_ordinary and forward.op_type not in _ATTRIBUTES):
        raise Refusal(f"its gradients pass through {forward.op_type}")
    return template


def gradient_op(forward: OpDesc, no_grad_set: Collection[str], release: str) -> OpDesc:
    """One op's gradient op, which reads and writes `<name>@GRAD` but for the gradients in `no_grad_set`."""
    op_type, inputs, outputs = _template(forward, release)
    own = {**forward.writes, **forward.reads}

    def names(source: str) -> list[str]:
        held = own.get(source.removesuffix(GRAD_SUFFIX), [])
        found = [name + GRAD_SUFFIX for name in held] if source.endswith(GRAD_SUFFIX) else held
        return [] if set(found) <= set(no_grad_set) else [EMPTY if name in no_grad_set else name for name in found]

    reads, writes = ({slot: names(source) for slot, source in side.items()} for side in (inputs, outputs))
    attributes = _ATTRIBUTES[forward.op_type](forward.attrs) if op_type in schema.PROGRAM_DESC else forward.attrs
    return OpDesc(None, op_type, reads, writes, {**attributes, "op_role": int(OpRole.Backward)})


def _gives_constants(op: OpDesc) -> bool:
    """Whether no gradient passes through it. Any other op must have a gradient op, or the gradients would be lost."""
    call = op.instruction if op.is_description else None
    cuts = call and call.outputs and all(one._inherits_stop for one in call.outputs)
    if call and cuts and not all(one.stop_gradient for one in call.inputs):
        return True
    is_filled = op.op_type.startswith("fill_") or op.op_type.endswith("_like")
    return is_filled or (
        not op.is_description and op.op_type in schema.PROGRAM_DESC and not schema.has_gradient(op.op_type)
    )


def _without_hidden(instruction: GradientInstruction, block: Block) -> GradientInstruction:
    """Without the gradients of values that lie inside one of Paddle's ops, which are no longer among the variables."""
    for source, output in zip(instruction.sources, instruction.outputs):
        if block._find_var_recursive(source.name) is None:
            block.vars.pop(output.name, None)
    return instruction.only_for(block.vars)


def describe(instruction: GradientInstruction, block: Block, earlier: Sequence[OpDesc], release: str) -> list[OpDesc]:
    """The ops that give the instruction's gradients, after the `earlier` ops."""
    instruction = _without_hidden(instruction, block)
    targets, seeds, sources, blocked = instruction.args
    backward, stops = _Backward(instruction, block, release), {variable.name for variable in blocked}
    earlier = [op for op in earlier if op.role != "optimize"]

    def can_flow(name: str) -> bool:
        variable = block._find_var_recursive(name)
        return (
            variable is not None and is_inexact(variable._dtype) and not variable._cuts_gradient and name not in stops
        )

    flows = {source.name for source in sources}
    for op in earlier:
        if not flows.isdisjoint(op.input_arg_names()) and not _gives_constants(op):
            flows.update(filter(can_flow, op.output_arg_names()))
    if block.idx:
        raise Refusal("it takes gradients inside a branch or a loop")
    for target, seed in zip(targets, seeds):
        backward.seed(target, seed)
    for op in reversed(earlier):
        reached = [name for name in op.output_arg_names() if name in backward.parts and not block.var(name).persistable]
        if reached and not _gives_constants(op) and not flows.isdisjoint(op.input_arg_names()):
            backward.go_back_through(op, flows)
    for name in [*backward.parts, *backward.results]:
        if name in backward.parts or name in backward.results:
            backward.total(name)
    for name, like in backward.new.items():
        declare_skipped(block, name, like)
    for name in backward.sparse:
        block.var(name).type = VarType.SELECTED_ROWS
    return backward.ops
