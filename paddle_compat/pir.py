"""Paddle 3's names for the parts of a static program. Here every release shares one set of classes."""

from typing import Any

from . import nn
from ._alias.namespaces import resolver as _resolver
from ._ir.operator import Operator as Operation
from ._ir.program import Block, Program
from ._ir.variable import Variable as Value

OpResult = Value

__all__ = ["Block", "OpResult", "Operation", "Program", "Value"]

OpResult = Value  # 2.6's name.


def create_parameter(dtype: Any, shape: Any, name: str | None = None, **options: Any) -> Any:
    """A parameter of the default program. `options` are those of a `ParamAttr`, such as `initializer`."""
    return nn.create_parameter(shape, dtype, attr=nn.ParamAttr(name, **options))


__getattr__ = _resolver(__name__)
