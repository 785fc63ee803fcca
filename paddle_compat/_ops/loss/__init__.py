"""Losses."""

from .alignment import *
from .entropy import *
from .hierarchical import *
from .margins import *
from .pointwise import *
