"""Neural network functions for sparse tensors."""

from ...._alias.namespaces import resolver as _resolver
from ...._ops.sparse.activation import *
from ...._ops.sparse.windows import *

__getattr__ = _resolver(__name__)
