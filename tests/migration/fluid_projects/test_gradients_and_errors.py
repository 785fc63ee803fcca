"""Which variables have gradients in Paddle 1.8, and the class of its errors."""

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")


def test_what_follows_from_fed_data_has_a_gradient(fluid, run):
    doubled = fluid.data("x", [2]) * 2
    fluid.backward.append_backward(fluid.layers.reduce_sum(doubled * doubled))
    assert not doubled.stop_gradient
    assert run([doubled.grad_name], x=np.float32([1, 2]))[0].tolist() == [4, 8]


def test_an_error_of_a_kernel_is_enforce_not_met(fluid, run):
    rows = fluid.layers.sequence_pool(fluid.data("x", [None, 2], lod_level=1), "sum")
    with pytest.raises(fluid.core.EnforceNotMet):
        run([rows], x=np.ones([3, 2], "float32"))


def test_an_error_of_a_reader_is_enforce_not_met(fluid):
    loader = fluid.io.DataLoader.from_generator([fluid.data("x", [None, 2])], 2)
    loader.set_batch_generator(lambda: [1 / 0], fluid.CPUPlace())
    with pytest.raises(fluid.core.EnforceNotMet, match="Blocking queue is killed"):
        next(iter(loader))


@pytest.mark.known_difference("Paddle adds the gradients of the values that were overwritten, and gives 110")
def test_an_overwritten_loop_variable_passes_no_gradient(fluid, run):
    start = fluid.data("i", [1])
    start.stop_gradient = False
    last = fluid.layers.while_loop(lambda i, _: i < 10.5, lambda i, _: [i + 1, i * i], [start, start * 0])[1]
    fluid.backward.append_backward(fluid.layers.mean(last))
    assert [one.item() for one in run([last, "i@GRAD"], i=np.float32([1]))] == [100, 20]


def test_a_kernels_error_is_no_value_error(fluid):
    with fluid.dygraph.guard(), pytest.raises(fluid.core.EnforceNotMet) as caught:
        fluid.layers.mul(fluid.layers.ones([2, 3], "float32"), fluid.layers.ones([4, 5], "float32"))
    assert not isinstance(caught.value, ValueError)
