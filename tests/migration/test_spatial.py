"""Convolution, pooling, padding and resampling. Listed values are real Paddle's."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import nn

LOWEST = np.finfo("float32").min


def counting(*shape):
    return paddle.to_tensor(np.arange(1, np.prod(shape) + 1, dtype="float32").reshape(shape))


def check(tensor, expected):
    np.testing.assert_allclose(tensor.numpy().ravel(), np.ravel(expected), rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_conv2d_matches_a_direct_sum(seed):
    rng = np.random.default_rng(seed)
    x, weight, bias = rng.normal(size=(2, 3, 7, 6)), rng.normal(size=(4, 3, 3, 2)), rng.normal(size=4)
    (stride, gap), margins = rng.integers(1, 3, 2).tolist(), rng.integers(0, 3, 4).tolist()
    padded = np.pad(x, [(0, 0), (0, 0), margins[:2], margins[2:]])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (2 * gap + 1, gap + 1), (2, 3))
    expected = np.einsum("nchwij,ocij->nhwo", windows[:, :, ::stride, ::stride, ::gap, ::gap], weight) + bias
    arguments = paddle.to_tensor(weight), paddle.to_tensor(bias), stride, margins, gap
    check(F.conv2d(paddle.to_tensor(x), *arguments), expected.transpose(0, 3, 1, 2))
    check(F.conv2d(paddle.to_tensor(x.transpose(0, 2, 3, 1)), *arguments, data_format="NHWC"), expected)


@pytest.mark.parametrize("seed", range(8))
def test_the_transpose_is_the_adjoint(seed):
    rng = np.random.default_rng(seed)
    options = {"stride": int(rng.integers(1, 4)), "padding": rng.integers(0, 2, 4).tolist(), "groups": 2}
    x, weight = paddle.to_tensor(rng.normal(size=(1, 4, 7, 8))), paddle.to_tensor(rng.normal(size=(6, 2, 3, 3)))
    out = F.conv2d(x, weight, **options)
    other = paddle.to_tensor(rng.normal(size=out.shape))
    back = F.conv2d_transpose(other, weight, output_size=[7, 8], **options)
    check((back * x).sum(), (out * other).sum().numpy())


def test_same_padding_goes_last_and_drops_the_dilation():
    check(F.conv1d(counting(1, 1, 4), paddle.ones([1, 1, 2]), padding="same", dilation=2), [3, 5, 7, 4])
    out = F.conv2d_transpose(counting(1, 1, 1, 4), paddle.ones([1, 1, 1, 3]), stride=2, padding="SAME")
    check(out, [1, 1, 3, 2, 5, 3, 7, 4])


def test_a_kernel_that_is_a_little_too_large_leaves_one_window():
    check(F.conv1d(counting(1, 1, 2), paddle.ones([1, 1, 3]), stride=2), [3])
    check(F.avg_pool2d(counting(1, 1, 2, 2), 7), [2.5])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"kernel_size": 2, "padding": 1}, [1, 2.5, 4.5]),
        ({"kernel_size": 2, "padding": 1, "exclusive": False, "ceil_mode": True}, [0.5, 2.5, 4.5, 0]),
        ({"kernel_size": 2, "padding": "same", "exclusive": False}, [1.5, 3.5, 5]),
        ({"kernel_size": 3, "padding": [0, 1], "exclusive": False, "ceil_mode": True}, [2, 4, 5]),
        ({"kernel_size": 3, "padding": [1, 0], "exclusive": False, "ceil_mode": True}, [1, 3, 3]),
    ],
)
def test_what_an_average_counts(options, expected):
    check(F.avg_pool1d(counting(1, 1, 5), stride=2, **options), expected)


def test_divisor_override_scales_the_mean():
    check(F.avg_pool2d(counting(1, 1, 2, 2), 2, 2, 1, divisor_override=1), [4, 8, 12, 16])


def test_ceil_mode_keeps_a_window_of_padding_alone():
    out, mask = F.max_pool1d(counting(1, 1, 5), 2, 2, 1, return_mask=True, ceil_mode=True)
    check(out, [1, 3, 5, LOWEST])
    assert (mask.tolist(), mask.dtype) == ([[[0, 2, 4, -1]]], paddle.int32)


def test_a_mask_turns_same_padding_off():
    check(F.max_pool1d(counting(1, 1, 5), 2, padding="same"), [2, 4, 5])
    check(F.max_pool1d(counting(1, 1, 5), 2, padding="same", return_mask=True)[0], [2, 4])


def test_unpooling_puts_the_maxima_back():
    x = paddle.to_tensor([[[[1.0, 5, 2, 0], [3, 4, 1, 7]]]])
    check(nn.MaxUnPool2D(2)(*nn.MaxPool2D(2, return_mask=True)(x)), [0, 5, 0, 0, 0, 0, 0, 7])


def test_lp_and_fractional_pools():
    check(F.lp_pool1d(counting(1, 1, 5) - 3, 1, 2, 2, 1), [-2, -1, 3])
    check(F.lp_pool1d(counting(1, 1, 5), 2, 2, 2, True), [5**0.5, 5, 5])
    check(F.fractional_max_pool2d(counting(1, 1, 1, 7), [1, 5], random_u=0.3), [1, 3, 4, 6, 7])
    check(F.fractional_max_pool2d(counting(1, 1, 2, 10), [2, 4], [1, 2], 0.1), [2, 4, 7, 10, 12, 14, 17, 20])


def test_a_fractional_pool_takes_the_first_maximum_and_passes_over_nan():
    x = paddle.to_tensor([[[[np.nan, 1, 2, np.nan, 0, 3], [0, 0, 0, 2, 3, 0]]]], stop_gradient=False)
    out, mask = F.fractional_max_pool2d(x, [1, 3], random_u=0.3, return_mask=True)
    assert (out.flatten().tolist(), mask.flatten().tolist()) == ([1, 2, 3], [1, 2, 5])
    assert paddle.grad(out, x)[0].flatten().nonzero().flatten().tolist() == [1, 2, 5]
    check(F.fractional_max_pool2d(x.detach(), [1, 3], random_u=0.3), [1, 2, 3])


@pytest.mark.parametrize(("mode", "theirs"), [("reflect", "reflect"), ("replicate", "edge"), ("circular", "wrap")])
def test_spatial_padding_starts_at_the_last_axis(mode, theirs):
    x = counting(1, 3, 4, 2)
    expected = np.pad(x.numpy(), [(0, 0), (0, 1), (2, 3), (0, 0)], theirs)
    assert F.pad(x, [2, 3, 0, 1], mode, data_format="NHWC").tolist() == expected.tolist()


def test_constant_padding_of_every_axis_starts_at_the_first():
    x = counting(1, 2)
    assert F.pad(x, [1, 0, 0, 1]).tolist() == [[0, 0, 0], [1, 2, 0]]
    assert F.pad(x, [1, 0, 0, 1], pad_from_left_axis=False).tolist() == [[0, 1, 2], [0, 0, 0]]
    assert F.pad(x, [1, 0], value=9).tolist() == [[9, 1, 2]]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"size": [1, 5], "mode": "bilinear", "align_mode": 1}, [1, 1.6, 2.2, 2.8, 3]),
        ({"size": [1, 5], "mode": "bilinear", "align_corners": True}, [1, 1.5, 2, 2.5, 3]),
        ({"size": [1, 1], "mode": "bilinear"}, [1]),
        ({"size": [1, 1], "mode": "bicubic"}, [0.90625]),
        ({"scale_factor": [1, 1.5], "mode": "bilinear"}, [1, 1.5, 13 / 6, 17 / 6]),
        ({"scale_factor": [1, 1.5], "mode": "bilinear", "recompute_scale_factor": True}, [1, 1.625, 2.375, 3]),
        ({"scale_factor": [1, 1.2], "mode": "bilinear"}, [1, 2, 3]),
        ({"scale_factor": [1, 1.9]}, [1, 1, 2, 2, 3]),
    ],
)
def test_where_interpolate_samples(options, expected):
    check(F.interpolate(counting(1, 1, 1, 3), **options), expected)


def test_one_linear_sample_lies_in_the_middle():
    check(F.interpolate(counting(1, 1, 4), [1], mode="linear", data_format="NCW"), [2.5])
    check(F.interpolate(counting(1, 1, 2, 3, 4), None, 0.5, "trilinear", data_format="NCDHW"), [9.5, 11.5])


@pytest.mark.known_difference
def test_antialias_refuses_a_scale_that_keeps_a_size():
    with pytest.raises(NotImplementedError, match="Give size"):
        F.interpolate(counting(1, 1, 1, 3), scale_factor=[2, 1.2], mode="bilinear", antialias=True)


def test_interpolate_takes_tensors_as_sizes():
    x = counting(1, 1, 2, 2)
    assert F.interpolate(x, paddle.to_tensor([3, 4], "int32")).shape == [1, 1, 3, 4]
    assert F.interpolate(x, [paddle.to_tensor(3, "int32"), 5]).shape == [1, 1, 3, 5]
    assert F.interpolate(x, scale_factor=paddle.to_tensor([2.0, 2.0])).shape == [1, 1, 4, 4]


@pytest.mark.parametrize("align_corners", [True, False])
def test_a_mirroring_grid(align_corners):
    x = counting(1, 1, 2, 3)
    grid = F.affine_grid(paddle.to_tensor([[[-1.0, 0, 0], [0, 1, 0]]]), x.shape, align_corners)
    check(F.grid_sample(x, grid, align_corners=align_corners), [3, 2, 1, 6, 5, 4])


def test_patches():
    x = counting(1, 2, 4, 4)
    check(F.fold(F.unfold(x, 2, 2), [4, 4], 2, 2), x.numpy())
    check(F.unfold(counting(1, 1, 1, 2), 1, paddings=[0, 1, 0, 0]), [0, 1, 2])


def test_shuffles():
    x = counting(1, 4, 1, 1)
    assert F.pixel_shuffle(x, 2).tolist() == [[[[1, 2], [3, 4]]]]
    check(F.pixel_unshuffle(F.pixel_shuffle(x, 2), 2), x.numpy())
    check(F.channel_shuffle(x, 2), [1, 3, 2, 4])
    check(F.temporal_shift(counting(2, 4, 1, 1), 2), [0, 6, 3, 4, 1, 0, 7, 8])


@pytest.mark.parametrize("call", [lambda x: F.adaptive_avg_pool1d(x, 2), lambda x: F.pad(x, [1, 0], "reflect")])
def test_the_input_may_change_before_backward(call):
    leaf = counting(1, 1, 4)
    leaf.stop_gradient = False
    x = leaf * 1
    out = call(x)
    x.add_(paddle.ones_like(x))
    out.sum().backward()
    check(leaf.grad.sum(), out.shape[-1])


@pytest.mark.parametrize(
    "call",
    [
        lambda: F.conv2d(counting(1, 3, 3), paddle.ones([1, 1, 2, 2])),
        lambda: F.conv2d(counting(1, 1, 3, 3), paddle.ones([1, 1, 2, 2]), padding=-1),
        lambda: F.conv1d_transpose(counting(1, 1, 3), paddle.ones([1, 1, 3]), stride=2, output_size=[9]),
        lambda: F.max_pool1d(counting(1, 1, 5), 2, padding="valid", ceil_mode=True),
        lambda: F.interpolate(counting(1, 1, 2, 2), [3, 3], scale_factor=2),
        lambda: F.interpolate(counting(1, 1, 2, 2), [3, 3], align_corners=True),
        lambda: nn.Conv2D(3, 2, 3, groups=2),
    ],
)
def test_refusals(call):
    with pytest.raises(ValueError):
        call()


def test_conv_layers_start_as_in_paddle():
    paddle.seed(0)
    conv, transpose = nn.Conv2D(40, 60, 3, groups=4), nn.Conv2DTranspose(40, 60, 3)
    assert (conv.weight.shape, transpose.weight.shape) == ([60, 10, 3, 3], [40, 60, 3, 3])
    assert conv.weight.numpy().std() == pytest.approx((2 / 360) ** 0.5, rel=0.05)
    assert transpose.weight.numpy().max() == pytest.approx((6 / 900) ** 0.5, rel=0.01)
    assert not conv.bias.numpy().any()


def test_a_conv_layer_follows_its_private_attributes():
    conv = nn.Conv2D(1, 1, 3)
    conv._updated_padding, conv._stride = [2, 1], [2, 2]
    assert conv(input=counting(1, 1, 4, 4)).shape == [1, 1, 3, 2]


def test_padding_mode():
    conv = nn.Conv1D(1, 1, 3, padding=1, padding_mode="circular", bias=False, weight_attr=nn.initializer.Constant(1))
    check(conv(counting(1, 1, 4)), [7, 6, 9, 8])


@pytest.mark.known_difference
def test_options_by_position_as_before_3_3():
    assert nn.Conv2D(1, 1, 1, 1, 0, 1, 1, "zeros", None, False).bias is None


def test_printed_forms():
    assert [repr(layer) for layer in (nn.Conv2d(4, 6, 3, 2, "same"), nn.MaxPool2D(2), nn.ReflectionPad1d(1))] == [
        "Conv2D(4, 6, kernel_size=[3, 3], stride=[2, 2], padding=same, data_format=NCHW)",
        "MaxPool2D(kernel_size=2, stride=None, padding=0)",
        "ReflectionPad1D(padding=[1, 1], mode=reflect, value=0.0, data_format=NCL)",
    ]


@pytest.mark.parametrize("rank", [1, 2, 3])
@pytest.mark.parametrize("kind", ["Avg", "Max"])
def test_pool_layers(rank, kind):
    x = counting(1, 2, *[4] * rank)
    blocks = x.numpy().reshape(2, *[2, 2] * rank)
    expected = (np.mean if kind == "Avg" else np.max)(blocks, axis=tuple(range(2, blocks.ndim, 2)))
    check(getattr(nn, f"{kind}Pool{rank}D")(2)(x), expected)
    check(getattr(nn, f"Adaptive{kind}Pool{rank}D")(2)(x), expected)


def test_antialiasing_to_a_single_column_keeps_its_rows_apart():
    x = paddle.to_tensor((np.arange(20.0).reshape(1, 1, 4, 5) ** 1.5).astype("float32"))
    out = paddle.nn.functional.interpolate(x, [2, 1], mode="bilinear", antialias=True)
    np.testing.assert_allclose(out.numpy().ravel(), [15.42, 50.68], atol=0.01)


@pytest.mark.parametrize("shape", [(9, 3, 26, 26), (2, 17, 24, 24)])
def test_max_pooling_of_a_large_batch_sends_each_gradient_to_the_first_maximum(shape):
    values = np.random.randint(0, 3, shape).astype("float32")
    x, half = paddle.to_tensor(values, stop_gradient=False), shape[2] // 2
    windows = values.reshape(*shape[:2], half, 2, half, 2).swapaxes(3, 4).reshape(*shape[:2], half, half, 4)
    out = paddle.nn.functional.max_pool2d(x, 2)
    out.sum().backward()
    first = np.eye(4)[windows.argmax(-1)].reshape(*shape[:2], half, half, 2, 2).swapaxes(3, 4).reshape(shape)
    np.testing.assert_array_equal(out, windows.max(-1))
    np.testing.assert_array_equal(paddle.nn.functional.max_pool2d(x.detach(), 2), windows.max(-1))
    np.testing.assert_array_equal(x.grad, first)


def test_resizing_bytes_truncates():
    x = paddle.to_tensor(np.array([[[[0, 3], [0, 3]]]], "uint8"))
    out = paddle.nn.functional.interpolate(x, [2, 5], mode="bilinear", align_corners=True)
    assert out.numpy().tolist() == [[[[0, 0, 1, 2, 3]] * 2]]


def test_a_transposed_convolution_trains_a_weight_that_is_a_view():
    x, weight = counting(1, 4, 1).astype("float64"), counting(3, 2, 1).astype("float64")
    weight.stop_gradient = False
    F.conv1d_transpose(x, weight.transpose([2, 1, 0]), stride=2, padding=1, data_format="NLC").sum().backward()
    check(weight.grad, [9, 9, 10, 10, 6, 6])
