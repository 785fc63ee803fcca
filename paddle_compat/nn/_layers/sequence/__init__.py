"""Layers: recurrence, attention and decoding."""

from .cells import *
from .decoding import *
from .multi_head import *
from .stacked import *
from .stepping import *
from .transformer import *
