"""Ops that work on each element, or each broadcast pair of elements."""

from .arithmetic import *
from .logic import *
from .operators import *
