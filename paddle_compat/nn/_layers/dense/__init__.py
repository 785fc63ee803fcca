"""Layers: linear maps, embeddings, dropout and their kin."""

from .linear import *
