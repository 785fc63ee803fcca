"""`fluid.layers` keeps the meaning that it had in Paddle 1.8. Literal values are from 1.8.5."""

import numpy as np
import pytest

import paddle.fluid as fluid
from paddle.fluid import layers

pytestmark = pytest.mark.old_code

random = np.random.RandomState(0)


def floats(*shape):
    return random.randn(*shape).astype("float32")


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def in_program(function, arrays, differentiate):
    main, startup = fluid.Program(), fluid.Program()
    with fluid.program_guard(main, startup):
        inputs = [fluid.data(f"x{at}", [-1, *array.shape[1:]], str(array.dtype)) for at, array in enumerate(arrays)]
        inputs[0].stop_gradient = not differentiate
        result = function(*inputs)
        if differentiate:
            result = fluid.gradients([layers.reduce_sum(result)], inputs[:1])[0]
    executor = fluid.Executor(fluid.CPUPlace())
    executor.run(startup)
    return executor.run(main, {one.name: array for one, array in zip(inputs, arrays)}, [result])[0]


def at_once(function, arrays, differentiate):
    with fluid.dygraph.guard(fluid.CPUPlace()):
        inputs = [fluid.dygraph.to_variable(array) for array in arrays]
        inputs[0].stop_gradient = not differentiate
        result = function(*inputs)
        if not differentiate:
            return result.numpy()
        layers.reduce_sum(result).backward()
        return inputs[0].gradient()


def as_array(value):
    array = np.asarray(value)
    return array.astype("float32") if array.dtype == "float64" else array


@pytest.fixture(params=[in_program, at_once])
def check(request):
    """Compares the value, or the first input's gradient, in shape, dtype and numbers."""

    def compare(function, *arrays, want=None, gradient=None):
        got = request.param(function, [as_array(array) for array in arrays], want is None)
        wanted = as_array(gradient if want is None else want)
        assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
        np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5)

    return compare


def test_full_reductions_have_one_axis(check):
    x = floats(2, 3)
    check(layers.mean, x, want=[x.mean()])
    check(layers.reduce_max, x, want=[x.max()])
    check(lambda x: layers.reduce_sum(x, keep_dim=True), x, want=[[x.sum()]])
    check(layers.isfinite, [1.0, np.inf], want=[False])


def test_integers_stay_integers_and_truncate(check):
    x, y = np.int32([7, -7]), np.int32([2, 2])
    check(layers.elementwise_div, x, y, want=np.int32([3, -3]))
    check(layers.elementwise_floordiv, x, y, want=np.int32([3, -3]))
    check(layers.elementwise_mod, x, y, want=np.int32([1, -1]))
    check(layers.elementwise_mod, [7.5, -7.5], [2.0, 2.0], want=[1.5, 0.5])
    check(layers.reduce_mean, np.int32([1, 2, -8]), want=np.int32([-1]))
    check(layers.reduce_sum, y, want=np.int32([4]))


@pytest.mark.parametrize(("axis", "rank"), [(0, 1), (0, 2), (1, 1), (1, 2), (2, 1)])
def test_the_smaller_operand_starts_at_axis(check, axis, rank):
    x, y = floats(3, 3, 3), floats(*[3] * rank)
    lined_up = y.reshape(y.shape + (1,) * (3 - axis - rank))
    check(lambda x, y: layers.elementwise_sub(x, y, axis, "relu"), x, y, want=np.maximum(x - lined_up, 0))
    check(lambda y, x: layers.elementwise_sub(y, x, axis), y, x, want=lined_up - x)


def test_gradients_at_ties_and_bounds(check):
    x = [1.0, 2, 3]
    check(layers.elementwise_max, x, [2.0, 2, 2], gradient=[0.0, 0, 1])
    check(layers.reduce_max, [1.0, 3, 3], gradient=[0.0, 1, 1])
    check(lambda x: layers.clip(x, 1.0, 3.0), x, gradient=[0.0, 1, 0])
    check(layers.leaky_relu, [-1.0, 0, 1], gradient=[0.02, 0.02, 1])


def test_gather_keeps_the_last_gradient_unless_told_to_add(check):
    x, index = floats(3, 1), np.int32([1, 1, 2])
    check(layers.gather, x, index, gradient=[[0.0], [1], [1]])
    check(lambda x, index: layers.gather(x, index, overwrite=False), x, index, gradient=[[0.0], [2], [1]])


def test_activation_defaults(check):
    x = floats(2, 4) * 3
    check(layers.hard_sigmoid, x, want=np.clip(0.2 * x + 0.5, 0, 1))
    check(lambda x: layers.elementwise_add(x, x, act="leaky_relu"), x, want=np.where(x > 0, 2 * x, 0.04 * x))
    check(lambda x: layers.relu6(x, 2.0), x, want=np.clip(x, 0, 2))
    check(layers.round, [0.5, 2.5, -0.5], want=[1.0, 3, -1])


