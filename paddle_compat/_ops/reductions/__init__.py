"""Reductions, statistics, searching and sorting."""

from .reduce import *
