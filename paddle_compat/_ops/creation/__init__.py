"""Ops that make new tensors."""

from .fill import *
from .from_data import *
from .generator import *
from .grids import *
from .matrices import *
from .random_tensors import *
from .ranges import *
from .redraw import *
from .sampling import *
