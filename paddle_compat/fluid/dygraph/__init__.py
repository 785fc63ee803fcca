"""Dynamic mode, as Paddle 1 had it."""

from ..._alias.namespaces import resolver as _resolver
from ..._core import era as _era
from ..._core.gradient_state import BackwardStrategy
from ..._dispatch.refusals import guard as _guard
from ...base.dygraph import enabled, no_grad, to_variable
from .._mode import disable_dygraph, enable_dygraph, guard
from .._schedules import *
from ._checkpoint import *
from ._dense import *
from ._gradients import *
from ._layer import *
from ._losses import *
from ._normalization import *
from ._sequences import *
from ._spatial import *
from ._tracing import *
from .parallel import *
from .static_runner import *

enable_imperative, disable_imperative = enable_dygraph, disable_dygraph
no_grad_ = no_grad

if not _era.FLUID_IS_PADDLE_1:  # From 2.0 to 2.5 these are the very classes of paddle.nn.
    from ...nn import Layer, LayerList, ParameterList, Sequential  # type: ignore[assignment]

_guard(globals())
__getattr__ = _resolver(__name__)
