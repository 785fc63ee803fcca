"""A fluid program gives the same results after it is saved for inference and loaded."""

import numpy as np
import pytest

import paddle
from paddle import fluid
from paddle.fluid import layers as L

pytestmark = pytest.mark.old_code


def proposals(x, info, stride):
    anchors = L.anchor_generator(x, [8.0 * stride], [1.0], [1.0] * 4, [4.0 * stride] * 2)
    return L.generate_proposals(L.sigmoid(x[:, :1]), x * 0.2, info, *anchors, 30, 8, 0.7)


def two_stage_detector(x, info):
    levels = [x, L.resize_nearest(x, scale=0.5) * 0.9]
    rois, scores = zip(*(proposals(level, info, at + 1) for at, level in enumerate(levels)))
    rois = L.collect_fpn_proposals(list(rois), list(scores), 2, 3, 12)
    shares, restore = L.distribute_fpn_proposals(rois, 2, 3, 2, 7)
    pooled = [L.roi_align(level, share, 2, 2, 0.25) for level, share in zip(levels, shares)]
    features = L.lod_reset(L.gather(L.concat(pooled), restore), rois)
    boxes = L.box_clip(L.lod_reset(L.stack([rois, rois + 1], 1), rois), info)
    found = L.multiclass_nms(boxes, L.softmax(L.fc(features, 2)), 0.1, -1, 5, normalized=False)
    return [found, L.roi_pool(x, rois, 2, 2, 0.25), L.psroi_pool(x, rois, 4, 0.25, 1, 1)]


def one_stage_detector(x, info):
    boxes, _ = L.density_prior_box(x, L.resize_nearest(x, [40, 40]), [1], [8.0], [1.0], flatten_to_2d=True)
    scores = L.reshape(L.sigmoid(x), [0, 4, -1])
    boxes = L.stack([boxes, boxes])
    return [L.matrix_nms(boxes, scores, 0.5, 0.3, 20, 6), L.multiclass_nms(boxes, scores, 0.5, 20, 6), info * 2]


def plain_layers(x, info):
    extremes = [L.reduce_max(x, 1), L.reduce_min(info), L.round(x * 4)]
    return [*extremes, L.expand_as(x[:, :2], x), L.dropout(x, 0.25, seed=3)]


def feed(side):
    x = np.random.RandomState(side).standard_normal([2, 4, side, side]).astype("float32")
    return {"x": x, "info": np.array([[side * 4, side * 4, 1]] * 2, "float32")}


def results(executor, program, fetches, side):
    return [(np.array(one), one.lod()) for one in executor.run(program, feed(side), fetches, return_numpy=False)]


def save(model, folder):
    main, startup, executor = fluid.Program(), fluid.Program(), fluid.Executor(fluid.CPUPlace())
    with fluid.program_guard(main, startup):
        fetches = model(fluid.data("x", [None, 4, None, None]), fluid.data("info", [None, 3]))
    executor.run(startup)
    fluid.io.save_inference_model(folder, ["x", "info"], fetches, executor, main)
    return {side: results(executor, main.clone(for_test=True), fetches, side) for side in (6, 9)}


