"""Layers and control flow for static graphs."""

from ..._alias.namespaces import resolver as _resolver
from ..._dispatch.refusals import guard as _guard
from ...nn._parameters import create_parameter
from .._callbacks import py_func, static_pylayer
from ._clicks import *
from ._control_flow import *
from ._conv import *
from ._dense import *
from ._noise_contrast import *
from ._normalization import *
from ._sequences import *

_guard(globals())
__getattr__ = _resolver(__name__)
