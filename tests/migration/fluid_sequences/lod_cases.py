"""Programs whose results on Paddle 1.8.5 are in recorded.json. To write it anew, run this on that release:

python -m tests.migration.fluid_sequences.lod_cases
"""

import json
import pathlib
import runpy

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers as L

from .lod_programs import observe, program

HERE = pathlib.Path(__file__).resolve().parent
EXAMPLES = ("recommender", "sentiment_lstm", "sequence_labelling")
LENGTHS = [2, 4, 1]


def while_loop(p):
    i, n = L.fill_constant([1], "int64", 0), L.fill_constant([1], "int64", 3)
    states, goes_on = L.array_write(p.dense(3, 2), i), L.less_than(i, n)
    with L.While(goes_on).block():
        state = L.fc(L.array_read(states, i), 2, act="tanh")
        L.array_write(state, L.increment(i), states)
        L.less_than(i, n, cond=goes_on)
    return L.array_read(states, n), L.array_length(states)


def if_else(p):
    x, rows = p.dense(3, 2), L.IfElse(p.given([[1], [0], [1]], "bool"))
    with rows.true_block():
        rows.output(L.fc(rows.input(x), 2))
    with rows.false_block():
        rows.output(rows.input(x) * 3)
    return rows()


def static_rnn(p):
    x, rnn = p.dense(4, 2, 3), L.StaticRNN()
    with rnn.step():
        word = rnn.step_input(x)
        before = rnn.memory(shape=[-1, 2], batch_ref=word, init_value=0.3)
        state = L.fc([word, before], 2, act="tanh")
        rnn.update_memory(before, state)
        rnn.output(state, word)
    return rnn()


def attention(p, need_reorder):
    x, source, first, rnn = p.sequences(LENGTHS, 3), p.sequences([3, 1, 2], 2), p.dense(3, 2), L.DynamicRNN()
    with rnn.block():
        word, encoded = rnn.step_input(x), rnn.static_input(source)
        before, seen = rnn.memory(first, need_reorder=need_reorder), rnn.memory(shape=[2], value=0.2)
        weights = L.sequence_softmax(L.fc(encoded * L.sequence_expand(before, encoded), 1, bias_attr=False))
        context = L.sequence_pool(encoded * L.concat([weights, weights], 1), "sum")
        state = L.fc([word, before, context, seen], 2, act="tanh")
        rnn.update_memory(before, state)
        rnn.update_memory(seen, context)
        rnn.output(state, context)
    return rnn()


def paragraphs(p):
    x, rnn = p.learnt(p.rng.rand(8, 2), [1, 3], [2, 1, 3, 2]), L.DynamicRNN()
    with rnn.block():
        sentence, before = rnn.step_input(x), rnn.memory(shape=[2])
        state = L.fc([L.sequence_pool(sentence, "sum"), before], 2)
        rnn.update_memory(before, state)
        rnn.output(state, sentence * 2)
    return rnn()


def crf(x, tags, lengths=None):
    shared = fluid.ParamAttr(name="transitions")
    return L.linear_chain_crf(x, tags, shared, lengths), [L.crf_decoding(x, shared, y, lengths) for y in (None, tags)]


def chunks(p, scheme, outside, excluded=None):
    true = p.rng.randint(outside + 1, size=(200, 1))
    found = np.where(p.rng.rand(200, 1) < 0.2, p.rng.randint(outside + 1, size=(200, 1)), true)
    return L.chunk_eval(*(p.given(tags, "int64", [50, 1, 49, 100]) for tags in (found, true)), scheme, 2, excluded)


def embedded(ids):
    return fluid.embedding(ids, [5, 3], param_attr="words")


def logits(state):
    return L.fc(state * 4, 5, len(state.shape) - 1, "vocabulary", False)


def decoded(p, decoder, **options):
    return L.dynamic_decode(decoder, p.dense(3, 4), return_length=True, **options)


def taught(p, **options):
    helper = L.TrainingHelper(p.dense(3, 4, 2), p.given([3, 1, 2], "int64"))
    return decoded(p, L.BasicDecoder(L.GRUCell(4), helper, logits), **options)


def generated(p, helper, *options):
    helper = helper(embedded, p.given([0, 1, 2], "int64"), 3, *options)
    outputs, _, lengths = decoded(p, L.BasicDecoder(L.GRUCell(4), helper, logits), max_step_num=4)
    return outputs.sample_ids, lengths


