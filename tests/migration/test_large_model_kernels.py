"""Quantized linear layers, and the attention and expert kernels of large models."""

import zlib

import numpy as np
import pytest

import paddle
from paddle.incubate.nn import attn_bias
from paddle.incubate.nn import functional as fused
from paddle.incubate.nn.memory_efficient_attention import memory_efficient_attention
from paddle.nn import quant

gpu_only_in_paddle = pytest.mark.known_difference


def normal(*shape):
    return np.random.randn(*shape).astype("float32")


def attention(query, key, value, bias):
    """On [..., length, size]."""
    weights = np.exp(query @ key.swapaxes(-1, -2) / np.sqrt(query.shape[-1]) + bias)
    return weights / weights.sum(-1, keepdims=True) @ value


@pytest.mark.parametrize(
    ("algo", "arch", "group_size", "shape", "weight_crc", "scale_crc"),
    [
        ("weight_only_int8", 80, -1, [32, 128], 586877848, 297097877),
        ("weight_only_int8", 70, -1, [32, 128], 3968896194, 297097877),
        ("weight_only_int4", 80, 64, [16, 128], 3388962102, 4018175528),
        ("weight_only_int4", 70, -1, [16, 128], 4283925281, 1029723151),
        ("llm.int8", 80, -1, [32, 128], 1155991818, 4241307224),
    ],
)
def test_quantized_weights_have_paddles_bytes(algo, arch, group_size, shape, weight_crc, scale_crc):
    x = paddle.to_tensor((np.arange(128 * 32).reshape(128, 32) * 37 % 101 - 50) / 16).astype("float16")
    weight, scale = quant.weight_quantize(x, algo, arch, group_size)
    assert list(weight.shape) == shape
    assert (zlib.crc32(weight.numpy().tobytes()), zlib.crc32(scale.numpy().tobytes())) == (weight_crc, scale_crc)


@gpu_only_in_paddle
@pytest.mark.parametrize("arch", [70, 80])
@pytest.mark.parametrize("group_size", [-1, 64, 128])
@pytest.mark.parametrize(("dtype", "top"), [("int8", 127), ("int4", 7)])
def test_a_product_uses_the_rounded_weight(dtype, top, group_size, arch):
    x, weight, bias = normal(2, 3, 256), normal(256, 16), normal(16)
    groups = weight.reshape(-1, 256 if group_size == -1 else group_size, 16)
    step = np.abs(groups).max(1, keepdims=True) / np.float32(top)
    packed, scale = quant.weight_quantize(paddle.to_tensor(weight), f"weight_only_{dtype}", arch, group_size)
    out = quant.weight_only_linear(paddle.to_tensor(x), packed, paddle.to_tensor(bias), scale, dtype, arch, group_size)
    np.testing.assert_allclose(out.numpy(), x @ (np.rint(groups / step) * step).reshape(256, 16) + bias, atol=1e-4)


@gpu_only_in_paddle
@pytest.mark.parametrize("algo", ["weight_only_int8", "weight_only_int4", "llm.int8"])
def test_dequantizing_is_off_by_at_most_half_a_step(algo):
    weight = normal(64, 16)
    weight[:, 3] = 0
    packed, scale = quant.weight_quantize(paddle.to_tensor(weight), algo)
    restored = quant.weight_dequantize(packed, scale, algo, "float32").numpy()
    assert (np.abs(restored - weight) <= scale.numpy() * 0.501).all()
    assert quant.weight_dequantize(packed, scale, algo).dtype == paddle.float16


@gpu_only_in_paddle
def test_llm_int8_keeps_outlying_features_exact():
    x, weight = normal(3, 64), normal(64, 16)
    x[0, 5] = 40
    packed, scale = quant.weight_quantize(paddle.to_tensor(weight), "llm.int8")
    step = np.abs(np.delete(x, 5, 1)).max(1, keepdims=True) / 127
    rounded = np.where(np.arange(64) == 5, x, np.rint(x / step) * step)
    out = quant.llm_int8_linear(paddle.to_tensor(x), packed, None, scale)
    np.testing.assert_allclose(out.numpy(), rounded @ (packed.numpy().T * scale.numpy()), atol=1e-4)


def test_block_masks():
    mask = attn_bias.BlockDiagonalCausalMask.from_seqlens([1, 2], [2, 3]).materialize([3, 5])
    assert (mask.numpy() == 0).astype(int).tolist() == [[1, 0, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 1, 1, 0]]
    parts = [paddle.rand([2, 1, 3]), paddle.rand([1, 2, 3])]
    mask, joined = attn_bias.BlockDiagonalMask.from_tensor_list(parts)
    assert mask.q_seqinfo.seqstart_py == [0, 1, 2, 4]
    assert [part.tolist() for part in mask.split(joined)] == [part.tolist() for part in parts]


@gpu_only_in_paddle
@pytest.mark.parametrize("lengths", [[5], [2, 3]])
def test_memory_efficient_attention(lengths):
    arrays, sample = normal(3, 1, 5, 2, 4), np.repeat(range(len(lengths)), lengths)
    mask = attn_bias.BlockDiagonalCausalMask.from_seqlens(lengths) if lengths[1:] else attn_bias.LowerTriangularMask()
    want = attention(*arrays.swapaxes(2, 3), np.where(np.tril(sample[:, None] == sample), 0, -np.inf))
    out = memory_efficient_attention(*map(paddle.to_tensor, arrays), mask)
    np.testing.assert_allclose(out.numpy(), want.swapaxes(1, 2), atol=1e-5)


@gpu_only_in_paddle
def test_variable_length_attention():
    arrays, mask, lengths = normal(3, 2, 2, 4, 8), normal(2, 1, 4, 4), paddle.to_tensor([[4], [2]], "int32")
    tensors = [*map(paddle.to_tensor, arrays), lengths, lengths, paddle.to_tensor(mask)]
    out = fused.variable_length_memory_efficient_attention(*tensors).numpy()
    np.testing.assert_allclose(out[0], attention(*arrays[:, 0], mask[0]), atol=1e-5)
    np.testing.assert_allclose(out[1, :, :2], attention(*arrays[:, 1, :, :2], mask[1, :, :2, :2]), atol=1e-5)
    assert not out[1, :, 2:].any()


@gpu_only_in_paddle
def test_expert_helpers():
    assert fused.int_bincount(paddle.to_tensor([0, 1, 2, 2, 4]), 1, 4, "int64").tolist() == [1, 2, 0]
    rows, weights = paddle.to_tensor([[1.0], [10.0], [100.0]]), paddle.to_tensor([[2.0, 3.0], [4.0, 0.0]])
    assert fused.moe_combine(rows, weights, paddle.to_tensor([[2, 0], [1, 0]], "int32")).tolist() == [[203], [40]]
