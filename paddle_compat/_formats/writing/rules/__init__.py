"""How each recorded call is written: as one low-level op, or as simpler calls."""

from . import (
    arrays,
    creation,
    detection,
    elementwise,
    fourier,
    indexing,
    layers,
    lod_detection,
    reductions,
    sequences,
    shapes,
    spatial,
    subscript,
)
from .table import Native, apply_rule

__all__ = [
    "Native", "apply_rule", "arrays", "creation", "detection", "elementwise", "fourier", "indexing",
    "layers", "lod_detection", "reductions", "sequences", "shapes", "spatial", "subscript",
]  # fmt: skip
