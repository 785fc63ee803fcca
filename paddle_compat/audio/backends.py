"""Reads and writes 16-bit PCM WAV files."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import wave
from collections.abc import Iterator
from typing import Any

import numpy as np

from .._alias.namespaces import resolver as _resolver
from .._core.tensor import Tensor
from .._formats import files
from ..tensor import to_tensor

__all__ = ["AudioInfo", "get_current_backend", "info", "list_available_backends", "load", "save", "set_backend"]

_FULL_SCALE = 2**15


@dataclasses.dataclass
class AudioInfo:
    """What a file's header says."""

    sample_rate: int
    num_samples: int
    num_channels: int
    bits_per_sample: int
    encoding: str


def get_current_backend() -> str:
    """The name of the library that reads files."""
    return "wave_backend"


def list_available_backends() -> list[str]:
    """The names that `set_backend` takes."""
    return [get_current_backend()]


def set_backend(backend_name: str) -> None:
    """Choose the library that reads files. There is only one."""
    if backend_name not in list_available_backends():
        raise NotImplementedError(f"The only audio backend is 'wave_backend', but {backend_name!r} was asked for.")


@contextlib.contextmanager
def _reading(filepath: Any) -> Iterator[wave.Wave_read]:
    try:
        with wave.open(filepath if hasattr(filepath, "read") else os.fspath(filepath), "rb") as file:
            yield file
    except (wave.Error, EOFError) as error:
        raise NotImplementedError(f"Only PCM16 WAV files can be read, and {filepath} is not one: {error}") from error


def info(filepath: Any) -> AudioInfo:
    """The rate, length, channels and sample width of a file, given as a path or open."""
    with _reading(filepath) as file:
        return AudioInfo(file.getframerate(), file.getnframes(), file.getnchannels(), 8 * file.getsampwidth(), "PCM_S")


def load(
    filepath: Any, frame_offset: int = 0, num_frames: int = -1, normalize: bool = True, channels_first: bool = True
) -> tuple[Tensor, int]:
    """A file's float32 samples as `[channels, time]`, and its sample rate. `normalize` scales them to [-1, 1)."""
    with _reading(filepath) as file:
        if file.getsampwidth() != 2:
            raise wave.Error(f"it has {8 * file.getsampwidth()} bits per sample")
        file.setpos(min(frame_offset, file.getnframes()))
        frames = file.readframes(file.getnframes() if num_frames == -1 else num_frames)
        samples = np.frombuffer(frames, np.int16).reshape(-1, file.getnchannels()).astype(np.float32)
        samples /= _FULL_SCALE if normalize else 1
        return to_tensor(np.ascontiguousarray(samples.T) if channels_first else samples), file.getframerate()


def save(
    filepath: Any,
    src: Tensor,
    sample_rate: int,
    channels_first: bool = True,
    encoding: str | None = None,
    bits_per_sample: int | None = 16,
) -> None:
    """Write int16 samples, or floats that are clipped to [-1, 1), of shape `[channels, time]`."""
    samples = np.asarray(src)
    if samples.ndim != 2:
        raise AssertionError(f"Expected a 2D tensor of channels and time, but the shape is {list(samples.shape)}")
    if bits_per_sample not in (None, 16) or encoding not in (None, "PCM_S", "PCM_16"):
        raise ValueError(f"Only 16 bit PCM can be written, but got {encoding=} and {bits_per_sample=}")
    if samples.dtype.kind == "f":
        samples = (samples.astype(np.float64) * _FULL_SCALE).clip(-_FULL_SCALE, _FULL_SCALE - 1).astype(np.int16)
    if samples.dtype != np.int16:
        raise ValueError(f"The samples must be floats or int16, but are {samples.dtype}")
    frames = samples.T if channels_first else samples
    if not 0 < frames.shape[1] < _FULL_SCALE or sample_rate <= 0:
        raise ValueError(f"A WAV file cannot have {frames.shape[1]} channels at {sample_rate} Hz: see channels_first.")
    with files.writing(filepath) as target, wave.open(target, "wb") as file:
        file.setnchannels(frames.shape[1])
        file.setsampwidth(2)
        file.setframerate(sample_rate)
        file.writeframes(frames.tobytes())


__getattr__ = _resolver(__name__)
