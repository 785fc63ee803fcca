"""The Kullback-Leibler divergence, looked up by the classes of both distributions."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any, TypeAlias

from .._alias.namespaces import resolver as _resolver
from ._base import Distribution, ExponentialFamily
from ._bernoulli import Bernoulli, ContinuousBernoulli
from ._categorical import Categorical
from ._counts import Binomial, Geometric, Poisson
from ._gamma import Beta, Dirichlet, Exponential, Gamma
from ._location_scale import Cauchy, Laplace, Uniform
from ._normal import LogNormal, MultivariateNormal, Normal
from ._support import Values, sum_last

__all__ = ["kl_divergence", "register_kl"]

Rule: TypeAlias = Callable[[Any, Any], Values]

_REGISTER_TABLE: dict[tuple[type, type], Rule] = {}


def register_kl(cls_p: type, cls_q: type) -> Callable[[Rule], Rule]:
    """A decorator that makes `kl_divergence` use a function for these two classes and their subclasses."""
    if not (issubclass(cls_p, Distribution) and issubclass(cls_q, Distribution)):
        raise TypeError("cls_p and cls_q must be subclasses of Distribution")

    def register(rule: Rule) -> Rule:
        _REGISTER_TABLE[cls_p, cls_q] = rule
        return rule

    return register


def _dispatch(cls_p: type, cls_q: type) -> Rule:
    """The rule of the nearest classes. Where two compete, nearness to the first class decides."""
    nearness = {
        (cls_p.__mro__.index(p), cls_q.__mro__.index(q)): rule
        for (p, q), rule in _REGISTER_TABLE.items()
        if p in cls_p.__mro__ and q in cls_q.__mro__
    }
    if not nearness:
        raise NotImplementedError(f"No divergence is registered for {cls_p.__name__} and {cls_q.__name__}")
    rule = nearness[min(nearness)]
    if rule is not nearness[min(nearness, key=lambda distances: distances[::-1])]:
        warnings.warn(f"Two divergences fit {cls_p.__name__} and {cls_q.__name__}.", RuntimeWarning, stacklevel=3)
    return rule


def kl_divergence(p: Distribution, q: Distribution) -> Values:
    """The divergence KL(p || q)."""
    return _dispatch(type(p), type(q))(p, q)


def _by_method(p: Distribution, q: Distribution) -> Values:
    return p.kl_divergence(q)


for _kind in (
    Bernoulli, Binomial, Categorical, Cauchy, ContinuousBernoulli, Exponential, Gamma, Geometric, Laplace, LogNormal,
    MultivariateNormal, Normal, Poisson, Uniform,
):  # fmt: skip
    register_kl(_kind, _kind)(_by_method)


@register_kl(Dirichlet, Dirichlet)
def _kl_dirichlet_dirichlet(p: Dirichlet, q: Dirichlet) -> Values:
    normalizers = q._log_normalizer(q.concentration) - p._log_normalizer(p.concentration)
    return normalizers + ((p.concentration - q.concentration) * p._expected_logs()).sum(-1)


@register_kl(Beta, Beta)
def _kl_beta_beta(p: Beta, q: Beta) -> Values:
    return _kl_dirichlet_dirichlet(p._dirichlet, q._dirichlet)


@register_kl(ExponentialFamily, ExponentialFamily)
def _kl_expfamily_expfamily(p: ExponentialFamily, q: ExponentialFamily) -> Values:
    """How far the log-normalizer at q lies above its tangent at p."""
    if type(p) is not type(q):
        raise NotImplementedError(f"No divergence is registered for {type(p).__name__} and {type(q).__name__}")
    parameters, normalizer, slopes = p._tangent()
    steps = zip(parameters, q._natural_parameters, slopes)
    rise = sum(sum_last((end - start) * slope, len(q.event_shape)) for start, end, slope in steps)
    return q._log_normalizer(*q._natural_parameters) - normalizer - rise


__getattr__ = _resolver(__name__)
