"""Image files as tensors."""

from __future__ import annotations

import io

import numpy as np
import torch
from torch import Tensor

from ..._core import errors, place
from ..._dispatch import op
from ..._ir.sizes import Unknown
from ..._ir.stand_ins import unknown_size
from ...utils import try_import

__all__ = ["decode_jpeg", "read_file"]


@op(method=False, grad=False)
def read_file(filename: str, name: str | None = None) -> Tensor:
    """A file's bytes, as a uint8 Tensor on the CPU."""
    if place.default().type == "meta":
        return torch.empty(unknown_size(), dtype=torch.uint8, device="meta")
    try:
        return torch.from_numpy(np.fromfile(filename, np.uint8))
    except OSError as error:
        raise errors.not_found(f"Cannot read {filename}: {error.strerror}.") from error


@op(method=False, grad=False, shape=lambda mode: ({"gray": 1, "rgb": 3}.get(mode, Unknown()), Unknown(), Unknown()))
def decode_jpeg(x: Tensor, mode: str = "unchanged", name: str | None = None) -> Tensor:
    """The bytes of a JPEG file as a uint8 image `[C, H, W]`. `mode` is 'unchanged', 'gray' or 'rgb'."""
    if mode not in ("unchanged", "gray", "rgb"):
        raise errors.invalid_argument(f"mode must be 'unchanged', 'gray' or 'rgb', but received {mode!r}.")
    if x.is_meta:
        return x.new_empty({"gray": 1, "rgb": 3}.get(mode) or unknown_size(), unknown_size(), unknown_size())
    try:
        image = try_import("PIL.Image").open(io.BytesIO(x.numpy(force=True).tobytes()), formats=["JPEG"])
        is_gray = mode == "gray" or (mode == "unchanged" and image.mode == "L")
        pixels = np.array(image.convert("L" if is_gray else "RGB"))
    except OSError as error:
        raise errors.invalid_argument("x does not hold the bytes of a whole JPEG file.") from error
    return torch.from_numpy(np.atleast_3d(pixels)).permute(2, 0, 1).to(place.default())
