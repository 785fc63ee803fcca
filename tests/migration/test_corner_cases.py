"""Corners of the API that Paddle's own test suite reaches."""

import importlib
import inspect
import logging

import numpy as np
import pytest

import paddle
from paddle.incubate.nn import attn_bias


def run(build, **feed):
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        results = build(*(paddle.static.data(name, value.shape, value.dtype) for name, value in feed.items()))
    executor = paddle.static.Executor()
    executor.run(startup)
    return lambda: executor.run(main, feed, results)


def test_a_starting_gradient_of_one_number_may_have_an_axis():
    x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
    assert paddle.grad(x @ x, x, paddle.to_tensor([2.0]))[0].tolist() == [4, 8]


def test_an_unused_result_of_a_used_op_retains_zeros():
    first, second = paddle.split(paddle.to_tensor([1.0, 2.0], stop_gradient=False) * 2, 2)
    second.retain_grads()
    first.backward()
    assert second.grad.tolist() == [0]


def test_bernoulli_draws_follow_probs_that_became_trainable():
    coin = paddle.distribution.Bernoulli(0.5)
    coin.probs.stop_gradient = False
    np.testing.assert_allclose(paddle.grad(coin.rsample([3]), coin.probs)[0], 3 * 4, rtol=1e-5)


def test_no_grad_keeps_the_signature():
    assert inspect.getfullargspec(paddle.no_grad()(lambda a, b=1: a)).args == ["a", "b"]


def test_cov_refuses_weights_that_add_up_to_zero():
    with pytest.raises(ValueError):
        paddle.linalg.cov(paddle.rand([2, 3]), fweights=paddle.zeros([3], "int32"))


def test_a_mask_over_padded_keys():
    kind = attn_bias.BlockDiagonalCausalWithOffsetPaddedKeysMask
    mask = kind.from_seqlens([1, 2], 3, [3, 2], paddle.to_tensor([1, 0])).materialize([3, 6])
    assert (mask == 0).astype("int32").tolist() == [[1, 1, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0], [0, 0, 0, 1, 1, 0]]


def test_autotune_sets_its_flag_and_warns_of_a_bad_option():
    paddle.incubate.autotune.set_config({"kernel": {"enable": True}})
    with pytest.warns(UserWarning):
        paddle.incubate.autotune.set_config({"kernel": {"enable": 0}})
    assert paddle.get_flags("FLAGS_use_autotune") == {"FLAGS_use_autotune": True}
    paddle.incubate.autotune.set_config({"kernel": {"enable": False}})


@pytest.mark.known_difference("Paddle takes the file's name for a stream, and writes nothing")
def test_a_logger_writes_its_file(tmp_path):
    logger = paddle.hapi.logger.setup_logger(str(tmp_path), "corner")
    logger.info("begun")
    logging.shutdown()
    assert (tmp_path / "log.txt").read_text().endswith("corner - INFO - begun\n")


@pytest.mark.known_difference("Paddle has these kernels for GPUs only")
def test_layers_for_ranked_pages():
    x, weight = np.random.rand(3, 2).astype("float32"), np.random.rand(8, 5).astype("float32")
    offsets = np.array([[1, 1, 0, 2, 1], [2, 1, 0, 2, 1], [-1, -1, -1, -1, -1]], "int32")
    layers, given = paddle.incubate.layers, paddle.nn.initializer.Assign

    def build(rows, ranks):
        slots = layers.batch_fc(rows[None], [1, 2, 5], given(weight[None, :2]), [1, 5], given(weight[2:3]))
        return [layers.rank_attention(rows, ranks, [8, 5], given(weight), max_rank=2), slots]

    attended, slots = run(build, rows=x, ranks=offsets)()
    page = x[:2].flatten()
    np.testing.assert_allclose(attended, [page @ weight[:4], page @ weight[4:], np.zeros(5)], rtol=1e-5)
    np.testing.assert_allclose(slots[0], x @ weight[:2] + weight[2], rtol=1e-5)


@pytest.mark.era("2.6")
def test_a_random_transform_draws_in_each_run():
    crop = run(lambda x: [paddle.vision.transforms.RandomCrop(1)(x)], x=np.arange(9, dtype="float32").reshape(1, 3, 3))
    assert len({crop()[0].item() for _ in range(30)}) > 1


@pytest.mark.era("2.6")
def test_accuracy_of_flat_labels_that_were_declared_as_a_column():
    paddle.enable_static()
    with paddle.static.program_guard(main := paddle.static.Program()):
        scores, labels = paddle.static.data("scores", [-1, 2]), paddle.static.data("labels", [-1, 1], "int64")
        hits = paddle.metric.Accuracy().compute(scores, labels)
    feed = {"scores": np.eye(2, dtype="float32"), "labels": np.array([0, 0])}
    assert paddle.static.Executor().run(main, feed, [hits])[0].tolist() == [[1], [0]]


def test_a_tensor_takes_its_options_by_position():
    x = paddle.Tensor(np.ones(1, "float32"), paddle.CPUPlace(), True, False, "given", False)
    assert (x.persistable, x.name, x.stop_gradient) == (True, "given", False)


def test_dynamic_mode_counts_its_names_afresh_and_static_mode_goes_on():
    def name(switch):
        switch()
        return paddle.utils.unique_name.generate("corner")

    switches = [paddle.enable_static, paddle.disable_static, paddle.disable_static] * 2
    assert [name(switch) for switch in switches] == [f"corner_{count}" for count in (0, 0, 1, 1, 0, 1)]


