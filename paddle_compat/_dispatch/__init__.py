"""`@op`, and the names that a kernel's annotations are written in."""

from .arguments import Axes, Gradient, Number, Operand, Shape
from .decorator import Op, alias, attach, op, varargs
from .twins import inplace

__all__ = ["Axes", "Gradient", "Number", "Op", "Operand", "Shape", "alias", "attach", "inplace", "op", "varargs"]