def beams(p, end):
    ids, states, lengths = decoded(p, L.BeamSearchDecoder(L.GRUCell(4), 0, end, 3, embedded, logits), max_step_num=6)
    return ids, states.lengths, lengths


def translation(p, end):
    i, n, ones = L.zeros([1], "int64"), L.fill_constant([1], "int64", 5), [1, 1, 1]
    first = p.given([[1], [2], [3]], "int64", ones, ones), p.given([[0]] * 3, "float32", ones, ones), p.dense(3, 4)
    arrays, goes_on = [L.array_write(x, i) for x in first], L.less_than(i, n)
    with L.While(goes_on).block():
        ids, scores, state = (L.array_read(array, i) for array in arrays)
        state = L.fc([L.sequence_expand(state, scores), L.embedding(ids, [5, 3])], 4, act="tanh")
        chances, words = L.topk(L.fc(L.lod_reset(state, scores) * 3, 5, act="softmax"), 3)
        totals = L.elementwise_add(L.log(chances), L.reshape(scores, [-1]), axis=0)
        chosen = L.beam_search(ids, scores, words, totals, 3, end)
        L.increment(i)
        for x, array in zip([*chosen, state], arrays):
            L.array_write(x, i, array)
        L.logical_and(L.less_than(i, n), L.logical_not(L.is_empty(chosen[0])), out=goes_on)
    return L.beam_search_decode(arrays[0], arrays[1], 3, end)[0]


def beam_step(p, last, chances, **options):
    ids, scores, chances = (
        p.given(values, dtype, [2, 2], [1] * 4)
        for values, dtype in ((last, "int64"), ([[0.1], [0.1], [0.3], [0.4]], "float32"), (chances, "float32"))
    )
    return L.beam_search(ids, scores, None, chances, 3, 0, return_parent_idx=True, **options)


def corners(p, *shape, size=1):
    near = p.rng.uniform(0, 0.6, (*shape, 2))
    return np.concatenate([near, near + p.rng.uniform(0.15, 0.4, near.shape)], -1) * size


def boxes(p, lengths, size=1):
    return p.given(corners(p, sum(lengths), size=size), "float32", lengths)


def priors(p, count, size=1):
    return [p.given(x, fixed=True) for x in (corners(p, count, size=size), p.rng.uniform(0.1, 0.3, (count, 4)))]


def chances(p, *shape, lengths=()):
    return p.given(p.rng.rand(*shape), "float32", *lengths)


def sizes(p):
    return p.given([[40, 50, 1.5], [48, 36, 0.8]])


def crowds(p):
    return p.given([[0], [1], [0], [0], [0]], "int32", [3, 2])


def classes(p):
    return p.ids([3, 2], 4, 1, "int32")


def ssd(p, **options):
    return L.ssd_loss(p.dense(2, 30, 4), p.dense(2, 30, 4), boxes(p, [3, 2]), classes(p), *priors(p, 30), **options)


def proposals(p):
    scores = chances(p, 2, 4, 3, 4)
    anchors = L.anchor_generator(scores, [8.0, 16.0], [0.5, 1.0], [1.0] * 4, [12.0, 12.0])
    return L.generate_proposals(scores, chances(p, 2, 16, 3, 4), sizes(p), *anchors, 30, 9, 0.5, 9.0, 1.0, None, True)


def anchor_targets(p, layer, width, *truth, **options):
    return layer(chances(p, 2, 40, 4), chances(p, 2, 40, width), *priors(p, 40, 45), *truth, sizes(p), **options)


def proposal_labels(p, most, **options):
    truth = classes(p), crowds(p), boxes(p, [3, 2], 40)
    return L.generate_proposal_labels(boxes(p, [20, 15], 40), *truth, sizes(p), most, use_random=False, **options)


def regions(p, channels=2):
    return p.dense(2, channels, 6, 7), boxes(p, [2, 1], 12)


