# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from enum import Enum

from ...distribution import AbsTransform as AbsTransform
from ...distribution import AffineTransform as AffineTransform
from ...distribution import ChainTransform as ChainTransform
from ...distribution import ExpTransform as ExpTransform
from ...distribution import IndependentTransform as IndependentTransform
from ...distribution import PowerTransform as PowerTransform
from ...distribution import ReshapeTransform as ReshapeTransform
from ...distribution import SigmoidTransform as SigmoidTransform
from ...distribution import SoftmaxTransform as SoftmaxTransform
from ...distribution import StackTransform as StackTransform
from ...distribution import StickBreakingTransform as StickBreakingTransform
from ...distribution import TanhTransform as TanhTransform
from ...distribution import Transform as Transform
class Type(Enum):
    'How a transform maps its domain to its codomain.'
    BIJECTION = ...
    INJECTION = ...
    SURJECTION = ...
    OTHER = ...
