"""The messages of a ProgramDesc, under the names that protobuf's compiler gave them."""

from types import SimpleNamespace

from ..._core import dtype as _dtypes
from ..._formats.schema import message as _message

VarType = SimpleNamespace(
    TensorDesc=_message("TensorDesc"), **{name: kind.value for name, kind in _dtypes.VarType.__members__.items()}
)
ProgramDesc, BlockDesc, OpDesc, VarDesc = map(_message, ("ProgramDesc", "BlockDesc", "OpDesc", "VarDesc"))
