"""The head of YOLOv3: its boxes and its loss."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import errors
from ..._dispatch import op
from ..._ir.sizes import Outline, Size, Sizes
from .. import rules
from ._boxes import check_shape, columns, corners, finite_overlaps, overlaps, pairs

__all__ = ["yolo_box", "yolo_loss"]

_BOXES_AT_ONCE = 10


def _by_anchor(x: Tensor, anchors: int) -> Tensor:
    """`[N, anchors, H, W, (x, y, w, h, objectness, *classes)]`."""
    return x.unflatten(1, (anchors, -1)).movedim(2, -1)


def _predicted(cells: Tensor, anchors: Tensor, stretch: float, axis: int) -> tuple[Tensor, Tensor]:
    """Centres, in cells, and extents, in pixels of the network's input, along x or y. torch is slow along pairs."""
    grid = torch.arange(cells.shape[3 - axis], device=cells.device)
    centres = (grid[:, None] if axis else grid) + cells[..., axis].sigmoid() * stretch - 0.5 * (stretch - 1)
    return centres, cells[..., 2 + axis].exp() * anchors[:, axis, None, None]


def _cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return F.binary_cross_entropy_with_logits(logits, targets.to(logits.dtype), reduction="none")


@op(method=False, grad=False, shape=rules.yolo_boxes)
def yolo_box(
    x: Tensor,
    img_size: Tensor,
    anchors: Sequence[int],
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
    iou_aware: bool = False,
    iou_aware_factor: float = 0.5,
) -> tuple[Tensor, Tensor]:
    """Boxes in pixels of each image and their scores for each class. Both are zero below `conf_thresh`."""
    priors = pairs(anchors, x)
    check_shape(x, "x", "N", len(priors) * (5 + class_num + iou_aware), "H", "W")
    check_shape(img_size, "img_size", "N", 2)
    cells = _by_anchor(x[:, len(priors) * iou_aware :], len(priors))
    confidence = cells[..., 4].sigmoid()
    if iou_aware:
        confidence = confidence ** (1 - iou_aware_factor) * x[:, : len(priors)].sigmoid() ** iou_aware_factor

    def along(axis: int) -> tuple[Tensor, Tensor]:
        (centres, extents), image = _predicted(cells, priors, scale_x_y, axis), img_size[:, 1 - axis].to(x)
        image, grid = image[:, None, None, None], x.new_full((), x.shape[3 - axis])
        centres, halves = centres * image / grid, extents * image / (grid * downsample_ratio) / 2
        near, far = centres - halves, centres + halves
        return (near.clamp(min=0), torch.minimum(far, image - 1)) if clip_bbox else (near, far)

    (left, right), (top, bottom) = along(0), along(1)
    boxes = torch.stack([left, top, right, bottom], -1)
    scores, doubtful = (
        cells[..., 5:].clone(memory_format=torch.contiguous_format),
        (confidence < conf_thresh)[..., None],
    )
    scores = scores.sigmoid_().mul_(confidence[..., None]).masked_fill_(doubtful, 0)
    return boxes.masked_fill(doubtful, 0).flatten(1, 3), scores.flatten(1, 3)


def _best_overlaps(x: Tensor, anchors: Tensor, stretch: float, pixels: int, truths: Tensor) -> Tensor:
    """`[N, cells]`: how much each predicted box overlaps a true one, at most."""
    near, far = [], []
    for axis in (0, 1):
        centres, extents = _predicted(_by_anchor(x, len(anchors)), anchors, stretch, axis)
        centres, halves = centres.flatten(1) / x.shape[2], extents.flatten(1) / pixels / 2
        near.append(centres - halves)
        far.append(centres + halves)
    guesses, known = columns(torch.stack(near + far).movedim(0, -1), 0), columns(truths, 0)
    best = torch.zeros_like(guesses[0])
    for start in range(0, truths.shape[1], _BOXES_AT_ONCE):
        best.clamp_min_(finite_overlaps(known[..., start : start + _BOXES_AT_ONCE], guesses, 0).amax(1))
    return best


def _objectness(ignored: Tensor, cell: Tensor, scores: Tensor, matched: Tensor) -> Tensor:
    """For each cell, the score of the last true box that is matched to it; else -1 if it is ignored, or 0."""
    numbers = torch.arange(1, cell.shape[1] + 1, device=cell.device) * matched
    last = torch.zeros_like(ignored, dtype=torch.int64).scatter_reduce(1, cell, numbers, "amax")
    return torch.where(last > 0, F.pad(scores, (1, 0)).gather(1, last), -ignored.to(scores.dtype))


def _objectness_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    """A cell with a score should fire, weighted by that. Others should not."""
    fires = wanted > 1e-5
    return (_cross_entropy(logits, fires) * torch.where(fires, wanted, wanted > -0.5)).sum(1)


