"""Between a Program's ops and variables, and the protobuf messages of a ProgramDesc."""

from __future__ import annotations

from typing import Any

import torch
from google.protobuf.message import DecodeError

from .._core import errors, nested
from .._core.dtype import VarType
from .._ir.desc import AttrType, BlockDesc, OpDesc, VarDesc
from .._ir.program import Block, Program
from .._ir.variable import Parameter, Variable
from .._optypes import schema
from .files import BadFile
from .records import code_of, dtype_of
from .schema import message

MAX_BLOCK_DEPTH = 64
# The entry of a `.json` program that holds all of it, as a ProgramDesc in base 64, if PIR holds only a part.
WHOLE_PROGRAM = "paddle_compat.program_desc"

# By AttrType: the field of a message that holds the value, and what the schema calls that kind.
_FIELDS = """i f s ints floats strings b bools block_idx l blocks_idx longs float64s var_name vars_name float64
    scalar scalars""".split()
SCHEMA_KINDS = """int float str ints floats strs bool bools block long blocks longs doubles var vars double scalar
    scalars""".split()
# The Python values that each kind of item holds without loss of meaning.
_HOLDS: dict[str, Any] = {
    "int": int, "long": int, "bool": int, "float": (int, float), "double": (int, float), "str": str,
    "block": BlockDesc, "var": VarDesc, "scalar": (int, float, complex),
}  # fmt: skip
_VALUE_LISTS = {
    torch.bool: ("bool_values", AttrType.INTS), torch.int32: ("int32_values", AttrType.INTS),
    torch.int64: ("int64_values", AttrType.LONGS), torch.float16: ("fp16_values", AttrType.FLOATS),
    torch.float32: ("fp32_values", AttrType.FLOATS), torch.float64: ("fp64_values", AttrType.FLOAT64S),
}  # fmt: skip
_TENSOR_FIELDS = {VarType.DENSE_TENSOR: "dense_tensor", VarType.DENSE_TENSOR_ARRAY: "tensor_array"}


def fits(kind: str, value: Any) -> bool:
    """Whether an attribute of this kind can hold the value."""
    if kind.endswith("s") != isinstance(value, list):
        return False
    item_kind = kind.removesuffix("s")
    return all(
        isinstance(item, _HOLDS[item_kind]) and (item_kind != "int" or -(2**31) <= item < 2**31)
        for item in nested.as_list(value)
    )


def attribute_kind(op: OpDesc, name: str, value: Any) -> AttrType:
    """The kind that the attribute had in its file, or has in the schema, or else the one that fits its value."""
    known = [SCHEMA_KINDS[op.kinds[name]]] if name in op.kinds else []
    release = "1.8" if op.owner is not None and op.owner.block.program._is_fluid else "2.6"
    for op_type in [op.op_type] if op.op_type in schema.PROGRAM_DESC else schema.forward_types().get(op.op_type, ()):
        if name in (fields := schema.PROGRAM_DESC.row(op_type, release).attributes):
            known.append(fields[name].kind)
    known += ["strs"] * (name in ("op_role_var", "op_callstack"))
    items = nested.as_list(value)
    known += ["bool", "bools"] * (bool(items) and all(isinstance(item, bool) for item in items))
    for kind in (*known, *"int long float str block var scalar ints longs floats strs blocks vars scalars".split()):
        if fits(kind, value):
            return AttrType(SCHEMA_KINDS.index(kind))
    raise TypeError(f"The attribute {name} of {op.op_type} cannot hold {value!r}")


def _written(kind: str, item: Any) -> Any:
    if kind == "scalar":
        number, field = {bool: (1, "b"), int: (2, "i"), float: (3, "r"), complex: (4, "c")}[type(item)]
        return {"type": number, field: {"r": item.real, "i": item.imag} if field == "c" else item}
    convert: dict[str, Any] = {"str": str.encode, "block": lambda one: one.id, "var": VarDesc.name, "bool": bool}
    return convert.get(kind, float if kind in ("float", "double") else int)(item)


def _without_scalars(op: OpDesc) -> OpDesc:
    """The op as Paddle 2.4 reads it: `set_value` had a list of its own for the values of each dtype."""
    if not op.op_type.startswith("set_value") or "values" not in op.attrs:
        return op
    twin, dtype = op.copy(op.owner), dtype_of(op.attrs["dtype"])
    if (values := twin.attrs.pop("values")) and dtype not in _VALUE_LISTS:
        raise errors.unimplemented(f"The legacy format cannot hold the values {values} of {op.op_type}.")
    for own, (name, kind) in _VALUE_LISTS.items():
        twin.attrs[name], twin.kinds[name] = values if own is dtype else [], kind
    return twin


def op_message(op: OpDesc) -> Any:
    """An OpDesc message."""
    if op.op_type.startswith(("builtin.", "cf.", "pd_op.")):
        raise errors.unimplemented("A program that was loaded from PIR cannot be written as a ProgramDesc.")
    written = message("OpDesc")(type=op.op_type)
    for slots, given in ((written.inputs, op.inputs()), (written.outputs, op.outputs())):
        for slot, names in given.items():
            slots.add(parameter=slot, arguments=names)
    for name, value in sorted(op.attrs.items()):
        kind = attribute_kind(op, name, value)
        items = [_written(SCHEMA_KINDS[kind].removesuffix("s"), item) for item in nested.as_list(value)]
        written.attrs.add(name=name, type=kind, **{_FIELDS[kind]: items if isinstance(value, list) else items[0]})
    return written


