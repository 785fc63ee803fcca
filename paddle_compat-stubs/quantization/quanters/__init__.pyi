# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike, FloatLike
from ... import Tensor as _Tensor
from ...nn import Layer as _Layer
from ...nn.quant.quant_layers import MovingScale as _MovingScale

from ...quantization import BaseQuanter as BaseQuanter
class FakeQuantMovingAverageAbsMax(_MovingScale):
    'Rounds to steps up to a moving average of the largest magnitudes.'
    def __init__(self, name: _b.str | None = None, moving_rate: FloatLike = 0.9, quant_bits: IntLike = 8, dtype: Any = 'float32', reduce_type: _b.str | None = None) -> None: ...
    def forward(self, input: _Tensor) -> _Tensor: ...
class FakeQuanterWithAbsMaxObserver(QuanterFactory):
    'Rounds to steps up to a moving average of the largest magnitudes.'
    def __init__(self, moving_rate: FloatLike = 0.9, bit_length: IntLike = 8, dtype: Any = 'float32', name: _b.str | None = None) -> None: ...
class FakeQuanterWithAbsMaxObserverLayer(FakeQuantMovingAverageAbsMax):
    'What `FakeQuanterWithAbsMaxObserver` builds.'
    def __init__(self, layer: _Layer, name: _b.str | None = None, moving_rate: FloatLike = 0.9, bit_length: IntLike = 8, dtype: Any = 'float32') -> None: ...
    def bit_length(self) -> _b.int: ...
    def forward(self, input: _Tensor) -> _Tensor: 'The input as quantization leaves it.'
    def quant_axis(self) -> _b.int: ...
    def scales(self) -> _Tensor: ...
    def zero_points(self) -> None: ...
from ...nn import Layer as Layer
class QuanterFactory:
    'Builds a quanter for each layer.'
    def __init__(self, *args: Any, **kwargs: Any) -> None: ...
    args: Any
    kwargs: Any
from ... import Tensor as Tensor
abs_max: Any
