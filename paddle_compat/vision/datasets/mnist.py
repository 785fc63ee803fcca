"""MNIST and Fashion-MNIST: grey images of 28 x 28 pixels in ten classes."""

from __future__ import annotations

import gzip
import math
from typing import Any

import numpy as np

from ._base import File, ImageDataset, Transform, located

__all__ = ["MNIST", "FashionMNIST"]


def _read_idx(path: str, rank: int) -> np.ndarray:
    """A gzipped IDX file: a mark, the size of each axis, and the bytes."""
    with gzip.open(path) as file:
        mark, shape, values = file.read(4), file.read(4 * rank), np.frombuffer(file.read(), np.uint8)
    sizes = [int.from_bytes(shape[4 * axis : 4 * axis + 4], "big") for axis in range(rank)]
    if mark != bytes([0, 0, 8, rank]) or math.prod(sizes) != values.size:
        raise ValueError(f"{path} is not a whole IDX file of {'labels' if rank == 1 else 'images'}.")
    return values.reshape(sizes)


class MNIST(ImageDataset):
    """Handwritten digits. Each item is an image and an int64 array of one label."""

    NAME = "mnist"
    URL_PREFIX = "https://dataset.bj.bcebos.com/mnist/"
    TEST_IMAGE_URL, TEST_IMAGE_MD5 = URL_PREFIX + "t10k-images-idx3-ubyte.gz", "9fb629c4189551a2d022fa330f9573f3"
    TEST_LABEL_URL, TEST_LABEL_MD5 = URL_PREFIX + "t10k-labels-idx1-ubyte.gz", "ec29112dd5afa0611ce80d1b7f02629c"
    TRAIN_IMAGE_URL, TRAIN_IMAGE_MD5 = URL_PREFIX + "train-images-idx3-ubyte.gz", "f68b3c2dcbeaaa9fbdd348bbdeb94873"
    TRAIN_LABEL_URL, TRAIN_LABEL_MD5 = URL_PREFIX + "train-labels-idx1-ubyte.gz", "d53e105ee54ea40749a09fcbcd1e9432"

    def __init__(
        self,
        image_path: File = None,
        label_path: File = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, ("train", "test"), transform, backend)

        def file(given: File, part: str) -> str:
            url, md5 = (getattr(self, f"{self.mode.upper()}_{part}_{what}") for what in ("URL", "MD5"))
            return located(given, url, md5, self.NAME, download)

        self.image_path, self.label_path = file(image_path, "IMAGE"), file(label_path, "LABEL")
        images, labels = _read_idx(self.image_path, 3), _read_idx(self.label_path, 1)
        if len(images) != len(labels):
            raise ValueError(f"{self.image_path} has {len(images)} images, but {self.label_path} {len(labels)} labels.")
        # Lists, as in Paddle: scripts slice and extend them.
        self.images = list(images.reshape(len(images), 28 * 28).astype(np.float32))
        self.labels = list(labels[:, None].astype(np.int64))

    def __getitem__(self, idx: int) -> tuple[Any, np.ndarray]:
        return self._prepared(np.reshape(self.images[idx], (28, 28))), self.labels[idx].astype(np.int64)

    def __len__(self) -> int:
        return len(self.labels)


class FashionMNIST(MNIST):
    """Pictures of clothes, in the format of MNIST."""

    NAME = "fashion-mnist"
    URL_PREFIX = "https://dataset.bj.bcebos.com/fashion_mnist/"
    TEST_IMAGE_URL, TEST_IMAGE_MD5 = URL_PREFIX + "t10k-images-idx3-ubyte.gz", "bef4ecab320f06d8554ea6380940ec79"
    TEST_LABEL_URL, TEST_LABEL_MD5 = URL_PREFIX + "t10k-labels-idx1-ubyte.gz", "bb300cfdad3c16e7a12a480ee83cd310"
    TRAIN_IMAGE_URL, TRAIN_IMAGE_MD5 = URL_PREFIX + "train-images-idx3-ubyte.gz", "8d4fb7e6c68d591d4c3dfef9ec88bf0d"
    TRAIN_LABEL_URL, TRAIN_LABEL_MD5 = URL_PREFIX + "train-labels-idx1-ubyte.gz", "25c81989df183df01b3e8a0aad5dffbe"
