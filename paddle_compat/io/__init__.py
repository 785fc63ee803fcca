"""Datasets, samplers and the DataLoader."""

from .._alias.namespaces import resolver as _resolver
from ._collate import *
from ._datasets import *
from ._loader import *
from ._samplers import *
from ._workers import *

__getattr__ = _resolver(__name__)
