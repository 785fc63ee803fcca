"""What released versions wrote must load in every later one. `written/write.py` says what the files hold."""

import argparse
import hashlib
from pathlib import Path

import numpy as np
import pytest

import paddle
from paddle import fluid, inference

WRITTEN = Path(__file__).parent / "written"
W, B = np.arange(6, dtype="float32").reshape(3, 2) / 4 - 0.5, np.array([0.5, -0.25], "float32")
X = np.array([[1, 2, 3], [-1, 0, 4]], "float32")
Y = np.maximum(X @ W + B, 0)


def each(pattern):
    paths = sorted(WRITTEN.glob(f"*/{pattern}"))
    assert paths, pattern
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.relative_to(WRITTEN).as_posix())


def assert_holds(state, expected):
    np.testing.assert_equal({key: np.asarray(value) for key, value in state.items()}, expected)


@each("SHA256SUMS")
def test_the_files_were_not_written_again(path):
    listed = {line[66:]: line[:64] for line in path.read_text(encoding="ascii").splitlines()}
    found = (one for one in path.parent.glob("*/**/*") if one.is_file())
    assert {
        one.relative_to(path.parent).as_posix(): hashlib.sha256(one.read_bytes()).hexdigest() for one in found
    } == listed


@each("*/protocol?.pdparams")
def test_a_state_dict(path):
    state = paddle.load(path)
    assert_holds(state, {"linear.weight": W, "linear.bias": B})
    assert state["linear.weight"].name == "linear_0.w_0"


@each("*/weights.safetensors")
def test_safetensors(path):
    assert_holds(paddle.load(path), {"linear.weight": W, "linear.bias": B})


@each("*/weight.record")
def test_a_record(path):
    np.testing.assert_equal(paddle.load(path).numpy(), W)


@each("*/nested.pdstate")
@pytest.mark.filterwarnings("ignore:The file holds a dtype")
def test_a_nested_object(path):
    state = paddle.load(path)
    assert len(state["tensors"]) == 12
    for kind, tensor in state["tensors"].items():
        assert tensor.dtype == getattr(paddle, kind)
        assert tensor.astype("float64").tolist() == [0, 1, 1 if kind == "bool" else 3]
    assert state["plain"] == [7, 0.5, "模型", None, (1, 2), {3}, b"\xff", 0.25, argparse.Namespace(rate=0.5)]
    scalar, empty, texts = state["edges"]
    assert (scalar.tolist(), empty.shape, texts.tolist()) == (2.5, [0, 2], ["a", "bc"])
    assert state["dtype"] == paddle.bfloat16


@each("*/adam.pdopt")
def test_an_optimizers_state(path):
    state = paddle.load(path)
    assert state["LR_Scheduler"] == {"last_epoch": 1, "last_lr": 0.25}
    np.testing.assert_allclose(state["linear_0.w_0_moment1_0"], np.full([3, 2], 0.1 * 2), rtol=1e-6)
    np.testing.assert_allclose(state["linear_0.b_0_moment2_0"], np.full([2], 0.001), rtol=1e-4)


@each("*/jit.pdiparams")
def test_a_layer_with_a_loop(path):
    doubled = Y * 2 ** np.ceil(np.log2(100 / Y.sum()))
    np.testing.assert_allclose(paddle.jit.load(path.with_suffix(""))(paddle.to_tensor(X)), doubled)


@each("*/inference.pdiparams")
def test_an_inference_model(path):
    (program,) = set(path.parent.glob("inference.*")) - {path}
    predictor = inference.create_predictor(inference.Config(str(program), str(path)))
    np.testing.assert_allclose(predictor.run([paddle.to_tensor(X)])[0], Y)


@each("*/training.pdparams")
def test_a_static_checkpoint(path):
    state = paddle.static.load_program_state(path.with_suffix(""))
    np.testing.assert_equal([state["w"], state["b"]], [W, B])
    np.testing.assert_equal(state["w_velocity_0"], np.full([3, 1], 2) * (2 * W.sum(0) + B > 0))
    (program,) = set(path.parent.glob("training.*")) - {path, path.with_suffix(".pdopt")}
    assert {"w", "b"} <= {variable.name for variable in paddle.load(program).list_vars()}


@each("1.8/*/__model__")
def test_a_fluid_model(path):
    weights = "__params__" if path.with_name("__params__").exists() else None
    paddle.enable_static()
    with fluid.scope_guard(fluid.Scope()):
        executor = fluid.Executor()
        program, feeds, fetches = fluid.io.load_inference_model(path.parent, executor, params_filename=weights)
        np.testing.assert_allclose(executor.run(program, {feeds[0]: X}, fetches)[0], Y)


@each("1.8/params")
def test_a_folder_of_weights(path):
    assert_holds(paddle.load(path), {"w": W, "b": B})


@each("1.8/dygraph.pdparams")
def test_a_dygraph_checkpoint(path):
    assert_holds(fluid.load_dygraph(path.with_suffix(""))[0], {"weight": W, "bias": B})
