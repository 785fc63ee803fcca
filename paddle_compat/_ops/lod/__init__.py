"""Ops on fluid's variable-length sequences, which lie one after another in the rows of a tensor."""

from .layout import *
from .windows import *
