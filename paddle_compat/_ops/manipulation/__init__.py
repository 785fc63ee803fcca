"""Ops that move, pick or repeat elements."""

from .joining import *
from .order import *
from .repetition import *
from .reshaping import *
from .sizes import *
from .splitting import *
from .windows import *
