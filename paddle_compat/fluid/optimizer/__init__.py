"""Optimizers, with the names, arguments and update rules of Paddle 1."""

from ..._alias.namespaces import resolver as _resolver
from ...static import ExponentialMovingAverage
from ._base import Optimizer
from ._kept import *
from ._retired import *
from ._wrappers import *

__getattr__ = _resolver(__name__)
