"""`from decorator_helper import prog_scope`, for a test file that has none beside it."""

from paddle_compat.testing.environment import prog_scope

__all__ = ["prog_scope"]
