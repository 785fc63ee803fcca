"""Mixed precision on a CPU, where it has no effect, and the debugging tools."""

import numpy as np
import pytest

import paddle
from paddle.amp import debugging

pytestmark = pytest.mark.filterwarnings("ignore:.*no effect")


@pytest.mark.parametrize("level", ["O1", "O2"])
def test_a_cpu_trains_in_float32(level):
    paddle.set_device("cpu")
    layer = paddle.nn.Linear(1, 1, paddle.nn.initializer.Constant(1.0), bias_attr=False)
    layer, sgd = paddle.amp.decorate(layer, paddle.optimizer.SGD(0.25, layer.parameters()), level)
    scaler = paddle.amp.GradScaler()
    with paddle.amp.auto_cast(level=level, dtype="bfloat16"):
        loss = layer(paddle.ones([1, 1])).sum()
        assert not paddle.is_autocast_enabled()
    scaler.scale(loss).backward()
    scaler.step(sgd)
    scaler.update()
    assert (loss.dtype, layer.weight.dtype, layer.weight.item()) == (paddle.float32, paddle.float32, 0.75)
    assert (scaler.is_enable(), scaler.state_dict()) == (False, {})


@pytest.mark.parametrize(
    "options", [{"level": "O3"}, {"dtype": "float32"}, {"custom_white_list": ["exp"], "custom_black_list": ["exp"]}]
)
def test_refused_options(options):
    with pytest.raises(ValueError), paddle.amp.auto_cast(**options):
        pass


def test_check_numerics():
    x = paddle.to_tensor([1.0, 0.0, np.nan, np.inf])
    counts, summary = debugging.check_numerics(x, "op", "x", debugging.DebugMode.CHECK_NAN_INF)
    assert counts.tolist() == [1, 1, 1]
    np.testing.assert_array_equal(summary.numpy(), [np.inf, 0, np.nan])
    with pytest.raises(RuntimeError, match="There are NAN or INF"):
        debugging.check_numerics(x, "op", "x")


def test_the_checker_names_the_op_in_either_direction():
    debugging.enable_tensor_checker(debugging.TensorCheckerConfig(True, skipped_op_list=["rsqrt"]))
    try:
        assert paddle.zeros([1]).rsqrt().item() == np.inf
        with pytest.raises(RuntimeError, match="op=log"):
            paddle.to_tensor([-1.0]).log()
        root = paddle.to_tensor([0.0], stop_gradient=False).sqrt()
        with pytest.raises((RuntimeError, OSError), match="op=sqrt_grad"):
            root.backward()
    finally:
        debugging.disable_tensor_checker()
    assert np.isnan(paddle.to_tensor([-1.0]).log().item())


def test_operator_statistics(capsys):
    floats, integers = paddle.ones([1]), paddle.ones([1], "int64")
    with debugging.collect_operator_stats():
        floats.abs(), floats.abs(), integers.abs()
    rows = [line.replace("|", " ").split() for line in capsys.readouterr().out.splitlines()]
    assert ["abs", "0", "0", "2", "1"] in rows


def test_the_steps_of_loss_scaling_change_their_tensors():
    from paddle.static.amp import amp_nn

    gradient, scale = paddle.to_tensor([8.0, np.inf]), paddle.to_tensor([4.0])
    _, found = amp_nn.check_finite_and_unscale([paddle.to_tensor([np.inf])], scale)
    good, bad = paddle.to_tensor([5], "int32"), paddle.to_tensor([1], "int32")
    amp_nn.update_loss_scaling([gradient], found, scale, good, bad, 10, 2, 2.0, 0.5)
    assert [one.tolist() for one in (gradient, scale, good, bad)] == [[0, 0], [2], [0], [0]]
