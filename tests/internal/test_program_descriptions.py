"""What only this package has in a program's ops: calls that Paddle has no op for, and PIR's view of the same ops."""

import gc

import numpy as np
import pytest

import paddle_compat as paddle
from paddle_compat import static

X = np.array([[1, -2, 3], [0.5, 4, -1]], "float32")


@pytest.fixture(autouse=True)
def static_mode():
    paddle.enable_static()
    with static.scope_guard(static.Scope()), static.program_guard(static.Program(), static.Program()):
        yield
    paddle.disable_static()


def run(program, *fetches):
    return static.Executor(paddle.CPUPlace()).run(program, {"x": X}, list(fetches))


def test_looking_at_ops_leaves_the_instructions_as_they_are():
    paddle.optimizer.Adam(0.1).minimize(static.nn.fc(static.data("x", [-1, 3]), 2).mean())
    block = static.default_main_program().global_block()
    before = list(block.instructions)
    for op in block.ops:
        op._set_attr("op_device", "cpu")
    assert "mul_grad" in str(block.program)
    assert block.instructions == before


def test_a_python_function_runs_only_in_the_process_that_holds_it():
    with static.program_guard(program := static.Program()):
        out = program.global_block().create_var(name="out", shape=[-1, 3])
        static.py_func(lambda x: np.array(x) * 2, static.data("x", [-1, 3]), out)
    data = program.desc.serialize_to_string()
    np.testing.assert_array_equal(run(static.Program.parse_from_string(data), "out")[0], X * 2)
    del program, out
    gc.collect()
    with pytest.raises(NotImplementedError, match="py_func runs only in the process that built it"):
        run(static.Program.parse_from_string(data), "out")


def test_an_unknown_op_fails_when_it_runs_and_can_be_removed():
    out, block = static.data("x", [-1, 3]).exp(), static.default_main_program().global_block()
    block.desc.append_op().set_type("send_to_the_moon")
    with pytest.raises(NotImplementedError, match="send_to_the_moon"):
        run(block.program, out)
    block._remove_op(1)
    np.testing.assert_allclose(run(block.program, out)[0], np.exp(X), rtol=1e-6)


def test_a_recorded_program_has_pirs_names_too():
    x = static.data("x", [-1, 3])
    out = paddle.matmul(x, x, transpose_y=True)
    op = out.get_defining_op()
    assert (op.name(), op.get_input_names(), op.attrs()["transpose_y"]) == ("pd_op.matmul", ["x", "y"], True)
    assert op.operand_source(1).is_same(x) and op.result(0).is_same(out) and out.use_empty()


def test_a_loaded_pir_program_is_read_edited_and_saved_again(tmp_path):
    x, executor = static.data("x", [-1, 3]), static.Executor(paddle.CPUPlace())
    out = paddle.nn.functional.softmax(x.exp().reshape([3, -1]), 1)
    static.save_inference_model(str(tmp_path / "m"), [x], [out], executor)
    program, _, [out] = static.load_inference_model(str(tmp_path / "m"), executor)
    block = program.global_block()
    names = ["data", "exp", "full_int_array", "reshape", "softmax", "fetch"]
    assert [op.name() for op in block.ops] == [f"pd_op.{name}" for name in names]
    data, exp, sizes, _, softmax, _ = block.ops
    assert run(program, sizes.result(0))[0].tolist() == [3, -1]
    softmax.set_int_attr("axis", 0)
    exp.result(0).replace_all_uses_with(data.result(0))
    block.remove_op(exp)
    expected = np.exp(X.reshape(3, 2)) / np.exp(X.reshape(3, 2)).sum(0)
    np.testing.assert_allclose(run(program, out)[0], expected, rtol=1e-5)
    static.save_inference_model(str(tmp_path / "new"), data.results(), [out], executor, program=program)
    again, _, fetches = static.load_inference_model(str(tmp_path / "new"), executor)
    np.testing.assert_allclose(run(again, *fetches)[0], expected, rtol=1e-5)


def test_describing_a_program_takes_no_step_on_stand_ins(monkeypatch):
    """A step would allocate every weight and moment again."""
    rate = paddle.zeros([])
    optimizer = paddle.optimizer.Adam(rate)
    optimizer.minimize(paddle.nn.Linear(2, 1)(static.data("x", [None, 2])).mean())
    paddle.assign(paddle.ones([1]), rate)  # After a write of another shape, what read it is inferred anew.
    steps = []
    monkeypatch.setattr(optimizer, "_apply_by_group", steps.append)
    assert [op.type for op in static.default_main_program().global_block().ops].count("adam") == 2
    assert not steps


def test_a_gradient_that_paddles_ops_would_not_scale_is_not_described_with_them():
    table = paddle.create_parameter([3, 2], "float32")
    rows = paddle.nn.functional.embedding(static.data("ids", [-1], "int64"), table, scale_grad_by_freq=True)
    static.append_backward(rows.sum())
    assert "lookup_table_v2_grad" not in [op.type for op in static.default_main_program().global_block().ops]
