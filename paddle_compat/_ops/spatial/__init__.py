"""Ops over the spatial axes of signals, images and volumes."""

from .adaptive_pool import *
from .conv import *
from .grid import *
from .interpolate import *
from .pad import *
from .patches import *
from .pool import *
from .shuffle import *
from .unpool import *
