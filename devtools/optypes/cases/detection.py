"""Op types of object detectors."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, Sequences, recipe


def boxes(draw: Draw, *count: int, size: float = 4) -> np.ndarray:
    """Boxes of positive size."""
    corners = draw.floats(*count, 2, low=0, high=size / 2)
    return np.concatenate([corners, corners + draw.floats(*count, 2, low=size / 4, high=size / 2)], -1).round(2)


def by_image(draw: Draw, rows: np.ndarray, name: str, counts: str) -> dict:
    """Rows of two images: with their counts, or as sequences in Paddle 1.8."""
    lengths = [1, len(rows) - 1]
    return {name: Sequences(rows, [lengths])} if draw.release == "1.8" else {name: rows, counts: np.int32(lengths)}


@recipe("roi_align roi_pool psroi_pool", skip="arg_max")  # Only for Paddle's own gradient.
def regions(draw: Draw) -> dict:
    bins = {"pooled_height": 1, "pooled_width": 2, "output_channels": 2}
    return {"x": draw.floats(2, 4, 4, 4), **by_image(draw, boxes(draw, 3), "boxes", "boxes_num"), **bins}


@recipe("deformable_conv")
def deformable_conv(draw: Draw) -> dict:
    tensors = {"x": draw.floats(1, 1, 3, 3), "offset": draw.floats(1, 8, 2, 2), "filter": draw.floats(2, 1, 2, 2)}
    steps = {"strides": [1, 1], "paddings": [0, 0], "dilations": [1, 1]}
    return tensors | steps | {"mask": draw.positive(1, 4, 2, 2), "deformable_groups": 1, "groups": 1, "im2col_step": 1}


@recipe("prior_box density_prior_box anchor_generator")
def priors(draw: Draw) -> dict:
    maps = {"input": draw.floats(1, 1, 2, 2), "image": draw.floats(1, 1, 8, 8)}
    sizes = {"min_sizes": [2.0], "max_sizes": [4.0], "anchor_sizes": [8.0], "aspect_ratios": [2.0]}
    dense = {"densities": [2], "fixed_sizes": [4.0], "fixed_ratios": [1.0], "flatten_to_2d": False}
    return maps | {name.title(): one for name, one in maps.items()} | sizes | dense | {"variances": [0.125] * 4}


@recipe("box_coder")
def box_coder(draw: Draw) -> dict:
    code, target = draw.choice(("encode_center_size", boxes(draw, 3)), ("decode_center_size", draw.floats(3, 2, 4)))
    return {"prior_box": boxes(draw, 2), "prior_box_var": draw.positive(2, 4), "target_box": target, "code_type": code}


@recipe("yolo_box yolo_loss", fixed="iou_aware scale_x_y", skip="objectness_mask gt_match_mask")
def yolo(draw: Draw) -> dict:
    apart = draw.positive(1, 2, 4) * np.float32([0.4, 0.4, 1, 1]) + np.float32([[0, 0, 0, 0], [0.5, 0, 0, 0]])
    truth = {"gt_box": apart, "gt_label": draw.ints(2, 1, 2, dtype="int32"), "anchor_mask": [0]}
    return {
        "x": draw.floats(1, 7, 2, 2),
        "img_size": np.int32([[64, 64]]),
        "anchors": [20, 30],
        "class_num": 2,
        **truth,
    }


recipe("nms")(lambda d: {"x": boxes(d, 5), "threshold": 0.25})
recipe("iou_similarity")(lambda d: {"X": boxes(d, 3), "Y": boxes(d, 2)})
recipe("box_clip")(
    lambda d: {"input": Sequences(boxes(d, 3, size=9), [[1, 2]]), "im_info": np.float32([[6, 5, 1], [8, 8, 2]])}
)
recipe("bipartite_match")(
    lambda d: {"dist_mat": Sequences(d.positive(3, 4), [[1, 2]]), "match_type": d.choice("bipartite", "per_prediction")}
)


@recipe("multiclass_nms multiclass_nms2 multiclass_nms3 matrix_nms", fixed="nms_eta")
def suppression(draw: Draw) -> dict:
    found, scores = boxes(draw, 2, 4), draw.positive(2, 2, 4)
    limits = {"score_threshold": 0.25, "nms_top_k": 3, "keep_top_k": 4, "background_label": draw.choice(0, -1)}
    return {"bboxes": found, "BBoxes": found, "scores": scores, "Scores": scores, **limits}


@recipe("generate_proposals")
def proposals(draw: Draw) -> dict:
    maps = {"scores": draw.positive(2, 1, 2, 2), "bbox_deltas": draw.floats(2, 4, 2, 2) / 8}
    anchors = {"anchors": boxes(draw, 2, 2, 1, size=16), "variances": draw.positive(2, 2, 1, 4)}
    images = {"im_shape": np.float32([[16, 16]] * 2), "im_info": np.float32([[16, 16, 1]] * 2)}
    return (
        maps
        | anchors
        | images
        | {"pre_nms_top_n": 4, "post_nms_top_n": 3, "nms_thresh": 0.5, "min_size": 1.0, "eta": 1.0}
    )


@recipe("program_desc.generate_proposals")
def proposals_by_scale(draw: Draw) -> dict:
    drawn = proposals(draw)
    slots = {name.title().replace("_", ""): value for name, value in drawn.items()}
    return drawn | slots | {"pre_nms_topN": 4, "post_nms_topN": 3}


@recipe("distribute_fpn_proposals")
def distribute(draw: Draw) -> dict:
    levels = {"min_level": 2, "max_level": 3, "refer_level": 3, "refer_scale": 6, "pixel_offset": True}
    return by_image(draw, boxes(draw, 5, size=16), "fpn_rois", "rois_num") | levels


@recipe("prroi_pool deformable_psroi_pooling", skip="TopCount")
def precise_regions(draw: Draw) -> dict:
    x, bins = draw.floats(2, 1, 4, 4), {"pooled_height": 1, "pooled_width": 2, "spatial_scale": 1.0}
    parts = {"output_dim": 1, "group_size": [1, 1], "part_size": [1, 2], "sample_per_part": 2, "trans_std": 0.125}
    tensors = {"X": x, "Input": x, "ROIs": Sequences(boxes(draw, 3), [[1, 2]]), "Trans": draw.floats(3, 2, 1, 2)}
    return tensors | bins | parts | {"no_trans": draw.choice(True, False)}


@recipe("box_decoder_and_assign")
def decode_and_assign(draw: Draw) -> dict:
    return {
        "PriorBox": boxes(draw, 2),
        "PriorBoxVar": draw.positive(4),
        "TargetBox": draw.floats(2, 8),
        "BoxScore": draw.positive(2, 2),
    }


@recipe("target_assign mine_hard_examples")
def assignments(draw: Draw) -> dict:
    matches, kind = draw.ints(2, 2, 4, low=-3, dtype="int32").clip(-1, 0), draw.choice("max_negative", "hard_example")
    numbers = {name: draw.positive(2, 4) for name in ("ClsLoss", "LocLoss", "MatchDist")}
    rows = Sequences(draw.floats(3, 4, 1), [[1, 2]])
    return numbers | {"X": rows, "MatchIndices": matches, "mining_type": kind, "sample_size": 2}


@recipe("collect_fpn_proposals")
def collect(draw: Draw) -> dict:
    levels = [Sequences(boxes(draw, 3), [[1, 2]]) for _ in range(2)]
    scores = [Sequences(draw.positive(3, 1), [[1, 2]]) for _ in range(2)]
    return {"MultiLevelRois": levels, "MultiLevelScores": scores, "post_nms_topN": 4, "RoisNum": None}


@recipe("retinanet_detection_output")
def retinanet(draw: Draw) -> dict:
    levels = {
        "BBoxes": [draw.floats(1, 3, 4) / 8],
        "Scores": [draw.positive(1, 3, 2)],
        "Anchors": [boxes(draw, 3, size=16)],
    }
    limits = {"score_threshold": 0.25, "nms_top_k": 4, "nms_threshold": 0.5, "nms_eta": 1.0, "keep_top_k": 3}
    return levels | limits | {"ImInfo": np.float32([[16, 16, 1]])}


@recipe(
    "rpn_target_assign retinanet_target_assign generate_proposal_labels",
    skip="MaxOverlapWithGT",
    fixed="is_cascade_rcnn",
)
def targets(draw: Draw) -> dict:
    anchors, classes = boxes(draw, 5, size=16), Sequences(np.int32([[1], [2]]), [[2]])
    truth = {"GtBoxes": Sequences(anchors[:2] + 0.25, [[2]]), "IsCrowd": Sequences(np.int32([[0], [0]]), [[2]])}
    tensors = {"Anchor": anchors, "RpnRois": Sequences(anchors, [[5]]), "GtLabels": classes, "GtClasses": classes}
    sampling = {"batch_size_per_im": 6, "fg_fraction": 0.5, "fg_thresh": 0.5, "bg_thresh_hi": 0.5, "bg_thresh_lo": 0.0}
    others = {"rpn_straddle_thresh": 0.0, "bbox_reg_weights": [0.125] * 4, "class_nums": 3, "use_random": False}
    return tensors | truth | sampling | others | {"ImInfo": np.float32([[20, 20, 1]])}


@recipe("detection_map", skip="AccumPosCount AccumTruePos AccumFalsePos")  # Only one batch's is computed here.
def detection_map(draw: Draw) -> dict:
    true, classes = boxes(draw, 3, size=1), np.float32([[1], [1], [2]])
    found = np.concatenate([classes, draw.positive(3, 1), true + draw.floats(3, 1) / 16], 1)
    rows = {"DetectRes": Sequences(found, [[1, 2]]), "Label": Sequences(np.concatenate([classes, true], 1), [[1, 2]])}
    return rows | {"class_num": 3, "ap_type": draw.choice("integral", "11point")}


@recipe("generate_mask_labels")
def mask_labels(draw: Draw) -> dict:
    corners = np.float32([[1, 1], [9, 2], [8, 9], [2, 7]]) + draw.positive(4, 2)
    return {
        "ImInfo": np.float32([[16, 16, 1]]),
        "GtClasses": Sequences(np.int32([[1]]), [[1]]),
        "IsCrowd": Sequences(np.int32([[0]]), [[1]]),
        "GtSegms": Sequences(corners, [[1], [1], [4]]),
        "Rois": Sequences(boxes(draw, 2, size=12), [[2]]),
        "LabelsInt32": Sequences(np.int32([[1], [0]]), [[2]]),
        "num_classes": 2,
        "resolution": 4,
    }
