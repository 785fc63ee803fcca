"""Generated names such as `fc_0`, and blocks in which the counting starts afresh."""

from .._core.names import UniqueNameGenerator, generate, guard, switch

__all__ = ["UniqueNameGenerator", "generate", "generate_with_ignorable_key", "guard", "switch"]

generate_with_ignorable_key = generate