def variable_message(variable: Variable) -> Any:
    """A VarDesc message."""
    holds: dict[str, Any] = {"type": variable.type.value}
    tensor = {"data_type": code_of(variable._dtype), "dims": variable._sizes}
    if variable.type is VarType.SELECTED_ROWS:
        holds["selected_rows"] = tensor
    elif variable.type in _TENSOR_FIELDS:
        holds[_TENSOR_FIELDS[variable.type]] = {"tensor": tensor, "lod_level": variable.lod_level}
    flags = {"persistable": variable.persistable, "need_check_feed": variable._checks_feed}
    if not variable.block.program._is_fluid:
        flags.update(is_parameter=isinstance(variable, Parameter), stop_gradient=variable.stop_gradient)
    return message("VarDesc")(name=variable.name, type=holds, **{name: True for name in flags if flags[name]})


def block_message(block: Block, legacy_format: bool = False) -> Any:
    """A BlockDesc message."""
    ops = [op_message(_without_scalars(op) if legacy_format else op) for op in block.desc.ops()]
    forward = {"forward_block_idx": block.forward_block_idx} if block.forward_block_idx >= 0 else {}
    variables = map(variable_message, block.vars.values())
    return message("BlockDesc")(idx=block.idx, parent_idx=block.parent_idx, vars=variables, ops=ops, **forward)


def program_message(program: Program, legacy_format: bool = False) -> Any:
    """A ProgramDesc message."""
    program.desc.flush()  # An op's description may add to another block.
    written = message("ProgramDesc")(blocks=[block_message(block, legacy_format) for block in program.blocks])
    written.version.version = program._version()
    for op_type, version in program._op_versions.items():
        written.op_version_map.pair.add(op_name=op_type, op_version={"version": version})
    return written


def _read(kind: str, item: Any, block: Block) -> Any:
    if kind == "scalar":
        return {1: item.b, 2: item.i, 3: item.r, 4: complex(item.c.r, item.c.i)}[item.type]
    if kind == "block":
        if not block.idx < item < block.program.num_blocks and not 0 < item < block.idx:
            raise BadFile(f"its program is damaged: block {item} is missing, or belongs to two ops")
        return block.program.block(item).desc
    if kind == "var":
        return block._var_recursive(item).desc
    return item.decode(errors="replace") if kind == "str" else item


def read_op(read: Any, block: Block) -> OpDesc:
    """The op in an OpDesc message."""
    inputs, outputs = ({slot.parameter: slot.arguments for slot in slots} for slots in (read.inputs, read.outputs))
    op = OpDesc(block.desc, read.type, inputs, outputs)
    for attribute in read.attrs:
        kind, value = SCHEMA_KINDS[attribute.type], getattr(attribute, _FIELDS[attribute.type])
        op.kinds[attribute.name] = AttrType(attribute.type)
        op.attrs[attribute.name] = (
            [_read(kind[:-1], item, block) for item in value] if kind.endswith("s") else _read(kind, value, block)
        )
    return op


def read_variable(read: Any, block: Block) -> Variable:
    """Declare the variable of a VarDesc message."""
    kind = VarType(read.type.type)
    dense = getattr(read.type, _TENSOR_FIELDS.get(kind, "dense_tensor"))
    tensor = read.type.selected_rows if kind is VarType.SELECTED_ROWS else dense.tensor
    shape, dtype = list(tensor.dims), dtype_of(tensor.data_type) if tensor.HasField("data_type") else None
    if read.is_parameter and read.persistable and kind is VarType.DENSE_TENSOR and block.idx == 0:
        return Parameter(block, shape, dtype, read.name, trainable=not read.stop_gradient)
    is_kept = read.persistable and (block.idx == 0 or kind is not VarType.DENSE_TENSOR)
    return Variable(
        block, kind, read.name, shape, dtype, dense.lod_level, is_kept, read.stop_gradient, read.need_check_feed
    )


def parse(data: bytes) -> Program:
    """The program in the bytes of a ProgramDesc. Its ops are compiled when it first runs."""
    try:
        read = message("ProgramDesc").FromString(data)
    except DecodeError as error:
        raise BadFile("it is cut short or damaged, or holds no Paddle program") from error
    program, depths = Program(), [0]
    program._format_version = read.version.version
    program._op_versions = {pair.op_name: pair.op_version.version for pair in read.op_version_map.pair}
    for inner in read.blocks[1:]:
        if not 0 <= inner.parent_idx < program.num_blocks:
            raise BadFile(f"its program is damaged: block {program.num_blocks} lies in no other")
        depths.append(depths[inner.parent_idx] + 1)
        if depths[-1] > MAX_BLOCK_DEPTH:
            raise BadFile(f"its branches and loops are nested more than {MAX_BLOCK_DEPTH} deep")
        forward = inner.forward_block_idx if inner.HasField("forward_block_idx") else -1
        program._add_block(inner.parent_idx).forward_block_idx = forward
    for block, own in zip(program.blocks, read.blocks):
        for declared in own.vars:
            read_variable(declared, block)
        block.desc.adopt([read_op(op, block) for op in own.ops])
        block.desc.is_edited = True
    for op in program.global_block().desc.ops():
        for name in op.writes.get("Out", ()) if op.op_type == "feed" else ():
            program.global_block().var(name).is_data = True
    return program
