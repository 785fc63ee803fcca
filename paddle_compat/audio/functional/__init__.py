"""Windows, mel scales and filter banks."""

from ..._alias.namespaces import resolver as _resolver
from ._mel import *
from ._windows import *

__getattr__ = _resolver(__name__)
