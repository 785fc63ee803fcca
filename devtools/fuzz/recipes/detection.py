"""The ops of object detectors."""

from __future__ import annotations

from typing import Any

import numpy as np

from devtools.fuzz import DEFAULT, FULL_FLOATS, Draw, Finding, known, recipe, snippet
from devtools.oracle import cache_folder

OPS = "paddle.vision.ops."


@recipe(OPS + "read_file", invalid=0)
def read_file(draw: Draw) -> dict:
    count = draw.int(1, 4)
    file = cache_folder() / f"{count}.bytes"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"\xff\r\n\0"[:count])
    return {"filename": str(file)}


def boxes(draw: Draw, *shape: int, reach: float = 8, dtype: Any = "float32") -> Any:
    near = draw.rng.uniform(-1, reach, (*shape, 2))
    values = np.concatenate([near, near + draw.rng.uniform(1, 7, (*shape, 2))], -1)
    return draw.array(np.round(values * 2) / 2 if draw.chance(0.3) else values, dtype, grad=False)


def scores(draw: Draw, *shape: int) -> Any:
    return draw.array(draw.rng.uniform(0, 1, shape), "float32", grad=False)


def counts(draw: Draw, total: int, images: int) -> Any:
    return draw.array(draw.rng.multinomial(total, [1 / images] * images), "int32")


def normal(draw: Draw, *shape: int, dtype: Any = "float32", **options: Any) -> Any:
    return draw.array(draw.rng.normal(size=shape), dtype, **options)


@recipe(OPS + "nms", invalid=0)
def nms(draw: Draw) -> dict:
    count, by_category = draw.choice([1, 6, 30, 600]), draw.bool()
    return {
        "boxes": boxes(draw, count),
        "iou_threshold": draw.float(0, 0.9),
        "scores": scores(draw, count) if draw.chance(0.8) else None,
        "category_idxs": draw.array(draw.rng.integers(0, 4, count), "int64") if by_category else None,
        "categories": [0, 3, 1] if by_category else None,
        "top_k": draw.choice([None, draw.int(1, count)]),
    }


def limits(draw: Draw) -> dict:
    return {
        "score_threshold": draw.float(0, 0.9),
        "nms_top_k": draw.choice([-1, 3, 100]),
        "keep_top_k": draw.choice([-1, 4, 100]),
        "normalized": draw.bool(),
        "background_label": draw.int(-1, 1),
    }


@recipe(OPS + "matrix_nms", invalid=0)
def matrix_nms(draw: Draw) -> dict:
    images, count = draw.int(1, 3), draw.int(1, 20)
    inputs = {"bboxes": boxes(draw, images, count), "scores": scores(draw, images, draw.int(1, 3), count)}
    return {**inputs, **limits(draw), "post_threshold": draw.float(0, 0.5), "gaussian_sigma": draw.float(0.5, 3)}


@snippet(
    "vision.multiclass_nms",
    "is_ours = paddle.__name__ == 'paddle_compat'\n"
    "if is_ours: from paddle_compat._ops.detection import multiclass_nms as suppress\n"
    "else: suppress = paddle._C_ops.multiclass_nms3\n"
    "return suppress(bboxes, scores, rois_num, score_threshold, nms_top_k, keep_top_k, overlap, normalized, eta, "
    "background_label)",
    invalid=0,
)
def multiclass_nms(draw: Draw) -> dict:
    images, classes, count = draw.int(1, 3), draw.int(1, 3), draw.choice([1, 9, 300])
    if draw.bool():
        inputs = boxes(draw, images, count), scores(draw, images, classes, count), None
    else:
        inputs = boxes(draw, count, classes), scores(draw, count, classes), counts(draw, count, images)
    settings = {"overlap": draw.float(0.1, 0.9), "eta": draw.choice([1.0, 0.9])}
    return {**dict(zip(["bboxes", "scores", "rois_num"], inputs)), **limits(draw), **settings}


