"""Optimizers, with the names, arguments and update rules of Paddle 1."""

from ..._alias.moved import moved_from as _moved_from
from ..._alias.namespaces import resolver as _resolver
from ...static import ExponentialMovingAverage
from . import _current, _deprecated
from ._base import Optimizer
from ._current import *
from ._deprecated import *
from ._wrappers import *

_moved_from(f"{__name__}._kept", **vars(_current))
_moved_from(f"{__name__}._retired", **vars(_deprecated))
__getattr__ = _resolver(__name__)
