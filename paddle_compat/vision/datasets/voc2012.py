"""The segmentation task of PASCAL VOC 2012."""

from __future__ import annotations

import io
import tarfile
from typing import Any

import numpy as np

from ...utils import try_import
from ._base import File, ImageDataset, Transform, located

__all__ = ["VOC2012"]

VOC_URL, VOC_MD5 = "https://dataset.bj.bcebos.com/voc/VOCtrainval_11-May-2012.tar", "6cd6e144f989b92b3379bac3b3de84fd"
SET_FILE = "VOCdevkit/VOC2012/ImageSets/Segmentation/{}.txt"
DATA_FILE = "VOCdevkit/VOC2012/JPEGImages/{}.jpg"
LABEL_FILE = "VOCdevkit/VOC2012/SegmentationClass/{}.png"
MODE_FLAG_MAP = {"train": "trainval", "test": "train", "valid": "val"}


class VOC2012(ImageDataset):
    """Each item is an image and its map of classes. Only the image is transformed."""

    def __init__(
        self,
        data_file: File = None,
        mode: str = "train",
        transform: Transform = None,
        download: bool = True,
        backend: str | None = None,
    ) -> None:
        super().__init__(mode, MODE_FLAG_MAP, transform, backend)
        self.flag = MODE_FLAG_MAP[self.mode]
        self.data_file = located(data_file, VOC_URL, VOC_MD5, "voc2012", download)
        with tarfile.open(self.data_file) as archive:
            self.name2mem = {member.name: member for member in archive}
        names = self._read(SET_FILE.format(self.flag)).decode("utf-8-sig").split()
        self.data, self.labels = ([pattern.format(name) for name in names] for pattern in (DATA_FILE, LABEL_FILE))

    def _read(self, name: str) -> bytes:
        # Opened each time: workers that shared one open file would move each other's position in it.
        with tarfile.open(self.data_file) as archive:
            if name not in self.name2mem or (file := archive.extractfile(self.name2mem[name])) is None:
                raise KeyError(f"{self.data_file} holds no file {name}.")
            return file.read()

    def __getitem__(self, idx: int) -> tuple[Any, Any]:
        pil = try_import("PIL.Image")
        image, classes = (pil.open(io.BytesIO(self._read(names[idx]))) for names in (self.data, self.labels))
        return self._prepared(image), np.array(classes, self.dtype) if self.backend == "cv2" else classes

    def __len__(self) -> int:
        return len(self.data)
