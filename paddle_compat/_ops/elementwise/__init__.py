"""Ops that work on each element, or each broadcast pair of elements."""

from .affine import *
from .arithmetic import *
from .bounds import *
from .comparison import *
from .complex_numbers import *
from .exponential import *
from .logic import *
from .operators import *
from .rounding import *
from .special_functions import *
from .trigonometry import *
