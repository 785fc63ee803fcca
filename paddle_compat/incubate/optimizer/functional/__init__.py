"""Quasi-Newton minimisers for a function of one vector."""

from ...._alias.namespaces import resolver as _resolver
from ._quasi_newton import minimize_bfgs, minimize_lbfgs

__getattr__ = _resolver(__name__)
