"""Normalization by the statistics of a batch or of each sample."""

from .batch import *
from .sample import *
