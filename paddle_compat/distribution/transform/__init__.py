"""Functions of random variables, with their inverses and the determinants of their Jacobians."""

from ..._alias.namespaces import resolver as _resolver
from ._base import Transform, Type
from ._composite import ChainTransform, IndependentTransform, StackTransform
from ._elementwise import AbsTransform, AffineTransform, ExpTransform, PowerTransform, SigmoidTransform, TanhTransform
from ._events import ReshapeTransform, SoftmaxTransform, StickBreakingTransform

__all__ = [
    "AbsTransform", "AffineTransform", "ChainTransform", "ExpTransform", "IndependentTransform", "PowerTransform",
    "ReshapeTransform", "SigmoidTransform", "SoftmaxTransform", "StackTransform", "StickBreakingTransform",
    "TanhTransform", "Transform",
]  # fmt: skip

__getattr__ = _resolver(__name__)