@op(method=False, shape=rules.yolo_losses)
def yolo_loss(
    x: Tensor,
    gt_box: Tensor,
    gt_label: Tensor,
    anchors: Sequence[int],
    anchor_mask: Sequence[int],
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    gt_score: Tensor | None = None,
    use_label_smooth: bool = True,
    name: str | None = None,
    scale_x_y: float = 1.0,
) -> Tensor:
    """Each image's loss for position, objectness and class. True boxes are (x, y, w, h) in shares of the image."""
    settings = (anchors, anchor_mask, class_num, ignore_thresh, downsample_ratio, use_label_smooth, scale_x_y)
    return yolo_loss_and_matches.kernel(x, gt_box, gt_label, gt_score, *settings)[0]


def _with_matches(x: Outline, gt_box: Outline, anchor_mask: Sequence[int], class_num: Size) -> list[Sizes]:
    losses = rules.yolo_losses(x, gt_box, anchor_mask, class_num)
    return [losses, (x[0], len(anchor_mask), *x[2:]), tuple(gt_box[:2])]


@op(method=False, shape=_with_matches)
def yolo_loss_and_matches(
    x: Tensor,
    gt_box: Tensor,
    gt_label: Tensor,
    gt_score: Tensor | None,
    anchors: Sequence[int],
    anchor_mask: Sequence[int],
    class_num: int,
    ignore_thresh: float,
    downsample_ratio: int,
    use_label_smooth: bool,
    scale_x_y: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`yolo_loss`, each cell's objectness, and the place in `anchor_mask` of each true box's anchor, or -1."""
    priors = pairs(anchors, x)
    check_shape(x, "x", "N", len(anchor_mask) * (5 + class_num), "H", "W")
    grid = (len(x), len(anchor_mask), *x.shape[2:])
    if x.is_meta:
        return x.new_empty(len(x)), x.new_empty(grid), x.new_empty(gt_box.shape[:2], dtype=torch.int32)
    check_shape(x, "x", "N", "C", "H", x.shape[2])
    check_shape(gt_box, "gt_box", len(x), "boxes", 4)
    check_shape(gt_label, "gt_label", *gt_box.shape[:2])
    if max(anchor_mask) >= len(priors):
        raise errors.invalid_argument(f"anchor_mask {anchor_mask} must pick among {len(priors)} anchors.")
    side, mask = x.shape[2], torch.tensor(anchor_mask, device=x.device)
    pixels = side * downsample_ratio
    centres, extents = gt_box.detach().split(2, -1)
    scores = torch.ones_like(centres[..., 0]) if gt_score is None else gt_score.detach()
    is_real = (extents >= 1e-6).all(-1)

    truths = corners(centres, extents).masked_fill(~is_real[..., None], 0)
    ignored = _best_overlaps(x.detach(), priors[mask], scale_x_y, pixels, truths) > ignore_thresh

    # A true box belongs to the anchor that is most like it in shape, which may be another head's.
    origin = x.new_zeros(2)
    best = overlaps(corners(origin, extents), corners(origin, priors / pixels)).argmax(-1)
    is_ours, slot = (best[..., None] == mask).max(-1)
    matched = is_ours & is_real
    position = (centres * side).long().clamp(0, side - 1)
    cell = (slot * side + position[..., 1]) * side + position[..., 0]
    # One gather for all that is trained, since each view of `x` would make a gradient of its whole size.
    planes = torch.arange(x.shape[1], device=x.device).view(len(mask), -1) * side**2
    of_boxes = planes[slot] + (cell % side**2)[..., None]
    of_cells = (planes[:, 4:5] + torch.arange(side**2, device=x.device)).flatten().expand(len(x), -1)
    logits = x.flatten(1).gather(1, torch.cat([of_boxes.flatten(1), of_cells], 1))
    chosen, objectness = logits.tensor_split([of_boxes.shape[1:].numel()], 1)
    chosen = chosen.view(of_boxes.shape)

    log_scales = (extents * pixels / priors[best]).log().masked_fill(~matched[..., None], 0)
    misplaced = _cross_entropy(chosen[..., :2], centres * side - position) + (chosen[..., 2:4] - log_scales).abs()
    smoothing = min(1 / class_num, 1 / 40) if use_label_smooth else 0
    is_class = (gt_label[..., None] == torch.arange(class_num, device=x.device)).to(x.dtype)
    misnamed = _cross_entropy(chosen[..., 5:], is_class * (1 - 2 * smoothing) + smoothing)
    per_box = (misplaced.sum(-1) * (2 - extents.prod(-1)) + misnamed.sum(-1)) * scores
    wanted = _objectness(ignored, cell, scores, matched)
    losses = per_box.masked_fill(~matched, 0).sum(1) + _objectness_loss(objectness, wanted)
    return losses, wanted.view(grid), slot.masked_fill(~matched, -1).int()
