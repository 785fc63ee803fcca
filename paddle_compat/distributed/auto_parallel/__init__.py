"""Tensors that lie on a mesh of workers, while the script treats them as wholes."""

from ..._alias.moved import moved_from as _moved_from
from ..._alias.namespaces import resolver as _resolver
from ._distributed_tensor import DistributedTensor as _DistributedTensor
from ._loader import *
from ._mesh import *
from ._tensors import *
from ._training import *

_moved_from(f"{__name__}._spread", SpreadTensor=_DistributedTensor)
__getattr__ = _resolver(__name__)
