"""The methods with which a script reads and changes a block's ops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._alias import hooks
from .._core import era
from .desc import BlockDesc, as_attribute
from .operator import Operator
from .variable import Parameter, Variable
from .variable_table import VariableTable

if TYPE_CHECKING:
    from .program import Block


class EditableBlock:
    """The part of Block that speaks Paddle's vocabulary.

    As in Paddle, `ops` is a list of its own: after changes through `desc`, `_sync_with_cpp` brings it up to date.
    """

    desc: BlockDesc
    vars: VariableTable
    _operators: list[Operator]

    @property
    def ops(self) -> list[Operator]:
        """The block's ops, in order."""
        self.desc.ops()
        return self._operators

    def _list_operators(self) -> None:
        self._operators[:] = [op.operator or Operator(self.desc.block, op) for op in self.desc.ops()]

    _sync_with_cpp = _list_operators

    def append_op(self, *args: Any, **kwargs: Any) -> Any:
        """Add an op by its type."""
        return hooks.append_op(self, *args, **kwargs)

    def _insert_op(self, index: int, *args: Any, **kwargs: Any) -> Any:
        if (added := self.append_op(*args, **kwargs)) is not None:  # On Tensors it has run at once.
            self.desc.ops().pop()
            self.desc.insert(index, added.desc)
            self._list_operators()
        return added

    _insert_op_without_sync = _insert_op

    def _prepend_op(self, *args: Any, **kwargs: Any) -> Any:
        return self._insert_op(0, *args, **kwargs)

    def _remove_op(self, index: int, sync: bool = True) -> None:
        removed = self.desc.op(index)
        self.desc.keep([op for op in self.desc.ops() if op is not removed])
        self._list_operators()

    def remove_op(self, op: Operator) -> None:
        """Take out an op whose results are not used."""
        op.erase()

    def num_ops(self) -> int:
        """How many ops there are."""
        return len(self.ops)

    def _slice_ops(self, start: int, end: int) -> list[Operator]:
        return self.ops[start:end]

    def _remove_var(self, name: str, sync: bool = True) -> None:
        self.desc.ops()
        del self.vars[name]

    def _rename_var(self, name: str | bytes, new_name: str | bytes) -> Variable:
        old, new = as_attribute(name), as_attribute(new_name)
        variable = self.desc.block.var(old)
        users = [block for block in variable.block.program.blocks if block._find_var_recursive(old) is variable]
        variable.desc.set_name(new)
        for op in (op for block in users for op in block.desc.ops()):
            op._rename_input(old, new)
            op._rename_output(old, new)
        return variable

    def _clone_variable(self, var: Variable, force_persistable: bool = True) -> Variable:
        facts = {"type": var.type, "shape": var._sizes, "dtype": var._dtype, "lod_level": var.lod_level}
        persistable = force_persistable or var.persistable
        return self.desc.block.create_var(name=var.name, persistable=persistable, is_data=var.is_data, **facts)

    def _copy_param_info_from(self, other: Block) -> None:
        """Make parameters of the variables that are parameters in the other block."""
        for theirs in other.all_parameters():
            if (ours := self.vars.get(theirs.name)) is not None:
                ours.__class__ = Parameter
                vars(ours).update({name: getattr(theirs, name) for name in Parameter.OPTIONS})
                ours.stop_gradient = theirs.stop_gradient

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        """The block's protobuf message as text. The details are what only Python knows of each variable."""
        text = str(hooks.descriptions().block_message(self))  # This comes first, since it declares more variables.
        return text + "".join(f"# {one._to_readable_code()}\n" for one in self.vars.values() if with_details)

    def _to_readable_code(self, skip_op_callstack: bool = True) -> str:
        ops = "".join(f"    {op._to_readable_code(skip_op_callstack)}\n" for op in self.ops)
        variables = "".join(f"    {variable._to_readable_code()}\n" for variable in self.vars.values())
        return f"{{ // block {self.desc.id}\n{variables}\n{ops}}}"

    def __repr__(self) -> str:
        return self.to_string() if era.PROGRAMS_PRINT_AS_PROTOBUF else self._to_readable_code()
