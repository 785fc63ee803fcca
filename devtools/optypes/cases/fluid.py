"""Paddle 1's op types that Paddle 3 has no function for."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, Sequences, recipe

recipe("bpr_loss")(lambda d: {"Label": d.ints(3, 2, 1)})
recipe("teacher_student_sigmoid_loss")(lambda d: {"X": d.floats(4, 1), "Label": np.float32([[-2], [-1], [0.5], [1.5]])})
recipe("rank_loss")(lambda d: {"Label": d.positive(3, 1), "Left": d.floats(3, 1), "Right": d.floats(3, 1)})
recipe("margin_rank_loss")(lambda d: {"Label": np.float32([[1], [-1]]), "X1": d.floats(2, 1), "X2": d.floats(2, 1)})
recipe("modified_huber_loss")(lambda d: {"X": d.floats(4, 1), "Y": d.ints(2, 4, 1, dtype="float32")})
recipe("smooth_l1_loss")(lambda d: d.choice({}, {"InsideWeight": d.positive(2, 3), "OutsideWeight": d.positive(2, 3)}))
recipe("sigmoid_focal_loss")(lambda d: {"Label": d.ints(4, 2, 1, low=-1, dtype="int32"), "FgNum": np.int32([2])})
recipe("fsp")(lambda d: {"X": d.floats(1, 2, 2, 2), "Y": d.floats(1, 3, 2, 2)})
recipe("conv_shift")(lambda d: {"X": d.floats(2, 4)})
recipe("pad_constant_like")(lambda d: {"X": d.floats(3, 4)})
recipe("space_to_depth")(lambda d: {"X": d.floats(1, 4, 2, 2)})
recipe("similarity_focus")(lambda d: {"X": d.floats(1, 2, 2, 3), "axis": 1, "indexes": [0]})
recipe("spp")(lambda d: {"X": d.floats(1, 1, 3, 4), "pyramid_height": 2, "pooling_type": d.choice("max", "avg")})
recipe("random_crop", random=True)(lambda d: {"Seed": np.int64([3]), "shape": [2]})
recipe("polygon_box_transform")(lambda d: {"Input": d.floats(1, 2, 2, 2)})
recipe("add_position_encoding")(lambda d: {"x": d.floats(1, 3, 4)})
recipe("hash")(lambda d: {"x": Sequences(d.ints(99, 3, 1, dtype="int32"), [[3]]), "num_hash": 2, "mod_by": 1000})
recipe("lookup_table")(
    lambda d: {"W": d.floats(3, 2), "Ids": d.ints(3, 4, 1), "is_sparse": False, "is_distributed": False}
)
recipe("lookup_table_dequant")(lambda d: {"w": d.positive(2, 3), "ids": d.ints(2, 3, 1)})
recipe("cvm")(lambda d: {"x": d.positive(2, 4), "cvm": d.positive(2, 2)})
recipe("select_input")(lambda d: {"Mask": d.ints(2, 1, dtype="int32")})
recipe("mean_iou")(
    lambda d: {"Predictions": d.ints(3, 6, dtype="int32"), "Labels": d.ints(3, 6, dtype="int32"), "num_classes": 3}
)
recipe("c_embedding")(lambda d: {"x": d.ints(4, 3), "start_index": 1})
recipe("viterbi_decode")(
    lambda d: {"potentials": d.floats(2, 3, 4), "transition_params": d.floats(4, 4), "lengths": np.int64([3, 2])}
)
recipe("class_center_sample", random=True, fixed="fix_seed")(
    lambda d: {"label": d.ints(4, 3), "num_classes": 6, "num_samples": 4}
)
recipe("tdm_child")(
    lambda d: {
        "x": d.ints(4, 3, 1),
        "child_nums": 2,
        "dtype": "int64",
        "tree_info": np.int64([[0] * 5, [0, 0, 0, 2, 3], [7, 1, 1, 0, 0], [8, 1, 1, 0, 0]]),
    }
)
recipe("number_count")(lambda d: {"numbers": d.ints(3, 5, low=-1), "upper_range": 3})
recipe("limit_by_capacity")(lambda d: {"expert_count": d.ints(4, 4), "capacity": d.ints(5, 2), "n_worker": 2})
recipe("prune_gate_by_capacity")(
    lambda d: {"gate_idx": d.ints(2, 5), "expert_count": d.ints(3, 2), "n_expert": 2, "n_worker": 1}
)


@recipe("center_loss")
def center_loss(draw: Draw) -> dict:
    return {"Label": draw.ints(2, 2, 1), "CenterUpdateRate": draw.positive(1), "cluster_num": 2, "need_update": True}


@recipe("inplace_abn", skip="ReserveSpace", fixed="use_sync_bn trainable_statistics is_test use_global_stats")
def inplace_abn(draw: Draw) -> dict:
    numbers = {name: draw.positive(2) for name in ("Mean", "Variance", "Scale", "Bias")}
    return {"X": draw.floats(2, 2, 2, 2), **numbers, "activation": draw.choice("identity", "leaky_relu", "elu")}


@recipe("data_norm", fixed="sync_stats")
def data_norm(draw: Draw) -> dict:
    return {name: draw.positive(3) for name in ("BatchSize", "BatchSum", "BatchSquareSum", "scale_w", "bias")}


@recipe("nce", random=True, skip="sample_logits sample_labels gradient", fixed="is_sparse is_test remote_prefetch")
def nce(draw: Draw) -> dict:
    return {"label": draw.ints(4, 2, 1), "weight": draw.floats(4, 3), "num_total_classes": 4, "num_neg_samples": 2}


@recipe("auc")
def auc(draw: Draw) -> dict:
    steps = draw.choice(0, 2)
    states = {name: np.zeros([5 + steps * 4] if steps else [1, 4], "int64") for name in ("stat_pos", "stat_neg")}
    return {"x": draw.positive(5, 2), "label": draw.ints(2, 5, 1), "num_thresholds": 3, "slide_steps": steps, **states}


@recipe("precision_recall")
def precision_recall(draw: Draw) -> dict:
    classes = {name: draw.ints(3, 5, 1, dtype="int32") for name in ("Indices", "Labels")}
    more = draw.choice({}, {"Weights": draw.positive(5, 1), "StatesInfo": draw.positive(3, 4)})
    return {"MaxProbs": draw.positive(5, 1), "class_number": 3, **classes, **more}


@recipe("positive_negative_pair")
def pairs(draw: Draw) -> dict:
    scores = {name: draw.ints(3, 6, 1, dtype="float32") for name in ("Score", "Label")}
    return scores | {"QueryID": draw.ints(2, 6, 1), "Weight": draw.choice(None, draw.positive(6, 1))}


@recipe(
    """fake_quantize_abs_max fake_channel_wise_quantize_abs_max fake_quantize_moving_average_abs_max
    fake_quantize_dequantize_moving_average_abs_max moving_average_abs_max_scale fake_dequantize_max_abs
    fake_channel_wise_dequantize_max_abs"""
)
def quantize(draw: Draw) -> dict:
    numbers = {name: draw.positive(1) for name in ("in_scale", "in_accum", "in_state", "scale")}
    return numbers | {"max_range": 127.0, "scales": [draw.positive(2)], "is_test": False}


recipe("fake_quantize_range_abs_max", skip="out_scale out_scales")(
    lambda d: {"in_scale": d.positive(1), "is_test": True}
)
recipe("dequantize_abs_max")(
    lambda d: {"x": d.ints(99, 2, 3, dtype="int8"), "scale": d.positive(1), "max_range": 127.0}
)
recipe("dequantize_log")(lambda d: {"x": d.ints(99, 2, 3, low=-99, dtype="int8"), "dict": d.positive(128)})


@recipe("quantize_linear dequantize_linear", skip="out_state out_accum out_scale")
def linear(draw: Draw) -> dict:
    axis, count = draw.choice((-1, 1), (0, 2))
    return {
        "scale": draw.positive(count),
        "zero_point": np.zeros(count, "float32"),
        "quant_axis": axis,
        "is_test": True,
    }


@recipe("shuffle_batch tdm_sampler", random=True, skip="gradient")
def drawn_rows(draw: Draw) -> dict:
    if draw.op_type == "shuffle_batch":
        return {"seed": np.int64([3])}
    tree = {"travel": np.int64([[1, 3], [2, 5]]), "layer": np.arange(1, 7)[:, None], "layer_offset": [0, 2, 6]}
    return {"x": draw.ints(2, 3, 1), "neg_samples_num_list": [1, 2], **tree}


@recipe("sample_logits", skip="LogitsDim LabelsDim", fixed="uniq")
def sample_logits(draw: Draw) -> dict:
    samples = draw.ints(3, 2, 3)
    given = {
        "CustomizedSamples": samples,
        "CustomizedProbabilities": draw.positive(2, 3),
        "use_customized_samples": True,
    }
    return {"Labels": samples[:, :1], "num_samples": 2, **given}
