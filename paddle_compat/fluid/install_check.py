"""The check that tutorials run after installing."""

from ..utils import run_check

__all__ = ["run_check"]
