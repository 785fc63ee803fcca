"""The tensor API. Everything here is also `paddle.<name>`."""

from .._alias.namespaces import make_callable as _make_callable
from .._alias.namespaces import resolver as _resolver
from .._core.tensor import Tensor
from .._ops.activation.torch_style import softmax
from .._ops.creation import *
from .._ops.elementwise import *
from .._ops.indexed import *
from .._ops.linear import *
from .._ops.manipulation import *
from .._ops.members import *
from .._ops.reductions import *
from .._ops.tensor_array import *

__getattr__ = _resolver(__name__)
_make_callable(__name__, as_tensor)
