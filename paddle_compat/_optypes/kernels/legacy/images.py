"""Paddle 1's op types on images, which PIR has in another form or not at all."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from .... import tensor as ops
from ...._core import errors
from ...._dispatch import Shape, op
from ...._ops import rules
from ...._ops._large import is_large
from ...._ops.creation import draws
from ...._ops.lod.detection.matching import greedy_pairs
from ....nn import functional as F
from ...calls import Call, IntArray, Results, Scalar, Tensor, call, layout, or_none
from ...op_type import PROGRAM_DESC
from .. import normalization


@PROGRAM_DESC.kernel()
def pad2d(
    X: Tensor, Paddings: IntArray | None, *, paddings: Sequence[int], pad_value: float, mode: str, data_format: str
) -> Tensor:
    sizes = [(paddings if Paddings is None else Paddings)[at] for at in (2, 3, 0, 1)]
    return F.pad(X, sizes, mode.replace("edge", "replicate"), pad_value, layout(data_format))


@op(method=False, shape=rules.grown)
def padded_to(y: Tensor, like: Tensor, value: float) -> Tensor:
    """`y`, padded at the end of each axis to the shape of `like`."""
    missing = [wanted - size for size, wanted in zip(y.shape, like.shape)]
    if y.ndim != like.ndim or min(missing) < 0:
        raise errors.invalid_argument(f"The shape {list(y.shape)} does not fit in {list(like.shape)}.")
    return F.pad.kernel(y, [size for after in missing for size in (0, after)], value=value)


PROGRAM_DESC.relay("pad_constant_like", padded_to, "Y X pad_value")


@PROGRAM_DESC.kernel()
def crop(X: Tensor, Y: Tensor | None, *, offsets: IntArray, shape: Sequence[int]) -> Tensor:
    return ops.crop(X, shape if Y is None else ops.shape(Y), or_none(offsets))


@PROGRAM_DESC.kernel("Out", ignores="is_test")
def lrn(X: Tensor, *, n: int, k: float, alpha: float, beta: float, data_format: str) -> Call:
    return call(F.local_response_norm, X, n, alpha * n, beta, k, layout(data_format))  # Here alpha scales a sum.


@PROGRAM_DESC.kernel("Out", "MidOut", names="lrn", ignores="is_test")
def lrn_and_divisor(
    X: Tensor, *, n: int, k: float, alpha: float, beta: float, data_format: str
) -> tuple[Tensor, Tensor]:
    axis = -1 if layout(data_format) == "NHWC" else 1
    squares = F.pad(ops.square(ops.moveaxis(X, axis, -1)), [0] * 6 + [(n - 1) // 2, n // 2])
    base = k + alpha * ops.moveaxis(ops.sum(ops.unfold(squares, -1, n, 1), -1), -1, axis)
    return X * base**-beta, base


@PROGRAM_DESC.kernel("Y", "MeanOut", "VarianceOut", "SavedMean", "SavedVariance", ignores="use_sync_bn")
def inplace_abn(
    X: Tensor,
    Scale: Tensor,
    Bias: Tensor,
    Mean: Tensor,
    Variance: Tensor,
    MomentumTensor: Scalar | None,
    *,
    data_layout: str,
    activation: str,
    alpha: float,
    fuse_with_relu: bool,
    **how: Any,
) -> Results:
    if fuse_with_relu:
        raise errors.unimplemented("The op type inplace_abn does not take the attribute fuse_with_relu here.")
    how |= {"data_format": data_layout} | ({} if MomentumTensor is None else {"momentum": MomentumTensor})
    out, *others = normalization.batch_norm_and_statistics(X, Mean, Variance, Scale, Bias, **how)
    return out if activation in ("", "identity") else getattr(F, activation)(out, alpha), *others


@PROGRAM_DESC.kernel()
def spp(X: Tensor, *, pyramid_height: int, pooling_type: str) -> Tensor:
    """Each level pools to twice as many bins along each side as the one before."""

    def level(bins: int) -> Tensor:
        window = [math.ceil(size / bins) for size in X.shape[2:]]
        margins = [(side * bins - size + 1) // 2 for side, size in zip(window, X.shape[2:])]
        return ops.flatten(getattr(F, f"{pooling_type}_pool2d")(X, window, window, margins), 1)

    return ops.concat([level(2**at) for at in range(pyramid_height)], 1)


@PROGRAM_DESC.kernel()
def fsp(X: Tensor, Y: Tensor) -> Tensor:
    is_known = all(isinstance(size, int) and size >= 0 for size in X.shape[2:])
    pixels = math.prod(X.shape[2:]) if is_known else ops.cast(ops.prod(ops.shape(X)[2:]), X.dtype)
    return ops.matmul(ops.flatten(X, 2), ops.flatten(Y, 2), transpose_y=True) / pixels


@PROGRAM_DESC.kernel()
def conv_shift(X: Tensor, Y: Tensor) -> Tensor:
    """Each row of `X`, taken as a ring, correlated with its row of `Y`."""
    width = Y.shape[1]
    return ops.add_n([ops.roll(X, width // 2 - at, 1) * Y[:, at : at + 1] for at in range(width)])


@PROGRAM_DESC.kernel()
@op(method=False, shape=rules.shuffle(2, 1))
def space_to_depth(X: Tensor, blocksize: int) -> Tensor:
    """Darknet's "reorg". It has the shape of `pixel_unshuffle`, but moves the data the opposite way."""
    count, channels, height, width = X.shape
    if channels % blocksize**2 or height % blocksize or width % blocksize:
        raise errors.invalid_argument(f"Blocks of {blocksize} do not divide the shape {list(X.shape)}.")
    blocks = X.reshape(count, blocksize, blocksize, channels // blocksize**2, height, width).permute(0, 3, 4, 1, 5, 2)
    return blocks.reshape(count, channels * blocksize**2, height // blocksize, width // blocksize)


@PROGRAM_DESC.kernel()
@op(method=False, grad=False, shape=rules.same)
def similarity_focus(X: Tensor, axis: int, indexes: Sequence[int]) -> Tensor:
    if X.ndim != 4 or axis not in (1, 2, 3) or not indexes:
        raise ValueError("similarity_focus takes a 4-D input, an axis from 1 to 3, and at least one index.")
    least = torch.finfo(X.dtype).min
    slices = X.movedim(axis, 1)[:, indexes].nan_to_num(-least)
    rows = greedy_pairs(slices.flatten(0, 1), least).unflatten(0, slices.shape[:2])
    chosen = (rows[:, :, None] == torch.arange(slices.shape[2], device=X.device)[:, None]).to(X.dtype)
    return chosen.amax(1).unsqueeze(axis).expand_as(X)


@op(method=False, grad=False, shape=lambda x, shape: (*x[: len(x) - len(shape)], *shape))
def random_box(x: Tensor, shape: Shape, seed: int) -> Tensor:
    """A box of `shape` from the last axes, at a place that is drawn anew for each instance of the axes before them."""
    lead = x.ndim - len(shape)
    if lead < 0 or any(size > whole for size, whole in zip(shape, x.shape[lead:])):
        raise errors.invalid_argument(f"A box of shape {shape} does not fit in {list(x.shape)}.")
    drawn = draws.uniform([len(shape), *x.shape[:lead], *[1] * len(shape)], torch.float32, device=x.device, seed=seed)
    boxes = x.reshape(x.shape[:lead].numel(), *x.shape[lead:])
    corners = [torch.arange(boxes.shape[0], device=x.device)]
    for axis, (size, fraction) in enumerate(zip(shape, drawn), 1):
        boxes = boxes.unfold(axis, size, 1)  # A view of the boxes at all places.
        corners.append((fraction.flatten() * boxes.shape[axis]).long())
    if is_large(x, 4096 * len(boxes) + 1):  # Indexing by tensors would copy one element at a time.
        return torch.stack([boxes[at] for at in zip(*torch.stack(corners).tolist())]).view(*x.shape[:lead], *shape)
    return boxes[tuple(corners)].reshape(*x.shape[:lead], *shape)


@PROGRAM_DESC.kernel("Out", "SeedOut", ignores="startup_seed")
def random_crop(X: Tensor, Seed: Tensor, *, shape: Sequence[int]) -> tuple[Tensor, Tensor]:
    return random_box(X, shape, Seed), (Seed * 48271 + 1) % (2**31 - 1)
