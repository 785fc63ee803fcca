# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from ...distribution import AbsTransform as AbsTransform
from ...distribution import AffineTransform as AffineTransform
from ...distribution import Bernoulli as Bernoulli
from ...distribution import Beta as Beta
from ...distribution import Binomial as Binomial
from ...distribution import Categorical as Categorical
from ...distribution import Cauchy as Cauchy
from ...distribution import ChainTransform as ChainTransform
from ...distribution import Chi2 as Chi2
from ...distribution import ContinuousBernoulli as ContinuousBernoulli
from ...distribution import Dirichlet as Dirichlet
from ...distribution import Distribution as Distribution
from ...distribution import ExpTransform as ExpTransform
from ...distribution import Exponential as Exponential
from ...distribution import ExponentialFamily as ExponentialFamily
from ...distribution import Gamma as Gamma
from ...distribution import Geometric as Geometric
from ...distribution import Gumbel as Gumbel
from ...distribution import Independent as Independent
from ...distribution import IndependentTransform as IndependentTransform
from ...distribution import LKJCholesky as LKJCholesky
from ...distribution import Laplace as Laplace
from ...distribution import LogNormal as LogNormal
from ...distribution import Multinomial as Multinomial
from ...distribution import MultivariateNormal as MultivariateNormal
from ...distribution import Normal as Normal
from ...distribution import Poisson as Poisson
from ...distribution import PowerTransform as PowerTransform
from ...distribution import ReshapeTransform as ReshapeTransform
from ...distribution import SigmoidTransform as SigmoidTransform
from ...distribution import SoftmaxTransform as SoftmaxTransform
from ...distribution import StackTransform as StackTransform
from ...distribution import StickBreakingTransform as StickBreakingTransform
from ...distribution import StudentT as StudentT
from ...distribution import TanhTransform as TanhTransform
from ...distribution import Transform as Transform
from ...distribution import TransformedDistribution as TransformedDistribution
from ...distribution import Uniform as Uniform
from ...distribution import kl_divergence as kl_divergence
from ...distribution import register_kl as register_kl
