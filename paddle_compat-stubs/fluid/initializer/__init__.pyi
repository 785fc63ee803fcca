# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from ..._types import IntLike, FloatLike
from ...nn.initializer import Bilinear as _Bilinear
from ...nn.initializer import ConstantInitializer as _ConstantInitializer
from ...nn.initializer import MSRAInitializer as _MSRAInitializer
from ...nn.initializer import NormalInitializer as _NormalInitializer
from ...nn.initializer import TruncatedNormalInitializer as _TruncatedNormalInitializer
from ...nn.initializer import UniformInitializer as _UniformInitializer
from ...nn.initializer import XavierInitializer as _XavierInitializer

from ...nn.initializer import Bilinear as Bilinear
BilinearInitializer = _Bilinear
Constant = _ConstantInitializer
from ...nn.initializer import ConstantInitializer as ConstantInitializer
from ...nn.initializer import Initializer as Initializer
MSRA = _MSRAInitializer
from ...nn.initializer import MSRAInitializer as MSRAInitializer
Normal = _NormalInitializer
from ...nn.initializer import NormalInitializer as NormalInitializer
from ...nn.initializer import NumpyArrayInitializer as NumpyArrayInitializer
TruncatedNormal = TruncatedNormalInitializer
class TruncatedNormalInitializer(_TruncatedNormalInitializer):
    'Normal values that lie within two standard deviations of `loc`.'
    def __init__(self, loc: FloatLike = 0.0, scale: FloatLike = 1.0, seed: IntLike = 0) -> None: ...
Uniform = _UniformInitializer
from ...nn.initializer import UniformInitializer as UniformInitializer
Xavier = _XavierInitializer
from ...nn.initializer import XavierInitializer as XavierInitializer
from ...nn.initializer import set_global_initializer as set_global_initializer
