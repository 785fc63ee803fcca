"""Probability distributions, composed of tensor ops so that they also work in static graphs."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from ._base import Distribution, ExponentialFamily
from ._bernoulli import Bernoulli, ContinuousBernoulli
from ._categorical import Categorical, Multinomial
from ._counts import Binomial, Geometric, Poisson
from ._derived import Independent, TransformedDistribution
from ._gamma import Beta, Chi2, Dirichlet, Exponential, Gamma
from ._lkj import LKJCholesky
from ._location_scale import Cauchy, Gumbel, Laplace, StudentT, Uniform
from ._normal import LogNormal, MultivariateNormal, Normal
from .kl import kl_divergence, register_kl
from .transform import *

_guard(globals())
__getattr__ = _resolver(__name__)
