"""Activation functions."""

from .gated import *
from .pointwise import *
from .softmax import *
