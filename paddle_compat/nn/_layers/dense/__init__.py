"""Layers: linear maps, embeddings, dropout and their kin."""

from .distance import *
from .dropout import *
from .linear import *
from .shape import *
