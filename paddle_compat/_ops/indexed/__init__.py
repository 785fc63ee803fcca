"""Ops that read or write the elements that an index or mask picks."""

from .along_axis import *
from .masked import *
from .reads import *
from .regions import *
from .writes import *
