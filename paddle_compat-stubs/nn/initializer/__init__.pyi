# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from numpy import ndarray
from ..._types import IntLike, FloatLike
from ...framework import Block as _Block

class Assign(NumpyArrayInitializer):
    'The values of an array, a list or a Tensor.'
    def __init__(self, value: Any, name: _b.str | None = None) -> None: ...
class Bilinear(Initializer):
    'Makes a transposed convolution upsample bilinearly.'
    def __init__(self) -> None: ...
class Constant(ConstantInitializer):
    'One value everywhere.'
    def __init__(self, value: FloatLike = 0.0) -> None: ...
class ConstantInitializer(Initializer):
    'One value everywhere.'
    def __init__(self, value: FloatLike = 0.0, force_cpu: _b.bool = False) -> None: ...
class Dirac(Initializer):
    'Makes a convolution pass its input channels through unchanged.'
    def __init__(self, groups: IntLike = 1, name: _b.str | None = None) -> None: ...
class Initializer:
    'Gives a parameter its first values. Call it on a tensor to fill that tensor again.'
    def __call__(self, param: Any, block: _Block | None = None) -> Any: ...
    def forward(self, var: Any, block: _Block | None = None) -> Any: 'Fill a Tensor. For a static Variable, add the op that does so to the startup program.'
class KaimingNormal(MSRAInitializer):
    'Normal, with variance `gain² / fan`.'
    def __init__(self, fan_in: FloatLike | None = None, negative_slope: FloatLike = 0.0, nonlinearity: _b.str = 'relu', mode: _b.str = 'fan_in') -> None: ...
class KaimingUniform(MSRAInitializer):
    'Uniform, with variance `gain² / fan`.'
    def __init__(self, fan_in: FloatLike | None = None, negative_slope: FloatLike = 0.0, nonlinearity: _b.str = 'relu', mode: _b.str = 'fan_in') -> None: ...
from ... import LazyGuard as LazyGuard
class MSRAInitializer(Initializer):
    'Variance `gain² / fan`, where the gain is that of `nonlinearity`.'
    def __init__(self, uniform: _b.bool = True, fan_in: FloatLike | None = None, seed: IntLike = 0, negative_slope: FloatLike = 0, nonlinearity: _b.str = 'relu', mode: _b.str = 'fan_in') -> None: ...
class Normal(NormalInitializer):
    'Normal, with the given mean and standard deviation.'
    def __init__(self, mean: FloatLike = 0.0, std: FloatLike = 1.0, name: _b.str | None = None) -> None: ...
class NormalInitializer(Initializer):
    'Normal, with mean `loc` and standard deviation `scale`.'
    def __init__(self, loc: FloatLike = 0.0, scale: FloatLike = 1.0, seed: IntLike = 0) -> None: ...
class NumpyArrayInitializer(Initializer):
    "The values of an array. The parameter takes the array's shape and keeps its own dtype."
    def __init__(self, value: ndarray) -> None: ...
class Orthogonal(Initializer):
    'Orthonormal rows or columns, whichever are fewer, times `gain`. Axes after the first count as one.'
    def __init__(self, gain: FloatLike = 1.0, name: _b.str | None = None) -> None: ...
class TruncatedNormal(TruncatedNormalInitializer):
    'Normal, kept between the values `a` and `b`.'
    def __init__(self, mean: FloatLike = 0.0, std: FloatLike = 1.0, a: FloatLike = -2.0, b: FloatLike = 2.0, name: _b.str | None = None) -> None: ...
class TruncatedNormalInitializer(Initializer):
    'Normal, kept between the values `a` and `b`.'
    def __init__(self, loc: FloatLike = 0.0, scale: FloatLike = 1.0, seed: IntLike = 0, a: FloatLike = -2.0, b: FloatLike = 2.0) -> None: ...
class Uniform(UniformInitializer):
    'Uniform between `low` and `high`.'
    def __init__(self, low: FloatLike = -1.0, high: FloatLike = 1.0, name: _b.str | None = None) -> None: ...
class UniformInitializer(Initializer):
    'Uniform between `low` and `high`, with `diag_val` at `diag_num` places, `diag_step` elements apart.'
    def __init__(self, low: FloatLike = -1.0, high: FloatLike = 1.0, seed: IntLike = 0, diag_num: IntLike = 0, diag_step: IntLike = 0, diag_val: FloatLike = 1.0) -> None: ...
class XavierInitializer(Initializer):
    'Variance `gain² * 2 / (fan_in + fan_out)`.'
    def __init__(self, uniform: _b.bool = True, fan_in: FloatLike | None = None, fan_out: FloatLike | None = None, seed: IntLike = 0, gain: FloatLike = 1.0) -> None: ...
class XavierNormal(XavierInitializer):
    'Normal, with variance `gain² * 2 / (fan_in + fan_out)`.'
    def __init__(self, fan_in: FloatLike | None = None, fan_out: FloatLike | None = None, gain: FloatLike = 1.0, name: _b.str | None = None) -> None: ...
class XavierUniform(XavierInitializer):
    'Uniform, with variance `gain² * 2 / (fan_in + fan_out)`. The default for weights.'
    def __init__(self, fan_in: FloatLike | None = None, fan_out: FloatLike | None = None, gain: FloatLike = 1.0, name: _b.str | None = None) -> None: ...
def calculate_gain(nonlinearity: _b.str, param: FloatLike | None = None) -> _b.float: 'The factor that keeps the variance steady through an activation. `param` is the slope of leaky_relu.'
def set_global_initializer(weight_init: Initializer | None, bias_init: Initializer | None = None) -> None: "Use these in place of each layer's defaults. An initializer in a ParamAttr still wins. None undoes it."
from . import lazy_init as lazy_init
assign: Any
bilinear: Any
constant: Any
dirac: Any
initializer: Any
kaiming: Any
normal: Any
orthogonal: Any
uniform: Any
xavier: Any
