"""A declared size is the size of every run, and what is saved rests on nothing else."""

import random
import re

import numpy as np
import pytest

import paddle
from paddle import static
from paddle_compat._dispatch import op
from paddle_compat._ir.record import record


@pytest.fixture(autouse=True)
def program():
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()):
        yield static.default_main_program()


def size(x, axis):
    return paddle.shape(x)[axis]


# Each takes two matrices and gives one.
STEPS = [
    lambda x, y: x[size(y, 0) :],
    lambda x, y: x[:, : size(y, 1) % 3 + 1],
    lambda x, y: x[3:],
    lambda x, y: x[:2],
    lambda x, y: x.T,
    lambda x, y: x * 2,
    lambda x, y: x[:1] + y[:, :1],
    lambda x, y: x.sum(0, keepdim=True),
    lambda x, y: paddle.concat([x, x], 1),
    lambda x, y: paddle.concat([x.reshape([-1, 1]), y.reshape([-1, 1])]),
    lambda x, y: x.reshape([size(x, 0), -1]),
    lambda x, y: x.reshape([-1, size(x, 0)]),
    lambda x, y: x.reshape([size(y, 0), -1]),
    lambda x, y: x.reshape(paddle.shape(x).flip(0)),
    lambda x, y: paddle.zeros(paddle.concat([paddle.shape(x)[1:], paddle.shape(y)[:1]])),
    lambda x, y: paddle.ones([size(x, 1) * 2, size(y, 1).astype("int32")]),
    lambda x, y: paddle.tile(x, [size(y, 1), 1]),
    lambda x, y: x[:1].expand([size(y, 0), -1]),
    lambda x, y: x[x.sum(1) > 2],
    lambda x, y: paddle.matmul(x, x.T),
]


def chain(seed, inputs):
    """Each value of a random program, for as long as its steps are valid."""
    chance, values = random.Random(seed), list(inputs)
    for _ in range(6):
        try:
            values.append(chance.choice(STEPS)(chance.choice(values), chance.choice(values)))
        except ValueError:
            break
    return values


def test_declared_sizes_hold_for_unknowns_drawn_one_by_one():
    compared = 0
    for seed in range(150):
        chance = random.Random(-seed)
        shapes = [[chance.choice([-1, -1, 1, 2, 4]) for _ in range(2)] for _ in range(2)]
        paddle.enable_static()
        with static.program_guard(static.Program(), static.Program()):
            declared = [list(one.shape) for one in chain(seed, map(static.data, "xy", shapes))]
        paddle.disable_static()
        for _ in range(6):
            sizes = [[chance.choice([1, 1, 2, 3, 4, 6]) if one < 0 else one for one in shape] for shape in shapes]
            for claimed, value in zip(declared, chain(seed, map(paddle.ones, sizes))):
                if not value.size:  # Paddle's `reshape` and `concat` treat empty tensors in a way of their own.
                    break
                assert all(one in (-1, real) for one, real in zip(claimed, value.shape, strict=True)), (seed, sizes)
                compared += 2 - claimed.count(-1)
    assert compared > 3000


