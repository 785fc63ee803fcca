"""The seed of the random generator."""

from ._alias.namespaces import resolver as _resolver
from ._ops.creation import Generator as _Generator

__all__ = ["initial_seed"]


def initial_seed() -> int:
    """The latest seed of the CPU's generator."""
    return _Generator("cpu").initial_seed()


__getattr__ = _resolver(__name__)
