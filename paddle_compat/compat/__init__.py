"""Functions spelled as in torch. Until Paddle 2.5 this name held helpers for Python 2, which are here too."""

from .._alias.namespaces import resolver as _resolver
from .._core import era as _era
from . import nn
from ._functions import *
from ._proxy import *

if _era.HAS_PY2_COMPAT:
    from ._python2 import *

__getattr__ = _resolver(__name__)
