"""What the published datasets share: where their files are, and how an image is handed out."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from typing import Any, TypeAlias

import numpy as np

from ..._core.dtype import get_default_dtype
from ...io import Dataset
from ...utils import try_import
from ...utils.download import get_path_from_url
from ..image import get_image_backend

File: TypeAlias = str | os.PathLike[str] | None
Transform: TypeAlias = Callable[[Any], Any] | None

DATA_HOME = os.path.expanduser("~/.cache/paddle/dataset")


def located(given: File, url: str, md5: str, folder: str, download: bool) -> str:
    """The file that the user gave, or else the one in Paddle's cache, which is downloaded if it is not there."""
    if given is not None:
        return os.fspath(given)
    if not download:
        raise AssertionError(f"No path is given for {os.path.basename(url)}, and download is False.")
    return get_path_from_url(url, os.path.join(DATA_HOME, folder), md5, decompress=False)


class ImageDataset(Dataset):
    """Gives PIL images, or with the backend 'cv2' arrays of the default dtype."""

    def __init__(self, mode: str, modes: Collection[str], transform: Transform, backend: str | None) -> None:
        if mode.lower() not in modes:
            raise AssertionError(f"mode must be one of {list(modes)}, but received {mode!r}.")
        self.mode, self.transform, self.dtype = mode.lower(), transform, get_default_dtype()
        self.backend = get_image_backend() if backend is None else backend
        if self.backend not in ("pil", "cv2"):
            raise ValueError(f"The backend must be 'pil' or 'cv2', but received {self.backend!r}.")

    def _prepared(self, image: Any) -> Any:
        """An array or a PIL image, in the backend's form and transformed."""
        if self.backend == "cv2":
            image = np.array(image)
        elif isinstance(image, np.ndarray):
            image = try_import("PIL.Image").fromarray(image.astype(np.uint8))
        if self.transform is not None:
            image = self.transform(image)
        return image.astype(self.dtype) if self.backend == "cv2" else image
