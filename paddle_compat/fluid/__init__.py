"""The API of Paddle 1, with the meaning that it had in 1.8."""

from .._alias.namespaces import resolver as _resolver
from .._core import era as _era
from .._dispatch.refusals import guard as _guard

if not _era.HAS_FLUID:
    raise ModuleNotFoundError(
        f"No module named 'paddle.fluid': Paddle removed it in 2.6. Leave out {_era.FLAG}, or choose 2.5 or earlier.",
        name="paddle.fluid",
    )

from ..base import *
from ..base import core
from ..device import XPUPlace
from . import _complex, clip, initializer, io, layers, metrics, nets, optimizer, regularizer
from ._executors import *
from ._lookups import *
from ._mode import disable_dygraph, enable_dygraph, program_guard
from .dygraph import Layer
from .dygraph._checkpoint import *
from .dygraph._dense import *
from .dygraph._losses import *
from .dygraph._normalization import *
from .dygraph._spatial import *
from .io._models import *
from .layers._inputs import checked_data as data

enable_imperative, disable_imperative = enable_dygraph, disable_dygraph
VarBase = core.VarBase

_guard(globals())
__getattr__ = _resolver(__name__)
