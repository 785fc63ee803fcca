"""The functions that `torch.functional` has, under the same path."""

from .._alias.namespaces import resolver as _resolver
from ..compat import split
from ..linalg import norm
from ..tensor import atleast_1d, atleast_2d, atleast_3d, broadcast_shapes, einsum, meshgrid, unique_consecutive

__getattr__ = _resolver(__name__)
