"""The names of the top-level `paddle` module. Subpackages load when they are first used."""

from math import e, inf, nan, pi

from ._core import dtype as _dtypes
from ._core import era as _era
from ._core.dtype import dtype, get_default_dtype, set_default_dtype
from ._core.era import VERSION as __version__
from ._core.mode import disable_static, enable_static, in_dynamic_mode
from ._core.place import CPUPlace, CUDAPinnedPlace, CUDAPlace, is_compiled_with_cuda
from ._core.printing import set_printoptions
from ._core.size import Size
from ._dispatch.refusals import guard as _guard
from .autograd import enable_grad, grad, is_grad_enabled, no_grad, set_grad_enabled
from .tensor import *

if _era.WRITTEN_FOR_NUMPY_1:
    from ._alias import removed_names as _removed_names

    if _removed_names.wanted():
        _removed_names.restore_numpy_1()

_guard(globals(), "paddle")

newaxis = None

bool = _dtypes.named("bool")
uint8 = _dtypes.named("uint8")
uint16 = _dtypes.dtype["UINT16"]
uint32 = _dtypes.named("uint32")
uint64 = _dtypes.named("uint64")
int8 = _dtypes.named("int8")
int16 = short = _dtypes.named("int16")
int32 = int = _dtypes.named("int32")
int64 = long = _dtypes.named("int64")
float8_e4m3fn = _dtypes.named("float8_e4m3fn")
float8_e5m2 = _dtypes.named("float8_e5m2")
bfloat16 = _dtypes.named("bfloat16")
float16 = half = _dtypes.named("float16")
float32 = float = _dtypes.named("float32")
float64 = double = _dtypes.named("float64")
complex64 = cfloat = _dtypes.named("complex64")
complex128 = cdouble = _dtypes.named("complex128")
pstring = _dtypes.DataType.PSTRING
raw = _dtypes.DataType.UNDEFINED
