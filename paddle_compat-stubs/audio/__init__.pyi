# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from .._types import IntLike
from .. import Tensor
from ..audio.backends import AudioInfo as _AudioInfo

from . import backends as backends
from . import datasets as datasets
from . import features as features
from . import functional as functional
def info(filepath: Any) -> _AudioInfo: 'The rate, length, channels and sample width of a file, given as a path or open.'
def load(filepath: Any, frame_offset: IntLike = 0, num_frames: IntLike = -1, normalize: _b.bool = True, channels_first: _b.bool = True) -> _b.tuple[Tensor, _b.int]: "A file's float32 samples as `[channels, time]`, and its sample rate. `normalize` scales them to [-1, 1)."
def save(filepath: Any, src: Tensor, sample_rate: IntLike, channels_first: _b.bool = True, encoding: _b.str | None = None, bits_per_sample: IntLike | None = 16) -> None: 'Write int16 samples, or floats that are clipped to [-1, 1), of shape `[channels, time]`.'
