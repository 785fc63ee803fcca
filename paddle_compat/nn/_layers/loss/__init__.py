"""Layers: losses."""

from .entropy import *
from .pointwise import *
