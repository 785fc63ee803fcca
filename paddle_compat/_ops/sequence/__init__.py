"""Recurrence, attention and decoding."""

from .attention import *
from .beams import *
