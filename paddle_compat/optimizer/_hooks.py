"""The conventions of the private methods that published optimizers override."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

# Parameters with their gradients.
Pairs: TypeAlias = list[tuple[Any, Any]]


def overrides(instance: object, name: str, original: Callable[..., Any]) -> bool:
    """Whether a subclass, or a patch on the class or the instance, has replaced a method."""
    return getattr(getattr(instance, name), "__func__", None) is not original


def with_params(group: Any, params: Any) -> Any:
    """Paddle hands its hooks a group's dict with other "params", or those alone when there are no groups."""
    return {**group, "params": params} if isinstance(group, dict) else params


def pairs_of(parameters_and_grads: Any) -> Pairs:
    """The (parameter, gradient) pairs of what a hook is given."""
    return parameters_and_grads["params"] if isinstance(parameters_and_grads, dict) else parameters_and_grads
