# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike

from ...distribution import Bernoulli as Bernoulli
from ...distribution import Beta as Beta
from ...distribution import Binomial as Binomial
from ...distribution import Categorical as Categorical
from ...distribution import Cauchy as Cauchy
from ...distribution import ContinuousBernoulli as ContinuousBernoulli
from ...distribution import Dirichlet as Dirichlet
from ...distribution import Distribution as Distribution
from ...distribution import Exponential as Exponential
from ...distribution import ExponentialFamily as ExponentialFamily
from ...distribution import Gamma as Gamma
from ...distribution import Geometric as Geometric
from ...distribution import Laplace as Laplace
from ...distribution import LogNormal as LogNormal
from ...distribution import MultivariateNormal as MultivariateNormal
from ...distribution import Normal as Normal
from ...distribution import Poisson as Poisson
from ...distribution import Uniform as Uniform
from ...distribution import kl_divergence as kl_divergence
from ...distribution import register_kl as register_kl
def sum_last(value: Any, count: IntLike) -> Any: 'The sum over the last `count` axes.'