@pytest.mark.parametrize("expected", [3 / 10**0.5, pytest.param(3 / 5**0.5, marks=pytest.mark.era("2.6"))])
def test_cosine_similarity_along_a_broadcast_axis(expected):
    found = paddle.nn.functional.cosine_similarity(paddle.to_tensor([[1.0]]), paddle.to_tensor([[1.0, 2.0]]))
    np.testing.assert_allclose(found, [expected], rtol=1e-6)


@pytest.mark.era("2.6")
def test_what_2_6_refuses():
    with pytest.raises(ValueError):
        paddle.nn.functional.normalize(paddle.zeros([1, 0]))
    with pytest.raises(ValueError):
        paddle.distribution.Bernoulli(1.1)
    with pytest.raises(TypeError):
        paddle.median([1, 2])


@pytest.mark.era("2.6")
def test_a_lazy_layer_gives_its_startup_program():
    with paddle.LazyGuard():
        layer = paddle.nn.Linear(2, 3, paddle.nn.initializer.Constant(0.5))
    startup = layer._startup_program()
    paddle.enable_static()
    (weight,) = paddle.static.Executor().run(startup, fetch_list=[layer.weight.name])
    assert weight.tolist() == [[0.5] * 3] * 2


@pytest.mark.era("2.6")
def test_gradients_are_merged_over_several_runs():
    def build(x):
        weight = paddle.create_parameter([1], "float32", default_initializer=paddle.nn.initializer.Constant(0))
        merging = paddle.incubate.optimizer.GradientMergeOptimizer(paddle.optimizer.Momentum(1.0, 0.5), k_steps=2)
        merging.minimize((weight * x).sum())
        return [weight]

    step = run(build, x=np.array([3], "float32"))
    assert [step()[0].item() for _ in range(5)] == [0, -3, -3, -7.5, -7.5]


def test_saving_refuses_another_constant_than_the_decorators(tmp_path):
    spec = paddle.static.InputSpec([1])
    function = paddle.jit.to_static(lambda x, factor: x * factor, input_spec=[spec, 2], full_graph=True)
    with pytest.raises(ValueError):
        paddle.jit.save(function, str(tmp_path / "model"), [spec, 3])


@pytest.mark.era("2.6")
def test_the_legacy_format_holds_no_scalars():
    paddle.enable_static()
    with paddle.static.program_guard(program := paddle.static.Program()):
        x = paddle.static.setitem(paddle.ones([3]), slice(1), np.array([5], "float32"))
    data = program.desc.serialize_to_string(legacy_format=True)
    ops = importlib.import_module("paddle.base.proto.framework_pb2").ProgramDesc.FromString(data).blocks[0].ops
    assert {"values", "fp32_values"} & {one.name for one in ops[-1].attrs} == {"fp32_values"}
    (found,) = paddle.static.Executor().run(paddle.static.deserialize_program(data), fetch_list=[x.name])
    assert found.tolist() == [5, 1, 1]


def test_a_legacy_op_in_place():
    x = paddle.ones([1])
    assert paddle._legacy_C_ops.scale_(x, "scale", 3.0) is x
    assert x.tolist() == [3]


@pytest.mark.era("2.6")
@pytest.mark.parametrize(("fetches_first", "prunes", "expected"), [(1, 0, [-1, 0]), (0, 1, [-1, -2]), (1, 1, [-1, 0])])
def test_a_pruned_run_takes_the_fetched_optimizers_or_all(fetches_first, prunes, expected):
    paddle.enable_static()
    zero = paddle.nn.initializer.Constant(0)
    with paddle.static.program_guard(main := paddle.static.Program(), startup := paddle.static.Program()):
        weights = [paddle.create_parameter([1], "float32", default_initializer=zero) for _ in range(2)]
        losses = [(weight * factor).sum() for factor, weight in enumerate(weights, 1)]
        first, _ = (paddle.optimizer.SGD(1.0).minimize(loss) for loss in losses)
    executor = paddle.static.Executor()
    executor.run(startup)
    executor.run(main, fetch_list=[losses[0], *[first] * fetches_first], use_prune=bool(prunes))
    assert [np.array(weight.get_value()).item() for weight in weights] == expected


@pytest.mark.parametrize("expected", [0.5, pytest.param(0, marks=pytest.mark.era("2.6"))])
def test_the_gradient_of_a_median_of_nans(expected):
    x = paddle.to_tensor([np.nan, np.nan], stop_gradient=False)
    assert paddle.grad(paddle.nanmedian(x), x)[0].tolist() == [expected] * 2


def test_counting_differences_passes_zeros_back():
    x = paddle.to_tensor([1.0, 3.0], stop_gradient=False)
    (count := paddle.dist(x, paddle.to_tensor([3.0, 3.0]), 0)).backward()
    assert (count.item(), x.grad.tolist()) == (1, [0, 0])


@pytest.mark.era("2.6")
def test_a_gradient_in_a_whole_program_can_be_differentiated():
    def penalty(x):
        return paddle.grad(paddle.tanh(x), x)[0]

    x = paddle.to_tensor([1.0], stop_gradient=False)
    paddle.jit.to_static(penalty, full_graph=True)(x).backward()
    np.testing.assert_allclose(x.grad, [-2 * np.tanh(1) / np.cosh(1) ** 2], rtol=1e-5)
