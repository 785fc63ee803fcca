"""`paddle-compat convert` and `paddle.onnx.export`."""

import numpy as np
import pytest
import torch

import paddle
import paddle.nn.functional as F
from paddle import nn
from paddle.static import InputSpec
from paddle_compat import cli
from paddle_compat.migrate.convert import tracing


@pytest.fixture
def convert(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, and gives its status and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            cli.main(["convert", *arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return run


def save(function, *shapes):
    paddle.jit.save(function, "model", [InputSpec(shape, name=name) for name, shape in zip("xy", shapes)])


def run_archive(*inputs):
    return torch.export.load("out.pt2").module()(*map(torch.from_numpy, inputs)).numpy()


def floats(*shape):
    return np.random.standard_normal(shape).astype("float32")


@pytest.mark.parametrize("middle", ["w.pt", "权 重.SafeTensors"])
def test_a_nested_checkpoint_comes_back_whole(convert, middle):
    half, matrix = paddle.to_tensor([1.5, float("nan")], "bfloat16"), paddle.randn([2, 3]).T
    state = {"z": {"b": half, "a": matrix, 3: matrix}, "step": 7, "rates": [0.1, (None, paddle.to_tensor(True))]}
    paddle.save(state, "w.pdparams")
    assert convert("w.pdparams", middle) == (0, f"wrote {middle}: 4 tensors, with the same keys, layouts and bits\n")
    assert convert(middle, "back.pdparams")[0] == 0
    back = paddle.load("back.pdparams")
    assert (list(back), list(back["z"]), back["step"]) == (["z", "step", "rates"], ["b", "a", 3], 7)
    assert back["z"]["b"].dtype == paddle.bfloat16
    assert back["z"]["b"].numpy().tolist() == half.numpy().tolist()
    assert back["z"][3].tolist() == matrix.tolist()
    assert (back["rates"][0], back["rates"][1][0], back["rates"][1][1].tolist()) == (0.1, None, True)


def test_torch_and_safetensors_read_a_state_dict(convert):
    import safetensors.torch

    state = nn.Linear(2, 3).state_dict()
    paddle.save(state, "w.pdparams")
    convert("w.pdparams", "w.pt"), convert("w.pt", "w.safetensors")
    for found in (torch.load("w.pt", weights_only=True), safetensors.torch.load_file("w.safetensors")):
        assert {key: value.tolist() for key, value in found.items()} == {key: state[key].tolist() for key in state}


def test_a_file_is_replaced_only_when_asked_and_only_by_a_good_one(convert, tmp_path):
    paddle.save({"a.b": paddle.ones([1]), "a": {"b": paddle.ones([1])}}, "w.pdparams")
    for name in ("w.pt", "w.safetensors"):
        (tmp_path / name).write_text("mine")
    assert convert("w.pdparams", "w.pt") == (2, "paddle-compat convert: 'w.pt' exists: pass --force to replace it\n")
    status, said = convert("w.pdparams", "w.safetensors", "--force")
    assert (status, "two tensors would have the key 'a.b'" in said) == (1, True)
    assert (tmp_path / "w.pt").read_text() == (tmp_path / "w.safetensors").read_text() == "mine"
    assert convert("w.pdparams", "w.pt", "--force")[0] == 0
    assert list(torch.load("w.pt")) == ["a.b", "a"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent.pdparams out.pt", "no such file"),
        ("absent out.pt2", "no such folder"),
        ("w.pdparams out.onnx", "weights and no program"),
        ("w.pdparams out.txt", "must end in"),
        ("module.pt out.pdparams", "whole module"),
        ("model out.pt2 --shape z=1,2", "no input 'z'"),
        ("model out.pt2 --shape x=1,3", "does not fit"),
        ("model out.pt2 --sample w.pdparams", ".npz file with the arrays x"),
    ],
)
def test_bad_input_gets_one_line(convert, tmp_path, arguments, cause):
    if ".onnx" in arguments:
        pytest.importorskip("onnx")
    paddle.save({"w": paddle.ones([1])}, "w.pdparams")
    torch.save(torch.nn.ReLU(), "module.pt")
    save(lambda x: x + 1, [None, 2])
    status, said = convert(*arguments.split())
    assert (status, said.count("\n"), cause in said) == (2, 1, True), said
    assert not list(tmp_path.glob("out*"))


def test_sizes_that_are_computed_in_tensors_stay_open(convert):
    def model(x):
        rows, columns = paddle.shape(x)[0], paddle.shape(x)[1]
        return (x + paddle.arange(columns).astype("float32")).reshape([rows * columns])[: columns // 2 + 1]

    save(model, [None, None])
    status, said = convert("model.json", "out.pt2")
    assert (status, "x: float32[-1, -1]" in said) == (0, True), said
    for x in (floats(1, 9), floats(6, 500)):
        np.testing.assert_allclose(run_archive(x), (x + np.arange(x.shape[1])).ravel()[: x.shape[1] // 2 + 1], 1e-6)


def test_a_branch_and_a_loop_are_kept(convert):
    def model(x):
        if x.sum() < 0:
            x = -x
        while x.sum() < 20:
            x = x * 2 + 1
        return x

    save(model, [2])
    assert convert("model", "out.pt2")[0] == 0
    assert run_archive(np.float32([-3, -4])).tolist() == [15, 19]
    assert run_archive(np.float32([30, -4])).tolist() == [30, -4]


@pytest.mark.parametrize(
    ("kernel", "breaking", "expected"),
    [
        (lambda x, name=None: x + int(x.shape[0]), 3, 200),
        # No made-up size is 200: only the trace's own condition points to it.
        (lambda x, name=None: x - 1 if x.shape[0] == 200 else x, 200, -1),
    ],
)
def test_a_size_that_the_trace_rules_out_is_refused_until_it_is_asked_for(
    convert, tmp_path, monkeypatch, kernel, breaking, expected
):
    monkeypatch.setattr(paddle.tanh.kernel, "__code__", kernel.__code__)
    save(lambda x: paddle.tanh(x), [None])
    status, said = convert("model", "out.pt2")
    assert (status, f"float32[{breaking}]" in said, "--shape" in said) == (1, True, True), said
    assert not (tmp_path / "out.pt2").exists()
    assert convert("model", "out.pt2", "--shape", "x=200")[0] == 0
    assert run_archive(np.zeros(200, "float32")).tolist() == [expected] * 200


def test_an_output_that_no_trial_filled_is_reported(convert):
    save(lambda x: x.masked_select(x > 5), [4])
    status, said = convert("model", "out.pt2")
    assert (status, "came out empty in each" in said) == (0, True), said
    np.savez("real.npz", x=np.float32([1, 6, 7, 2]))
    assert "empty" not in convert("model", "out.pt2", "--force", "--sample", "real.npz")[1]


def test_a_wrong_result_is_not_written(convert, tmp_path, monkeypatch):
    export = tracing.export
    monkeypatch.setattr(
        tracing, "export", lambda model, weights, *rest: export(model, {k: -v for k, v in weights.items()}, *rest)
    )
    save(nn.Linear(2, 2), [1, 2])
    status, said = convert("model", "out.pt2")
    assert (status, "is off by 2.0e+00" in said, (tmp_path / "out.pt2").exists()) == (1, True, False), said


def test_a_layer_goes_to_onnx_with_open_sizes(tmp_path):
    runtime = pytest.importorskip("onnxruntime")

    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.conv, self.dropout = nn.Conv2D(1, 2, 3, 2, "SAME"), nn.Dropout()

        def forward(self, x):
            return F.avg_pool2d(self.dropout(self.conv(x)), 2, 1, "SAME")

    net = Net()
    paddle.onnx.export(net, tmp_path / "net", [InputSpec([None, 1, 4, None], name="image")])
    session = runtime.InferenceSession(tmp_path / "net.onnx")
    for x in (floats(1, 1, 4, 9), floats(3, 1, 4, 14)):
        np.testing.assert_allclose(session.run(None, {"image": x})[0], net.eval()(paddle.to_tensor(x)), atol=1e-5)
