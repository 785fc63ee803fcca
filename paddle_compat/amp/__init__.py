"""Mixed precision. As in Paddle, it takes effect on an accelerator only."""

from .._alias.namespaces import resolver as _resolver
from . import debugging
from ._auto_cast import *
from ._decorate import amp_decorate, decorate
from ._lists import black_list, white_list
from ._scaler import AmpScaler, GradScaler, OptimizerState

__getattr__ = _resolver(__name__)
