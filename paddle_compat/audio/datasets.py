"""Data sets of labelled recordings."""

from __future__ import annotations

import csv
import os
from collections.abc import Sequence
from typing import Any, ClassVar

from .._alias.namespaces import resolver as _resolver
from .._core.tensor import Tensor
from ..io import Dataset
from ..utils import download
from ..vision.datasets._base import DATA_HOME
from . import features
from .backends import load

__all__ = ["ESC50", "TESS", "AudioClassificationDataset"]

feat_funcs: dict[str, Any] = {
    "raw": None,
    "melspectrogram": features.MelSpectrogram,
    "mfcc": features.MFCC,
    "logmelspectrogram": features.LogMelSpectrogram,
    "spectrogram": features.Spectrogram,
}


class AudioClassificationDataset(Dataset):
    """Pairs of a file's features and its label. `kwargs` go to the layer that `feat_type` names."""

    def __init__(
        self,
        files: Sequence[str],
        labels: Sequence[int],
        feat_type: str = "raw",
        sample_rate: int | None = None,
        **kwargs: Any,
    ) -> None:
        if feat_type not in feat_funcs:
            raise RuntimeError(f"feat_type must be one of {list(feat_funcs)}, but is {feat_type!r}")
        self.files, self.labels, self.feat_type = files, labels, feat_type
        self.sample_rate, self.feat_config = sample_rate, kwargs
        self._layers: dict[int, Any] = {}  # By sample rate.

    def __getitem__(self, idx: int) -> tuple[Tensor, int]:
        waveform, rate = load(self.files[idx])
        self.sample_rate = rate
        if (layer := feat_funcs[self.feat_type]) is not None:
            if rate not in self._layers:
                self._layers[rate] = layer(
                    **({} if layer is features.Spectrogram else {"sr": rate}), **self.feat_config
                )
            waveform = self._layers[rate](waveform)
        return waveform.squeeze(0), self.labels[idx]

    def __len__(self) -> int:
        return len(self.files)


def _unpacked(archive: dict[str, str], *parts: str) -> list[str]:
    """The paths of an archive's parts in the cache. It is fetched if one is absent."""
    paths = [os.path.join(DATA_HOME, part) for part in parts]
    if not all(map(os.path.exists, paths)):
        download.get_path_from_url(archive["url"], DATA_HOME, archive["md5"])
    return paths


class ESC50(AudioClassificationDataset):
    """ESC-50 (Piczak, 2015): 2,000 environmental sounds in 5 folds. "train" is all but fold `split`."""

    archive: dict[str, str] = {  # noqa: RUF012
        "url": "https://paddleaudio.bj.bcebos.com/datasets/ESC-50-master.zip",
        "md5": "7771e4b9d86d0945acce719c7a59305a",
    }
    label_list: ClassVar[list[str]] = (
        "Dog|Rooster|Pig|Cow|Frog|Cat|Hen|Insects (flying)|Sheep|Crow|Rain|Sea waves|Crackling fire|Crickets|"
        "Chirping birds|Water drops|Wind|Pouring water|Toilet flush|Thunderstorm|Crying baby|Sneezing|Clapping|"
        "Breathing|Coughing|Footsteps|Laughing|Brushing teeth|Snoring|Drinking, sipping|Door knock|Mouse click|"
        "Keyboard typing|Door, wood creaks|Can opening|Washing machine|Vacuum cleaner|Clock alarm|Clock tick|"
        "Glass breaking|Helicopter|Chainsaw|Siren|Car horn|Engine|Train|Church bells|Airplane|Fireworks|Hand saw"
    ).split("|")
    meta = os.path.join("ESC-50-master", "meta", "esc50.csv")
    audio_path = os.path.join("ESC-50-master", "audio")

    def __init__(
        self,
        mode: str = "train",
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        if split not in range(1, 6):
            raise AssertionError(f"split must be an int from 1 to 5, but is {split!r}")
        self.archive = archive or self.archive
        table, folder = _unpacked(self.archive, self.meta, self.audio_path)
        with open(table, encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if (int(row["fold"]) != split) == (mode == "train")]
        files = [os.path.join(folder, row["filename"]) for row in rows]
        super().__init__(files, [int(row["target"]) for row in rows], feat_type, **kwargs)


class TESS(AudioClassificationDataset):
    """The Toronto emotional speech set (Dupuis and Pichora-Fuller, 2010). "train" is all but fold `split`."""

    archive: dict[str, str] = {  # noqa: RUF012
        "url": "https://bj.bcebos.com/paddleaudio/datasets/TESS_Toronto_emotional_speech_set.zip",
        "md5": "1465311b24d1de704c4c63e4ccc470c7",
    }
    label_list: ClassVar[list[str]] = ["angry", "disgust", "fear", "happy", "neutral", "ps", "sad"]
    audio_path = "TESS_Toronto_emotional_speech_set"

    def __init__(
        self,
        mode: str = "train",
        n_folds: int = 5,
        split: int = 1,
        feat_type: str = "raw",
        archive: dict[str, str] | None = None,
        **kwargs: Any,
    ) -> None:
        if not isinstance(n_folds, int) or split not in range(1, n_folds + 1):
            raise AssertionError(f"split must be an int from 1 to n_folds, but got {split=} and {n_folds=}")
        self.archive = archive or self.archive
        (folder,) = _unpacked(self.archive, self.audio_path)
        # Not sorted: Paddle deals the folds in the file system's order.
        found = [os.path.join(at, name) for at, _, names in os.walk(folder) for name in names if name.endswith(".wav")]
        files = [path for index, path in enumerate(found) if (index % n_folds + 1 != split) == (mode == "train")]
        labels = [self.label_list.index(path.removesuffix(".wav").rpartition("_")[2]) for path in files]
        super().__init__(files, labels, feat_type, **kwargs)


__getattr__ = _resolver(__name__)
