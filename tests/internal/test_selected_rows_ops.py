"""Op types that are given selected rows, on a Scope. The formulas hold on Paddle 2.6.2."""

import numpy as np
import pytest

import paddle
from paddle.base import core
from paddle.base.op import Operator

ROWS, VALUES = [2, 0, 2], np.array([[1, -2], [0.5, 3], [2, 1]], "float32")
TABLE = np.array([[0.5, 3], [0, 0], [3, -1], [0, 0]], "float32")


def run(op_type, dense, outputs, rows_in="Grad", rows_out=None, **attributes):
    """Run an op on the selected rows and these arrays. An output `XOut` overwrites the input `X`."""
    scope, place = core.Scope(), paddle.CPUPlace()
    selected = scope.var(rows_in).get_selected_rows()
    selected.set_height(len(TABLE))
    selected.set_rows(ROWS)
    selected.get_tensor().set(VALUES, place)
    for name, value in dense.items():
        scope.var(name).get_tensor().set(np.array(value, "float32"), place)
    names = {slot: slot.removesuffix("Out") or slot for slot in outputs}
    held = [scope.var(name) for name in names.values()]
    held = [variable.get_selected_rows() if rows_out else variable.get_tensor() for variable in held]
    Operator(op_type, **{name: name for name in (rows_in, *dense)}, **names, **attributes).run(scope, place)
    return held[0] if rows_out else np.array(held[0])


def test_sgd():
    new = run("sgd", {"Param": np.ones((4, 2)), "LearningRate": [0.5]}, ["ParamOut"])
    np.testing.assert_allclose(new, 1 - 0.5 * TABLE)


@pytest.mark.parametrize("lazy", [False, True])
def test_adam(lazy):
    state = {"Param": np.ones((4, 2)), "Moment1": np.ones((4, 2)), "Moment2": np.ones((4, 2))}
    state |= {"Beta1Pow": [0.5], "Beta2Pow": [0.75]}
    outputs = [f"{name}Out" for name in state]
    new = run("adam", {**state, "LearningRate": [0.5]}, outputs, beta1=0.5, beta2=0.75, lazy_mode=lazy)
    # The powers are overwritten before they are read.
    step = 0.5 * (0.5 + 0.5 * TABLE) / (1 - 0.5**2) / np.sqrt((0.75 + 0.25 * TABLE**2) / (1 - 0.75**2))
    np.testing.assert_allclose(new, 1 - step * (TABLE.any(1, keepdims=True) if lazy else 1), rtol=1e-5)


@pytest.mark.parametrize(
    "op_type, attributes, rows, values",
    [
        ("scale", {"scale": 2.0}, ROWS, 2 * VALUES),
        ("merge_selected_rows", {}, [0, 2], TABLE[[0, 2]]),
        ("clip_by_norm", {"max_norm": 1.0}, [0, 2], TABLE[[0, 2]] / np.linalg.norm(TABLE)),
    ],
)
def test_an_op_on_rows_gives_rows(op_type, attributes, rows, values):
    result = run(op_type, {}, ["Out"], "X", rows_out=True, **attributes)
    assert (result.rows(), result.height()) == (rows, 4)
    np.testing.assert_allclose(np.array(result.get_tensor()), values, rtol=1e-5)
