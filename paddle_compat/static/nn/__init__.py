"""Layers and control flow for static graphs."""

from ..._alias.namespaces import resolver as _resolver
from .._callbacks import py_func, static_pylayer
from ._control_flow import *

__getattr__ = _resolver(__name__)
