"""Oxford's 102 Flowers."""

from __future__ import annotations

import os
import tarfile
from typing import Any

import numpy as np

from ...utils import try_import
from ._base import File, ImageDataset, Transform, located

__all__ = ["Flowers"]

_PREFIX = "http://paddlemodels.bj.bcebos.com/flowers/"
DATA_URL, DATA_MD5 = _PREFIX + "102flowers.tgz", "52808999861908f626f3c1f4e79d11fa"
LABEL_URL, LABEL_MD5 = _PREFIX + "imagelabels.mat", "e0620be6f572b9609742df49c70aed4d"
SETID_URL, SETID_MD5 = _PREFIX + "setid.mat", "a5357ecc9cb78c4bef273ce3793fc85c"
# Paddle trains on the official test set, because that is the larger one.
MODE_FLAG_MAP = {"train": "tstid", "test": "trnid", "valid": "valid"}


class Flowers(ImageDataset):
    """Each item is an image and an int64 array of one label, from 1. The archive is unpacked beside itself."""

    def __init__(
        self,
        data_file: File = None,
        label_file: File = None,
        setid_file: File = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, MODE_FLAG_MAP, transform, backend)
        matlab = try_import("scipy.io")
        archive = located(data_file, DATA_URL, DATA_MD5, "flowers", download)
        self.labels = matlab.loadmat(located(label_file, LABEL_URL, LABEL_MD5, "flowers", download))["labels"][0]
        sets = matlab.loadmat(located(setid_file, SETID_URL, SETID_MD5, "flowers", download))
        self.indexes = sets[MODE_FLAG_MAP[self.mode]][0]
        self.data_path = os.path.splitext(archive)[0] + os.sep
        with tarfile.open(archive) as images:
            images.extractall(self.data_path, filter="data")

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        number = int(self.indexes[idx])
        image = try_import("PIL.Image").open(os.path.join(self.data_path, "jpg", f"image_{number:05d}.jpg"))
        return self._prepared(image), np.array([self.labels[number - 1]], np.int64)

    def __len__(self) -> int:
        return len(self.indexes)
