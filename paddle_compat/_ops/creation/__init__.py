"""Ops that make new tensors."""

from .fill import *
