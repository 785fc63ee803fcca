"""CIFAR-10 and CIFAR-100: colour images of 32 x 32 pixels."""

from __future__ import annotations

import posixpath
import tarfile
from typing import Any, ClassVar

import numpy as np

from ..._formats import unpickling
from ..._formats.files import BadFile
from ._base import File, ImageDataset, Transform, located

__all__ = ["Cifar10", "Cifar100"]

URL_PREFIX = "https://dataset.bj.bcebos.com/cifar/"
CIFAR10_URL, CIFAR10_MD5 = URL_PREFIX + "cifar-10-python.tar.gz", "c58f30108f718f92721af3b95e74349a"
CIFAR100_URL, CIFAR100_MD5 = URL_PREFIX + "cifar-100-python.tar.gz", "eb9058c3a382ffc7106e4002c42a8d85"


def _read_batches(path: str, flag: str) -> list[tuple[np.ndarray, int]]:
    """The samples of the archive's pickles whose names begin with `flag`, in the order of their names."""
    batches = {}
    with tarfile.open(path) as archive:
        for member in archive:
            if posixpath.basename(member.name).startswith(flag) and (file := archive.extractfile(member)):
                try:
                    batch = unpickling.load(file)
                except BadFile as error:
                    raise ValueError(f"Cannot read {member.name} in {path}: {error}") from error
                batch = {key.decode() if isinstance(key, bytes) else key: value for key, value in batch.items()}
                batches[member.name] = zip(batch["data"], batch["labels" if "labels" in batch else "fine_labels"])
    if not batches:
        raise ValueError(f"{path} holds no file named {flag}*, so it is not this dataset's Python version.")
    return [sample for name in sorted(batches) for sample in batches[name]]


class Cifar10(ImageDataset):
    """Ten classes. Each item is an image and a 0-D int64 array."""

    _FLAGS: ClassVar = {"train": "data_batch", "test": "test_batch"}

    def __init__(
        self,
        data_file: File = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, self._FLAGS, transform, backend)
        self.data_url, self.data_md5 = self._source()
        self.flag = self._FLAGS[self.mode]
        self.data_file = located(data_file, self.data_url, self.data_md5, "cifar", download)
        self.data = _read_batches(self.data_file, self.flag)

    def _source(self) -> tuple[str, str]:
        return CIFAR10_URL, CIFAR10_MD5

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        pixels, label = self.data[idx]
        return self._prepared(np.reshape(pixels, (3, 32, 32)).transpose(1, 2, 0)), np.array(label, np.int64)

    def __len__(self) -> int:
        return len(self.data)


class Cifar100(Cifar10):
    """A hundred classes. Each item is an image and a 0-D int64 array."""

    _FLAGS: ClassVar = {"train": "train", "test": "test"}

    def _source(self) -> tuple[str, str]:
        return CIFAR100_URL, CIFAR100_MD5
