"""The op types of ProgramDesc: Paddle 1 and 2."""

from . import creation
