"""Devices: choosing one, streams, memory statistics. Calling this module, as `paddle.device("cpu")`, names one."""

from .._alias.namespaces import make_callable as _make_callable
from .._alias.namespaces import resolver as _resolver
from .._core.place import CPUPlace, CUDAPlace
from .._ops.creation import (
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
)
from .._ops.members.placement import Device
from ._choice import *
from ._features import *
from ._memory import *
from ._rng import *
from ._streams import *


def _convert_to_place(device: str) -> CPUPlace | CUDAPlace:
    found = Device(device)
    return CPUPlace() if found.index is None else CUDAPlace(found._to_place().gpu_device_id())


_make_callable(__name__, Device)
__getattr__ = _resolver(__name__)
