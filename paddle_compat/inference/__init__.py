"""Runs exported models: a Config names the files, and `create_predictor` loads them."""

from .._alias.namespaces import resolver as _resolver
from ._config import *
from ._handle import *
from ._kinds import *
from ._predictor import *

__getattr__ = _resolver(__name__)
