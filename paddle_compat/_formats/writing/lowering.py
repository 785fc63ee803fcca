"""From recorded calls to low-level ops. The calls that a rule makes are recorded, and lowered in their turn."""

from __future__ import annotations

import contextlib
import itertools
from collections import ChainMap
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from ... import tensor as ops
from ..._core import errors, mode, names, nested
from ..._core.dtype import VarType
from ..._ir import control
from ..._ir.plan import Body
from ..._ir.program import Instruction, Program, default_main_program, program_guard
from ..._ir.proving import with_proved_sizes
from ..._ir.pruning import needed
from ..._ir.variable import Variable
from .graph import Dialect, Graph, Node, Refusal, Region, Value
from .rules import Native, apply_rule
from .spelling import spell

Values: TypeAlias = ChainMap[str, Value]


@contextlib.contextmanager
def _on_scratch_paper() -> Iterator[None]:
    """Record without touching the user's programs, or using up the numbers in their names."""
    with mode.using(static=True), mode.unchecked(), program_guard(Program(), Program()), names.guard("lowered."):
        yield


class _Lowering:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.stored: dict[Value, Variable] = {}
        self.refusals: dict[str, None] = {}
        self.values: Values = ChainMap()
        self.nodes: list[Node] = []
        self._taken: set[str] = set()
        self._loop_depth = 0

    def declare(self, variable: Variable) -> Value:
        candidates = itertools.chain([variable.name], (f"{variable.name}.{number}" for number in itertools.count(1)))
        name = next(one for one in candidates if one not in self._taken)
        self._taken.add(name)
        is_array = variable.type is VarType.DENSE_TENSOR_ARRAY
        return Value(name, variable._sizes, variable._dtype, variable.stop_gradient, is_array, variable.lod_level)

    def read(self, variable: Variable) -> Value:
        if variable.name not in self.values:
            if not variable.persistable:
                raise ValueError(f"The results need {variable.name!r}, which is not among the inputs that are saved.")
            value = self.values.maps[-1][variable.name] = self.declare(variable)
            self.stored[value] = variable
        return self.values[variable.name]

    def lower_all(self, instructions: Sequence[Instruction]) -> None:
        for instruction in instructions:
            try:
                if changed := [output.name for output in instruction.outputs if output.persistable]:
                    raise Refusal(f"it changes {changed[0]!r}, which is kept from one run to the next")
                self._lower(instruction)
            except Refusal as refusal:
                self.refusals[f"{instruction.origin}: {instruction.label}: {refusal}"] = None
                self.values.update({output.name: self.declare(output) for output in instruction.outputs})

    def _lower(self, instruction: Instruction) -> None:
        if instruction.function is control.run_branch:
            results = self._branch(instruction, *instruction.args)
        elif instruction.function is control.run_loop:
            results = self._loop(instruction, *instruction.args)
        else:
            with self._recording():
                function = instruction.function
                made = function if isinstance(function, Native) else apply_rule(instruction, self.dialect)
            if isinstance(made, Native):
                results = self._emit(made, instruction.outputs)
            else:
                results = [self.read(variable) for variable in nested.find(Variable, made)]
                if [(one.dtype, len(one.sizes)) for one in results] != [
                    (one._dtype, one.ndim) for one in instruction.outputs
                ]:
                    raise Refusal("Paddle's ops would give another dtype or rank for these arguments")
                results = [self._cut(instruction, *pair) for pair in zip(results, instruction.outputs)]
        self.values.update(zip(instruction.output_arg_names, results, strict=True))

    def _cut(self, instruction: Instruction, result: Value, output: Variable) -> Value:
        """The result of a rule's calls, which stops gradients if the recorded call's does."""
        if output.stop_gradient and not result.stop_gradient and result.dtype.is_floating_point and not result.is_array:
            given = next((one for one in instruction.inputs if self.values.get(one.name) is result), None)
            result = result if given is None else self._emit(Native("assign", given), [output])[0]
            result.stop_gradient = True
        return result

    @contextlib.contextmanager
    def _recording(self) -> Iterator[None]:
        """Lower the calls that are made inside the block."""
        block = default_main_program().global_block()
        calls: list[Instruction] = []
        block.instructions = calls
        yield
        for call in calls:
            self._lower(call)

    def _emit(self, native: Native, outputs: Sequence[Variable]) -> list[Value]:
        if native.type == "create_array" and self._loop_depth:
            raise Refusal("Paddle would not empty an array that is made inside a loop")
        arguments = nested.replace(Variable, self.read, native.arguments)
        results = [arguments["array"]] if native.type == "array_write_" else list(map(self.declare, outputs))
        if results[0].is_array:
            results[0].sizes, results[0].dtype = outputs[0]._sizes, outputs[0]._dtype
        node = Node(native.type, arguments, results, [], native.is_pir, native.outputs)
        if native.type != "create_array":  # In a ProgramDesc, declaring an array makes it.
            spell(node, self.dialect)  # Refuse now, while the call's line is known.
        self.nodes.append(node)
        return results

    def _started(self, variables: Sequence[Variable]) -> list[Value]:
        """The values, with zeros for a variable that only the branch or loop will write."""
        for variable in variables:
            if variable.name not in self.values and not (variable.persistable or variable.is_data):
                with self._recording():
                    zeros = ops.zeros([abs(size) for size in variable._sizes], variable.dtype)
                self.values[variable.name] = self.read(zeros)
        return [self.read(variable) for variable in variables]

    def _region(self, body: Body, arguments: Sequence[Value]) -> Region:
        outer = self.values, self.nodes
        self.values, self.nodes = self.values.new_child(dict(zip(body.inputs, arguments, strict=True))), []
        try:
            self.lower_all(needed(body.block.instructions, (), body.outputs))
            return Region([], self.nodes, [self.values[name] for name in body.outputs])
        finally:
            self.values, self.nodes = outer

    def _joined(self, node: Node, outputs: Sequence[Variable], sides: Sequence[Sequence[Value]]) -> list[Value]:
        """The node's result for each output. An array is changed in place, and so passes by the node."""
        results = []
        for output, first, second in zip(outputs, *sides, strict=True):
            if first.is_array and first is not second:
                raise Refusal("which array a name holds depends on a tensor")
            results.append(first if first.is_array else self.declare(output))
        node.results = [result for result in results if not result.is_array]
        for region in node.regions:
            region.results = [result for result in region.results if not result.is_array]
        self.nodes.append(node)
        return results

    def _branch(self, instruction: Instruction, test: Variable, first: Body, second: Body, given: Any) -> list[Value]:
        arguments = self._started(given)
        regions = [self._region(body, arguments) for body in (first, second)]
        node = Node("if", {"operands": [self.read(test)]}, [], regions)
        return self._joined(node, instruction.outputs, [region.results for region in regions])

    def _loop(self, instruction: Instruction, test: Variable, body: Body, carried: Any, constant: Any) -> list[Value]:
        first = self._started(carried)
        inside = [start if start.is_array else self.declare(last) for start, last in zip(first, instruction.outputs)]
        self._loop_depth += 1
        try:
            region = self._region(body, [*inside, *self._started(constant)])
        finally:
            self._loop_depth -= 1
        region.arguments = [value for value in inside if not value.is_array]
        operands = [self.read(test), *(value for value in first if not value.is_array)]
        node = Node("while", {"operands": operands}, [], [region])
        return self._joined(node, instruction.outputs, [inside, region.results[1:]])


