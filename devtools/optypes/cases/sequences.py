"""Op types on sequences of different lengths."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, Sequences, recipe


def steps(draw: Draw, width: int = 2) -> Sequences:
    """Two sequences of rows."""
    return Sequences(draw.floats(5, width) / 2, [[2, 3]])


def ids(draw: Draw, high: int = 3, dtype: str = "int64") -> Sequences:
    """Two sequences of ids."""
    return Sequences(draw.ints(high, 5, 1, dtype=dtype), [[2, 3]])


POOLS = ("AVERAGE", "SUM", "SQRT", "MAX", "LAST", "FIRST")
# What only Paddle's own gradient ops read.
BUFFERS = """MaxIndex BatchGate BatchCellPreAct BatchHidden BatchResetHiddenPrev Alpha EmissionExps TransitionExps XX
    ReorderedH0 ReorderedC0 BatchedInput BatchedOut BatchedHidden BatchedCell CheckedCell ColMat FCOut IndexMap"""

recipe("sequence_pool", skip=BUFFERS)(lambda d: {"X": steps(d), "pooltype": d.choice(*POOLS)})
recipe("sequence_softmax")(lambda d: {"X": steps(d, 1)})
recipe("sequence_reverse row_conv")(lambda d: {"X": steps(d), "Filter": d.floats(2, 2)})
recipe("sequence_concat")(lambda d: {"X": [steps(d), steps(d)]})
recipe("sequence_expand sequence_expand_as")(lambda d: {"X": d.floats(2, 2), "Y": steps(d)})
recipe("sequence_pad")(lambda d: {"X": steps(d), "PadValue": d.floats(1), "padded_length": d.choice(-1, 4)})
recipe("sequence_unpad")(lambda d: {"X": d.floats(2, 3, 2), "Length": np.int64([2, 3])})
recipe("sequence_reshape")(lambda d: {"X": steps(d), "new_dim": 1})
recipe("sequence_enumerate sequence_erase")(lambda d: {"X": ids(d), "win_size": 2, "tokens": [1]})
recipe("sequence_slice")(lambda d: {"X": steps(d), "Offset": np.int64([[0], [1]]), "Length": np.int64([[1], [2]])})
recipe("sequence_scatter")(lambda d: {"Ids": ids(d), "Updates": steps(d, 1)})
recipe("lod_reset", fixed="append")(lambda d: {"X": steps(d), "target_lod": [0, 1, 5]})
recipe("im2sequence")(lambda d: {"X": d.floats(1, 1, 3, 3), "kernels": [2, 2]})
recipe("ctc_align")(
    lambda d: d.choice({"Input": ids(d)}, {"Input": d.ints(3, 2, 4), "InputLength": np.int64([[3], [4]])})
)
recipe("edit_distance")(lambda d: {"Hyps": ids(d), "Refs": ids(d)})
recipe("chunk_eval")(lambda d: {"Inference": ids(d, 5), "Label": ids(d, 5), "num_chunk_types": 2})
recipe("split_lod_tensor")(lambda d: {"Mask": np.array([[True], [False]])})
recipe("merge_lod_tensor merge_lod_tensor_infer")(
    lambda d: {"Mask": np.array([[False], [True]]), "InTrue": d.floats(1, 3), "InFalse": d.floats(1, 3)}
)
recipe("lstm_unit")(lambda d: {"X": d.floats(2, 8), "C_prev": d.floats(2, 2)})
recipe("gru_unit")(
    lambda d: {"Input": d.floats(2, 6), "HiddenPrev": d.floats(2, 2), "Weight": d.floats(2, 6), "Bias": d.floats(1, 6)}
)
recipe("fusion_seqpool_concat fusion_seqpool_cvm_concat", fixed="use_cvm")(
    lambda d: {
        "X": [Sequences(d.positive(5, 3), [[2, 3]])] * 2,
        "CVM": d.positive(2, 2),
        "pooltype": d.choice("SUM", "SQRT"),
    }
)
recipe("fused_embedding_seq_pool", fixed="grad_inplace is_sparse")(lambda d: {"W": d.floats(3, 2), "Ids": ids(d)})
recipe("fusion_seqexpand_concat_fc", skip=BUFFERS)(
    lambda d: {"X": [steps(d), d.floats(2, 1)], "FCWeight": d.floats(3, 2)}
)


@recipe("sequence_conv fusion_seqconv_eltadd_relu", skip=BUFFERS, fixed="paddingTrainable padding_trainable")
def sequence_conv(draw: Draw) -> dict:
    window = {"contextLength": 2, "contextStart": draw.choice(0, -1)}
    return {"X": steps(draw), "Filter": draw.floats(4, 2), "Bias": draw.floats(1, 2), **window}


@recipe("linear_chain_crf crf_decoding", skip=BUFFERS)
def crf(draw: Draw) -> dict:
    return {"Emission": steps(draw, 3), "Transition": draw.floats(5, 3), "Label": ids(draw)}


@recipe("lstm lstmp fusion_lstm fused_embedding_fc_lstm", skip=BUFFERS, fixed="use_seq is_test")
def lstm(draw: Draw) -> dict:
    peepholes, weight = draw.choice(True, False), draw.floats(2, 8)
    weights = {"Weight": weight, "WeightH": weight, "WeightX": draw.floats(2, 8), "ProjWeight": draw.floats(2, 2)}
    inputs = {"Input": steps(draw, 8), "X": steps(draw), "Ids": ids(draw), "Embeddings": draw.floats(3, 8)}
    return inputs | weights | {"Bias": draw.floats(1, 14 if peepholes else 8), "use_peepholes": peepholes}


@recipe("gru fusion_gru", skip=BUFFERS, fixed="use_seq")
def gru(draw: Draw) -> dict:
    weights = {name: draw.floats(2, 6) for name in ("Weight", "WeightH", "WeightX")}
    return {"Input": steps(draw, 6), "X": steps(draw), "Bias": draw.floats(1, 6), "H0": draw.floats(2, 2), **weights}


@recipe("filter_by_instag", skip=BUFFERS)
def filter_by_instag(draw: Draw) -> dict:
    return {"Ins": steps(draw), "Ins_tag": ids(draw), "Filter_tag": np.int64([1, 2]), "is_lod": True}


@recipe("beam_search")
def beam_search(draw: Draw) -> dict:
    beams = [[2], [1, 1]]
    last = {"pre_ids": Sequences(np.int64([[1], [2]]), beams), "pre_scores": Sequences(draw.positive(2, 1), beams)}
    candidates = {"ids": Sequences(draw.ints(9, 2, 3, low=1), beams), "scores": Sequences(draw.positive(2, 3), beams)}
    return last | candidates | {"level": 0, "beam_size": 2, "end_id": 0}


def _images(draw: Draw) -> dict:
    sides = {"ROW": Sequences(draw.floats(3, 1), [[1, 2]]), "COLUMN": Sequences(draw.floats(5, 1), [[3, 2]])}
    return {"X": Sequences(draw.floats(14, 1), [[6, 8]]), **sides}


recipe("match_matrix_tensor")(lambda d: {"x": steps(d), "y": steps(d), "w": d.floats(2, 2, 2), "dim_t": 2})
recipe("sequence_topk_avg_pooling", skip="pos")(lambda d: _images(d) | {"topks": [1, 3], "channel_num": 2})


@recipe("var_conv_2d", skip="Col")
def var_conv(draw: Draw) -> dict:
    window = {"KernelH": 2, "KernelW": 3, "StrideW": draw.choice(1, 2)}
    return _images(draw) | window | {"W": draw.floats(1, 12), "InputChannel": 2}


@recipe("tree_conv")
def tree_conv(draw: Draw) -> dict:
    edges = np.int32([[[1, 2], [1, 3], [1, 4], [3, 5], [0, 0]]])
    return {
        "NodesVector": draw.floats(1, 6, 2),
        "EdgeSet": edges,
        "Filter": draw.floats(2, 3, 1, 2),
        "max_depth": draw.choice(2, 3),
    }


@recipe("attention_lstm", skip="attentioned_x attention_fc_out lstm_x lstm_out")
def attention_lstm(draw: Draw) -> dict:
    scalars = {f"attention_{name}": draw.positive(1, 1) for name in ("bias", "scalar", "scalar_bias")}
    weights = {"attention_weight": draw.floats(4, 1), "lstm_weight": draw.floats(4, 8), "lstm_bias": draw.floats(1, 8)}
    return {"x": steps(draw), "c0": draw.floats(2, 2), "h0": draw.floats(2, 2), **scalars, **weights}
