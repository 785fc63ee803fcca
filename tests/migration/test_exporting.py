"""Saved models give the eager model's results when they are loaded, and saved state resumes training."""

from pathlib import Path

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import static

LINES = Path(__file__).with_name("exported_calls.txt").read_text().splitlines()[1:]
SPECS = [("x", [None, 4, None, 6], "float32"), ("m", [None, 5], "float32"), ("i", [None, 3], "int64")]


def inputs(batch, height):
    random = np.random.RandomState(batch)
    x, m = (random.standard_normal(shape).astype("float32") for shape in ([batch, 4, height, 6], [batch, 5]))
    return [x, m, random.randint(0, 3, [batch, 3]).astype("int64")]


def put(x, index, value):
    x = x.clone()
    x[index] = value
    return x


def boxes(rows):
    corners = rows[:, :2].abs()
    return paddle.concat([corners, corners + 2 + rows[:, 2:4].abs() * 2], 1)


def doubled_until_large(x):
    other = x + 1
    while x.abs().sum() < 100:
        x, other = other * 2, x
    return x


def by_sign(x):
    if x.mean() > -0.5:
        return x * 3
    return x[:1] - 1


def rows_in_reverse(x):
    rows = []
    for at in range(x.shape[0]):
        rows.append(x[-1 - at] * 2)
    return paddle.stack(rows)


def row_sums(x):
    sums = []
    for at in range(x.shape[0]):
        sums.append(x[at].sum())
    return paddle.concat(sums) + sums[0] * sums[-1]


def size_of(x):
    return paddle.full([1], x.shape[0], "int64")


def at_most(size, limit):
    return min(size, limit)


@paddle.jit.not_to_static
def if_same_shape(x, y):
    return x + 1 if x.shape == y.shape else x - 1


class Net(paddle.nn.Layer):
    """Its weights and sublayers are made in the first call, and reused in their order in later ones."""

    def __init__(self, line):
        super().__init__()
        self.code, self.parts = compile(f"[{line}]", "<model>", "eval"), []

    def part(self, make):
        self.used += 1
        name = f"part_{self.used}"
        if self.used > len(self.parts):
            self.parts.append(name)
            setattr(self, name, make())
        return getattr(self, name)

    def forward(self, x, m, i):
        self.used = 0
        names = {"paddle": paddle, "F": F, "put": put, "x": x, "m": m, "i": i, "__name__": __name__}
        names.update(V=paddle.vision.ops, boxes=boxes, ones=lambda i: paddle.ones_like(i[:, 0], "int32"))
        names["w"] = lambda *shape: self.part(
            lambda: self.create_parameter(list(shape), default_initializer=paddle.nn.initializer.Normal())
        )
        names["layer"] = lambda kind, *args, **kwargs: self.part(lambda: getattr(paddle.nn, kind)(*args, **kwargs))
        functions = doubled_until_large, by_sign, rows_in_reverse, row_sums, size_of, at_most, if_same_shape
        names.update({one.__name__: paddle.jit.to_static(one) for one in functions})
        return eval(self.code, names)


def save(line, path):
    """Save the line's model, and return its inputs and results for two sizes."""
    net, feeds = Net(line), [inputs(2, 5), inputs(3, 8)]
    net(*map(paddle.to_tensor, feeds[0]))
    net.eval()
    results = [[result.numpy() for result in net(*map(paddle.to_tensor, feed))] for feed in feeds]
    paddle.jit.save(net, path, [paddle.static.InputSpec(shape, dtype, name) for name, shape, dtype in SPECS])
    return list(zip(feeds, results))


@pytest.mark.known_difference  # Paddle's own tracer cannot follow these models, which are made by eval.
@pytest.mark.parametrize("pir", ["1", "0"])
@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_a_saved_model_gives_the_same_results_at_any_size(line, pir, tmp_path, monkeypatch):
    monkeypatch.setenv("FLAGS_enable_pir_api", pir)
    cases = save(line, str(tmp_path / "model"))
    assert (tmp_path / ("model.json" if pir == "1" else "model.pdmodel")).exists()
    loaded = paddle.jit.load(str(tmp_path / "model"))
    for feed, expected in cases:
        found = loaded(*map(paddle.to_tensor, feed))
        for got, want in zip(found if len(expected) > 1 else [found], expected, strict=True):
            assert (got.numpy().dtype, tuple(got.shape)) == (want.dtype, want.shape)
            np.testing.assert_allclose(got.numpy(), want, rtol=1e-4, atol=1e-4)


