"""Ops that make new tensors."""

from .fill import *
from .random import *
