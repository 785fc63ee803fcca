"""Neural networks: `Layer`, the ready-made layers, and their functions."""

from .._alias.namespaces import resolver as _resolver
from .._core.parameter import EagerParamBase as Parameter
from . import functional, init, initializer, utils
from ._containers import *
from ._layer import Layer
from ._layers import *
from ._parameters import ParamAttr, create_parameter
from .clip import ClipGradByGlobalNorm, ClipGradByNorm, ClipGradByValue
from .initializer import LazyGuard
from .utils import spectral_norm

Module = Layer

__getattr__ = _resolver(__name__)
