"""Special functions, under the names that torch gives them."""

from ._alias.namespaces import resolver as _resolver
from ._ops.activation.torch_style import softmax
from ._ops.elementwise import expm1
from ._ops.reductions import logsumexp

__all__ = ["expm1", "logsumexp", "softmax"]

__getattr__ = _resolver(__name__)
