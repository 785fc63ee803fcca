"""How each recorded call is written: as one low-level op, or as simpler calls."""

from . import (
    arrays,
    creation,
    detection,
    elementwise,
    fourier,
    indexing,
    layers,
    linear,
    lod_detection,
    losses,
    reductions,
    sequences,
    shapes,
    spatial,
    statistics,
    subscript,
)
from .applying import apply_rule
from .table import Native
