"""Hooks into the loops of `paddle.Model`."""

from .._alias.namespaces import resolver as _resolver
from ._base import Callback, CallbackList
from ._dashboards import VisualDL, WandbCallback
from ._defaults import config_callbacks
from ._progress import ProgBarLogger
from ._steering import EarlyStopping, LRScheduler, ModelCheckpoint, ReduceLROnPlateau

__getattr__ = _resolver(__name__)