def test_shapes(check):
    x = floats(2, 3, 4)
    check(lambda x: layers.flatten(x, 2), x, want=x.reshape(6, 4))
    check(lambda x: layers.reshape(x, [0, -1]), x, want=x.reshape(2, 12))
    check(lambda x: layers.expand(x, [1, 2, 1]), x, want=np.tile(x, [1, 2, 1]))
    check(lambda x: layers.split(x, 2)[1], x, want=x[..., 2:])
    check(lambda x: layers.transpose(layers.squeeze(x, [0]), [1, 0]), x[:1], want=x[0].T)
    check(lambda x: layers.strided_slice(x, [2], [3], [-1], [-1]), x, want=x[..., ::-1])
    check(layers.shape, x, want=np.int32([2, 3, 4]))
    check(lambda x: layers.fill_constant_batch_size_like(x, [-1, 1], "int64", 5), x, want=[[5], [5]])


def test_a_program_takes_sizes_as_tensors_of_any_rank():
    filled = in_program(
        lambda shape: layers.fill_constant(layers.assign(np.int32([[2, 1]])), "int64", 7), [floats(1)], False
    )
    largest = in_program(lambda x, k: layers.topk(x, k)[0], [np.float32([[1, 3, 2]]), np.int32([[2]])], False)
    assert (filled.tolist(), largest.tolist()) == ([[7], [7]], [[3, 2]])


def test_products(check):
    x, y = floats(2, 3, 4), floats(12, 5)
    check(lambda x: layers.mul(x, layers.assign(y)), x, want=x.reshape(2, 12) @ y)
    check(lambda x: layers.matmul(x, layers.assign(y[1]), True, True, 2.0), y[0], want=2 * np.outer(y[0], y[1]))
    check(layers.cos_sim, [[3.0, 4], [1, 0]], [[0.0, 2], [1, 0]], want=[[0.8], [1]])


def test_scans_and_searches(check):
    check(lambda x: layers.cumsum(x, exclusive=True, reverse=True), [[1.0, 2, 4]], want=[[6.0, 4, 0]])
    check(layers.argmax, [[1.0, 5], [3, 4]], want=[1, 0])
    for at, want in enumerate([[5, 3, 1], [0, 1, 1, 2], [1, 2, 1]]):
        check(lambda x, at=at: layers.unique_with_counts(x)[at], np.int32([5, 3, 3, 1]), want=np.int32(want))


def test_one_hot_replaces_the_last_axis(check):
    check(lambda ids: layers.one_hot(ids, 3), [[2], [0]], want=[[0.0, 0, 1], [1, 0, 0]])
    check(lambda ids: layers.one_hot(ids, 2, True), [[2], [0]], want=[[0.0, 0], [1, 0]])


def test_pooling(check):
    x = np.ones((1, 1, 3, 3))
    check(lambda x: layers.pool2d(x, 2), x, want=np.ones((1, 1, 2, 2)))
    overhanging = [[[[1, 0.5], [0.5, 0.25]]]]
    check(lambda x: layers.pool2d(x, 2, "avg", 2, ceil_mode=True, exclusive=False), x, want=overhanging)


def test_images(check):
    row = [[[[0.0, 3, 6]]]]
    check(lambda x: layers.resize_bilinear(x, [1, 4]), row, want=[[[[0.0, 2, 4, 6]]]])
    check(lambda x: layers.resize_nearest(x, [1, 4]), row, want=[[[[0.0, 3, 3, 6]]]])
    check(lambda x: layers.pad2d(x, [0, 1, 1, 0], "edge"), row, want=[[[[0.0, 0, 3, 6]] * 2]])
    check(lambda x: layers.lrn(x, 3, 1.0, 1.0, 1.0), np.ones((1, 3, 1, 1)), want=[[[[1 / 3]], [[1 / 4]], [[1 / 3]]]])
    x = np.arange(16.0).reshape(1, 4, 2, 2)
    want = np.reshape([0.0, 4, 1, 5, 8, 12, 9, 13, 2, 6, 3, 7, 10, 14, 11, 15], (1, 16, 1, 1))
    check(lambda x: layers.space_to_depth(x, 2), x, want=want)


