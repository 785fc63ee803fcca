"""`fluid.contrib`, `fluid.evaluator`, and other modules that projects import beside `fluid.layers`."""

import importlib

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")


def rand(*shape):
    return np.random.RandomState(sum(shape)).randn(*shape).astype("float32")


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def stored(fluid, name):
    return np.array(fluid.global_scope().find_var(name).get_tensor())


def given(fluid, values):
    return fluid.ParamAttr(initializer=fluid.initializer.NumpyArrayInitializer(np.array(values, "int32")))


def gru_step(x, states, weight):
    (hidden,) = states
    reset, update = np.split(sigmoid(np.hstack([x, hidden]) @ weight("w", "_gate") + weight("b", "_gate")), 2)
    candidate = np.tanh(np.hstack([x, reset * hidden]) @ weight("w", "_candidate") + weight("b", "_candidate"))
    return [update * hidden + (1 - update) * candidate]


def lstm_step(x, states, weight):
    admit, candidate, forget, emit = np.split(np.hstack([x, states[0]]) @ weight("w", "") + weight("b", ""), 4)
    cell = states[1] * sigmoid(forget + 1) + sigmoid(admit) * np.tanh(candidate)
    return [np.tanh(cell) * sigmoid(emit), cell]


@pytest.mark.parametrize(("name", "step", "count"), [("basic_gru", gru_step, 1), ("basic_lstm", lstm_step, 2)])
def test_a_stack_of_units_holds_its_states_past_each_length(fluid, run, name, step, count):
    x, lengths, first = rand(2, 4, 3), np.array([4, 2]), rand(4, 2, 5)
    normal = fluid.initializer.Normal()
    attrs = {"param_attr": fluid.ParamAttr("w", normal), "bias_attr": fluid.ParamAttr("b", normal)}
    inputs = [fluid.data("x", [None, 4, 3])] + [fluid.data("first", [4, None, 5])] * count
    stack = getattr(fluid.contrib.layers, name)
    results = stack(*inputs, 5, 2, fluid.data("lengths", [None], "int64"), bidirectional=True, **attrs)
    output, *last = run(list(results), x=x, first=first, lengths=lengths)
    for sample in range(2):
        for direction, way in enumerate(["fw", "bw"]):
            order, rows = range(4)[:: 1 - 2 * direction], list(x[sample])
            for depth in range(2):
                states = [first[2 * depth + direction, sample]] * count
                for at in order:
                    if at < lengths[sample]:
                        states = step(rows[at], states, lambda k, end: stored(fluid, f"{k}_{way}_{k}_{depth}{end}"))  # noqa: B023
                    rows[at] = states[0]
                np.testing.assert_allclose([one[2 * depth + direction, sample] for one in last], states, atol=1e-4)
            np.testing.assert_allclose(output[sample, :, 5 * direction :][:, :5], rows, atol=1e-4)


def test_the_units_name_their_parameters(fluid):
    fluid.contrib.layers.basic_lstm(fluid.data("x", [None, 4, 3]), None, None, 5, bidirectional=True)
    stems = ["basic_lstm_layers_0/BasicLSTMUnit_0", "basic_lstm_reverse_layers_0/BasicLSTMUnit_0"]
    names = [one.name for one in fluid.default_main_program().all_parameters()]
    assert names == [f"{stem}.{kind}_0" for stem in stems for kind in "wb"]
    with fluid.dygraph.guard():
        unit, state = fluid.contrib.BasicGRUUnit("unit", 3), fluid.dygraph.to_variable(rand(2, 3))
        unit(state, state)
        assert list(unit.state_dict()) == ["_gate_weight", "_candidate_weight", "_gate_bias", "_candidate_bias"]


def test_memory_usage_counts_each_result(fluid):
    fluid.layers.relu(fluid.layers.exp(fluid.data("x", [None, 64])))
    low, high, unit = fluid.contrib.memory_usage(fluid.default_main_program(), batch_size=8)
    assert (low, high, unit) == (pytest.approx(4.2), pytest.approx(4.4), "KB")


def test_each_worker_reads_its_share_of_the_batches(fluid, monkeypatch):
    monkeypatch.setenv("PADDLE_TRAINERS_NUM", "3")
    monkeypatch.setenv("PADDLE_TRAINER_ID", "1")
    assert list(fluid.contrib.reader.distributed_batch_reader(lambda: range(8))()) == [1, 4]


def test_columns_and_shuffled_rows(fluid, run):
    layers, x, value = fluid.contrib.layers, fluid.data("x", [None, 4]), rand(40, 4)
    results = [layers.partial_concat([x, x * 2], 1, 2), layers.partial_sum([x, x * 2], 1), layers.shuffle_batch(x)]
    joined, summed, shuffled = run(results, x=value)
    np.testing.assert_allclose(joined, np.hstack([value[:, 1:3], value[:, 1:3] * 2]))
    np.testing.assert_allclose(summed, value[:, 1:] * 3, rtol=1e-6)
    assert sorted(shuffled.tolist()) == sorted(value.tolist())
    assert shuffled.tolist() != value.tolist()


