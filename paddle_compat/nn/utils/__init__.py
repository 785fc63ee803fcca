"""Tools that act on a layer's parameters or their gradients."""

from ..._alias.namespaces import resolver as _resolver
from ._gradients import *
from ._reparametrize import *
from ._vectors import *

__getattr__ = _resolver(__name__)
