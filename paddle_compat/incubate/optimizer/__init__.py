"""Optimizers that Paddle keeps apart as experimental."""

from ..._alias.namespaces import resolver as _resolver
from ...optimizer import LBFGS
from . import functional
from ._averaging import LookAhead, ModelAverage
from ._gradient_merge import GradientMergeOptimizer
from ._recompute import RecomputeOptimizer

__getattr__ = _resolver(__name__)
