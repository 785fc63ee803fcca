"""The update rules, by family."""

from .adam import *
from .adam_variants import *
from .adaptive import *
from .descent import *
