"""Paddle's copy of gast, which gives each Python's syntax trees one form. On Python 3 that is the form of `ast`."""

from ast import *  # noqa: F403
