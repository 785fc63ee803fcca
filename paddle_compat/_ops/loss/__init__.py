"""Losses."""

from .entropy import *
from .pointwise import *
