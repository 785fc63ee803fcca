"""Linear maps, embeddings, dropout and their kin."""

from .distance import *
from .dropout import *
from .labels import *
from .linear import *
