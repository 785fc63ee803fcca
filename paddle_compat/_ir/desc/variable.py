"""VarDesc: a variable in Paddle's vocabulary."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..._alias import hooks
from ..._core import dtype as dtypes
from ..._core.dtype import VarType
from ..variable import Parameter, Variable

if TYPE_CHECKING:
    pass


class VarDesc:
    """A variable, with a method to get and one to set each fact about it."""

    VarType = VarType

    def __init__(self, variable: Variable) -> None:
        self.variable = variable

    def name(self) -> str:
        """Its name."""
        return self.variable.name

    def set_name(self, name: str) -> None:
        """Give it another name. The ops that use it keep the old one, until they are renamed too."""
        variable = self.variable
        for block in variable.block.program.blocks:
            for op in block.desc.ops():
                if variable.name in (*op.input_arg_names(), *op.output_arg_names()):
                    block.desc.edit(op)
        del variable.block.vars[variable.name]
        variable.name, variable.block.vars[name] = name, variable

    def shape(self) -> list[int]:
        """Its sizes."""
        return list(self.variable._sizes)

    get_shape = shape

    def _will_change(self) -> None:
        """The instructions that read it may rely on what it was, so their ops take over."""
        for block in self.variable.block.program.blocks:
            if any(one is self.variable for instruction in block.instructions for one in instruction.inputs):
                for op in block.desc.ops():
                    if self.name() in op.input_arg_names():
                        block.desc.edit(op)

    def set_shape(self, shape: Sequence[int]) -> None:
        """Declare other sizes."""
        if (sizes := tuple(map(int, shape))) != self.variable._sizes:
            self._will_change()
            self.variable._declare(sizes, self.variable._dtype)

    def dtype(self) -> Any:
        """The type of its elements."""
        return self.variable.dtype

    def set_dtype(self, dtype: Any) -> None:
        """Declare another type of element."""
        if (new := dtypes.to_torch(dtype)) is not self.variable._dtype:
            self._will_change()
            self.variable._declare(self.variable._sizes, new)

    def element_size(self) -> int:
        """The bytes in one element."""
        return self.variable._dtype.itemsize

    def is_parameter(self) -> bool:
        """Whether it is a parameter."""
        return isinstance(self.variable, Parameter)

    def serialize_to_string(self) -> bytes:
        """The variable as a protobuf message."""
        return hooks.descriptions().variable_message(self.variable).SerializeToString()


def _add_accessors(fact: str, attribute: str) -> None:
    setattr(VarDesc, fact, lambda self: getattr(self.variable, attribute))
    setattr(VarDesc, f"set_{fact}", lambda self, value: setattr(self.variable, attribute, value))


for _fact in ("type", "persistable", "stop_gradient", "lod_level"):
    _add_accessors(_fact, _fact)
_add_accessors("need_check_feed", "_checks_feed")
