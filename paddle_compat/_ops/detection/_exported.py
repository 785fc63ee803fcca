"""The forms that `torch.export` can follow. The usual kernels steer Python by the values in their tensors.

Here every image keeps a row of the same length, a mask says what counts, and a traced loop does the suppressing.
"""

from __future__ import annotations

import contextvars
import math

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ._boxes import image_of_each, least_decay, overlaps

# Whether the trace is on its way to ONNX, whose own operators it may then hold.
for_onnx = contextvars.ContextVar("for_onnx", default=False)


def best(scores: Tensor, most: int) -> tuple[Tensor, Tensor]:
    """The `most` best of the last axis, or all, and their positions. Padding with -inf makes any size do."""
    padded = F.pad(scores, (0, max(most, 1)), value=-math.inf)
    scores, order = padded.sort(dim=-1, descending=True, stable=True)
    if most < 0:
        return scores, order
    first = torch.arange(most, device=scores.device)
    return scores.index_select(-1, first), order.index_select(-1, first)


def picked(boxes: Tensor, order: Tensor) -> Tensor:
    """Boxes `[..., boxes, 4]` in an order from `best`. Its padding gets empty boxes."""
    boxes, order = F.pad(boxes, (0, 0, 0, 1)), order.clamp(max=boxes.shape[-2])
    return boxes.expand(*order.shape[:-1], -1, -1).gather(-2, order[..., None].expand(*order.shape, 4))


def survivors(boxes: Tensor, scores: Tensor, threshold: float, pixel: int, eta: float, most: int) -> Tensor:
    """A mask of the `most` best boxes of each image that greedy suppression in each class keeps.

    Scores are `[images, classes, boxes]`, with -inf for a box that does not count.
    """
    if eta < 1:
        raise errors.unimplemented("Suppression whose threshold shrinks (eta < 1) cannot be exported.")

    def goes_on(count: Tensor, left: Tensor, kept: Tensor, boxes: Tensor) -> Tensor:
        return (left > -math.inf).any() & (count != most)

    def keep_one(count: Tensor, left: Tensor, kept: Tensor, boxes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        best_of_class, places = left.max(2)
        label = best_of_class.argmax(1, keepdim=True)
        place = places.gather(1, label)
        rivals = boxes.gather(1, label[..., None, None].expand(-1, -1, *boxes.shape[2:])).squeeze(1)
        winner = rivals.gather(1, place[..., None].expand(-1, -1, 4))
        in_class = (torch.arange(left.shape[1], device=left.device) == label)[..., None]
        is_winner = (torch.arange(left.shape[2], device=left.device) == place)[:, None]
        is_beaten = is_winner | ~(overlaps(winner, rivals, pixel) <= threshold)
        kept = kept | (in_class & is_winner & (left > -math.inf))
        return count + 1, left.masked_fill(in_class & is_beaten, -math.inf), kept

    first = scores.new_zeros((), dtype=torch.int64), scores.contiguous(), torch.zeros(scores.shape, dtype=torch.bool)
    return torch.ops.higher_order.while_loop(goes_on, keep_one, first, (boxes.contiguous(),))[2]


def multiclass_nms(
    bboxes: Tensor,
    scores: Tensor,
    rois_num: Tensor | None,
    least_score: float,
    most: tuple[int, int],
    suppression: tuple[float, int, float],
    background: int,
) -> tuple[Tensor, Tensor, Tensor]:
    """`most` is for a class and for an image, and `suppression` has the threshold, the pixel and eta."""
    by_box, count = scores.ndim == 2, scores.shape[-1] if scores.ndim == 3 else scores.shape[0]
    if by_box:
        images = torch.arange(1 if rois_num is None else rois_num.shape[0], device=scores.device)
        is_foreign = image_of_each(bboxes, rois_num) != images[:, None, None]
        scores, bboxes = torch.where(is_foreign, -math.inf, scores.T), bboxes.transpose(0, 1)[None]
    else:
        bboxes = bboxes[:, None]
    labels = torch.arange(scores.shape[1], device=scores.device)[:, None]
    scores, order = best(scores.masked_fill(~(scores > least_score) | (labels == background), -math.inf), most[0])
    boxes = picked(bboxes, order)
    kept = survivors(boxes, scores, *suppression, most[1])
    if by_box:  # In this layout Paddle lists each class in the order of the input.
        order, back = order.sort(dim=-1)
        scores, kept, boxes = scores.gather(2, back), kept.gather(2, back), picked(bboxes, order)
    image, label, _ = where = kept.nonzero().unbind(1)
    rows = torch.cat([label[:, None].to(boxes.dtype), scores[where][:, None], boxes[where]], 1)
    positions = order[where] * scores.shape[1] + label if by_box else image * count + order[where]
    return rows, positions[:, None].int(), kept.sum((1, 2)).int()


def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    least: tuple[float, float],
    most: tuple[int, int],
    pixel: int,
    sigma: float | None,
    background: int,
) -> tuple[Tensor, Tensor, Tensor]:
    """`least` is the score before and after the decay. All pairs of the boxes that have the first are held at once."""
    images, classes, count = (torch.arange(size, device=scores.device) for size in scores.shape)
    scores, order = best(
        scores.masked_fill(~(scores > least[0]) | (classes[:, None] == background), -math.inf), most[0]
    )
    image, label, _ = where = (scores > -math.inf).nonzero().unbind(1)
    boxes, places = bboxes[image, order[where]], torch.arange(image.shape[0], device=scores.device)
    is_rival, is_earlier = image[:, None] == image, places < places[:, None]
    overlap = overlaps(boxes, boxes, pixel)
    overlap = overlap.where(is_rival & is_earlier & (label[:, None] == label) & ~overlap.isnan(), 0)
    overlap = F.pad(overlap, (0, 1))  # There may be no box, and then nothing to reduce over.
    decayed = scores[where] * least_decay(overlap, F.pad(overlap.amax(1), (0, 1)), sigma)
    ranks = (is_rival & ((decayed > decayed[:, None]) | ((decayed == decayed[:, None]) & is_earlier))).sum(1)
    kept = ((decayed > least[1]) & (ranks < (most[1] if most[1] >= 0 else math.inf))).nonzero()[:, 0]
    kept = kept[(image * places.shape[0] + ranks)[kept].argsort()]
    rows = torch.cat([label[:, None].to(boxes.dtype), decayed[:, None], boxes], 1)
    positions = (image * count.shape[0] + order[where])[kept, None]
    return rows[kept], positions.int(), (image[kept] == images[:, None]).sum(1).int()


