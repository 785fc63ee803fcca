"""Datasets of the files under a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from ..._core.dtype import get_default_dtype
from ...io import Dataset
from ...utils import try_import
from ..image import get_image_backend
from ._base import Transform

__all__ = ["DatasetFolder", "ImageFolder"]

Filter: TypeAlias = Callable[[str], bool] | None

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def has_valid_extension(filename: str, extensions: Sequence[str]) -> bool:
    """Whether the name ends in one of the extensions, in either letter case."""
    if isinstance(extensions, str):
        raise AssertionError(f"extensions must be a list or a tuple, but received {extensions!r}.")
    return filename.lower().endswith(tuple(extension.lower() for extension in extensions))


def _files(folder: str, extensions: Sequence[str] | None, is_valid_file: Filter) -> list[str]:
    walked = sorted(os.walk(folder, followlinks=True))
    paths = [os.path.join(parent, name) for parent, _, names in walked for name in sorted(names)]
    paths = [path for path in paths if extensions is None or has_valid_extension(path, extensions)]
    return paths if is_valid_file is None else list(filter(is_valid_file, paths))


def make_dataset(
    dir: str, class_to_idx: Mapping[str, int], extensions: Sequence[str] | None, is_valid_file: Filter = None
) -> list[tuple[str, int]]:
    """Each file under the folders of the classes, with its class's number."""
    folders = {os.path.join(os.path.expanduser(dir), name): class_to_idx[name] for name in sorted(class_to_idx)}
    return [(path, number) for folder, number in folders.items() for path in _files(folder, extensions, is_valid_file)]


def pil_loader(path: str) -> Any:
    """An image file as an RGB PIL image."""
    with try_import("PIL.Image").open(path) as image:
        return image.convert("RGB")


def cv2_loader(path: str) -> np.ndarray:
    """An image file as an RGB array."""
    cv2 = try_import("cv2")
    if (image := cv2.imread(path)) is None:
        raise OSError(f"OpenCV cannot read {path} as an image.")
    return cv2.cvtColor(image, cv2.COLOR_BGR2RGB)


def default_loader(path: str) -> Any:
    """An image file in RGB, in the form of the current backend."""
    return cv2_loader(path) if get_image_backend() == "cv2" else pil_loader(path)


class _Folder(Dataset):
    samples: list[Any]

    def __init__(
        self,
        root: str,
        loader: Callable[[str], Any] | None = None,
        extensions: Sequence[str] | None = None,
        transform: Transform = None,
        is_valid_file: Filter = None,
    ) -> None:
        self.root, self.transform, self.dtype = root, transform, get_default_dtype()
        self.loader = default_loader if loader is None else loader
        self.extensions = IMG_EXTENSIONS if extensions is None else extensions
        self._find_samples(os.path.expanduser(root), is_valid_file)
        if not self.samples:
            raise RuntimeError(f"Found 0 files in subfolders of {root} that end in {', '.join(self.extensions)}.")

    def _find_samples(self, root: str, is_valid_file: Filter) -> None:
        self.samples = _files(root, self.extensions, is_valid_file)

    def _load(self, path: str) -> Any:
        sample = self.loader(path)
        return sample if self.transform is None else self.transform(sample)

    def __len__(self) -> int:
        return len(self.samples)


class ImageFolder(_Folder):
    """Every image under a folder, without labels. Each item is a list of one image."""

    def __getitem__(self, index: int) -> list[Any]:
        return [self._load(self.samples[index])]


class DatasetFolder(_Folder):
    """A folder with a subfolder for each class. Each item is a sample and its class's number."""

    def _find_classes(self, dir: str) -> tuple[list[str], dict[str, int]]:
        with os.scandir(dir) as entries:
            classes = sorted(entry.name for entry in entries if entry.is_dir())
        return classes, {name: number for number, name in enumerate(classes)}

    def _find_samples(self, root: str, is_valid_file: Filter) -> None:
        self.classes, self.class_to_idx = self._find_classes(root)
        self.samples = make_dataset(root, self.class_to_idx, self.extensions, is_valid_file)
        self.targets = [number for _, number in self.samples]

    def __getitem__(self, index: int) -> tuple[Any, int]:
        path, number = self.samples[index]
        return self._load(path), number