def test_embeddings_are_summed_over_each_sequence(fluid, run):
    ids = fluid.data("ids", [None, 1], "int64", lod_level=1)
    pooled = fluid.contrib.layers.fused_embedding_seq_pool(ids, [5, 3], param_attr="table")
    (result,) = run([pooled], ids=fluid.create_lod_tensor([[1, 2], [4]], [[2, 1]], fluid.CPUPlace()))
    table = stored(fluid, "table")
    np.testing.assert_allclose(result, [table[1] + table[2], table[4]], rtol=1e-6)


def test_click_metrics_add_up_over_runs(fluid, run):
    totals = list(fluid.contrib.layers.ctr_metric_bundle(fluid.data("p", [None, 1]), fluid.data("y", [None, 1])))
    p, y = np.array([[0.25], [0.5]], "float32"), np.array([[0], [1]], "float32")
    run([], p=p, y=y)
    expected = 2 * np.array([0.3125, 0.75, 0.75, sigmoid(p).sum(), 1, 2])
    np.testing.assert_allclose(np.ravel(run(totals, p=p, y=y)), expected, rtol=1e-6)


def test_a_trees_children_and_samples(fluid, run):
    x, layers = fluid.data("x", [None, 1], "int64"), fluid.contrib.layers
    tree = [[0, 0, 0, 1, 2], [0, 1, 0, 3, 4], [0, 1, 0, 5, 0], [1, 2, 1, 0, 0], [0, 2, 1, 0, 0], [3, 2, 2, 0, 0]]
    children = layers.tdm_child(x, 6, 2, given(fluid, tree))
    travel, nodes = given(fluid, [[1, 3], [1, 4], [2, 0]]), given(fluid, [[1], [2], [3], [4], [5]])
    sampled = layers.tdm_sampler(x, [1, 2], [2, 3], 3, travel, nodes, output_list=False)
    child, is_item, samples, labels, mask = run([*children, *sampled], x=np.array([[0], [1], [2]]))
    assert child[:, 0].tolist() == [[0, 0], [3, 4], [5, 0]]
    assert is_item[:, 0].tolist() == [[0, 0], [1, 0], [1, 0]]
    assert samples[:, :3].tolist() == [[1, 2, 3], [1, 2, 4], [2, 1, 0]]
    assert np.sort(samples[:, 3:]).tolist() == [[4, 5], [3, 5], [0, 0]]
    assert labels.tolist() == [[1, 0, 1, 0, 0], [1, 0, 1, 0, 0], [1, 0, 0, 0, 0]]
    assert mask.tolist() == [[1] * 5, [1] * 5, [1, 1, 0, 0, 0]]


def test_evaluators_count_until_they_are_reset(fluid, executor, run):
    guess, truth = (fluid.data(name, [None, 1], "int64", lod_level=1) for name in ("guess", "truth"))
    distance, chunks = (
        fluid.evaluator.EditDistance(guess, truth),
        fluid.evaluator.ChunkEvaluator(guess, truth, "IOB", 1),
    )

    def add(guessed, true):
        values = [fluid.create_lod_tensor([one], [[len(one)]], fluid.CPUPlace()) for one in (guessed, true)]
        run(distance.metrics, guess=values[0], truth=values[1])

    for _ in range(2):
        distance.reset(executor)
        chunks.reset(executor)
        add([0, 1, 2, 0], [0, 1, 2, 2])
        add([0, 2], [0, 2])
        np.testing.assert_allclose(distance.eval(executor), [[0.125], [0.5]])
        np.testing.assert_allclose(chunks.eval(executor), [[2 / 3], [1], [0.8]], rtol=1e-6)


@pytest.mark.parametrize(
    ("version", "counts_difficult", "expected"),
    [
        ("integral", True, [0.909286, 0.838925]),
        ("integral", False, [0.945, 0.822407]),
        ("11point", True, [0.914069, 0.858093]),
    ],
)
def test_mean_average_precision(fluid, executor, run, version, counts_difficult, expected):
    shapes = {"found": 6, "labels": 1, "boxes": 4, "difficult": 1}
    inputs = [fluid.data(name, [None, width], lod_level=1) for name, width in shapes.items()]
    metric = fluid.metrics.DetectionMAP(*inputs, 4, 0, 0.4, counts_difficult, version)
    for seed in (2, 0, 1):
        draw = np.random.RandomState(seed)
        corners, labels = draw.rand(12, 2) * 0.6, draw.randint(1, 4, (12, 1))
        boxes, picks = np.hstack([corners, corners + 0.4]), np.sort(draw.randint(0, 12, 30))
        found = np.hstack([labels[picks], draw.rand(30, 1), boxes[picks] + draw.randn(30, 4) * 0.09])
        lengths = [[int((picks < 5).sum()), int((picks >= 5).sum())]] + [[5, 7]] * 3
        arrays = zip(shapes, [found, labels, boxes, draw.rand(12, 1) < 0.3], lengths)
        feed = {name: fluid.create_lod_tensor(one.astype("float32"), [n], fluid.CPUPlace()) for name, one, n in arrays}
        result = run(list(metric.get_map_var()), **feed)
        if seed == 2:
            metric.reset(executor)
    np.testing.assert_allclose(np.ravel(result), expected, atol=1e-5)


