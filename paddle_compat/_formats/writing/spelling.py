"""How a node is spelt in each dialect: the schema gives its type's name, slots and attributes there."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch

from ..._core import nested
from ..._optypes import schema
from ..._optypes.op_type import is_same
from ..._optypes.schema import Field, Row
from .graph import Dialect, Node, Refusal, Value

_TYPES: dict[str, Any] = {
    "int": int, "long": int, "float": (int, float), "double": (int, float), "scalar": (int, float), "bool": int,
    "str": str, "dtype": (torch.dtype, str), "place": int, "int_array": int, "tensor": Value,
}  # fmt: skip


@dataclasses.dataclass
class Spelt:
    """A node as one op of a format. `outputs` has the op's name for each of the node's."""

    row: Row
    inputs: dict[str, Any]
    attributes: dict[str, Any]
    outputs: Mapping[str, str]


def _suits(field: Field, value: Any) -> bool:
    kind = field.kind.removesuffix("s")
    if field.is_list and not isinstance(value, (list, tuple)):
        return field.operand and isinstance(value, Value)
    return all(
        isinstance(item, _TYPES[kind]) or (field.operand and isinstance(item, Value))
        for item in (value if field.is_list else [value])
    )


def _own(node: Node, row: Row) -> Spelt:
    """A node whose type is in the format's own vocabulary."""
    fields = {**row.inputs, **row.attributes}
    given = {name: value for name, value in node.arguments.items() if name in fields and value is not None}
    for name, value in given.items():
        if not (_suits(fields[name], value) or (fields[name].kind == "int" and isinstance(value, torch.dtype))):
            holds = "a tensor" if any(nested.find(Value, value)) else repr(value)
            raise Refusal(f"Paddle's op {row.name} cannot take {holds} as its {name}")
    inputs = {name: given[name] for name in row.inputs if name in given}
    attributes = {name: given[name] for name in row.attributes if name in given}
    return Spelt(row, inputs, attributes, {name: name for name in row.outputs})


def _translated(node: Node, source: Spelt, row: Row, release: str) -> Spelt:
    """A PIR node as a ProgramDesc op. Sizes that are computed go in a slot, with -1 in the attribute."""
    spelling, inputs = row.pir[node.type], {}
    present = {name: one for name, one in {**row.inputs, **row.attributes}.items() if release in one.releases}
    # A rule also gives what only ProgramDesc has, under that name.
    extra = present.keys() - source.row.inputs.keys() - source.row.attributes.keys()
    attributes = {name: value for name, value in node.arguments.items() if name in extra}
    for name, value in {**source.inputs, **source.attributes}.items():
        fields = [present[own] for own, other in spelling.arguments.items() if other == name and own in present]
        slots = sorted((one for one in fields if one.name in row.inputs), key=lambda one: not one.is_list)
        is_list, is_computed = isinstance(value, (list, tuple)), any(nested.find(Value, value))
        holders = [one for one in fields if one.name in row.attributes and one.is_list == is_list]
        attributes.update({one.name: nested.replace(Value, lambda _: -1, value) for one in holders})
        if is_computed and slots:
            inputs[slots[0].name] = value
        elif name in source.row.inplace.values() or (holders and not is_computed):
            continue
        elif is_computed:
            raise Refusal(f"its {name} is a tensor, which Paddle {release} does not take")
        elif not (
            (field := source.row.attributes[name]).hint or field.kind == "dtype" or is_same(value, field.default)
        ):
            raise Refusal(f"Paddle {release} cannot take {name}={value!r}")
    outputs = {other: own for own, other in spelling.outputs.items() if release in row.outputs[own].releases}
    return Spelt(row, inputs, attributes, outputs)


def _candidates(op_type: str, is_pir: bool, dialect: Dialect) -> list[Row]:
    if dialect is Dialect.PIR:
        return [schema.PIR[op_type]] if is_pir and schema.PIR[op_type].releases else []
    names = schema.PIR[op_type].program_desc if is_pir else [op_type]
    rows = (schema.PROGRAM_DESC.row(name, dialect.release) for name in names)
    return [row for row in rows if dialect.release in row.releases]


def has_op(op_type: str, dialect: Dialect) -> bool:
    """Whether the dialect has this PIR type, under whatever name."""
    return bool(_candidates(op_type, True, dialect))


def spell(node: Node, dialect: Dialect) -> Spelt:
    """The node as an op of the dialect, or a Refusal."""
    if not (rows := _candidates(node.type, node.is_pir, dialect)):
        raise Refusal(f"{dialect.value} has no op {node.type}")
    if node.is_pir == (dialect is Dialect.PIR):
        spelt = _own(node, rows[0])
        fields = {**spelt.row.inputs, **spelt.row.attributes}
        for name, value in {**spelt.inputs, **spelt.attributes}.items():
            if dialect.release not in fields[name].releases and not is_same(value, fields[name].default):
                raise Refusal(f"{dialect.value} cannot take its {name}")
    else:
        source = _own(node, schema.PIR[node.type])
        # An older type may take the place of one that would lack an input, as deformable_conv_v1 does.
        options = (_translated(node, source, row, dialect.release) for row in rows)
        spelt = next((one for one in options if not _lacking(one, dialect)), None) or _translated(
            node, source, rows[0], dialect.release
        )
    if lacking := _lacking(spelt, dialect):
        raise Refusal(f"Paddle's op {spelt.row.name} needs its {lacking[0]}")
    if missing := grouped(node, None).keys() - spelt.outputs.keys():
        raise Refusal(f"{dialect.value} does not give its {min(missing)}")
    return spelt


def _lacking(spelt: Spelt, dialect: Dialect) -> list[str]:
    row = spelt.row
    needed = [one for one in row.inputs.values() if not one.optional]
    needed += [one for one in row.attributes.values() if row.is_pir and one.default is None and not one.hint]
    given = {*spelt.inputs, *spelt.attributes}
    return [one.name for one in needed if dialect.release in one.releases and one.name not in given]


def grouped(node: Node, spare: Callable[[], Value] | None) -> dict[str, Value | list[Value]]:
    """The node's results by the outputs of its own type. `spare` makes those that it does not use."""
    fields = (schema.PIR if node.is_pir else schema.PROGRAM_DESC)[node.type].outputs
    names: Sequence[str] = node.outputs or list(fields)
    lists = sum(fields[name].is_list for name in names)
    # An op's lists are equally long.
    left, share = list(node.results), max(len(node.results) - len(names) + lists, 0) // max(lists, 1)
    groups: dict[str, Value | list[Value]] = {}
    for name in names:
        if group := [left.pop(0) for _ in range(share if fields[name].is_list else bool(left))]:
            groups[name] = group if fields[name].is_list else group[0]
    if spare is None:
        return groups
    count = len(next((one for one in node.arguments.values() if isinstance(one, list)), ()))
    return {
        name: groups.get(name) or ([spare() for _ in range(count)] if field.is_list else spare())
        for name, field in fields.items()
    }
