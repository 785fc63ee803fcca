"""Fused functions and layers, against NumPy formulas and the unfused layers."""

import numpy as np
import pytest

import paddle
from paddle import to_tensor as T
from paddle.incubate.nn import functional as F

needs_gpu_in_paddle = pytest.mark.known_difference


def normal(*shape):
    return np.random.default_rng(sum(shape)).normal(size=shape).astype("float32")


def close(tensor, expected):
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-4, atol=1e-5)


def test_linear_dropout_and_masks():
    x, weight = normal(3, 4), normal(2, 4)
    close(F.fused_linear(T(x), T(weight), transpose_weight=True), x @ weight.T)
    close(F.fused_dropout_add(T(x), T(x), training=False), 2 * x)
    close(paddle.incubate.softmax_mask_fuse(paddle.ones([1, 1, 1, 2]), T([[[[0.0, 1.0]]]])), [[[[0.268941, 0.731059]]]])
    close(paddle.incubate.identity_loss(T(x), 1), x.mean())
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.incubate.identity_loss(T(x), 3)


@needs_gpu_in_paddle
def test_causal_softmax_and_activations():
    close(F.fused_linear_activation(T([[1.0]]), T([[2.0, -2.0]]), T([1.0, 1.0]), activation="relu"), [[3, 0]])
    close(paddle.incubate.softmax_mask_fuse_upper_triangle(paddle.ones([1, 1, 2, 2])), [[[[1, 0], [0.5, 0.5]]]])
    close(F.fused_bias_act(T([[0.0, 2.0]]), T([1.0, 1.0]), act_method="geglu"), [[0.841345 * 3]])


@needs_gpu_in_paddle
def test_norms_add_the_residual_first():
    x, residual, weight, bias = normal(2, 3, 4), normal(2, 3, 4)[::-1].copy(), normal(4), normal(4)[::-1].copy()
    total = x + residual + bias
    out, summed, _ = F.fused_rms_norm(T(x), T(weight), None, 1e-5, 2, T(bias), T(residual))
    close(summed, total)
    close(out, total / np.sqrt((total**2).mean(-1, keepdims=True) + 1e-5) * weight)
    out = F.fused_layer_norm(T(x), T(weight), None, 1e-5, 1.0, 2, T(bias), T(residual))[0]
    close(out, (total - total.mean(-1, keepdims=True)) / np.sqrt(total.var(-1, keepdims=True) + 1e-5) * weight)
    close(F.fast_rms_norm(T(x), T(weight))[1], ((x**2).mean(-1) + 1e-5) ** -0.5)
    close(F.fast_ln(T(x), T(weight), T(bias))[1], x.mean(-1))


@needs_gpu_in_paddle
def test_rotary_embedding_multiplies_complex_pairs():
    q, angles = normal(2, 3, 2, 4), np.outer(np.arange(3), [1, 0.01])
    turned = (q.view("complex64") * np.exp(1j * angles)[:, None]).view("float64")
    close(F.fused_rotary_position_embedding(T(q))[0], turned)
    close(F.fused_rotary_position_embedding(T(q.swapaxes(0, 1)), time_major=True)[0], turned.swapaxes(0, 1))
    positions, table = np.array([[2, 0, 1], [1, 1, 0]]), np.tile(angles, 2).astype("float32")
    turned = (q[..., :2] + 1j * q[..., 2:]) * np.exp(1j * angles)[positions][:, :, None]
    _, k, v = F.fused_rotary_position_embedding(
        T(q), T(q), None, T(np.sin(table)), T(np.cos(table)), T(positions), False
    )
    close(k, np.concatenate([turned.real, turned.imag], -1))
    assert v is None


@needs_gpu_in_paddle
@pytest.mark.parametrize("normalize_before", [True, False])
def test_the_encoder_layer_equals_the_unfused_one(normalize_before):
    settings = {"activation": "gelu", "normalize_before": normalize_before}
    fused = paddle.incubate.nn.FusedTransformerEncoderLayer(4, 2, 8, 0.0, **settings)
    plain = paddle.nn.TransformerEncoderLayer(4, 2, 8, 0.0, **settings)
    attention = plain.self_attn
    packed = paddle.stack([part.weight.T for part in (attention.q_proj, attention.k_proj, attention.v_proj)])
    fused.fused_attn.qkv_weight.set_value(packed.reshape([3, 2, 2, 4]))
    fused.fused_attn.linear_weight.set_value(attention.out_proj.weight)
    fused.ffn._linear1_weight.set_value(plain.linear1.weight)
    fused.ffn._linear2_weight.set_value(plain.linear2.weight)
    x, mask = T(normal(2, 3, 4)), T(normal(2, 2, 3, 3))
    close(fused(x, mask), plain(x, mask).numpy())


@pytest.mark.old_code
def test_bilateral_slice_reads_its_matrix_at_the_depth_of_the_guide():
    from paddle.incubate.layers.nn import bilateral_slice

    grid = paddle.to_tensor([[2.0, 4.0], [10.0, 20.0]]).reshape([1, 2, 2, 1, 1])  # A factor and an offset, at 2 depths.
    out = bilateral_slice(paddle.full([1, 1, 1, 3], 3.0), paddle.to_tensor([[[0.0, 0.5, 0.75]]]), grid, True)
    np.testing.assert_allclose(out.numpy(), [[[[16, 24, 32]]]])


@pytest.mark.known_difference("Paddle 3.3 lacks the op that its layer calls")
def test_fused_dropout_drops_whole_rows():
    out = paddle.incubate.nn.FusedDropout(0.5, axis=0)(paddle.ones([40, 3])).numpy()
    assert {tuple(row) for row in out} == {(0, 0, 0), (2, 2, 2)}
