"""Sizes that a writer may rely on.

A variable that is written again declares the shape of its last value, as in Paddle, and a loop's body is recorded with
the shapes of its first round. What was inferred from those holds for some runs only, so here it is inferred anew.
"""

from __future__ import annotations

import collections
import copy
import dataclasses
from collections.abc import Sequence
from typing import TypeAlias

from .._core import nested
from .._core.dtype import VarType
from . import control
from .composed import outlines
from .infer import outline_of, remember
from .plan import Body
from .program import Block, Instruction
from .sizes import Outline, unknown
from .variable import Variable

# The value that each name has at one point of the program.
Values: TypeAlias = dict[str, Variable]


class _Prover:
    def __init__(self, rewritten: set[str]) -> None:
        self.rewritten = rewritten
        # The values that may be other than what the ops that read them were recorded for.
        self.doubtful: set[Variable] = set()

    def _value(self, variable: Variable, sizes: tuple[int, ...], is_doubtful: bool) -> Variable:
        """A variable of the same name, for one of its values."""
        value = copy.copy(variable)
        value._sizes, value._proof = sizes, None
        if is_doubtful or sizes != variable._sizes or variable.type is VarType.DENSE_TENSOR_ARRAY:
            self.doubtful.add(value)
        return value

    def _either(self, variable: Variable, *sides: Variable | None) -> Variable:
        """The value of a variable that may hold any of these. None is a side that has no value yet."""
        given = [side for side in sides if side is not None] or [variable]
        sizes = control.common_sizes(*(side._sizes for side in given))
        return self._value(variable, sizes, any(side in self.doubtful or side._sizes != sizes for side in given))

    def _call(self, call: Instruction, block: Block) -> Instruction:
        is_doubtful = not self.doubtful.isdisjoint(call.inputs)
        if not call.inputs and call.outputs and call.outputs[0].type is VarType.DENSE_TENSOR_ARRAY:
            return dataclasses.replace(call, outputs=[self._either(one) for one in call.outputs])
        if not call.outputs or (not is_doubtful and self.rewritten.isdisjoint(call.output_arg_names)):
            return call
        try:
            found = list(nested.find(Outline, outlines(call.function, (call.args, call.kwargs), block)))
        except Exception:  # Only a run can tell.
            found = []
        if len(found) != len(call.outputs):
            found = [Outline.of(unknown(one.ndim), one._dtype) for one in call.outputs]
        values = []
        for output, outline in zip(call.outputs, found):
            # Elements that followed from a doubtful shape may have been read as sizes.
            had_elements = output.name in self.rewritten or outline_of(output, output.block).elements is not None
            values.append(self._value(output, outline.declared(), is_doubtful and had_elements))
            remember(values[-1], Outline.of(outline, output._dtype, outline.elements))
        return dataclasses.replace(call, outputs=values)

    def _body(self, body: Body, given: Sequence[Variable | None], values: Values) -> tuple[Body, list[Variable | None]]:
        inside = values | {name: one for name, one in zip(body.inputs, given) if one is not None}
        block = copy.copy(body.block)
        block.instructions = self.prove(body.block, inside)
        return dataclasses.replace(body, block=block), [inside.get(name) for name in body.outputs]

    def _branch(self, branch: Instruction, values: Values) -> Instruction:
        condition, *bodies, given = branch.args
        (first, one), (second, other) = (
            self._body(body, [values.get(x.name) for x in given], values) for body in bodies
        )
        outputs = [self._either(*sides) for sides in zip(branch.outputs, one, other, strict=True)]
        return dataclasses.replace(branch, args=(condition, first, second, given), outputs=outputs)

    def _loop(self, loop: Instruction, values: Values) -> Instruction:
        """Forget each size that a round may change, until the body changes no more."""
        condition, body, carried, constant = loop.args
        declared = [body.block._find_var_recursive(name) for name in body.inputs[: len(carried)]]
        inside = [self._either(one, values.get(first.name)) for one, first in zip(declared, carried)]
        while True:
            proved, (_, *following) = self._body(body, [*inside, *constant], values)
            wider = [self._either(*sides) for sides in zip(declared, inside, following, strict=True)]
            if all((a._sizes, a in self.doubtful) == (b._sizes, b in self.doubtful) for a, b in zip(inside, wider)):
                outputs = [self._either(*sides) for sides in zip(loop.outputs, inside)]
                return dataclasses.replace(loop, args=(condition, proved, carried, constant), outputs=outputs)
            inside = wider

    def prove(self, block: Block, values: Values) -> list[Instruction]:
        """The block's ops, each with the values that it reads and writes. `values` follows along."""

        def value(variable: Variable) -> Variable:
            has_value = variable.name in values or variable.is_data or variable.persistable
            return values.setdefault(variable.name, variable) if has_value else variable

        proved = []
        for instruction in block.instructions:
            args, kwargs = nested.replace(Variable, value, (instruction.args, instruction.kwargs))
            instruction = dataclasses.replace(instruction, args=args, kwargs=kwargs)
            if instruction.function is control.run_branch:
                instruction = self._branch(instruction, values)
            elif instruction.function is control.run_loop:
                instruction = self._loop(instruction, values)
            else:
                instruction = self._call(instruction, block)
            values.update((output.name, output) for output in instruction.outputs)
            proved.append(instruction)
        return proved


def with_proved_sizes(block: Block) -> list[Instruction]:
    """The ops of a global block, on variables whose known sizes hold in every run."""
    writes = collections.Counter(
        name for each in block.program.blocks for call in each.instructions for name in call.output_arg_names
    )
    return _Prover({name for name, count in writes.items() if count > 1}).prove(block, {})
