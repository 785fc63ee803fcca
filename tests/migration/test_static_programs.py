"""Building and running static programs."""

import numpy as np
import pytest

import paddle
from paddle import static

X = np.array([[1, 2], [3, 4], [5, 7]], "float32")


@pytest.fixture(autouse=True)
def program():
    paddle.enable_static()
    main = static.Program()
    with static.program_guard(main, static.Program()), static.scope_guard(static.Scope()):
        yield main


def run(fetch, program=None, **feed):
    return static.Executor().run(program, feed, fetch)


def start():
    static.Executor().run(static.default_startup_program())


def weight(value):
    return paddle.create_parameter([2, 1], "float32", default_initializer=paddle.nn.initializer.Constant(value))


def tracked(name, shape):
    variable = static.data(name, shape)
    variable.stop_gradient = False
    return variable


def test_unknown_sizes_stay_unknown_until_the_run():
    x = static.data("x", [None, 2])
    results = [x.reshape([-1]), paddle.concat([x, x], 1), x.sum(0), x[1:], paddle.zeros([paddle.shape(x)[0], 1])]
    assert [list(y.shape) for y in results] == [[-1], [-1, 4], [2], [-1, 2], [-1, 1]]
    assert [y.shape for y in run(results, x=X)] == [(6,), (3, 4), (2,), (2, 2), (3, 1)]
    assert [y.shape for y in run(results, x=X[:2])] == [(4,), (2, 4), (2,), (1, 2), (2, 1)]


def test_an_unknown_size_broadcasts_with_a_known_one():
    y = static.data("x", [None, 2]) + paddle.ones([3, 2])
    assert list(y.shape) == [3, 2]
    np.testing.assert_array_equal(run([y], x=X)[0], X + 1)


def test_a_fetched_array_is_a_copy():
    w = weight(2.0)
    start()
    run([w])[0][:] = 0
    np.testing.assert_array_equal(run([w])[0], [[2], [2]])


def test_feeds_are_checked():
    y = static.data("x", [None, 2]) * 2
    with pytest.raises(KeyError, match="x"):
        run([y])
    with pytest.raises(ValueError, match="float32"):
        run([y], x=X.astype("float64"))
    assert run([y], x=X.tolist())[0].dtype == np.float32


def test_parameters_need_the_startup_program():
    y = weight(1.0) * 2
    with pytest.raises(RuntimeError, match="NotFound"):
        run([y])


def test_a_variable_is_no_python_condition():
    with pytest.raises(TypeError):
        bool(static.data("x", [1]) > 0)


def test_first_and_second_derivatives():
    x = tracked("x", [None, 2])
    (first,) = static.gradients(x * x * x, x)
    (second,) = static.gradients(first, x)
    np.testing.assert_allclose(run([first, second], x=X), [3 * X**2, 6 * X])


def test_stop_gradient_cuts_one_path():
    x = tracked("x", [None, 2])
    frozen = x * 3
    frozen.stop_gradient = True
    np.testing.assert_allclose(run(static.gradients(frozen * x, x), x=X)[0], 3 * X)


def test_append_backward_pairs_parameters_with_gradients():
    pairs = static.append_backward(paddle.matmul(static.data("x", [None, 2]), weight(0.5)).mean())
    start()
    assert len(pairs) == 1
    np.testing.assert_allclose(run([pairs[0][1]], x=X)[0], X.mean(0)[:, None], rtol=1e-6)


def test_minimize_follows_gradient_descent():
    loss = paddle.matmul(static.data("x", [None, 2]), weight(0.5)).square().mean()
    paddle.optimizer.SGD(0.01).minimize(loss)
    start()
    expected = np.full((2, 1), 0.5)
    for _ in range(3):
        np.testing.assert_allclose(run([loss], x=X)[0], np.mean((X @ expected) ** 2), rtol=1e-5)
        expected -= 0.01 * 2 * X.T @ X @ expected / len(X)


