"""Casts, the members and protocols of Tensor that are not arithmetic, and a few top-level utilities."""

from . import bindings as _bindings
from . import mesh as _mesh
from . import placement as _placement
from . import selected_rows as _selected_rows
from .batching import *
from .cast import *
from .exchange import *
from .kinds import *
from .limits import *
from .memory import *
from .settings import *
from .variables import *