def test_complex_numbers_are_pairs(fluid):
    paddle, x, y = importlib.import_module("paddle"), rand(2, 2) + 1j * rand(1, 4).reshape(2, 2), rand(2, 2)
    with fluid.dygraph.guard():
        first, second = map(fluid.dygraph.to_variable, (x, y))
        first.imag.stop_gradient = False
        product = paddle.complex.elementwise_mul(paddle.complex.matmul(first, second), first)
        result = paddle.complex.trace(paddle.complex.kron(paddle.complex.transpose(product, [1, 0]), second))
        assert (type(result), result.dtype) == (fluid.ComplexVariable, "complex64")
        np.testing.assert_allclose(result.numpy(), [np.trace(x @ y * x) * np.trace(y)], rtol=1e-5)
        paddle.complex.sum(paddle.complex.elementwise_mul(first, first)).real.backward()
        np.testing.assert_allclose(first.imag.gradient(), -2 * x.imag, rtol=1e-5)


@pytest.mark.known_difference("Paddle needs NCCL even for one worker")
def test_a_collective_job_of_one_worker_trains(fluid, executor, monkeypatch):
    collective = importlib.import_module("paddle.fluid.incubate.fleet.collective")
    roles = importlib.import_module("paddle.fluid.incubate.fleet.base.role_maker")
    monkeypatch.setenv("PADDLE_TRAINER_ENDPOINTS", "127.0.0.1:6170")
    monkeypatch.setenv("CPU_NUM", "1")
    fleet = collective.fleet
    fleet.init(roles.PaddleCloudRoleMaker(is_collective=True))
    weight = fluid.layers.create_parameter([1], "float32", default_initializer=fluid.initializer.Constant(3))
    loss = fluid.layers.mean(weight * fluid.data("x", [1]))
    fleet.distributed_optimizer(fluid.optimizer.SGD(0.5), collective.DistributedStrategy()).minimize(loss)
    executor.run(fleet.startup_program)
    feed = {"x": np.ones(1, "float32")}
    assert [executor.run(fleet.main_program, feed, [loss.name])[0].item() for _ in range(2)] == [3, 2.5]
    assert (fleet.worker_index(), fleet.worker_num(), fleet.split_files(["a", "b"])) == (0, 1, ["a", "b"])


def test_a_lod_tensors_members(fluid):
    tensor = fluid.create_lod_tensor(rand(3, 2), [[1, 2]], fluid.CPUPlace())
    copy = tensor._copy(tensor._place())
    tensor._set_float_element(3, 7)
    assert (tensor._get_dims(), tensor._get_float_element(3), copy.lod()) == ([3, 2], 7, [[0, 1, 3]])
    np.testing.assert_array_equal(np.array(copy[1]), rand(3, 2)[1:2])
    np.testing.assert_array_equal(np.array(copy[1:, -1]), rand(3, 2)[1:, 1:])


def test_decoupled_weight_decay_comes_before_the_update(fluid, run):
    start = fluid.initializer.Constant(4)
    first, second = (fluid.layers.create_parameter([1], "float32", name, default_initializer=start) for name in "ab")
    kind = fluid.contrib.extend_with_decoupled_weight_decay(fluid.optimizer.SGD)
    kind(0.25, lambda name: name == "a", learning_rate=0.5).minimize(fluid.layers.mean(first * second))
    assert np.ravel(run(["a", "b"])).tolist() == [1, 2]


def test_a_tree_may_be_filled_with_narrower_integers(fluid, executor):
    tables = {"travel": [[2]], "layer": [[1], [2]]}
    x, attrs = fluid.data("x", [None, 1], "int64"), [fluid.ParamAttr(name) for name in tables]
    sampled = fluid.contrib.layers.tdm_sampler(x, [1], [2], 1, *attrs, True, False, 0, "int64", "int64")
    executor.run(fluid.default_startup_program())
    for name, rows in tables.items():
        fluid.global_scope().find_var(name).get_tensor().set(np.array(rows, "int32"), fluid.CPUPlace())
    assert executor.run(feed={"x": np.array([[0]])}, fetch_list=[sampled[0]])[0].tolist() == [[2, 1]]
