"""Layers for recurrent networks and for recommendation."""

from ...._alias.namespaces import resolver as _resolver
from ...._dispatch.refusals import guard as _guard
from ....incubate.layers import *
from ._op_types import *
from ._recurrent import *

_guard(globals())
__getattr__ = _resolver(__name__)
