"""Helpers for libraries that are built on Paddle."""

from .._alias.namespaces import resolver as _resolver
from ._deprecated import deprecated
from ._installation import require_version, run_check, try_import
from ._nests import *

__getattr__ = _resolver(__name__)
