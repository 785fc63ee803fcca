"""Loading of images, and the choice of the library that holds them."""

from __future__ import annotations

import os
from typing import Any

from ..utils import try_import

__all__ = ["get_image_backend", "image_load", "set_image_backend"]

_image_backend = "pil"


def _checked(backend: str) -> str:
    if backend not in ("pil", "cv2", "tensor"):
        raise ValueError(f"The backend must be 'pil', 'cv2' or 'tensor', but received {backend!r}.")
    return backend


def set_image_backend(backend: str) -> None:
    """Choose what loaders and datasets give: 'pil', 'cv2' or 'tensor'."""
    global _image_backend
    _image_backend = _checked(backend)


def get_image_backend() -> str:
    """The name of the current backend."""
    return _image_backend


def image_load(path: str | os.PathLike[str], backend: str | None = None) -> Any:
    """An image file as a PIL image, or as OpenCV's BGR array, which is None if the file cannot be read."""
    backend = _checked(_image_backend if backend is None else backend)
    if backend == "tensor":
        raise ValueError("The 'tensor' backend cannot load files: use 'pil' or 'cv2', and then to_tensor.")
    return try_import("PIL.Image").open(path) if backend == "pil" else try_import("cv2").imread(os.fspath(path))
