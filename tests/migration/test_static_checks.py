"""What one exact release refuses while a program is built."""

import numpy as np
import pytest

import paddle


@pytest.fixture
def data():
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
        yield lambda dtype: paddle.static.data(dtype, [3, 3], dtype)


@pytest.mark.era("2.6")
def test_a_dtype_that_the_function_does_not_list_is_refused(data):
    assert paddle.digamma(data("float64")).dtype == paddle.float64
    for function in (paddle.digamma, paddle.nn.functional.softmax, paddle.linalg.eigvalsh):
        with pytest.raises(TypeError):
            function(data("int32"))


@pytest.mark.era("2.6")
def test_lists_attributes_and_dtype_names_are_checked(data):
    for call in (
        lambda: paddle.concat([data("complex64"), data("complex64")], axis=0.5),
        lambda: paddle.add_n([data("bool"), data("bool")]),
        lambda: paddle.allclose(data("float32"), data("float32"), rtol=1),
        lambda: paddle.randperm(4, dtype="int8"),
    ):
        with pytest.raises(TypeError):
            call()


@pytest.mark.era("2.6")
def test_an_appended_op_is_not_held_to_the_checks_of_a_function(data):
    x, block = data("float64"), paddle.static.default_main_program().global_block()
    out = block.create_var(name="out", dtype="bool")
    tolerance = paddle.full([1], 0.5, "float64")
    inputs = {"Input": x, "Other": x + 0.25, "Rtol": tolerance * 0, "Atol": tolerance}
    block.append_op(type="allclose", inputs=inputs, outputs={"Out": out}, attrs={"rtol": "0", "atol": "0"})
    assert paddle.static.Executor().run(feed={"float64": np.ones((3, 3))}, fetch_list=[out])[0]


@pytest.mark.old_code
def test_with_no_exact_release_what_can_run_is_taken(data):
    assert paddle.allclose(data("float32"), data("float32"), rtol=1).dtype == paddle.bool
