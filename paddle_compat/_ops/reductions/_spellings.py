"""Calls in torch's style, which Paddle reads, or refuses, where the two libraries mean different things."""

from __future__ import annotations

from ..._core import era
from ..._dispatch.decorator import Args, Kwargs, Respell


def refuse_torch_keywords(name: str) -> Respell:
    """For an op whose torch namesake also returns indices."""

    def refuse(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
        for keyword in kwargs:
            if keyword in ("input", "dim", "other"):
                raise TypeError(
                    f"paddle.{name}() received unexpected keyword argument {keyword!r}. "
                    f"paddle.compat.{name}() takes torch's arguments."
                )
        return args, kwargs

    return refuse


def keepdim_before_dtype(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
    """`sum(x, 1, True)`: a bool where the dtype belongs is `keepdim`, and the dtype follows it."""
    if len(args) in (3, 4) and isinstance(args[2], bool) and era.TORCH_SPELLINGS:
        return args[:2], {**dict(zip(("keepdim", "dtype"), args[2:])), **kwargs}
    return args, kwargs


def lower_median_for_torch(args: Args, kwargs: Kwargs) -> tuple[Args, Kwargs]:
    """`median` with torch's keywords has torch's default too: the lower of two middle values."""
    if ("input" in kwargs or "dim" in kwargs) and len(args) < 4:
        return args, {"mode": "min", **kwargs}
    return args, kwargs
