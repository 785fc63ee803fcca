"""What each op type declares, in the form of Paddle's `OpProto` messages. The facts are those of the schema."""

from __future__ import annotations

from types import SimpleNamespace

from .._formats.messages import SCHEMA_KINDS
from .._ir.desc import LABELS, AttrType
from .._optypes import schema


def _slot(field: schema.Field) -> SimpleNamespace:
    return SimpleNamespace(
        name=field.name, duplicable=field.is_list, dispensable=field.optional, intermediate=field.intermediate
    )


def _attribute(field: schema.Field) -> SimpleNamespace:
    return SimpleNamespace(name=field.name, type=AttrType(SCHEMA_KINDS.index(field.kind)))


class OpProtoHolder:
    """Looks up the inputs, outputs and attributes of the release's op types."""

    @classmethod
    def instance(cls) -> OpProtoHolder:
        """A holder. They are all alike."""
        return cls()

    def has_op_proto(self, type: str) -> bool:
        """Whether the release has this op type."""
        return type in schema.PROGRAM_DESC and schema.RELEASE in schema.PROGRAM_DESC[type].releases

    def get_op_proto(self, type: str) -> SimpleNamespace:
        """An op type's `inputs`, `outputs` and `attrs`."""
        if not self.has_op_proto(type):
            raise ValueError(f'Operator "{type}" has not been registered.')
        row = schema.PROGRAM_DESC[type]
        inputs, outputs, attributes = (
            [field for field in fields.values() if schema.RELEASE in field.releases]
            for fields in (row.inputs, row.outputs, row.attributes)
        )
        return SimpleNamespace(
            type=type,
            inputs=[*map(_slot, inputs)],
            outputs=[*map(_slot, outputs)],
            attrs=[*map(_attribute, attributes)],
        )

    @staticmethod
    def generated_op_attr_names() -> set[str]:
        """The attributes that every op has."""
        return {*LABELS, "op_role"}
