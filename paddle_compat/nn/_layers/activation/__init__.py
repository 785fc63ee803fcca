"""Layers: activation functions."""

from .along_axis import *
from .fixed import *
from .tunable import *