def proposals(
    boxes: Tensor, scores: Tensor, threshold: float, pixel: int, eta: float, most: int
) -> tuple[Tensor, Tensor, Tensor]:
    """The boxes that stay, their scores and each image's count. Scores are -inf where a box does not count."""
    kept = scores > -math.inf
    if threshold > 0:
        kept = survivors(boxes[:, None], scores[:, None], threshold, pixel, eta, most if most > 0 else -1)[:, 0]
    kept = torch.cat([kept, ~kept.any(1, keepdim=True)], 1)  # Paddle gives every image at least one row.
    rows = F.pad(torch.cat([boxes, scores[..., None]], 2), (0, 0, 0, 1))[kept.nonzero().unbind(1)]
    return rows[:, :4], rows[:, 4:], kept.sum(1).int()


def roi_align_of_onnx(
    x: Tensor, boxes: Tensor, counts: Tensor | None, size: tuple[int, int], scale: float, ratio: int, aligned: bool
) -> Tensor:
    """ONNX's own operator, which samples as Paddle does."""
    options = {
        "coordinate_transformation_mode": "half_pixel" if aligned else "output_half_pixel",
        "output_height": size[0],
        "output_width": size[1],
        "sampling_ratio": max(ratio, 0),
        "spatial_scale": scale,
    }
    inputs, shape = (x, boxes.to(x.dtype), image_of_each(boxes, counts)), (boxes.shape[0], x.shape[1], *size)
    return torch.onnx.ops.symbolic("RoiAlign", inputs, options, dtype=x.dtype, shape=shape)  # type: ignore[arg-type]
