"""Members that Paddle writes in C++, and private helpers that generated code calls."""

import importlib

import numpy as np
import pytest

import paddle


def test_numpy_takes_the_flag_for_scalars():
    scalar = paddle.to_tensor(2.0).numpy(False)
    assert (scalar.shape, scalar.item(), paddle.ones([2]).numpy(False).tolist()) == ((), 2, [1, 1])


def test_a_gradient_is_set_read_and_watched():
    x, seen = paddle.to_tensor([1.0, 2.0], stop_gradient=False), []
    x._register_backward_hook(lambda: seen.append(x.grad.tolist()))
    (x * x).sum().backward()
    (x * x).sum().backward()
    assert seen == [[2, 4], [4, 8]]
    x._set_grad_ivar(paddle.to_tensor([5.0, 6.0]))
    assert np.array(x._grad_value()).tolist() == [5, 6]
    x._zero_grads()
    assert x.grad.tolist() == [0, 0]
    x._copy_gradient_from(paddle.to_tensor([7.0, 8.0]))
    assert x.grad.tolist() == [7, 8]


def test_memory_and_elements():
    x = paddle.arange(6, dtype="float32").reshape([2, 3]).cpu()
    assert (x._place_str, x._getitem_from_offset(4), x._getitem_from_offset(1, 2)) == ("Place(cpu)", 4, 5)
    slot = x.get_tensor()
    assert (slot._numel(), slot._get_dims(), slot._ptr()) == (6, [2, 3], x.data_ptr())
    assert np.array(slot._slice(1, 2)).tolist() == [[3, 4, 5]]
    copy = paddle.base.core.DenseTensor()
    copy._copy_from(slot, paddle.CPUPlace())
    assert np.array(copy).tolist() == x.tolist()


@pytest.mark.parametrize("padding", [1, "same", "valid", [1, 2], [0, 1, 2, 0], [[0, 0], [0, 0], [1, 1], [2, 2]]])
def test_the_helpers_behind_a_convolution(padding):
    conv = importlib.import_module("paddle.nn.functional.conv")
    x, weight, bias = paddle.randn([1, 4, 5, 5]), paddle.randn([4, 1, 3, 3]), paddle.randn([4])
    margins, algorithm = conv._update_padding_nd(padding, False, 2)
    assert len(margins) == (4 if padding == [0, 1, 2, 0] else 2)
    result = conv._conv_nd(x, weight, bias, [2, 1], margins, algorithm, [1, 1], 4, op_type="depthwise_conv2d")
    np.testing.assert_allclose(result, conv.conv2d(x, weight, bias, [2, 1], padding, groups=4), atol=1e-5)
