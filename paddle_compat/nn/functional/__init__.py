"""The functions behind the layers."""

from ..._alias.namespaces import resolver as _resolver
from ..._ops.activation import *
from ..._ops.dense import *
from ..._ops.loss import *
from ..._ops.normalization import *
from ..._ops.sequence import *
from ..._ops.spatial import *

__getattr__ = _resolver(__name__)
