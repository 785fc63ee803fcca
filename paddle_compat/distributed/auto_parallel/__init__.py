"""Meshes of workers and placements on them. Tensors cannot be spread over a mesh: `shard_tensor` is absent."""

from ..._alias.namespaces import resolver as _resolver
from ._mesh import *

__getattr__ = _resolver(__name__)
