"""Decoding and suppressing boxes."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ._entry import ports


@ports("vision.ops.yolo_box")
def yolo_box(
    x: Tensor,
    img_size: Tensor,
    anchors: Any,
    class_num: int,
    conf_thresh: float,
    downsample_ratio: int,
    clip_bbox: bool = True,
    *,
    scale_x_y: float = 1.0,
) -> tuple[Tensor, Tensor]:
    """Boxes in pixels of each image, and their scores for each class. Both are zero below `conf_thresh`."""
    cells = x.detach().unflatten(1, (-1, 5 + class_num)).movedim(2, -1)
    across, down = (torch.arange(x.shape[axis], device=x.device) for axis in (3, 2))
    grid = torch.stack(torch.meshgrid(across, down, indexing="xy"), -1)
    image = img_size.flip(1).to(x)[:, None, None, None]
    step = image / x.new_tensor([x.shape[3], x.shape[2]])
    centres = (grid + cells[..., :2].sigmoid() * scale_x_y - 0.5 * (scale_x_y - 1)) * step
    halves = cells[..., 2:4].exp() * x.new_tensor(anchors).view(-1, 1, 1, 2) * step / downsample_ratio / 2
    first, last = centres - halves, centres + halves
    boxes = torch.cat([first.clamp(min=0), torch.minimum(last, image - 1)] if clip_bbox else [first, last], -1)
    confidence = cells[..., 4:5].sigmoid()
    scores, doubtful = confidence * cells[..., 5:].sigmoid(), confidence < conf_thresh
    return boxes.masked_fill(doubtful, 0).flatten(1, 3), scores.masked_fill(doubtful, 0).flatten(1, 3)


def box_overlaps(boxes: Tensor, pixel: int = 0) -> Tensor:
    """Intersection over union of each pair. With `pixel=1`, a box includes its last row and column."""
    sides = torch.minimum(boxes[:, None, 2:], boxes[:, 2:]) - torch.maximum(boxes[:, None, :2], boxes[:, :2])
    extents = boxes[:, 2:] - boxes[:, :2]
    areas, shared = (extents + pixel).prod(1) * (extents >= 0).all(1), (sides + pixel).prod(2)
    return (shared / (areas[:, None] + areas - shared)).masked_fill((sides < 0).any(2), 0)


def suppress(boxes: Tensor, threshold: float, pixel: int = 0) -> Tensor:
    """A mask of the boxes, given best first, that no kept box overlaps by more than `threshold`."""
    threats = ~(box_overlaps(boxes, pixel) <= threshold)
    threats, kept = threats.triu(1), threats.new_ones(len(boxes))
    while not torch.equal(verdict := ~threats[kept].any(0), kept):
        kept = verdict
    return kept


@ports("_C_ops.multiclass_nms3")
def multiclass_nms(
    bboxes: Tensor,
    scores: Tensor,
    rois_num: Any,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    normalized: bool,
    nms_eta: float,
    background_label: int,
) -> tuple[Tensor, Tensor, Tensor]:
    """Suppression in each image and class: rows `(label, score, *box)`, their positions, and each image's count.

    Boxes are [images, boxes, 4] and scores [images, classes, boxes].
    """
    if scores.ndim != 3 or rois_num is not None or nms_eta != 1:
        raise NotImplementedError("Suppression was ported for scores of rank 3, without rois_num, and for nms_eta=1")
    most, most_in_all = (None if limit < 0 else limit for limit in (nms_top_k, keep_top_k))
    rows, positions = [], []
    for image, (boxes, by_class) in enumerate(zip(bboxes.detach(), scores.detach())):
        kept = torch.zeros_like(by_class, dtype=torch.bool)
        ranked, order = by_class.sort(descending=True, stable=True)
        for label, count in enumerate((ranked > score_threshold)[:, :most].sum(1).tolist()):
            if count and label != background_label:
                rivals = boxes[order[label, :count]]
                kept[label, :count] = suppress(rivals, nms_threshold, int(not normalized))
        best = ranked[kept].argsort(descending=True, stable=True)[:most_in_all].sort().values
        labels, chosen = kept.nonzero()[best, :1], order[kept][best]
        rows.append(torch.cat([labels.to(boxes), ranked[kept][best, None], boxes[chosen]], 1))
        positions.append(chosen[:, None] + image * len(boxes))
    counts = torch.tensor([len(found) for found in rows], dtype=torch.int32, device=scores.device)
    return torch.cat(rows), torch.cat(positions).int(), counts


@ports("_legacy_C_ops.multiclass_nms3")
def multiclass_nms3(bboxes: Tensor, scores: Tensor, rois_num: Any, *attrs: Any) -> tuple[Tensor, Tensor, Tensor]:
    """`multiclass_nms`, with its settings as names and values in turn."""
    return multiclass_nms(bboxes, scores, rois_num, **dict(zip(attrs[::2], attrs[1::2])))
