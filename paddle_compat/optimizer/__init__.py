"""Optimizers. `_base` holds the course of a step, `_batched` runs it on many parameters at once, `_rules` the maths."""

from .._alias.namespaces import resolver as _resolver
from . import lr
from ._base import Optimizer
from ._lbfgs import LBFGS
from ._rules import *

__getattr__ = _resolver(__name__)