def lower_call(instruction: Instruction, dialect: Dialect) -> tuple[list[Value], list[Node], list[Value]]:
    """The values that one call reads, its ops, and the values of its outputs."""
    lowering = _Lowering(dialect)
    given = {name: lowering.declare(one) for name, one in {one.name: one for one in instruction.inputs}.items()}
    lowering.values.update(given)
    with _on_scratch_paper():
        lowering._lower(instruction)
    return list(given.values()), lowering.nodes, [lowering.values[name] for name in instruction.output_arg_names]


def lower(program: Program, feeds: Sequence[Variable], fetches: Sequence[Variable], dialect: Dialect) -> Graph:
    """The program as low-level ops. If any call has no such form, the error lists them all."""
    lowering = _Lowering(dialect)
    inputs = [lowering.declare(feed) for feed in feeds]
    lowering.values.update(zip((feed.name for feed in feeds), inputs))
    with _on_scratch_paper():
        lowering.lower_all(with_proved_sizes(program.global_block()))
    if lowering.refusals:
        lines = "".join(f"\n  {line}" for line in lowering.refusals)
        raise errors.unimplemented(f"Nothing was saved: these calls cannot be written for {dialect.value}.{lines}")
    outputs = [lowering.read(fetch) for fetch in fetches]
    if any(output.is_array for output in outputs):
        raise errors.unimplemented("Nothing was saved: a result is a list of unknown length. Stack or concat it.")
    return Graph(Region(inputs, lowering.nodes, outputs), lowering.stored)
