"""Tensors that lie on a mesh of workers, while the script treats them as wholes."""

from ..._alias.namespaces import resolver as _resolver
from ._loader import *
from ._mesh import *
from ._tensors import *
from ._training import *

__getattr__ = _resolver(__name__)
