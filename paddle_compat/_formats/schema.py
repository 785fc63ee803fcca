"""The protobuf messages of ProgramDesc. They are built at run time, because generated code fits one protobuf only."""

from __future__ import annotations

import functools
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

# Each field is "number name type", and "*" marks a repeated one. Enums are read as the int32 that they are stored as.
_MESSAGES = {
    "ProgramDesc": "1 blocks BlockDesc*, 4 version Version, 5 op_version_map OpVersionMap",
    "PropertyVals": "1 entrys ValueProto*",
    "ValueProto": """1 name string, 2 type int32, 3 f float, 4 i int64, 5 s bytes, 7 floats float*, 8 ints int64*,
        9 strings bytes*""",
    "Version": "1 version int64",
    "OpVersionMap": "1 pair OpVersionPair*",
    "OpVersionPair": "1 op_name string, 2 op_version OpVersion",
    "OpVersion": "1 version int32",
    "BlockDesc": "1 idx int32, 2 parent_idx int32, 3 vars VarDesc*, 4 ops OpDesc*, 5 forward_block_idx int32",
    "VarDesc": """1 name string, 2 type VarType, 3 persistable bool, 4 need_check_feed bool, 5 is_parameter bool,
        6 stop_gradient bool""",
    "VarType": "1 type int32, 2 selected_rows TensorDesc, 3 dense_tensor DenseDesc, 4 tensor_array DenseDesc",
    "DenseDesc": "1 tensor TensorDesc, 2 lod_level int32",
    "TensorDesc": "1 data_type int32, 2 dims int64*",
    "OpDesc": "1 inputs Slot*, 2 outputs Slot*, 3 type string, 4 attrs Attr*, 5 is_target bool",
    "Slot": "1 parameter string, 2 arguments string*",
    "Attr": """1 name string, 2 type int32, 3 i int32, 4 f float, 5 s bytes, 6 ints int32*, 7 floats float*,
        8 strings bytes*, 10 b bool, 11 bools bool*, 12 block_idx int32, 13 l int64, 14 blocks_idx int32*,
        15 longs int64*, 16 float64s double*, 17 var_name string, 18 vars_name string*, 19 float64 double,
        20 scalar Scalar, 21 scalars Scalar*""",
    "Scalar": "1 type int32, 2 b bool, 3 i int64, 4 r double, 5 c Complex",
    "Complex": "1 r double, 2 i double",
}
_PACKAGE = "paddle_compat"


@functools.cache
def _pool() -> Any:
    kinds = descriptor_pb2.FieldDescriptorProto
    file = descriptor_pb2.FileDescriptorProto(name="framework.proto", package=_PACKAGE, syntax="proto2")
    for name, fields in _MESSAGES.items():
        declared = file.message_type.add(name=name)
        for number, field_name, kind in map(str.split, fields.split(",")):
            label = kinds.LABEL_REPEATED if kind.endswith("*") else kinds.LABEL_OPTIONAL
            field = declared.field.add(name=field_name, number=int(number), label=label)
            if (kind := kind.rstrip("*")) in _MESSAGES:
                field.type, field.type_name = kinds.TYPE_MESSAGE, f".{_PACKAGE}.{kind}"
            else:
                field.type = getattr(kinds, f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return pool


@functools.cache
def message(name: str) -> Any:
    """The class of the message with this name."""
    descriptor = _pool().FindMessageTypeByName(f"{_PACKAGE}.{name}")
    if hasattr(message_factory, "GetMessageClass"):  # From protobuf 4.22 on.
        return message_factory.GetMessageClass(descriptor)
    return message_factory.MessageFactory(_pool()).GetPrototype(descriptor)
