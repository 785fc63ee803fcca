"""Sparse tensors in COO and CSR format."""

from .._alias.namespaces import resolver as _resolver
from .._ops.sparse.arithmetic import *
from .._ops.sparse.formats import *
from .._ops.sparse.products import *
from .._ops.sparse.shapes import *
from .._ops.sparse.unary import *
from . import nn

__getattr__ = _resolver(__name__)