def test_losses(check):
    x, y = floats(3, 2), floats(3, 2)
    check(layers.cross_entropy, [[0.25, 0.75]], [[1]], want=[[-np.log(0.75)]])
    gap = np.abs(x - y)
    want = np.where(gap < 0.25, 2 * gap**2, gap - 0.125).sum(1, keepdims=True)
    check(lambda x, y: layers.smooth_l1(x, y, sigma=2.0), x, y, want=want)
    check(layers.bpr_loss, x, [[0]] * 3, want=-np.log(sigmoid(x[:, :1] - x[:, 1:])))
    label = np.float32([[1, -1], [0, 1], [-1, 0]])
    want = (np.log1p(np.exp(x)) - x * label) * (label >= 0) / 4
    check(lambda x, label: layers.sigmoid_cross_entropy_with_logits(x, label, -1, normalize=True), x, label, want=want)


def test_metrics(check):
    check(layers.accuracy, [[0.1, 0.9], [0.8, 0.2]], [[1], [1]], want=[0.5])
    check(lambda x, y: layers.mean_iou(x, y, 3)[0], [0, 0, 1], [0, 1, 1], want=[0.5])


def test_distributions(check):
    check(lambda x: layers.Normal([0.0], [2.0]).log_prob(x), [1.0], want=[-1 / 8 - np.log(2 * np.sqrt(2 * np.pi))])
    check(lambda x: layers.Categorical(x).entropy(), [[1.0, 1.0]], want=[[np.log(2)]])


@pytest.mark.known_difference("1.8.5's wrapper fails on any input. The values are from its op.")
def test_hash(check):
    check(
        lambda x: layers.hash(x, 1000, 2), np.int32([[1, 2], [3, 4]]), want=np.int32([[[722], [407]], [[603], [590]]])
    )
    check(lambda x: layers.hash(x, 100003, 2), np.int32([range(11)]), want=np.int32([[[4419], [12112]]]))


def test_a_test_clone_rescales_instead_of_dropping():
    main = fluid.Program()
    with fluid.program_guard(main):
        out = layers.dropout(layers.data("x", [200]), 0.25)
    executor, feed = fluid.Executor(fluid.CPUPlace()), {"x": np.ones((1, 200), "float32")}
    assert set(executor.run(main, feed, [out])[0].ravel()) == {0, 1}
    assert set(executor.run(main.clone(for_test=True), feed, [out])[0].ravel()) == {0.75}


def test_dynamic_dropout_follows_the_layers_mode_and_its_seed():
    with fluid.dygraph.guard():
        x, model = fluid.dygraph.to_variable(np.ones((1, 200), "float32")), fluid.dygraph.Linear(1, 1)
        model.eval()
        assert set(layers.dropout(x, 0.25).numpy().ravel()) == {0.75}
        model.train()
        first, second = (layers.dropout(x, 0.25, seed=3).numpy().ravel() for _ in range(2))
    assert set(first) == {0, 1} and list(first) == list(second)


def test_names_of_parameters_and_results():
    main = fluid.Program()
    with fluid.program_guard(main, fluid.Program()), fluid.unique_name.guard():
        image = layers.conv2d(layers.conv2d(layers.data("x", [1, 6, 6]), 2, 3), 2, 3, bias_attr=False)
        normalized = layers.batch_norm(image)
        scores = layers.fc(layers.instance_norm(normalized), 3, act="softmax")
        results = [image, normalized, scores, layers.mean(scores), layers.relu(scores, name="out")]
    assert [result.name for result in results] == [
        "conv2d_1.tmp_0", "batch_norm_0.tmp_2", "fc_0.tmp_2", "mean_0.tmp_0", "out.tmp_0",
    ]  # fmt: skip
    assert [parameter.name for parameter in main.all_parameters()] == [
        "conv2d_0.w_0", "conv2d_0.b_0", "conv2d_1.w_0", "batch_norm_0.w_0", "batch_norm_0.b_0", "batch_norm_0.w_1",
        "batch_norm_0.w_2", "instance_norm_0.w_0", "instance_norm_0.b_0", "fc_0.w_0", "fc_0.b_0",
    ]  # fmt: skip


def test_state_moves_with_each_run():
    main, startup = fluid.Program(), fluid.Program()
    with fluid.program_guard(main, startup):
        x, label = layers.data("x", [1]), layers.data("label", [1], dtype="int64")
        loss = layers.center_loss(x, label, 2, 0.5, fluid.initializer.Constant(0.0))
        step = layers.autoincreased_step_counter(begin=5)
    executor, feed = fluid.Executor(fluid.CPUPlace()), {"x": np.float32([[4]]), "label": np.int64([[1]])}
    executor.run(startup)
    assert [[value.item() for value in executor.run(main, feed, [loss, step])] for _ in range(2)] == [[8, 5], [4.5, 6]]


