"""Ops that move, pick or repeat elements."""

from .shape import *
