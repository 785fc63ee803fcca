"""Fused functions. Here they are compositions of ordinary ops, so they run on the CPU too."""

from ...._alias.namespaces import resolver as _resolver
from ....nn.functional import swiglu
from ._dense import *
from ._norms import *
from ._rotary import *
from ._serving import *
from ._transformer import *

__getattr__ = _resolver(__name__)