@pytest.mark.old_code
def test_a_clone_for_test_neither_trains_nor_drops(program):
    hidden = paddle.nn.functional.dropout(paddle.matmul(static.data("x", [None, 2]), weight(1.0)), 0.5)
    paddle.optimizer.SGD(0.1).minimize(hidden.mean())
    inference = program.clone(for_test=True)
    start()
    for _ in range(2):
        np.testing.assert_array_equal(run([hidden.name], inference, x=X)[0], X.sum(1, keepdims=True))


def test_cond_chooses_on_each_run_and_passes_gradients():
    x = tracked("x", [None, 2])
    y, flag = static.nn.cond(x.sum() > 0, lambda: (x * x, 1), lambda: (x * 3, 2))
    (gradient,) = static.gradients(y, x)
    for fed, expected in [(X, [X * X, 1, 2 * X]), (-X, [-3 * X, 2, np.full_like(X, 3)])]:
        for found, wanted in zip(run([y, flag, gradient], x=fed), expected):
            np.testing.assert_array_equal(found, wanted)


def test_cond_refuses_branches_that_differ():
    x = static.data("x", [1])
    with pytest.raises(TypeError):
        static.nn.cond(x, lambda: x, lambda: x)
    with pytest.raises(ValueError):
        static.nn.cond(x > 0, lambda: x, lambda: (x, x))


@pytest.mark.parametrize("rounds", [1, 4])
def test_while_loop_passes_gradients(rounds):
    x, n = tracked("x", [1]), static.data("n", [1], "int64")
    first = [paddle.zeros([1], "int64"), paddle.ones([1])]
    first[1].stop_gradient = False
    _, power = static.nn.while_loop(lambda i, p: i < n, lambda i, p: [i + 1, p * x], first)
    found = run([power, *static.gradients(power, x)], x=np.array([2], "float32"), n=np.array([rounds]))
    np.testing.assert_allclose(found, [[2**rounds], [rounds * 2 ** (rounds - 1)]])


def test_a_loop_collects_into_an_array():
    x, array = static.data("x", [2]), paddle.tensor.create_array("float32")

    def body(i, array):
        paddle.tensor.array_write(x * i.astype("float32"), i, array)
        return [i + 1, array]

    _, array = static.nn.while_loop(lambda i, _: i < 3, body, [paddle.zeros([1], "int64"), array])
    last = paddle.tensor.array_read(array, paddle.full([1], 2, "int64"))
    length, value = run([paddle.tensor.array_length(array), last], x=X[0])
    assert length.tolist() == [3]
    np.testing.assert_array_equal(value, X[0] * 2)


def test_switch_case_falls_back_to_the_highest_branch():
    branches = {0: lambda: paddle.full([1], 10.0), 2: lambda: paddle.full([1], 20.0)}
    y = static.nn.switch_case(static.data("i", [1], "int32"), branches)
    assert [run([y], i=np.array([i], "int32"))[0].item() for i in range(3)] == [10, 20, 20]


@pytest.mark.old_code
def test_a_persistable_variable_keeps_what_is_assigned():
    counter = static.create_global_var([1], 5.0, "float32", persistable=True)
    paddle.assign(counter + 1, counter)
    start()
    assert [run([counter])[0].item() for _ in range(3)] == [6, 7, 8]


@pytest.mark.old_code
def test_py_func_has_its_own_gradient(program):
    x = tracked("x", [None, 2])
    out = program.current_block().create_var(name="out", shape=[-1, 2], dtype="float32")
    static.py_func(lambda x: np.tanh(np.array(x)), x, out, lambda y, dy: np.array(dy) * (1 - np.array(y) ** 2), x)
    found = run([out, *static.gradients(out, x)], x=X / 4)
    np.testing.assert_allclose(found, [np.tanh(X / 4), 1 - np.tanh(X / 4) ** 2], rtol=1e-5)


def test_static_pylayer_replaces_the_gradient():
    x = tracked("x", [None, 2])
    y = static.nn.static_pylayer(paddle.exp, [x], lambda dy: dy * 7)
    np.testing.assert_allclose(run([y, *static.gradients(y, x)], x=X), [np.exp(X), np.full_like(X, 7)], rtol=1e-5)


