"""Reads PIR, the JSON format of Paddle 3."""

from __future__ import annotations

import base64
import itertools
import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import torch

from ... import tensor as ops
from ..._core import errors
from ..._core.dtype import VarType
from ..._ir import control
from ..._ir.desc import OpDesc
from ..._ir.program import Block
from ..._ir.variable import Parameter, Variable
from ..._optypes import PIR, OpType, pir_name
from .. import messages
from ..files import BadFile
from ..records import ELEMENTS
from .builder import Builder
from .model import SavedModel

Json: TypeAlias = dict[str, Any]

_DTYPES = {name: dtype for dtype, name in ELEMENTS.items()} | {"index": torch.int64}
_KINDS = {"0.t_dtensor": VarType.DENSE_TENSOR, "1.t_dense_tensor_array": VarType.DENSE_TENSOR_ARRAY}
_DIALECTS = {"0": "builtin", "1": "pd_op", "2": "cf"}
_LISTS = ("0.combine", "0.split", "0.slice")


def _attribute(typed: Json) -> Any:
    if typed["#"] == "0.a_array":
        return [_attribute(item) for item in typed["D"]]
    if "VD" in typed:
        return float(typed["VD"])
    if typed["#"] == "1.a_scalar":
        return typed["D"][1]
    return complex(*typed["D"]) if typed["#"] in ("0.a_c64", "0.a_c128") else typed["D"]


def _attributes(listed: Sequence[Json]) -> Json:
    return {one["N"]: _attribute(one["AT"]) for one in listed}


def _name(op: Json) -> str:
    return op["#"].partition(".")[2] or op["#"]


def _op_type(op: Json) -> OpType | None:
    name = pir_name(_name(op))[0]
    return PIR[name] if op["#"].startswith("1.") and name in PIR else None


def _overwritten(op: Json) -> dict[int, int]:
    """For each result of an in-place op, the id of the value that it changes. Later ops that use the id see that."""
    name, inplace = pir_name(_name(op))
    if not (inplace and op["#"].startswith("1.")):
        return {}
    operands = {field.name: one["%"] for field, one in zip(PIR.rows[name].operands, op["I"])}
    changed = (operands.get(inplace.get(output, "")) for output, _ in zip(PIR.rows[name].outputs, op["O"]))
    return {position: number for position, number in enumerate(changed) if number}


def _every_op(region: Json) -> Iterator[Json]:
    for block in region["blocks"]:
        for op in block["ops"]:
            yield op
            for inner in op.get("regions", ()):
                yield from _every_op(inner)


