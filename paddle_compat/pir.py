"""Paddle 3's names for the parts of a static program. Here every release shares one set of classes."""

from ._alias.namespaces import resolver as _resolver
from ._ir.operator import Operator as Operation
from ._ir.program import Block, Program
from ._ir.variable import Variable as Value

OpResult = Value

__all__ = ["Block", "OpResult", "Operation", "Program", "Value"]

__getattr__ = _resolver(__name__)