def test_sizes_pass_through_shape_tensors():
    x = static.data("x", [-1, -1, 12])
    batch, steps, width = paddle.shape(x)
    assert (x * 2).reshape([batch, steps, 3, -1]).shape == [-1, -1, 3, 4]
    assert x.reshape([batch, -1]).shape == [-1, -1]
    assert paddle.zeros(paddle.shape(x)).shape == [-1, -1, 12]
    assert paddle.zeros([batch, width // 5]).shape == [-1, 2]
    assert static.data("y", [-1, 6]).reshape([batch, -1]).shape == [-1, -1]


def test_a_drawn_number_is_not_known():
    assert paddle.zeros(paddle.randint(1, 9, [2])).shape == [-1, -1]


def test_an_op_with_no_rule_knows_sizes_only_when_all_are_known():
    @op(method=False)
    def first_rows(x: "Tensor") -> "Tensor":  # noqa: F821
        return x[:3].double()

    assert first_rows(static.data("x", [5, 2])).shape == [3, 2]
    result = first_rows(static.data("y", [-1, 2]))
    assert (result.shape, result.dtype) == ([-1, -1], paddle.float64)


def test_a_function_of_ops_inherits_their_rules(program):
    x = static.data("x", [-1, -1, 6])
    halves = record("halves", lambda x: paddle.split(x.transpose([2, 0, 1]), 2), (x,), {})
    assert [half.shape for half in halves] == [[3, -1, -1]] * 2
    assert len(program.global_block().instructions) == 1
    # In a run it sees real sizes, so two unknown ones must not multiply to 1.
    assert record("rows", lambda x: x.reshape([x.shape[0] * x.shape[1], 6]), (x,), {}).shape == [-1, 6]
    assert record("chosen", lambda x: x[..., :2] if x.shape[0] > 5 else x, (x,), {}).shape == [-1, -1, -1]


@pytest.mark.parametrize(
    "call",
    [
        lambda x: x + paddle.ones([5, 4]),
        lambda x: paddle.matmul(x, paddle.ones([4, 2])),
        lambda x: paddle.concat([x, paddle.ones([2, 4])]),
        lambda x: paddle.nn.functional.conv2d(x, paddle.ones([2, 3, 1, 1])),
    ],
)
def test_messages_show_an_unknown_size_as_such(call):
    with pytest.raises(ValueError, match=re.escape("[-1, 3]")) as raised:
        call(static.data("x", [-1, 3]))
    assert not re.search(r"\d{3}", str(raised.value))


def test_a_count_of_results_is_never_guessed():
    with pytest.raises(ValueError, match="not known"):
        paddle.unbind(static.data("x", [-1, 3]))
    with pytest.raises(ValueError, match="length of its shape"):
        paddle.zeros(static.data("shape", [-1], "int64"))


@pytest.fixture(params=[True, False], ids=["json", "pdmodel"])
def either_format(request):
    with paddle.pir_utils.DygraphPirGuard() if request.param else paddle.pir_utils.DygraphOldIrGuard():
        yield


def assert_saved_alike(tmp_path, feeds, result, runs):
    executor, path = static.Executor(), str(tmp_path / "model")
    static.save_inference_model(path, feeds, [result], executor)
    loaded, _, fetches = static.load_inference_model(path, executor)
    for feed, expected in runs:
        np.testing.assert_array_equal(executor.run(feed=feed, fetch_list=[result])[0], expected)
        np.testing.assert_array_equal(executor.run(loaded, feed, fetches)[0], expected)


def length_by_ops(x):
    """The length of a vector, by ops whose written form depends on its known size."""
    return paddle.concat([paddle.ones([1]), x[2:]]).sum() + 1 + x.numel().astype("float32") * 100


def test_a_loop_may_change_the_size_that_its_body_was_recorded_with(tmp_path, either_format):
    rounds = static.data("rounds", [], "int64")

    def body(step, x, total):
        return step + 1, paddle.concat([x, paddle.ones([1])]), total + length_by_ops(x)

    start = [paddle.zeros([], "int64"), paddle.ones([2]), paddle.zeros([])]
    *_, total = static.nn.while_loop(lambda step, x, total: step < rounds, body, start)
    runs = [({"rounds": np.array(count)}, sum(101 * n for n in range(2, 2 + count))) for count in (1, 4)]
    assert_saved_alike(tmp_path, [rounds], total, runs)


def test_a_variable_may_be_written_with_another_size(tmp_path, either_format):
    flag, x = static.data("flag", [], "bool"), paddle.ones([5])
    before = length_by_ops(x)
    static.nn.cond(flag, lambda: paddle.assign(paddle.ones([2]), x) is None or None, None)
    runs = [({"flag": np.array(True)}, 505 + 202), ({"flag": np.array(False)}, 505 + 505)]
    assert_saved_alike(tmp_path, [flag], before + length_by_ops(x), runs)


# Each takes two vectors and gives one.
REWRITES = [
    lambda x, y: paddle.concat([x, y[:2]]),
    lambda x, y: paddle.concat([x[:1], x[2:] + 1]),
    lambda x, y: paddle.ones([3]),
    lambda x, y: paddle.ones(paddle.shape(y)) * x.sum(),
    lambda x, y: x + length_by_ops(y) % 7,
    lambda x, y: paddle.tile(x[:2], [2]),
]


def rewrite(chance, vectors, count, depth):
    """Write the vectors again, also in branches, loops and arrays."""
    for _ in range(2):
        kind = chance.choice(["assign", "assign", "array", "if", "while"][: 5 if depth else 3])
        x, y, target = (chance.choice(vectors) for _ in range(3))
        if kind == "assign":
            paddle.assign(chance.choice(REWRITES)(x, y), target)
        elif kind == "array" and depth == 2:
            both = paddle.tensor.create_array("float32", [x, y])
            paddle.assign(paddle.tensor.array_read(both, count % 2), target)
        elif kind == "if":
            static.nn.cond(count > 1, lambda: rewrite(chance, vectors, count, depth - 1), None)
        elif kind == "while":
            step = paddle.zeros([1], "int64")
            goes_on = step < count
            with paddle.fluid.layers.While(goes_on).block():
                rewrite(chance, vectors, count, depth - 1)
                paddle.assign(paddle.increment(step) < count, goes_on)


@pytest.mark.parametrize("seed", range(10))
def test_a_random_program_that_rewrites_its_variables_is_saved_alike(tmp_path, either_format, seed):
    count, vectors = static.data("count", [1], "int64"), [paddle.ones([2]), paddle.ones([4]) * 2]
    rewrite(random.Random(seed), vectors, count, 2)
    result = paddle.concat([*vectors, paddle.stack([*map(length_by_ops, vectors)]), count.astype("float32")])
    feeds = [{"count": np.array([number])} for number in range(4)]
    runs = [(feed, static.Executor().run(feed=feed, fetch_list=[result])[0]) for feed in feeds]
    assert_saved_alike(tmp_path, [count], result, runs)


def test_no_writer_takes_an_unknown_size_for_a_number(tmp_path):
    table, ids = static.data("table", [-1, 1]), static.data("ids", [-1], "int64")
    feed = {"table": np.array([[5], [6], [7]], "float32"), "ids": np.array([0, 1, 2])}
    rows = paddle.nn.functional.embedding(ids, table, padding_idx=1)
    assert_saved_alike(tmp_path, [table, ids], rows, [(feed, [[5], [0], [7]])])
    x = static.data("x", [-1, 3])
    with pytest.raises(NotImplementedError, match="first of size 3"):
        static.save_inference_model(str(tmp_path / "cross"), [x], [paddle.cross(x, x.flip(1))], static.Executor())


def test_saved_attention_shares_heads_whose_number_is_unknown(tmp_path):
    query, key = static.data("query", [1, 1, -1, 1]), static.data("key", [1, 1, -1, 1])
    feed = {"query": np.ones((1, 1, 4, 1), "float32"), "key": np.array([2, 3], "float32").reshape(1, 1, 2, 1)}
    out = paddle.nn.functional.scaled_dot_product_attention(query, key, key).flatten()
    assert_saved_alike(tmp_path, [query, key], out, [(feed, [2, 2, 3, 3])])


def test_a_counter_is_not_known_inside_its_loop():
    table, step = paddle.ones([9]), paddle.zeros([1], "int64")
    assert table[:step].shape == [0]
    loop = paddle.fluid.layers.While(step < 3)
    with loop.block():
        assert table[:step].shape == [-1]
        paddle.increment(step)
    assert table[:step].shape == [-1]


def test_an_unknown_axis_leaves_every_size_unknown():
    assert paddle.nanmedian(static.data("x", [2, 4]), static.data("axis", [], "int64"), True).shape == [-1, -1]


def test_arguments_that_would_crash_lapack():
    paddle.disable_static()
    with pytest.raises(ValueError, match="pivots"):
        paddle.linalg.lu_unpack(paddle.ones([5, 5]), paddle.ones([2], "int32"))
    assert paddle.linalg.lstsq(paddle.eye(3), paddle.ones([3, 0]), driver="gelss")[0].shape == [3, 0]
