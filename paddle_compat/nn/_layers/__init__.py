"""The ready-made layers, in the same families as their ops in `_ops`."""

from .activation import *
from .dense import *
from .loss import *
from .normalization import *
from .sequence import *
from .spatial import *
