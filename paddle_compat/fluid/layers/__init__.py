"""The functions that a fluid program is built from."""

from ..._alias.namespaces import resolver as _resolver
from ._decay import *
from ._inputs import *
from ._learnt import *
from ._losses import *
from ._metrics import *
from ._pooling import *
from ._readers import *
from ._reductions import *
from ._tensors import *
from .sequences import *

__getattr__ = _resolver(__name__)
