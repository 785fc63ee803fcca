"""Detections and proposals, as one sequence for each image."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ...._core import errors
from ... import detection
from ...detection._boxes import best_first, decode
from ...detection._candidates import Candidates
from ...detection._greedy import survivors
from ...detection._polygons import SIZES, row_overlaps
from ..ragged import Ragged
from ..recording import Declared, lod_op
from .geometry import by_image, clipped

__all__ = [
    "collect_fpn_proposals",
    "distribute_fpn_proposals",
    "generate_proposals",
    "locality_aware_nms",
    "matrix_nms",
    "multiclass_nms",
    "retinanet_detection_output",
]

_STEPS_AT_ONCE = 64


def _rows(like: Any, width: int) -> Declared:
    return Declared([-1, width], like.dtype, 1)


def _detections(boxes: Any, *_: Any) -> tuple[Declared, Declared]:
    return _rows(boxes, boxes.shape[-1] + 2 if boxes.shape[-1] in SIZES else 6), Declared([-1, 1], "int32", 1)


def _suppressed(boxes: Ragged, scores: Tensor, options: Sequence[Any], marks_none: bool) -> tuple[Ragged, Ragged]:
    counts = by_image(boxes).lengths if scores.ndim == 2 else None
    rows, positions, counts = detection.multiclass_nms.kernel(boxes.values, scores, counts, *options)
    found = Ragged.with_lengths(rows, counts)
    nothing = Ragged(rows.new_full((1, 1), -1), [[0, 1]])
    return nothing if marks_none and not len(rows) else found, found.holding(positions)


@lod_op(_detections, grad=False)
def multiclass_nms(boxes: Ragged, scores: Tensor, options: Sequence[Any], marks_none: bool) -> tuple[Ragged, Ragged]:
    """Rows `(label, score, *box)` and their positions. With `marks_none`, finding nothing gives a single -1."""
    return _suppressed(boxes, scores, options, marks_none)


def _merge_neighbours(boxes: Tensor, scores: Tensor, threshold: float, pixel: int) -> None:
    """Fold each box into the mean of those just before it if they overlap.

    Each step of a run needs the last one's result. So runs start at once from every box that may lead one, and those
    that really follow each other are picked afterwards. A run tries several steps at a time, as if all of them joined.
    """
    count = len(boxes)
    means, sums, ends = boxes.clone(), scores.clone(), torch.arange(1, count + 1, device=boxes.device)
    has_started = F.pad(row_overlaps(boxes[1:], boxes[:-1], pixel) <= threshold, (1, 1), value=True)
    running = (has_started[:count] > has_started[1 : count + 1]).nonzero()[:, 0]
    while len(running):
        steps = min(count // len(running) + 1, _STEPS_AT_ONCE)
        following = ends[running, None] + torch.arange(steps, device=boxes.device)
        exists, rows = following < count, following.clamp(max=count - 1)
        joining, weights, mean = boxes[rows], scores[rows], means[running, None]
        totals = torch.cat([sums[running, None], weights], 1).cumsum(1)
        moved = mean + ((joining - mean) * weights[..., None]).cumsum(1) / totals[:, 1:, None]
        moved = torch.cat([mean, moved.to(mean.dtype)], 1)
        joins = row_overlaps(joining.flatten(0, 1), moved[:, :-1].flatten(0, 1), pixel).view_as(exists) > threshold
        taken, each = (joins & exists).cumprod(1).sum(1), torch.arange(len(running), device=boxes.device)
        means[running], sums[running] = moved[each, taken], totals[each, taken]
        ends[running] = stops = following[:, 0] + taken
        leaders = stops[(taken < steps) & ~has_started[stops]]
        has_started[leaders] = True
        running = torch.cat([running[taken == steps], leaders.unique()])
    heads, head, after = [], 0, ends.tolist()
    while head < count:
        heads.append(head)
        head = after[head]
    chosen = ends.new_tensor(heads)
    scores.fill_(-torch.inf)
    boxes[chosen], scores[chosen] = means[chosen], sums[chosen]


@lod_op(lambda boxes, *_: _detections(boxes)[0], grad=False)
def locality_aware_nms(boxes: Tensor, scores: Tensor, options: Sequence[Any]) -> Ragged:
    """`multiclass_nms` of one class, after neighbours have become their weighted mean with the sum of their scores."""
    if scores.ndim != 3 or scores.shape[1] != 1:
        raise errors.invalid_argument(f"The scores must be [images, 1, boxes], but are {list(scores.shape)}.")
    merged, sums, (threshold, normalized) = boxes.clone(), scores.clone(), options[3:5]
    for image in zip(merged, sums[:, 0]):
        _merge_neighbours(*image, threshold, int(not normalized))
    return _suppressed(Ragged(merged, []), sums, options, True)[0]


@lod_op(_detections, grad=False)
def matrix_nms(boxes: Tensor, scores: Tensor, options: Sequence[Any]) -> tuple[Ragged, Ragged]:
    """Rows `(label, score, *box)` and their positions."""
    rows, counts, positions = detection.matrix_nms.kernel(boxes, scores, *options, return_index=True)
    return Ragged.with_lengths(rows, counts), Ragged.with_lengths(positions, counts)


@lod_op(lambda deltas, *_: _rows(deltas[0], 6), grad=False)
def retinanet_detection_output(
    deltas: Sequence[Tensor],
    scores: Sequence[Tensor],
    anchors: Sequence[Tensor],
    info: Tensor,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    eta: float,
) -> Ragged:
    """Rows `(label, score, *box)` from the best anchors of each pyramid level. Labels count from 1."""
    classes, levels = scores[0].shape[2], []
    thresholds = [score_threshold] * (len(scores) - 1) + [0]  # The coarsest level always has a say.
    for moves, chances, priors, threshold in zip(deltas, scores, anchors, thresholds):
        spots = (chances > threshold).flatten().nonzero().squeeze(1)
        images, passed = spots // chances.shape[1:].numel(), chances.take(spots)
        order = best_first(passed, images, nms_top_k)
        spots, images, passed = (column.index_select(0, order) for column in (spots, images, passed))
        rows = spots // classes
        own = priors.index_select(0, rows - images * chances.shape[1])
        levels.append((images, spots - rows * classes, passed, own, moves.flatten(0, 1).index_select(0, rows)))
    images, labels, chances, priors, moves = map(torch.cat, zip(*levels))

    def suppress(some: Candidates) -> Candidates:  # Only the anchors that are judged need to move.
        boxes = decode(some.boxes, moves.index_select(0, some.positions), 1) / info[some.images, 2:]
        boxes = clipped(boxes[:, None], some.images, info)[:, 0]
        return some._replace(boxes=boxes).take(survivors(boxes, some.groups(classes), nms_threshold, pixel=1, eta=eta))

    found = Candidates(images, labels, chances, priors, torch.arange(len(images), device=images.device))
    found = found.take(best_first(chances, found.groups(classes))).judged(suppress, keep_top_k)
    best = found.take(best_first(found.scores, found.images, keep_top_k))
    rows, _, counts = best._replace(labels=best.labels + 1).results(len(info))
    return Ragged.with_lengths(rows, counts)


@lod_op(lambda scores, *_: (_rows(scores, 4), _rows(scores, 1), Declared([-1], "int64")), grad=False)
def generate_proposals(
    scores: Tensor,
    deltas: Tensor,
    info: Tensor,
    anchors: Sequence[Tensor],
    selection: Sequence[Any],
    min_size: float,
    eta: float,
) -> tuple[Ragged, Ragged, Tensor]:
    """Boxes, their scores, and where each image's end. `min_size` is in pixels of the image before it was scaled."""
    smallest = ((max(min_size, 1) - 1) * info[:, 2] + 1).tolist()
    each = [
        detection.generate_proposals.kernel(*image, *anchors, *selection, size, eta, True)[:2]
        for *image, size in zip(scores.split(1), deltas.split(1), info[:, :2].split(1), smallest)
    ]
    boxes, chances = map(Ragged.from_sequences, zip(*each))
    return boxes, chances, boxes.offsets[1:]


@lod_op(lambda x, low, high, *_: ([_rows(x, 4)] * (high - low + 1), Declared([-1, 1], "int32")), grad=False)
def distribute_fpn_proposals(
    x: Ragged, low: int, high: int, level: int, scale: int, pixel_offset: bool = True
) -> tuple[list[Ragged], Tensor]:
    """The boxes of each pyramid level, and the order that restores their concatenation."""
    shares, restore, counts = detection.distribute_fpn_proposals.kernel(
        x.values, low, high, level, scale, pixel_offset, x.lengths
    )
    return list(map(Ragged.with_lengths, shares, counts)), restore


@lod_op(lambda boxes, *_: _rows(boxes[0], 4), grad=False)
def collect_fpn_proposals(boxes: Sequence[Ragged], scores: Sequence[Ragged], most: int) -> Ragged:
    """The best boxes of all levels and of the whole batch, by image."""
    best = torch.cat([level.values.flatten() for level in scores]).argsort(descending=True, stable=True)[:most]
    images, order = torch.cat([level.owners for level in scores])[best].sort(stable=True)
    chosen = torch.cat([level.values for level in boxes])[best[order]]
    return Ragged.with_lengths(chosen, torch.bincount(images, minlength=scores[0].count))
