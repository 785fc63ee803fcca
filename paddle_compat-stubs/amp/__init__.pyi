# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Mapping
from enum import Enum
from .._types import IntLike, FloatLike
from .. import Tensor
from .. import get_autocast_dtype as _get_autocast_dtype

class AmpScaler:
    'Multiplies the loss by a scale, and divides the gradients by it. A step with an overflow is skipped. The scale shrinks by `decr_ratio` after `decr_every_n_nan_or_inf` overflows in a row, and grows by `incr_ratio` after `incr_every_n_steps` steps without one.'
    def __init__(self, enable: _b.bool = True, init_loss_scaling: FloatLike = 32768.0, incr_ratio: FloatLike = 2.0, decr_ratio: FloatLike = 0.5, incr_every_n_steps: IntLike = 1000, decr_every_n_nan_or_inf: IntLike = 1, use_dynamic_loss_scaling: _b.bool = True) -> None: ...
    def get_decr_every_n_nan_or_inf(self) -> _b.int: 'After how many overflows in a row the scale shrinks.'
    def get_decr_ratio(self) -> _b.float: 'The factor by which the scale shrinks.'
    def get_incr_every_n_steps(self) -> _b.int: 'After how many steps without an overflow the scale grows.'
    def get_incr_ratio(self) -> _b.float: 'The factor by which the scale grows.'
    def get_init_loss_scaling(self) -> _b.float: 'The scale that was last set.'
    def is_enable(self) -> _b.bool: 'Whether the loss is scaled.'
    def is_use_dynamic_loss_scaling(self) -> _b.bool: 'Whether the scale follows the overflows.'
    def load_state_dict(self, state_dict: Mapping[_b.str, Any]) -> None: 'Continue from the result of `state_dict`.'
    def minimize(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any: '`optimizer.minimize` on the unscaled gradients, and then an update of the scale.'
    def scale(self, var: Tensor) -> Tensor: 'The loss times the scale.'
    def set_decr_every_n_nan_or_inf(self, new_decr_every_n_nan_or_inf: IntLike) -> None: 'Set after how many overflows in a row the scale shrinks.'
    def set_decr_ratio(self, new_decr_ratio: FloatLike) -> None: 'Set the factor by which the scale shrinks.'
    def set_incr_every_n_steps(self, new_incr_every_n_steps: IntLike) -> None: 'Set after how many steps without an overflow the scale grows.'
    def set_incr_ratio(self, new_incr_ratio: FloatLike) -> None: 'Set the factor by which the scale grows.'
    def set_init_loss_scaling(self, new_init_loss_scaling: FloatLike) -> None: 'Start again from this scale.'
    def state_dict(self) -> _b.dict[_b.str, Any]: 'The scale, options and counts. It is empty when scaling is off.'
class GradScaler(AmpScaler):
    'An `AmpScaler` whose `minimize` also comes in parts: `unscale_`, `step` and `update`.'
    def __init__(self, enable: _b.bool = True, init_loss_scaling: FloatLike = 65536.0, incr_ratio: FloatLike = 2.0, decr_ratio: FloatLike = 0.5, incr_every_n_steps: IntLike = 2000, decr_every_n_nan_or_inf: IntLike = 1, use_dynamic_loss_scaling: _b.bool = True) -> None: ...
    def step(self, optimizer: Any) -> None: '`optimizer.step` on the unscaled gradients, unless one of them overflowed.'
    def unscale_(self, optimizer: Any) -> None: "Divide the optimizer's gradients by the scale, for a script that reads them before `step`."
    def update(self) -> None: 'Adjust the scale. Call it once after the optimizers have stepped.'
class OptimizerState(Enum):
    'How far an optimizer has come since the last `update`.'
    INIT = ...
    UNSCALED = ...
    STEPPED = ...
amp_decorate = decorate
amp_guard = auto_cast
def amp_state() -> _b.dict[_b.str, Any] | Any: 'The arguments of the innermost `auto_cast` block, or None.'
def auto_cast(enable: _b.bool = True, custom_white_list: Any = None, custom_black_list: Any = None, level: _b.str = 'O1', dtype: Any = 'float16', use_promote: _b.bool = True) -> Any: "Run the white list's ops in half precision and the black list's in float32. Other ops follow their widest argument. At level OD they run in float32, and at O2 without `use_promote` in half."
from .. import autocast as autocast
def black_list() -> _b.dict[_b.str, _b.dict[_b.str, _b.set[_b.str]]]: 'The ops that run in float32, by dtype and level.'
def decorate(models: Any, optimizers: Any = None, level: _b.str = 'O1', dtype: _b.str = 'float16', master_weight: _b.bool | None = None, save_dtype: _b.str | None = None, master_grad: _b.bool = False, excluded_layers: Any = None) -> Any: 'At level O2, convert the models in place, except for normalization layers and `excluded_layers`. The optimizers then update float32 master weights, unless `master_weight` is False. `master_grad` accumulates gradients in float32. Returns the models, or (models, optimizers).'
get_autocast_cpu_dtype = _get_autocast_dtype
from .. import get_autocast_dtype as get_autocast_dtype
get_autocast_gpu_dtype = _get_autocast_dtype
from .. import is_autocast_enabled as is_autocast_enabled
def is_bfloat16_supported(device: Any = None) -> _b.bool: 'Whether the device, by default the current one, computes in bfloat16 natively.'
def is_float16_supported(device: Any = None) -> _b.bool: 'Whether mixed precision with float16 takes effect on the device, by default the current one.'
def white_list() -> _b.dict[_b.str, _b.dict[_b.str, _b.set[_b.str]]]: 'The ops that run in half precision, by dtype and level.'
from . import debugging as debugging
amp_lists: Any
grad_scaler: Any
