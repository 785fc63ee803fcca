"""Generated names such as `fc_0`, and blocks in which the counting starts afresh."""

from typing import Any

from .._core import names as _names
from .._core.names import UniqueNameGenerator, generate, guard, switch

__all__ = ["UniqueNameGenerator", "generate", "generate_with_ignorable_key", "guard", "switch"]

generate_with_ignorable_key = generate


def __getattr__(name: str) -> Any:
    if name not in ("generator", "dygraph_parameter_name_checker"):
        raise AttributeError(f"module 'paddle.utils.unique_name' has no attribute {name!r}")
    return _names._generator
