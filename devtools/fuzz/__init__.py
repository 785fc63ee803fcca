"""A differential fuzzer: the same seeded calls on paddle_compat and on real Paddle. These names are for recipes."""

from .arguments import DEFAULT, Code, DrawnTensor
from .compare import Finding
from .draw import ALL, COMPLEX, FLOATS, FULL_FLOATS, INDICES, INEXACT, INTS, REALS, Draw
from .registry import known, recipe, snippet

__all__ = [
    "ALL",
    "COMPLEX",
    "DEFAULT",
    "FLOATS",
    "FULL_FLOATS",
    "INDICES",
    "INEXACT",
    "INTS",
    "REALS",
    "Code",
    "Draw",
    "DrawnTensor",
    "Finding",
    "known",
    "recipe",
    "snippet",
]