def test_print_shows_values(capfd):
    run([static.Print(static.data("x", [None, 2]), message="seen", summarize=3)], x=X)
    shown = capfd.readouterr().out
    assert "  - message: seen\n" in shown
    assert "  - data: [1.000000 2.000000 3.000000]" in shown


@pytest.mark.old_code
def test_an_error_names_the_op_and_the_line_that_built_it():
    y = static.data("x", [None, 2]) + static.data("y", [None, 2])
    with pytest.raises(ValueError, match=r"(?s)InvalidArgument.*operator < add >.*test_static_programs.py:\d+"):
        run([y], x=X, y=X[:2])


@pytest.mark.parametrize("seed", range(5))
def test_random_programs_agree_with_dynamic_mode(seed):
    steps = [
        lambda a, b: a + b, lambda a, b: paddle.tanh(a) * b, lambda a, b: a - b.mean(0), lambda a, b: a.flip([0]),
        lambda a, b: paddle.concat([a, b], 1)[:, 1:3], lambda a, b: paddle.where(a > b, a, b * 2),
    ]  # fmt: skip

    def build(x):
        rng, values = np.random.RandomState(seed), [x]
        for _ in range(12):
            values.append(steps[rng.randint(len(steps))](values[-1], values[rng.randint(len(values))]))
        return values[-1]

    x = tracked("x", [None, 2])
    y = build(x)
    found = run([y, *static.gradients(y, x)], x=X / 7)
    paddle.disable_static()
    x = paddle.to_tensor(X / 7, stop_gradient=False)
    y = build(x)
    np.testing.assert_allclose(found, [y.numpy(), paddle.grad(y, x)[0].numpy()], rtol=1e-4, atol=1e-6)


def test_a_slice_of_an_unknown_size_is_unknown():
    y = static.data("x", [None, 2])[:5] * 2
    assert list(y.shape) == [-1, 2]
    assert run([y], x=X)[0].shape == (3, 2)


def test_an_unknown_size_may_turn_out_to_be_one():
    y = paddle.stack([static.data("x", [None, 2]), paddle.ones([1, 2])])
    np.testing.assert_array_equal(run([y], x=X[:1])[0], [[[1, 2]], [[1, 1]]])


@pytest.mark.old_code
def test_an_op_can_overwrite_a_fed_variable():
    x = static.data("x", [None, 2])
    paddle.assign(paddle.ones([3, 2]), x)
    np.testing.assert_array_equal(run([x * 2], x=X)[0], np.full((3, 2), 2))


def test_sizes_that_follow_from_a_fed_number_are_unknown():
    x, n = static.data("x", [None, 6]), static.data("n", [1], "int32")
    results = [x.reshape([n, -1]), paddle.slice(x, [1], [n], [3]), paddle.slice(x, [1], [0], [n]) * 2]
    assert [list(y.shape) for y in results] == [[-1, -1]] * 3


def test_unknown_sizes_can_meet_different_known_ones():
    assert list((static.data("x", [None, None]) * static.data("y", [4, 3])).shape) == [4, 3]


def test_the_pir_names_for_gradients():
    from paddle.autograd import ir_backward

    x = tracked("x", [None, 2])
    first = ir_backward.calc_gradient([x * x], [x])[0]
    second = ir_backward.calc_gradient_helper([x * 3], [x], None, set())[x][0][0]
    np.testing.assert_allclose(run([first, second, *ir_backward.grad(x * x, x)], x=X), [2 * X, 0 * X + 3, 2 * X])


@pytest.mark.old_code
def test_sequences_can_be_fed_where_none_were_declared():
    from paddle import fluid

    sums = fluid.layers.sequence_pool(fluid.data("x", [None, 2]) * 2, "sum")
    assert run([sums], x=fluid.create_lod_tensor(X, [[1, 2]], fluid.CPUPlace()))[0].tolist() == [[2, 4], [16, 22]]


def test_a_variable_knows_whether_it_is_a_parameter():
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
        assert paddle.static.create_parameter([2], "float32").is_parameter
        assert not paddle.static.data("x", [2]).is_parameter
