"""The schema and its kernels agree, and an attribute is never dropped for all op types at once."""

import numpy as np
import pytest

import paddle
from paddle import _C_ops, _legacy_C_ops
from paddle_compat._optypes import PIR, PROGRAM_DESC


@pytest.mark.parametrize("table", [PIR, PROGRAM_DESC], ids=["pir", "program_desc"])
def test_each_kernel_has_a_row_and_gives_its_outputs(table):
    op_types = list(table.values())
    assert table.kernels.keys() <= table.rows.keys()
    for op_type in op_types:
        for binding in op_type.bindings:
            assert {name for name in binding.outputs if name} <= op_type.row.outputs.keys(), op_type.name


def test_an_attribute_that_no_kernel_takes_is_refused_unless_it_changes_nothing():
    state = {
        slot: [paddle.full([1], 0.5)] for slot in "param grad learning_rate moment1 moment2 beta1_pow beta2_pow".split()
    }
    [stepped] = PIR["adam_"](state, {"lazy_mode": False})["param_out"]
    assert float(stepped) == pytest.approx(0.5 - 0.5 * np.sqrt(0.5 / (0.999 * 0.5 + 0.001 * 0.25)), abs=1e-6)
    inputs = {"input": [paddle.ones([1, 2])], "w": [paddle.ones([2, 1])]}
    assert float(PIR["fc"](inputs, {"padding_weights": False})["out"][0]) == 2
    with pytest.raises(NotImplementedError, match="fc does not take the attribute padding_weights"):
        PIR["fc"](inputs, {"padding_weights": True})


def test_a_missing_op_type_says_why():
    with pytest.raises(NotImplementedError, match="parameter server"):
        PROGRAM_DESC["listen_and_serv"]
    with pytest.raises(NotImplementedError, match="no release of Paddle has it"):
        PROGRAM_DESC["relu7"]


@pytest.mark.parametrize("name", ["uniform_random", "gaussian_random"])
def test_an_ops_own_seed_decides_its_draws(name):
    def draw(seed):
        return PROGRAM_DESC[name]({}, {"shape": [8], "seed": seed})["Out"][0].tolist()

    assert draw(3) == draw(3) != draw(4)
    assert draw(0) != draw(0)


def test_both_vocabularies_reach_one_kernel():
    x = paddle.to_tensor([-2.0, 3.0])
    assert _C_ops.leaky_relu(x, 0.5).tolist() == _legacy_C_ops.leaky_relu(x, "alpha", 0.5).tolist() == [-1, 3]


def test_an_op_that_has_a_builtins_name_does_not_hide_it():
    x = paddle.to_tensor([-2.0, 3.0])
    assert bool(_C_ops.all(x != 0, [], False))
    assert _C_ops.relu_(x) is x
    assert x.tolist() == [0, 3]


def test_a_sparse_lookup_has_a_gradient_of_selected_rows():
    table = paddle.to_tensor(np.ones([4, 2], "float32"), stop_gradient=False)
    _C_ops.embedding(paddle.to_tensor([2, 0, 2]), table, -1, True).sum().backward()
    assert table.grad.rows() == [2, 0, 2]
    merged = _C_ops.merge_selected_rows(table.grad)
    assert merged.rows() == [0, 2]
    assert _legacy_C_ops.get_tensor_from_selected_rows(merged).tolist() == [[1, 1], [2, 2]]


def test_unique_sorts_although_its_row_does_not_by_default():
    values, *_ = _C_ops.unique(paddle.to_tensor([3, 1, 3, 2]), False, False, False, [], paddle.int64)
    assert values.tolist() == [1, 2, 3]


def test_check_numerics_counts_and_raises():
    counts, _ = _C_ops.check_numerics(paddle.to_tensor([0.0, 2.0, 0.0]), "op", "x", 0, -1, "")
    assert counts.tolist() == [0, 0, 2]
    with pytest.raises(RuntimeError):
        _C_ops.check_numerics(paddle.to_tensor([np.nan]), "op", "x", 0, -1, "")


def test_argmax_takes_the_arguments_of_paddle_2_and_of_3():
    x = paddle.to_tensor([[1.0, 5, 2], [7, 0, 3]])
    assert (
        _C_ops.argmax(x, 0, False, "int32").tolist()
        == _C_ops.argmax(x, 0, False, False, paddle.int64).tolist()
        == [1, 0, 1]
    )
    assert _C_ops.argmax(x, None).tolist() == _C_ops.argmax(x, 0, False, True, paddle.int64).tolist() == 3


def test_expand_as_takes_only_multiples():
    def tiled(*shape):
        return PROGRAM_DESC["expand_as"]({"X": [paddle.ones([2, 1])], "target_tensor": [paddle.ones(shape)]}, {})

    assert tiled(4, 3)["Out"][0].shape == [4, 3]
    with pytest.raises(ValueError, match="no multiple"):
        tiled(5, 3)


def test_an_operand_that_reaches_past_the_other_is_refused():
    inputs = {"X": [paddle.ones([2, 2, 2])], "Y": [paddle.ones([2, 2])]}
    with pytest.raises(ValueError, match="does not fit at axis 2"):
        PROGRAM_DESC["elementwise_add"](inputs, {"axis": 2})


def test_a_slot_stands_for_its_attribute():
    x, sizes = paddle.arange(4), [paddle.to_tensor([size], "int32") for size in (3, 1)]
    parts = PROGRAM_DESC["split"]({"X": [x], "SectionsTensorList": sizes}, {"sections": [-1, -1]})["Out"]
    assert [part.tolist() for part in parts] == [[0, 1, 2], [3]]
