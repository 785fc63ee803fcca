"""The functions of `paddle.device`, under the names that `torch.cuda` has for them."""

from .._alias.namespaces import resolver as _resolver
from ..device import (
    BFloat16Tensor,
    BoolTensor,
    ByteTensor,
    CharTensor,
    DoubleTensor,
    FloatTensor,
    HalfTensor,
    IntTensor,
    LongTensor,
    ShortTensor,
    current_device,
    device,
    device_count,
    get_device_capability,
    get_device_name,
    get_device_properties,
    is_available,
    is_bf16_supported,
)
from ..device._memory import *
from ..device._memory import mem_get_info
from ..device._rng import *
from ..device._streams import *
from ._runtime import *

__getattr__ = _resolver(__name__)
