"""Ops on graphs: reductions over groups of rows, message passing, sampling and renumbering."""

from .messages import *
from .neighbors import *
from .segments import *
