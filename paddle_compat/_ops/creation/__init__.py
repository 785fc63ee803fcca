"""Ops that make new tensors."""

from .data import *
from .fill import *
from .generator import *
from .grids import *
from .matrices import *
from .random import *
from .ranges import *
from .redraw import *
from .sampling import *
