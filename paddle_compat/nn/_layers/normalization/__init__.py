"""Layers: normalization."""

from .batch import *
from .sample import *
from .spectral import *
