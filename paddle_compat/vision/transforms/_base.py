"""What every transform is, and a sequence of them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from ..._core import names
from ..._ir.program import Instruction, default_main_program
from ..._ir.variable import Variable

__all__ = ["BaseTransform", "Compose"]

Keys: TypeAlias = Sequence[str] | None
Input = TypeVar("Input")
Output = TypeVar("Output")


def require(holds: Any, message: str) -> None:
    """Paddle asserts its transforms' settings."""
    if not holds:
        raise AssertionError(message)


def drawn_in_each_run(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """In a static graph, a random transform is one op, so that no one draw is built into the graph."""

    @functools.wraps(apply)
    def method(self: Any, img: Any) -> Any:
        if not isinstance(img, Variable):
            return apply(self, img)
        block, kind = default_main_program().current_block(), type(self).__name__
        sides = (-1, -1) if getattr(self, "expand", False) else getattr(self, "size", img.shape[-2:])
        result = block.create_var(name=names.generate(f"{kind}.tmp"), shape=[*img.shape[:-2], *sides], dtype=img.dtype)
        result._inherits_stop = img.stop_gradient
        block.add(Instruction(kind, lambda image: apply(self, image.clone()), (img,), {}, [result]))
        return result

    return method


class Compose(Generic[Input, Output]):
    """Applies transforms one after another."""

    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms = transforms

    def __call__(self, data: Any) -> Any:
        for transform in self.transforms:
            data = transform(data)
        return data

    def __repr__(self) -> str:
        return f"{type(self).__name__}(" + "".join(f"\n    {transform}" for transform in self.transforms) + "\n)"


class BaseTransform(Generic[Input, Output]):
    """Applies `_apply_KEY` to each part of a tuple, as `keys` names them. Parts beyond the keys pass unchanged.

    What `_get_params` returns is in `self.params` for all parts of one call.
    """

    def __init__(self, keys: Keys = None) -> None:
        if keys is not None and not isinstance(keys, Sequence):
            raise ValueError(f"keys must be a sequence, but received {keys!r}.")
        self.keys = ("image",) if keys is None else keys
        for key in self.keys:
            if self._get_apply(key) is None:
                raise NotImplementedError(f"{type(self).__name__} has no method _apply_{key} for the key {key!r}.")
        self.params: Any = None

    def __call__(self, inputs: Any) -> Any:
        parts = inputs if isinstance(inputs, tuple) else (inputs,)
        self.params = self._get_params(parts)
        results = (*(self._get_apply(key)(part) for key, part in zip(self.keys, parts)), *parts[len(self.keys) :])
        return results[0] if len(results) == 1 else results

    def _get_params(self, inputs: tuple[Any, ...]) -> Any:
        return None

    def _get_apply(self, key: str) -> Any:
        return getattr(self, f"_apply_{key}", None)

    def _apply_image(self, image: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not transform images.")

    def _apply_boxes(self, boxes: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not transform boxes.")

    def _apply_coords(self, coords: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not transform coords.")

    def _apply_mask(self, mask: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} does not transform masks.")