@recipe(OPS + "roi_align", OPS + "roi_pool", OPS + "psroi_pool", invalid=0)
def pooled_regions(draw: Draw) -> dict:
    images, count, size = draw.int(1, 2), draw.int(1, 4), (draw.int(1, 3), draw.int(1, 2))
    x = normal(draw, images, 2 * size[0] * size[1], draw.int(1, 9), draw.int(2, 9), dtype=FULL_FLOATS)
    regions = {"boxes": boxes(draw, count, dtype=x.dtype), "boxes_num": counts(draw, count, images)}
    return {"x": x, **regions, "output_size": size, "spatial_scale": draw.choice([1.0, 0.5, 0.3])}


@recipe(OPS + "deform_conv2d", invalid=0)
def deform_conv2d(draw: Draw) -> dict:
    groups, moved, images = draw.int(1, 2), draw.int(1, 2), draw.int(1, 2)
    size, kernel, stride, padding, dilation = (
        draw.rng.integers(*span, 2) for span in [(5, 8), (1, 4), (1, 3), (0, 3), (1, 3)]
    )
    grid = (size + 2 * padding - dilation * (kernel - 1) - 1) // stride + 1
    x = normal(draw, images, 4, *size, dtype=FULL_FLOATS)
    offset = draw.rng.normal(size=(images, 2 * moved * kernel.prod(), *grid))
    return {
        "x": x,
        "offset": draw.array(offset.round() if draw.chance(0.3) else offset, x.dtype),
        "weight": normal(draw, 2, 4 // groups, *kernel, dtype=x.dtype),
        "bias": normal(draw, 2, dtype=x.dtype) if draw.bool() else None,
        "stride": stride.tolist(),
        "padding": padding.tolist(),
        "dilation": dilation.tolist(),
        "deformable_groups": moved,
        "groups": groups,
        "mask": normal(draw, images, moved * kernel.prod(), *grid, dtype=x.dtype) if draw.bool() else None,
    }


@recipe(OPS + "yolo_box", invalid=0)
def yolo_box(draw: Draw) -> dict:
    images, classes, aware = draw.int(1, 2), draw.int(1, 3), draw.bool()
    return {
        "x": normal(draw, images, 2 * (5 + classes + aware), draw.int(1, 3), draw.int(1, 3)),
        "img_size": draw.array(draw.rng.integers(20, 60, (images, 2)), "int32"),
        "anchors": [10, 13, 16, 30],
        "class_num": classes,
        "conf_thresh": draw.float(0, 0.6),
        "downsample_ratio": draw.choice([8, 32]),
        "scale_x_y": draw.choice([1.0, 1.2]),
        "iou_aware": aware,
        "iou_aware_factor": draw.float(0, 1),
    }


@recipe(OPS + "yolo_loss", invalid=0)
def yolo_loss(draw: Draw) -> dict:
    images, classes, side, count = draw.int(1, 2), draw.choice([1, 3, 50]), draw.int(1, 3), draw.int(1, 6)
    truth = draw.rng.uniform(0.05, 0.95, (images, count, 4)) * (draw.rng.random((images, count, 1)) < 0.8)
    return {
        "x": normal(draw, images, 2 * (5 + classes), side, side),
        "gt_box": draw.array(truth, "float32", grad=False),
        "gt_label": draw.array(draw.rng.integers(0, classes, (images, count)), "int32"),
        "anchors": [4, 6, 12, 7, 14, 20],
        "anchor_mask": draw.choice([[0, 1], [2, 0]]),
        "class_num": classes,
        "ignore_thresh": draw.float(0.1, 0.7),
        "downsample_ratio": 8,
        "scale_x_y": draw.choice([1.0, 1.2]),
        "gt_score": scores(draw, images, count) if draw.bool() else None,
    }


@recipe(OPS + "prior_box", invalid=0)
def prior_box(draw: Draw) -> dict:
    return {
        "input": normal(draw, 1, 1, draw.int(1, 3), draw.int(1, 3)),
        "image": normal(draw, 1, 1, draw.int(4, 9), draw.int(4, 9)),
        "min_sizes": [2.0, 3.0],
        "max_sizes": draw.choice([None, [4.0, 7.0]]),
        "aspect_ratios": draw.choice([DEFAULT, [2.0], [2.0, 0.5, 1.0, 3.0]]),
        "variance": draw.choice([DEFAULT, [0.1, 0.2, 0.3, 0.4]]),
        "steps": draw.choice([DEFAULT, [2.0, 3.0], [0.0, 3.0]]),
        "offset": draw.float(0, 1),
    }


@recipe(OPS + "box_coder", invalid=0)
def box_coder(draw: Draw) -> dict:
    count, other, axis, encodes = draw.int(1, 3), draw.int(1, 3), draw.int(0, 1), draw.bool()
    codes = normal(draw, *((count, other) if axis else (other, count)), 4)
    return {
        "prior_box": boxes(draw, count),
        "prior_box_var": scores(draw, count, 4) if draw.bool() else [0.1, 0.2, 0.3, 0.4],
        "target_box": boxes(draw, other) if encodes else codes,
        "code_type": "encode_center_size" if encodes else "decode_center_size",
        "axis": axis,
    }


@recipe(OPS + "generate_proposals", invalid=0)
def generate_proposals(draw: Draw) -> dict:
    images, anchors, height, width = (draw.int(1, 3) for _ in range(4))
    return {
        "scores": scores(draw, images, anchors, height, width),
        "bbox_deltas": normal(draw, images, 4 * anchors, height, width),
        "img_size": draw.array(draw.rng.integers(6, 14, (images, 2)), "float32", grad=False),
        "anchors": boxes(draw, height, width, anchors),
        "variances": scores(draw, height, width, anchors, 4),
        "pre_nms_top_n": draw.choice([-1, 5, 100]),
        "post_nms_top_n": draw.choice([-1, 3, 100]),
        "nms_thresh": draw.float(0.1, 0.9),
        "min_size": draw.float(0, 4),
        "eta": draw.choice([1.0, 0.8]),
        "return_rois_num": True,
    }


@recipe(OPS + "distribute_fpn_proposals", invalid=0)
def distribute_fpn_proposals(draw: Draw) -> dict:
    count = draw.int(1, 9)
    levels = {"min_level": 2, "max_level": draw.int(3, 5), "refer_level": draw.int(2, 4), "refer_scale": draw.int(1, 4)}
    return {"fpn_rois": boxes(draw, count), **levels, "rois_num": counts(draw, count, draw.int(1, 3))}


def has_box_under_a_pixel(found: Finding) -> bool:
    corners = np.asarray(found.args["boxes"].values)
    return bool(((corners[:, 2:] - corners[:, :2]) * found.args.get("spatial_scale", 1) < 1).any())


def has_boxes_in_one_cell(found: Finding) -> bool:
    side = found.args["x"].shape[2]
    cells = [(image[image[:, 2] > 0, :2] * side).astype(int) for image in np.asarray(found.args["gt_box"].values)]
    return any(len(np.unique(image, axis=0)) < len(image) for image in cells)


known("roi_align", "Paddle's CPU backward widens a box to one pixel", kind="gradient", when=has_box_under_a_pixel)
known("yolo_loss", "Paddle keeps only the last box's gradient in a cell", kind="gradient", when=has_boxes_in_one_cell)
known(
    "deform_conv2d",
    "Paddle gives offset and mask no gradient unless both x and offset have one",
    kind="gradient",
    when=lambda found: "None" in found.paddle and not (found.args["x"].grad and found.args["offset"].grad),
)
known(
    "distribute_fpn_proposals",
    "Paddle repeats boxes for an image that has none",
    when=lambda found: 0 in found.args["rois_num"].values,
)
