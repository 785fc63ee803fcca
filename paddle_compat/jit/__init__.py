"""From dynamic code to a saved program, and back."""

from .._alias.namespaces import resolver as _resolver
from ._loading import *
from ._saving import *
from ._static_function import *
from ._translator import *

__getattr__ = _resolver(__name__)