def check_loaded(folder, expected):
    executor = fluid.Executor(fluid.CPUPlace())
    program, _, fetches = fluid.io.load_inference_model(folder, executor)
    for side, wanted in expected.items():
        for (value, lod), (wanted_value, wanted_lod) in zip(results(executor, program, fetches, side), wanted):
            assert value.size and lod == wanted_lod
            np.testing.assert_allclose(value, wanted_value, rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("model", [two_stage_detector, one_stage_detector, plain_layers])
def test_a_loaded_model_gives_the_same_values_and_sequences(model, tmp_path):
    paddle.enable_static()
    check_loaded(str(tmp_path), save(model, str(tmp_path)))


def test_the_old_predictor_takes_lists_and_handles(tmp_path):
    paddle.enable_static()
    (rows, lod), *_ = save(two_stage_detector, str(tmp_path))[6]
    predictor = fluid.core.create_paddle_predictor(fluid.core.AnalysisConfig(str(tmp_path)))
    found = predictor.run([fluid.core.PaddleTensor(value) for value in feed(6).values()])[0]
    assert (found.lod, found.shape, found.dtype) == (lod, list(rows.shape), fluid.core.PaddleDType.FLOAT32)
    np.testing.assert_allclose(found.data.float_data(), rows.ravel(), rtol=1e-4)
    for name, value in feed(6).items():
        predictor.get_input_tensor(name).copy_from_cpu(value)
    predictor.zero_copy_run()
    np.testing.assert_allclose(predictor.get_output_tensor(found.name).copy_to_cpu(), rows, rtol=1e-4)


def static_rnn(x, words):
    rnn = L.StaticRNN()
    with rnn.step():
        step, before = rnn.step_input(x), rnn.memory(shape=[-1, 2], batch_ref=x, init_value=0.3)
        state = L.fc([step, before], 2, act="tanh")
        rnn.update_memory(before, state)
        rnn.output(state, step)
    return [*rnn(), L.fill_constant_batch_size_like(words, [-1, 2], "float32", 1)]


def dynamic_rnn(x, words):
    rnn, first = L.DynamicRNN(), L.sequence_pool(words, "sum")
    with rnn.block():
        word, whole = rnn.step_input(words), rnn.static_input(words)
        before, other = rnn.memory(first, need_reorder=True), rnn.memory(shape=[2], value=0.2)
        state = L.fc([word, before, other, L.sequence_pool(whole, "max")], 3, act="tanh")
        rnn.update_memory(before, state)
        rnn.update_memory(other, L.fc(state, 2))
        rnn.output(state, other)
    return [*rnn(), x * 2]


@pytest.mark.parametrize("model", [static_rnn, dynamic_rnn])
def test_a_loaded_rnn_takes_other_lengths(model, tmp_path):
    paddle.enable_static()
    main, startup, executor = fluid.Program(), fluid.Program(), fluid.Executor(fluid.CPUPlace())
    with fluid.program_guard(main, startup):
        fetches = model(fluid.data("x", [None, None, 3]), fluid.data("words", [None, 3], lod_level=1))
    executor.run(startup)
    fluid.io.save_inference_model(str(tmp_path), ["x", "words"], fetches, executor, main)
    loaded, _, targets = fluid.io.load_inference_model(str(tmp_path), executor)
    for lengths in ([2, 3, 1], [1, 4]):
        x = np.random.rand(sum(lengths), len(lengths), 3).astype("float32")
        fed = {"x": x, "words": fluid.create_lod_tensor(x[:, 0], [lengths], fluid.CPUPlace())}
        runs = (
            executor.run(one, fed, wanted, return_numpy=False) for one, wanted in ((main, fetches), (loaded, targets))
        )
        for expected, found in zip(*runs):
            assert found.lod() == expected.lod()
            np.testing.assert_allclose(np.array(found), np.array(expected), rtol=1e-5)


def test_a_saved_model_trains_on_in_dygraph(tmp_path):
    paddle.enable_static()
    main, startup, executor = fluid.Program(), fluid.Program(), fluid.Executor(fluid.CPUPlace())
    with fluid.program_guard(main, startup):
        out = L.fc(fluid.data("x", [None, 2]), 1, param_attr=fluid.initializer.Constant(1.0), bias_attr=False)
    executor.run(startup)
    fluid.io.save_inference_model(str(tmp_path), ["x"], [out], executor, main)
    with fluid.dygraph.guard():
        model, x = fluid.dygraph.StaticModelRunner(str(tmp_path)), np.float32([[1, 2]])
        (loss := L.mean(model(x))).backward()
        fluid.optimizer.SGD(0.1, model.parameters()).minimize(loss)
        assert [loss.item(), model(x).item()] == pytest.approx([3, 2.5])


def test_a_saved_scale_is_multiplied_as_the_float32_that_it_is(tmp_path):
    main, executor, feed = fluid.Program(), fluid.Executor(fluid.CPUPlace()), {"x": np.ones([1, 1, 10, 20], "float32")}
    with fluid.program_guard(main, fluid.Program()):
        resized = L.resize_nearest(fluid.data("x", [None, 1, None, None]), scale=float(np.float32(0.7)))
    with pytest.warns(UserWarning, match="no variable"):
        fluid.io.save_inference_model(str(tmp_path), ["x"], [resized], executor, main)
    program, _, fetches = fluid.io.load_inference_model(str(tmp_path), executor)
    assert (
        executor.run(program, feed, fetches)[0].shape == executor.run(main, feed, [resized])[0].shape == (1, 1, 7, 14)
    )