def test_layers_that_follow_sequences():
    main, startup = fluid.Program(), fluid.Program()
    with fluid.program_guard(main, startup):
        x, cvm = layers.data("x", [2], lod_level=1, stop_gradient=False), layers.data("cvm", [2])
        ahead = layers.row_conv(x, 1, fluid.initializer.Constant(1.0))
        encoded = layers.add_position_encoding(x, 0.0, 1.0)
        (reported,) = fluid.gradients([layers.mean(layers.continuous_value_model(x, cvm))], [x])
    rows = fluid.create_lod_tensor(np.ones((3, 2), "float32"), [[2, 1]], fluid.CPUPlace())
    executor, feed = fluid.Executor(fluid.CPUPlace()), {"x": rows, "cvm": np.float32([[1, 2], [3, 4]])}
    executor.run(startup)
    got = executor.run(main, feed, [ahead, encoded, reported], return_numpy=False)
    for value, want in zip(got, ([[2, 2], [1, 1], [1, 1]], [[0, 1], [1e-4, 1], [0, 1]], [[1, 2], [1, 2], [3, 4]])):
        np.testing.assert_allclose(np.array(value), want, atol=1e-6)


def test_random_crop_takes_a_whole_box_of_each_instance():
    x = np.tile(np.arange(20, dtype="float32").reshape(4, 5), (50, 1, 1))
    boxes = in_program(lambda x: layers.random_crop(x, [2, 3]), [x], False)
    assert (boxes - boxes[:, :1, :1] == x[:, :2, :3]).all()
    assert set(boxes[:, 0, 0]) <= {0, 1, 2, 5, 6, 7, 10, 11, 12} and len(set(boxes[:, 0, 0])) > 4


def test_sampling_id_follows_the_probabilities():
    ids = in_program(layers.sampling_id, [np.tile(np.float32([0.2, 0, 0.8]), (2000, 1))], False)
    np.testing.assert_allclose(np.bincount(ids) / 2000, [0.2, 0, 0.8], atol=0.04)


@pytest.mark.parametrize("axes", [(0, -1), (0, 2), (-1, 0), (2, 0)])
def test_a_batch_size_is_taken_from_and_put_on_axes_that_exist(axes):
    makers = (
        lambda x: layers.fill_constant_batch_size_like(x, [2, 4], "float32", 1.0, *axes),
        lambda x: layers.uniform_random_batch_size_like(x, [2, 4], "float32", *axes),
        lambda x: layers.gaussian_random_batch_size_like(x, [2, 4], *axes),
    )
    for make in makers:
        with pytest.raises(Exception, match="dim_idx|batch_size_like"):
            in_program(make, [floats(5, 3)], False)


DECAYS = {
    "stairs": (lambda: layers.exponential_decay(1.0, 3, 0.5, True), lambda step: 0.5 ** (step // 3)),
    "natural": (lambda: layers.natural_exp_decay(1.0, 4, 0.5), lambda step: np.exp(-step / 8)),
    "piecewise": (lambda: layers.piecewise_decay([2, 5], [1.0, 0.5, 0.1]), lambda step: [1, 0.5, 0.1][(step + 1) // 3]),
    "cosine": (lambda: layers.cosine_decay(1.0, 2, 4), lambda step: (np.cos(step // 2 * np.pi / 4) + 1) / 2),
    "noam": (lambda: layers.noam_decay(4, 3), lambda step: min((step + 1) ** -0.5, (step + 1) * 3**-1.5) / 2),
    "warmup": (lambda: layers.linear_lr_warmup(0.5, 4, 0.1, 0.3), lambda step: 0.1 + step / 20 if step < 4 else 0.5),
    "polynomial": (lambda: layers.polynomial_decay(1.0, 4, 0.0, 2.0), lambda step: max(1 - step / 4, 0) ** 2),
    "cycles": (
        lambda: layers.polynomial_decay(1.0, 3, 0.0, cycle=True),
        lambda step: 1 - step / (3 * max(np.ceil(step / 3), 1)),
    ),
}


@pytest.mark.parametrize("name", DECAYS)
def test_a_serialized_program_keeps_its_decay(name):
    make, formula = DECAYS[name]
    main, startup, executor = fluid.Program(), fluid.Program(), fluid.Executor(fluid.CPUPlace())
    with fluid.program_guard(main, startup):
        fluid.data("unused", [1])  # It starts static mode.
        rate = make()
    assert not any("paddle_compat" in op.type for op in main.global_block().ops)
    for program in (main, fluid.Program.parse_from_string(main.desc.serialize_to_string())):
        with fluid.scope_guard(fluid.Scope()):
            executor.run(startup)
            rates = [executor.run(program, fetch_list=[rate.name])[0].item() for _ in range(8)]
        np.testing.assert_allclose(rates, [formula(step) for step in range(8)], atol=1e-6)