# ruff: noqa: E501
# fmt: off
CASES = {
    "pool": lambda p: [L.sequence_pool(p.sequences([2, 0, 3], 2), how, pad_value=0.5) for how in ("average", "sum", "sqrt", "max", "last", "first")],
    "pool of nested sequences": lambda p: L.sequence_pool(p.learnt(np.ones((6, 2)), [1, 2], [2, 1, 3]), "max"),
    "conv": lambda p: [L.sequence_conv(p.sequences(LENGTHS, 3), 2, size, act="tanh") for size in (3, 4)],
    "softmax": lambda p: L.sequence_softmax(p.sequences(LENGTHS, 1)),
    "concat": lambda p: L.sequence_concat([p.sequences([2, 1], 2), p.sequences([0, 3], 2)]),
    "expand": lambda p: [L.sequence_expand(x, p.ids([2, 0, 3], 1)) for x in (p.sequences(LENGTHS, 2), p.dense(3, 2))],
    "expand_as": lambda p: L.sequence_expand_as(p.dense(3, 2), p.ids(LENGTHS, 1)),
    "pad": lambda p: L.sequence_pad(p.sequences(LENGTHS, 2), p.given([7, 8], fixed=True), 5),
    "unpad": lambda p: [L.sequence_unpad(x, p.given([1, 3], "int64")) for x in (p.dense(2, 3, 2), p.dense(2, 3))],
    "reverse": lambda p: L.sequence_reverse(p.sequences([2, 0, 3], 2)),
    "slice": lambda p: L.sequence_slice(p.sequences([2, 4], 2), p.given([[0], [1]], "int64"), p.given([[1], [2]], "int64")),
    "reshape": lambda p: L.sequence_reshape(p.sequences([2, 4], 2), 4),
    "scatter": lambda p: L.sequence_scatter(p.dense(2, 3), p.ids([3, 4], 3), p.sequences([3, 4], 1)),
    "enumerate": lambda p: L.sequence_enumerate(p.ids([3, 1], 9), 2, 7),
    "mask": lambda p: L.sequence_mask(p.given([1, 3], "int64")),
    "lod_reset": lambda p: [L.lod_reset(p.dense(5, 2), y) for y in (p.given([0, 1, 5], "int32"), p.ids([2, 3], 1))],
    "lod_append": lambda p: L.lod_append(p.sequences([2, 1], 2), [0, 1, 2, 3]),
    "im2sequence": lambda p: L.im2sequence(p.dense(2, 2, 4, 5), [2, 3], [1, 2], [1, 0, 0, 2]),
    "im2sequence of real sizes": lambda p: L.im2sequence(chances(p, 2, 2, 4, 5), 2, 1, 0, p.given([[6, 5], [8, 10]]), 2),
    "filter_by_instag": lambda p: L.filter_by_instag(p.given(p.rng.rand(3, 2), "float64"), p.given([[1], [2], [3], [1]], "int64", [1, 1, 2]), p.given([1], "int64"), False),
    "lstm": lambda p: L.dynamic_lstm(p.sequences(LENGTHS, 8), 8),
    "lstm backwards": lambda p: L.dynamic_lstm(p.sequences(LENGTHS, 8), 8, p.dense(3, 2), p.dense(3, 2), None, None, False, True, "tanh", "relu", "sigmoid"),
    "lstmp": lambda p: L.dynamic_lstmp(p.sequences(LENGTHS, 12), 12, 2, cell_clip=0.2, proj_clip=0.05),
    "gru": lambda p: L.dynamic_gru(p.sequences(LENGTHS, 6), 2),
    "gru backwards": lambda p: L.dynamic_gru(p.sequences(LENGTHS, 6), 2, is_reverse=True, h_0=p.dense(3, 2), origin_mode=True),
    "gru_unit": lambda p: L.gru_unit(p.dense(3, 6), p.dense(3, 2), 6),
    "lstm_unit": lambda p: L.lstm_unit(p.dense(3, 5), p.dense(3, 2), p.dense(3, 2), 0.5),
    "crf": lambda p: crf(p.sequences(LENGTHS, 3), p.ids(LENGTHS, 3)),
    "padded crf": lambda p: crf(p.dense(3, 4, 3), p.given(p.rng.randint(3, size=(3, 4)), "int64"), p.given([[2], [4], [0]], "int64")),
    "chunks": lambda p: [chunks(p, "IOB", 4), chunks(p, "IOE", 4), chunks(p, "IOBES", 8, [1]), chunks(p, "plain", 2)],
    "ctc": lambda p: L.warpctc(p.sequences([5, 3], 4), p.given([[1], [2], [0]], "int32", [2, 1]), 3, True),
    "padded ctc": lambda p: L.warpctc(p.dense(5, 2, 4), p.given([[1, 2], [3, 0]], "int32"), 0, False, p.given([5, 3], "int64"), p.given([2, 1], "int64")),
    "greedy ctc": lambda p: [L.ctc_greedy_decoder(x, 0) for x in (chances(p, 17, 3, lengths=[[9, 1, 7]]), p.given([[1, 0]] * 2, "float32", [1, 1]))],
    "padded greedy ctc": lambda p: L.ctc_greedy_decoder(chances(p, 2, 6, 3), 2, p.given([[6], [4]], "int64"), -1),
    "edit_distance": lambda p: L.edit_distance(p.ids([5, 0, 7], 4), p.ids([4, 5, 9], 4), True, [0]),
    "While": while_loop,
    "IfElse": if_else,
    "StaticRNN": static_rnn,
    "DynamicRNN": lambda p: attention(p, True),
    "DynamicRNN of a sorted memory": lambda p: attention(p, False),
    "DynamicRNN of nested sequences": paragraphs,
    "GRUCell": lambda p: L.rnn(L.GRUCell(2), p.dense(3, 4, 3), p.dense(3, 2), p.given([4, 1, 2], "int64"), is_reverse=True),
    "LSTMCell": lambda p: L.rnn(L.LSTMCell(2), p.dense(4, 3, 3), None, p.given([4, 1, 2], "int64"), time_major=True),
    "TrainingHelper": taught,
    "impute_finished": lambda p: taught(p, impute_finished=True),
    "GreedyEmbeddingHelper": lambda p: generated(p, L.GreedyEmbeddingHelper),
    "SampleEmbeddingHelper when cold": lambda p: generated(p, L.SampleEmbeddingHelper, 1e-4),
    "BeamSearchDecoder": lambda p: beams(p, 1),
    "beam_search drops an ended source": lambda p: beam_step(p, [[1], [0], [0], [0]], p.rng.rand(4, 3)),
    "beam_search breaks ties": lambda p: beam_step(p, [[1], [2], [3], [0]], np.full((4, 3), 0.3), is_accumulated=False),
    "beam_search_decode": lambda p: translation(p, 0),
    "prior_box": lambda p: L.prior_box(chances(p, 1, 2, 3, 4), chances(p, 1, 3, 30, 40), [4.0, 8.0], [9.0, 12.0], [2.0], flip=True, clip=True),
    "density_prior_box": lambda p: L.density_prior_box(chances(p, 1, 2, 3, 4), chances(p, 1, 3, 30, 44), [3, 1], [8.0, 20.0], [1.0, 2.0]),
    "anchor_generator": lambda p: L.anchor_generator(chances(p, 1, 2, 3, 4), [32.0, 64.0], [0.5, 1.0, 2.0], stride=[16.0, 8.0]),
    "multi_box_head": lambda p: L.multi_box_head([p.dense(2, 2, n, n) for n in (4, 3, 2)], chances(p, 2, 3, 30, 30), 30, 3, [[2.0], [2.0, 3.0], [2.0]], 20, 90),
    "box_coder": lambda p: L.box_coder(*priors(p, 5), boxes(p, [2, 1])),
    "box_clip": lambda p: L.box_clip(boxes(p, [3, 2], 60), sizes(p)),
    "iou_similarity": lambda p: [L.iou_similarity(boxes(p, [3, 2], 5), priors(p, 6, 5)[0], how) for how in (True, False)],
    "box_decoder_and_assign": lambda p: L.box_decoder_and_assign(boxes(p, [5], 20), p.given([1, 1, 2, 2], fixed=True), chances(p, 5, 12, lengths=[[5]]), chances(p, 5, 3), 0.9),
    "polygon_box_transform": lambda p: L.polygon_box_transform(chances(p, 2, 4, 2, 3)),
    "bipartite_match": lambda p: [L.bipartite_match(chances(p, 5, 9, lengths=[[3, 2]]), how, 0.7) for how in ("bipartite", "per_prediction")],
    "target_assign": lambda p: L.target_assign(chances(p, 5, 3, 1, lengths=[[3, 2]]), p.given([[2, -1, 0], [-1, -1, 1]], "int32"), p.given([[1], [0]], "int32", [1, 1]), 7),
    "ssd_loss": lambda p: [ssd(p), ssd(p, match_type="bipartite", normalize=False, neg_pos_ratio=1.5, loc_loss_weight=0.3, background_label=2)],
    "multiclass_nms": lambda p: [L.multiclass_nms(p.given(corners(p, 2, 12)), chances(p, 2, 3, 12), least, 8, 7) for least in (0.3, 2.0)],
    "multiclass_nms of sequences": lambda p: L.multiclass_nms(p.given(corners(p, 9, 3), "float32", [4, 5]), chances(p, 9, 3, lengths=[[4, 5]]), 0.2, -1, 5),
    "matrix_nms": lambda p: L.matrix_nms(p.given(corners(p, 2, 12)), chances(p, 2, 3, 12), 0.3, 0.3, 8, 7, return_index=True),
    "detection_output": lambda p: L.detection_output(chances(p, 2, 12, 4), chances(p, 2, 12, 3), *priors(p, 12), return_index=True),
    "retinanet_detection_output": lambda p: L.retinanet_detection_output([chances(p, 2, n, 4) for n in (9, 4)], [chances(p, 2, n, 3) for n in (9, 4)], [priors(p, n, 20)[0] for n in (9, 4)], sizes(p), 0.5, 8, 9),
    "yolo_box": lambda p: L.yolo_box(chances(p, 2, 14, 3, 3), p.given([[90, 60], [50, 70]], "int32"), [10, 13, 16, 30], 2, 0.6, 32, scale_x_y=1.1),
    "yolov3_loss": lambda p: L.yolov3_loss(p.dense(2, 14, 3, 3), chances(p, 2, 1, 4), p.given([[0], [1]], "int32"), [10, 13, 16, 30, 40, 40], [1, 2], 2, 0.5, 32),
    "generate_proposals": proposals,
    "distribute_fpn_proposals": lambda p: L.distribute_fpn_proposals(boxes(p, [5, 6], 400), 2, 3, 3, 100),
    "collect_fpn_proposals": lambda p: L.collect_fpn_proposals([boxes(p, n) for n in ([3, 2], [1, 4])], [chances(p, 5, 1, lengths=[n]) for n in ([3, 2], [1, 4])], 2, 3, 6),
    "roi_pool": lambda p: L.roi_pool(*regions(p), 2, 3, 0.5),
    "roi_align": lambda p: [L.roi_align(*regions(p), 2, 3, 0.5, rois_lod=offsets) for offsets in (None, p.given([0, 1, 3], "int64"))],
    "psroi_pool": lambda p: L.psroi_pool(*regions(p, 8), 2, 0.5, 2, 2),
    "prroi_pool": lambda p: L.prroi_pool(p.dense(2, 2, 6, 7), p.learnt(corners(p, 3, size=14), [2, 1]), 0.5, 2, 3),
    "deformable_roi_pooling": lambda p: L.deformable_roi_pooling(chances(p, 2, 2, 6, 7), boxes(p, [2, 1], 14), chances(p, 3, 2, 2, 3), False, 0.5, [1, 1], 2, 3, None, 2),
    "sigmoid_focal_loss": lambda p: L.sigmoid_focal_loss(p.dense(5, 3), p.given([[0], [1], [3], [-1], [2]], "int32"), p.given([3], "int32", fixed=True), 1.5, 0.3),
    "rpn_target_assign": lambda p: anchor_targets(p, L.rpn_target_assign, 1, boxes(p, [3, 2], 30), crowds(p), rpn_batch_size_per_im=12, use_random=False),
    "retinanet_target_assign": lambda p: anchor_targets(p, L.retinanet_target_assign, 3, boxes(p, [3, 2], 30), classes(p), crowds(p), num_classes=3),
    "generate_proposal_labels": lambda p: [proposal_labels(p, 12, class_nums=4), proposal_labels(p, 40, class_nums=2, is_cls_agnostic=True, is_cascade_rcnn=True)],
}
# fmt: on


def curves(example):
    """An example's loss and metric at each of its first steps, from seeded weights."""
    script = runpy.run_path(str(HERE.parents[2] / "examples" / "fluid" / f"{example}.py"))
    with program() as p:
        inputs, *results = script["build"]()
        executor, feeder = p.start(), fluid.DataFeeder(inputs, fluid.CPUPlace())
        steps = [executor.run(feed=feeder.feed(batch), fetch_list=results) for batch in script["batches"](15)]
    return [[round(float(value[0]), 5) for value in step] for step in steps]


if __name__ == "__main__":
    records = {**{name: observe(build) for name, build in CASES.items()}, **{name: curves(name) for name in EXAMPLES}}
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(record)}" for name, record in records.items())
    (HERE / "recorded.json").write_text(f"{{\n{lines}\n}}\n")