@pytest.mark.known_difference
def test_a_refusal_lists_every_call_and_keeps_the_old_files(tmp_path):
    def model(x):
        return paddle.histogramdd(x)[0], x[:: x.shape[0]]

    (tmp_path / "model.json").write_text("old")
    with pytest.raises(NotImplementedError, match=r"(?s)test_exporting.py:\d+: histogramdd.*: _*getitem"):
        paddle.jit.save(model, str(tmp_path / "model"), [static.InputSpec([None, 3])])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("model.json", "old")]


@pytest.fixture
def regression():
    paddle.enable_static()
    main, startup = static.Program(), static.Program()
    with static.scope_guard(static.Scope()), static.program_guard(main, startup):
        x = static.data("x", [-1, 3], "float32")
        out = static.nn.fc(x, 2)
        loss = paddle.mean(paddle.square(out - static.data("y", [-1, 2], "float32")))
        paddle.optimizer.Adam(0.1).minimize(loss)
        executor = static.Executor(paddle.CPUPlace())
        executor.run(startup)
        feed = {"x": np.arange(6, dtype="float32").reshape(2, 3), "y": np.ones([2, 2], "float32")}
        yield main, executor, x, out, lambda: [float(executor.run(main, feed, [loss])[0]) for _ in range(3)]
    paddle.disable_static()


def test_training_resumes_from_static_save(regression, tmp_path):
    main, executor, _, _, train = regression
    train()
    static.save(main, str(tmp_path / "run"))
    losses = train()
    assert train() != losses
    static.load(main, str(tmp_path / "run"), executor)
    assert train() == losses
    static.set_program_state(main, static.load_program_state(str(tmp_path / "run")))
    assert train() == losses


def test_an_inference_model_needs_no_labels(regression, tmp_path):
    main, executor, x, out, train = regression
    train()
    weight, bias = (np.array(static.global_scope().find_var(one.name).get_tensor()) for one in main.all_parameters())
    weight, bias = sorted([weight, bias], key=np.ndim, reverse=True)
    static.save_inference_model(str(tmp_path / "model"), [x], [out], executor, program=main)
    program, feeds, fetches = static.load_inference_model(str(tmp_path / "model"), executor)
    data = np.random.RandomState(0).rand(5, 3).astype("float32")
    assert feeds == ["x"]
    np.testing.assert_allclose(executor.run(program, {"x": data}, fetches)[0], data @ weight + bias, atol=1e-5)


@pytest.mark.known_difference
@pytest.mark.parametrize("filename", [None, "all"])
def test_load_vars_restores_what_save_vars_wrote(regression, tmp_path, filename):
    main, executor, _, _, train = regression
    options = {"main_program": main, "predicate": lambda variable: variable.persistable, "filename": filename}
    static.save_vars(executor, str(tmp_path), **options)
    losses = train()
    static.load_vars(executor, str(tmp_path), **options)
    assert train() == losses


@pytest.mark.known_difference
def test_a_value_of_another_shape_changes_nothing(regression):
    main = regression[0]
    weight, bias = main.all_parameters()
    before = np.array(weight.get_value())
    with pytest.raises(RuntimeError, match=bias.name):
        static.set_program_state(main, {weight.name: before + 1, bias.name: np.zeros(7, "float32")})
    np.testing.assert_array_equal(np.array(weight.get_value()), before)


@pytest.mark.era("2.2")
def test_a_saved_floor_division_truncates_as_the_release_did(tmp_path):
    function = paddle.jit.to_static(lambda x: x // paddle.to_tensor([2]), [paddle.static.InputSpec([None], "int64")])
    paddle.jit.save(function, str(tmp_path / "halves"))
    assert paddle.jit.load(str(tmp_path / "halves"))(paddle.to_tensor([-7, 7])).tolist() == [-3, 3]


@pytest.mark.era("2.6")
def test_the_result_of_a_loaded_function_has_no_gradient_of_its_own(tmp_path):
    paddle.jit.save(paddle.jit.to_static(lambda x: x * 2, [paddle.static.InputSpec([None])]), str(tmp_path / "twice"))
    assert paddle.jit.load(str(tmp_path / "twice"))(paddle.ones([1])).stop_gradient
