"""What Paddle's tests use of astor, which Paddle installed."""

from ast import unparse as to_source

__all__ = ["to_source"]
