"""The Boston housing prices (Harrison and Rubinfeld, 1978)."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..._core.dtype import get_default_dtype
from ._base import Records, located, one_of

URL = "http://paddlemodels.bj.bcebos.com/uci_housing/housing.data"
MD5 = "d4accdce7a25600298819f8e28e8d593"
feature_names = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO B LSTAT".split()


class UCIHousing(Records):
    """13 features, centred and divided by their range, and the price. The first 80% of the rows are "train"."""

    def __init__(self, data_file: str | None = None, mode: str = "train", download: bool = True) -> None:
        self.mode, self.dtype = one_of("mode", mode, "train", "test"), get_default_dtype()
        self.data_file = located(data_file, URL, MD5, "uci_housing", download)
        table = np.array(Path(self.data_file).read_text("utf-8-sig").split(), float).reshape(-1, len(feature_names) + 1)
        features = table[:, :-1]
        features[:] = (features - features.mean(0)) / np.ptp(features, axis=0)
        self.data = np.split(table, [int(len(table) * 0.8)])[self.mode == "test"]  # type: ignore[assignment]

    def __getitem__(self, idx: int) -> tuple[np.ndarray, ...]:
        return self.data[idx][:-1].astype(self.dtype), self.data[idx][-1:].astype(self.dtype)
