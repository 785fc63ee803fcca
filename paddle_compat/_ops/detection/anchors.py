"""Prior boxes, and boxes written relative to them."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..._core import errors
from ..._core.nested import as_list
from ..._dispatch import op
from .. import rules
from .._large import is_large
from ._boxes import PAIRS_AT_ONCE, check_shape, corners, decode, on_grid

__all__ = ["box_coder", "prior_box"]


def _distinct_ratios(ratios: Sequence[float], flip: bool) -> list[float]:
    distinct = [1.0]
    for ratio in ratios:
        if all(abs(ratio - known) >= 1e-6 for known in distinct):
            distinct += [ratio, 1 / ratio] if flip else [ratio]
    return distinct


@op(method=False, grad=False, shape=rules.signature("_ _ h w -> h w f() 4, h w f() 4"))
def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: Sequence[float],
    max_sizes: Sequence[float] | None = None,
    aspect_ratios: Sequence[float] = [1.0],
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    flip: bool = False,
    clip: bool = False,
    steps: Sequence[float] = [0.0, 0.0],
    offset: float = 0.5,
    min_max_aspect_ratios_order: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """SSD's boxes around each cell of `input`, in shares of the image, and their variances: `[H, W, boxes, 4]`."""
    check_shape(input, "input", "N", "C", "H", "W")
    check_shape(image, "image", "N", "C", "H", "W")
    if len(as_list(steps)) != 2:
        raise ValueError(f"steps must be a width and a height, but received {steps}.")
    smallest, largest = as_list(min_sizes), as_list(max_sizes)
    if largest and (len(largest) != len(smallest) or any(high <= low for low, high in zip(smallest, largest))):
        raise errors.invalid_argument(f"max_sizes {largest} must hold one larger size for each of {smallest}.")
    roots = [math.sqrt(ratio) for ratio in _distinct_ratios(as_list(aspect_ratios), flip)]
    extents = []
    for position, size in enumerate(smallest):
        shapes = [(size * root, size / root) for root in roots]
        if largest:
            side = math.sqrt(size * largest[position])
            shapes.insert(1 if min_max_aspect_ratios_order else len(shapes), (side, side))
        extents += shapes
    (height, width), (image_height, image_width) = input.shape[2:], image.shape[2:]
    strides = steps if all(steps) else (image_width / width, image_height / height)

    def boxes_at(cells: Tensor) -> Tensor:
        boxes = corners((cells + offset) * input.new_tensor(strides), input.new_tensor(extents))
        boxes = boxes / input.new_tensor([image_width, image_height] * 2)
        return boxes.clamp(0, 1) if clip else boxes

    return on_grid(input, boxes_at, variance)


def _encode(priors: Tensor, targets: Tensor, pixel: int, variances: Tensor) -> Tensor:
    def along(near: Tensor, far: Tensor, target_near: Tensor, target_far: Tensor) -> tuple[Tensor, Tensor]:
        extent = far - near + pixel
        shift = ((target_near + target_far) / 2 - (near + extent / 2)) / extent
        return shift, ((target_far - target_near + pixel) / extent).abs().log()

    (across, wider), (down, higher) = (along(*priors.unbind(-1)[at::2], *targets.unbind(-1)[at::2]) for at in (0, 1))
    return torch.stack(list(map(torch.div, (across, down, wider, higher), variances.unbind(-1))), -1)


def _by_rows(code: Callable[..., Tensor], priors: Tensor, targets: Tensor, pixel: int, variances: Tensor) -> Tensor:
    """`code` of its arguments. Its temporaries are several times its result, so a large one is made in pieces."""
    whole = torch.broadcast_tensors(priors, targets)[0]
    if not is_large(whole, 4 * PAIRS_AT_ONCE):
        return code(priors, targets, pixel, variances)
    dtype = functools.reduce(torch.promote_types, (priors.dtype, targets.dtype, variances.dtype))
    out, step = whole.new_empty(whole.shape, dtype=dtype), max(PAIRS_AT_ONCE // whole.shape[1], 1)
    for start in range(0, len(out), step):
        rows = [one if len(one) == 1 else one[start : start + step] for one in (priors, targets, variances)]
        out[start : start + step] = code(*rows[:2], pixel, rows[2])
    return out


@op(method=False, grad=False, shape=rules.box_codes)
def box_coder(
    prior_box: Tensor,
    prior_box_var: Tensor | Sequence[float] | None,
    target_box: Tensor,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    axis: int = 0,
    name: str | None = None,
) -> Tensor:
    """Write each target as a shift and a scale of each prior, or turn such codes back into boxes."""
    check_shape(prior_box, "prior_box", "boxes", 4)
    pixel = int(not box_normalized)
    if isinstance(prior_box_var, Tensor):
        check_shape(prior_box_var, "prior_box_var", *prior_box.shape)
        variances = prior_box_var
    elif prior_box_var is None or len(prior_box_var) == 4:
        variances = prior_box.new_tensor([prior_box_var or [1] * 4], dtype=torch.float32).to(prior_box)
    else:
        raise AssertionError(f"prior_box_var must be a Tensor or four numbers, but received {prior_box_var}.")
    if code_type == "encode_center_size":
        check_shape(target_box, "target_box", "boxes", 4)
        return _by_rows(_encode, prior_box[None], target_box[:, None], pixel, variances[None])
    if code_type != "decode_center_size" or axis not in (0, 1):
        raise errors.invalid_argument(
            "code_type must be 'encode_center_size' or 'decode_center_size', and axis 0 or 1, "
            f"but received {code_type!r} and {axis}."
        )
    layout: list[int | str] = ["N", len(prior_box)] if axis == 0 else [len(prior_box), "M"]
    check_shape(target_box, "target_box", *layout, 4)
    return _by_rows(decode, prior_box.unsqueeze(axis), target_box, pixel, variances.unsqueeze(axis))
