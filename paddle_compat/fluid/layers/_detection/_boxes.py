"""Prior boxes, and the geometry of boxes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .... import tensor as ops
from ...._core.nested import as_list
from ...._ops import detection
from ...._ops.lod import detection as lod
from ...._optypes.kernels.legacy.detection import prior_boxes_by_density
from ....static.nn import conv2d
from ....static.nn._building import known_size
from .._adapter import adapter

__all__ = [
    "anchor_generator",
    "box_clip",
    "box_coder",
    "box_decoder_and_assign",
    "density_prior_box",
    "iou_similarity",
    "multi_box_head",
    "polygon_box_transform",
    "prior_box",
]


@adapter
def prior_box(
    input: Any,
    image: Any,
    min_sizes: Sequence[float],
    max_sizes: Sequence[float] | None = None,
    aspect_ratios: Sequence[float] = [1.0],
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    flip: bool = False,
    clip: bool = False,
    steps: Sequence[float] = [0.0, 0.0],
    offset: float = 0.5,
    name: str | None = None,
    min_max_aspect_ratios_order: bool = False,
) -> tuple[Any, Any]:
    """SSD's boxes around each cell of a feature map, in shares of the image, and their variances."""
    largest = max_sizes if max_sizes and as_list(max_sizes)[0] > 0 else None
    settings = aspect_ratios, variance, flip, clip, steps, offset, min_max_aspect_ratios_order
    return detection.prior_box(input, image, min_sizes, largest, *settings)


@adapter
def density_prior_box(
    input: Any,
    image: Any,
    densities: Sequence[int] | None = None,
    fixed_sizes: Sequence[float] | None = None,
    fixed_ratios: Sequence[float] | None = None,
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    clip: bool = False,
    steps: Sequence[float] = [0.0, 0.0],
    offset: float = 0.5,
    flatten_to_2d: bool = False,
    name: str | None = None,
) -> tuple[Any, ...]:
    """Prior boxes at `density` by `density` places in each cell, for each size, and their variances."""
    if densities is None or fixed_sizes is None or fixed_ratios is None:
        raise TypeError("densities, fixed_sizes and fixed_ratios must be lists or tuples.")
    if len(densities) != len(fixed_sizes) or len(steps) != 2:
        raise ValueError("Each of fixed_sizes needs one density, and steps must be a width and a height.")
    sizes = [int(density) for density in densities], fixed_sizes, fixed_ratios
    return prior_boxes_by_density(flatten_to_2d, input, image, *sizes, variance, clip, steps, offset)


@adapter
def anchor_generator(
    input: Any,
    anchor_sizes: Sequence[float] | None = None,
    aspect_ratios: Sequence[float] | None = None,
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    stride: Sequence[float] | None = None,
    offset: float = 0.5,
    name: str | None = None,
) -> tuple[Any, Any]:
    """Faster R-CNN's anchors around each cell of a feature map, in pixels, and their variances."""
    if len(as_list(stride)) != 2:
        raise ValueError(f"stride must be a width and a height, but received {stride}.")
    return lod.anchor_generator(input, as_list(anchor_sizes), as_list(aspect_ratios), variance, stride, offset)


def _spread_sizes(maps: int, base_size: float, min_ratio: int, max_ratio: int) -> tuple[list[float], list[float]]:
    step = (max_ratio - min_ratio) // (maps - 2)
    percents = [(10, 20), *((ratio, ratio + step) for ratio in range(min_ratio, max_ratio + 1, step))]
    return [base_size * low / 100 for low, _ in percents], [base_size * high / 100 for _, high in percents]


def multi_box_head(
    inputs: Sequence[Any],
    image: Any,
    base_size: int,
    num_classes: int,
    aspect_ratios: Sequence[Any],
    min_ratio: Any = None,
    max_ratio: Any = None,
    min_sizes: Any = None,
    max_sizes: Any = None,
    steps: Sequence[float] | None = None,
    step_w: Sequence[float] | None = None,
    step_h: Sequence[float] | None = None,
    offset: float = 0.5,
    variance: Sequence[float] = [0.1, 0.1, 0.2, 0.2],
    flip: bool = True,
    clip: bool = False,
    kernel_size: int = 1,
    pad: int = 0,
    stride: int = 1,
    name: str | None = None,
    min_max_aspect_ratios_order: bool = False,
) -> tuple[Any, ...]:
    """SSD's head on several feature maps: the predicted locations and confidences, the priors and their variances."""
    if min_sizes is None and max_sizes is None and len(inputs) > 2:
        min_sizes, max_sizes = _spread_sizes(len(inputs), base_size, min_ratio, max_ratio)
    if min_sizes is None or max_sizes is None:
        raise AssertionError("Give min_sizes and max_sizes, or min_ratio and max_ratio for more than two inputs.")
    if any(given and len(given) != len(inputs) for given in (aspect_ratios, steps, step_w, step_h)):
        raise ValueError(f"aspect_ratios and the steps need one entry for each of the {len(inputs)} inputs.")

    def predicted(x: Any, priors: int, width: int) -> Any:
        out = conv2d(x, priors * width, kernel_size, stride, pad)
        return ops.reshape(ops.transpose(out, [0, 2, 3, 1]), [0, -1, width])

    heads = []
    for at, x in enumerate(inputs):
        pitch = [given[at] if given else 0.0 for given in (steps or step_w, steps or step_h)]
        sizes = as_list(min_sizes[at]), as_list(max_sizes[at]), as_list(aspect_ratios[at])
        priors = prior_box(x, image, *sizes, variance, flip, clip, pitch, offset, None, min_max_aspect_ratios_order)
        predictions = [predicted(x, known_size(priors[0], 2), width) for width in (4, num_classes)]
        heads.append([*predictions, *(ops.reshape(one, [-1, 4]) for one in priors)])
    return tuple(ops.concat(list(parts), axis) for parts, axis in zip(zip(*heads), (1, 1, 0, 0)))


@adapter
def box_coder(
    prior_box: Any,
    prior_box_var: Any,
    target_box: Any,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    name: str | None = None,
    axis: int = 0,
) -> Any:
    """Write each target as a shift and a scale of each prior, or turn such codes back into boxes."""
    return detection.box_coder(prior_box, prior_box_var, target_box, code_type, box_normalized, axis)


@adapter
def box_clip(input: Any, im_info: Any, name: str | None = None) -> Any:
    """Each image's boxes, within that image at its original size. `im_info` has rows (height, width, scale)."""
    return lod.box_clip(input, im_info)


@adapter
def iou_similarity(x: Any, y: Any, box_normalized: bool = True, name: str | None = None) -> Any:
    """The intersection over union of each box of `x` with each of `y`."""
    return lod.iou_similarity(x, y, box_normalized)


@adapter
def box_decoder_and_assign(
    prior_box: Any, prior_box_var: Any, target_box: Any, box_score: Any, box_clip: float, name: str | None = None
) -> tuple[Any, Any]:
    """Each prior decoded for every class, and the box of its best class other than the background."""
    return lod.box_decoder_and_assign(prior_box, prior_box_var, target_box, box_score, box_clip)


@adapter
def polygon_box_transform(input: Any, name: str | None = None) -> Any:
    """A text detector's offsets from each cell, as coordinates in the image."""
    return lod.polygon_box_transform(input)