class PirReader(Builder):
    """Reads one file. Each of its values has an id, and is a tensor, an array or a list of tensors."""

    def read(self, data: bytes, with_ops: bool) -> SavedModel:
        """The model in these bytes."""
        try:
            content = json.loads(data)
        except ValueError as error:
            raise BadFile(f"it is cut short or damaged ({error})") from error
        if content.get("base_code", {}).get("magic") != "pir":
            raise BadFile("it is JSON, but holds no Paddle program")
        if messages.WHOLE_PROGRAM in content:
            program = messages.parse(base64.b64decode(content[messages.WHOLE_PROGRAM]))
            return SavedModel(program, [], [], [one for one in program.list_vars() if one._is_stored])
        region = content["program"]["regions"][0]
        self._values: dict[int, list[Variable]] = {}
        self._missing: dict[int, str] = {}
        self._ops: dict[Block, list[OpDesc]] = {}
        # What has taken the place of a variable that an in-place op changed.
        self._successors: dict[Variable, Variable] = {}
        # The ids and the variables of the values that some in-place op changes. These are never folded.
        self._changing: set[int] = set()
        self._unsteady: set[Variable] = set()
        self._reads: set[int] = set()
        self._fetches: list[tuple[int, str, Variable]] = []
        for op in _every_op(region):
            if op["#"] == "p":
                self._read_parameter(op)
            else:
                self._reads.update(one["%"] for one in op["I"])
                for position, number in _overwritten(op).items():
                    self._changing.update((number, op["O"][position]["%"]))
        if with_ops:
            self._read_ops(region)
        self.outputs = [(name, variable) for _, name, variable in sorted(self._fetches, key=lambda one: one[0])]
        self.refuse_unsupported()
        self.drop_folded(self.program.global_block(), [variable for _, variable in self.outputs])
        return SavedModel(self.program, self.inputs, self.outputs, sorted(self.stored, key=lambda one: one.name))

    def _declare(self, typed: Json, name: str, stops: bool = False) -> list[Variable]:
        if typed["#"] == "0.t_vec":
            return [one for at, item in enumerate(typed["D"]) for one in self._declare(item, f"{name}_{at}", stops)]
        if typed["#"] not in _KINDS:
            return []
        element, shape = typed["D"][:2]
        dtype, block = _DTYPES[element["#"].removeprefix("0.t_")], self.program.current_block()
        return [Variable(block, _KINDS[typed["#"]], name, shape, dtype, stop_gradient=stops)]

    def _result(self, op: Json, position: int, name: str | None = None) -> list[Variable]:
        result, flags = op["O"][position], _attributes(op.get("OA", ())).get("stop_gradient", ())
        stops = position < len(flags) and bool(flags[position])
        variables = self._declare(result["TT"], name or f"{_name(op)}.value_{result['%']}", stops)
        self._values[result["%"]] = variables
        if result["%"] in self._changing:
            self._unsteady.update(variables)
        return variables

    def _operand(self, number: int) -> list[Variable]:
        if number in self._missing:
            raise errors.unimplemented(self._missing[number])
        return [self._latest(variable) for variable in self._values[number]]

    def _latest(self, variable: Variable) -> Variable:
        while variable in self._successors:
            variable = self._successors[variable]
        return variable

    def _operands(self, op: Json) -> list[Variable]:
        return [variable for one in op["I"] for variable in self._operand(one["%"])]

    def _read_parameter(self, op: Json) -> None:
        _, is_parameter, need_clip, name = op["A"][:4]
        is_stored, stops, _ = op.get("OA") or (not name.endswith("__non_persistable"), True, False)
        block = self.program.global_block()
        if name not in block.vars:
            [variable] = self._declare(op["O"]["TT"], name, stops=True)
            if is_stored and is_parameter:
                variable = Parameter(
                    block, variable._sizes, variable._dtype, name, not stops, need_clip=bool(need_clip)
                )
            variable.persistable = bool(is_stored)
            self.stored += [variable] if is_stored else []
        self._values[op["O"]["%"]] = [block.vars[name]]

    def _read_ops(self, region: Json) -> list[Variable]:
        """Read a region into the current block, and return what it yields."""
        block, yielded = self.program.current_block(), list[Variable]()
        listed = self._ops[block] = []
        for op in region["blocks"][0]["ops"] if region["blocks"] else ():
            start, reads = len(block.instructions), self._names_read(op)
            if op["#"] == "2.yield":
                yielded = self._operands(op)
            elif op["#"] != "p":
                with self.noting_refusals(_name(op)):
                    self._read_op(op)
                # Whatever follows an op that cannot be run is still read, to find the other such ops.
                for position, result in enumerate(op["O"]):
                    if result["%"] not in self._values and result["%"] not in self._missing:
                        self._result(op, position)
            listed.append(described := self._described(op, reads))
            if made := block.instructions[start:]:
                described.leading, described.instruction = made[:-1], made[-1]
        return yielded

    def _names_read(self, op: Json) -> list[list[str]]:
        return [[self._latest(one).name for one in self._values.get(read["%"], ())] for read in op.get("I", ())]

    def _described(self, op: Json, reads: list[list[str]]) -> OpDesc:
        """The op as scripts see it."""
        if op["#"] == "p":
            described = OpDesc(None, "builtin.parameter", {}, {"out": [op["A"][3]]}, {"parameter_name": op["A"][3]})
        else:
            attributes, row = _attributes(op["A"]), getattr(_op_type(op), "row", None)
            operands = [field.name for field in row.operands if field.name not in attributes] if row else []
            writes = [[one.name for one in self._values.get(result["%"], ())] for result in op["O"]]
            inputs, outputs = (
                dict(zip(itertools.chain(names, (f"{stem}{at}" for at in itertools.count())), held))
                for names, stem, held in ((operands, "x", reads), (row.outputs if row else (), "out", writes))
            )
            dialect = _DIALECTS.get(op["#"].partition(".")[0], "pd_op")
            described = OpDesc(None, f"{dialect}.{_name(op)}", inputs, {} if op["#"] in _LISTS else outputs, attributes)
        described.owner, described.is_description = self.program.current_block().desc, True
        return described

    def drop_folded(self, block: Block, results: Sequence[Variable] = ()) -> None:
        """Remove the instructions for constants that none reads as a tensor, and give the block its ops."""
        used, kept = set(results), []
        for instruction in reversed(block.instructions):
            first = instruction.outputs[0] if instruction.outputs else None
            if first in self.constants and first not in used and first.block is block:
                first._is_skipped = self.program._has_skipped = True
            else:
                kept.append(instruction)
                used.update(instruction.inputs)
        block.instructions, present = kept[::-1], set(kept)
        for op in (listed := self._ops.get(block, [])):
            op.instruction = op.instruction if op.instruction in present else None
        block.desc.adopt(listed)

    def _read_op(self, op: Json) -> None:
        name, attributes = _name(op), _attributes(op["A"])
        if op["#"] in _LISTS:
            items = self._operands(op)
            if name == "combine" and len(items) > len(op["I"]):
                raise BadFile("its program is damaged: it has a list of lists")
            chosen = [items[attributes["index"]]] if name == "slice" else items
            parts = [[item] for item in items] if name == "split" else [chosen]
            self._values.update(zip((result["%"] for result in op["O"]), parts, strict=True))
        elif name in ("data", "feed"):
            [variable] = self._result(op, 0, attributes["name"])
            variable.is_data = variable._checks_feed = True
            self.inputs.append(variable)
        elif name in ("fetch", "shadow_output"):
            label = attributes.get("name") or attributes["output_name"]
            self._fetches.append((attributes.get("col", len(self._fetches)), label, *self._operands(op)))  # type: ignore[arg-type]
        elif name == "if":
            self._read_branch(op)
        elif name == "while":
            self._read_loop(op)
        elif op_type := _op_type(op):
            self._read_computation(op, op_type, attributes)
        else:
            self.unknown_ops.add(name)

    def _read_region(self, region: Json) -> tuple[Block, list[Variable], list[Variable]]:
        """A new sub-block, its arguments and its results."""
        arguments = []
        with self.sub_block() as block:
            for argument in region["blocks"][0]["args"] if region["blocks"] else ():
                self._values[argument["#"]] = self._declare(argument["TT"], f"argument{argument['#']}")
                arguments += self._values[argument["#"]]
            results = self._read_ops(region)
        self.drop_folded(block, results)
        return block, arguments, results

    def _results(self, op: Json) -> list[Variable]:
        return [variable for position in range(len(op["O"])) for variable in self._result(op, position)]

    def _read_branch(self, op: Json) -> None:
        [condition] = self._operands(op)
        (if_true, _, first), (if_false, _, second) = map(self._read_region, op["regions"])
        control.add_branch(condition, (if_true, if_false), (first, second), self._results(op))

    def _read_loop(self, op: Json) -> None:
        condition, *first = self._operands(op)
        block, arguments, (next_condition, *following) = self._read_region(op["regions"][0])
        control.add_loop(condition, block, next_condition, first, arguments, following, self._results(op))

    def _read_computation(self, op: Json, op_type: OpType, attributes: Json) -> None:
        # Operands have no names. They fill, in order, what the attributes leave open, which differs by release.
        names = [field.name for field in op_type.row.operands if field.name not in attributes]
        if len(op["I"]) > len(names):
            raise errors.unimplemented(f"The op type {op_type.name} does not take {len(op['I'])} operands here.")
        inputs = {name: self._operand(one["%"]) for name, one in zip(names, op["I"]) if one["%"]}
        positions = {name: at for at, name in zip(range(len(op["O"])), op_type.row.outputs)}
        wanted = [name for name, at in positions.items() if op["O"][at]["%"] in self._reads]
        present = [name for name, at in positions.items() if op["O"][at]["TT"]["#"] in (*_KINDS, "0.t_vec")]
        pending = op_type.bind(inputs, attributes, self.constants, wanted).giving(present)
        given = [positions.get(name or "") for name in pending.outputs]
        for position, result in enumerate(op["O"]):
            if position not in given:
                self._missing[result["%"]] = f"The op type {op_type.name} does not give its result {position} here."
        overwritten, results = _overwritten(op), []
        for name, at in zip(pending.outputs, given):
            if at is None or name not in present:
                results += [] if name and op_type.row.outputs[name].is_list else [self.temporary()]
            else:
                results += self._written(op, at, self._operand(overwritten[at]) if at in overwritten else [])
        is_final = bool(results) and op["O"][0]["%"] not in self._changing
        self.add(pending, results, is_final)
        if pending.function is ops.stack and is_final:
            self._fold_sizes(results[0], pending.args[0])

    def _written(self, op: Json, position: int, targets: list[Variable]) -> list[Variable]:
        """The variables for a result, which takes the place of `targets` if the op works in place."""
        if any(target.persistable or target.block is not self.program.current_block() for target in targets):
            self._values[op["O"][position]["%"]] = targets  # The change outlives this block.
            return targets
        results = self._result(op, position)
        self._successors.update(zip(targets, results))
        return results

    def _fold_sizes(self, stacked: Variable, items: Sequence[Variable]) -> None:
        """A list of sizes that are partly computed is saved as a stack of them."""
        if stacked.ndim == 1 and all(item._instruction and item not in self._unsteady for item in items):
            sizes = [number for item in items for number in self.constants.get(item, [item])[:2]]
            if len(sizes) == len(items):
                self.constants[stacked] = sizes
