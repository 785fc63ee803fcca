"""Attention functions and the Transformer's layers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
import paddle.nn.functional as F
from paddle import nn
from paddle.nn.functional.flash_attention import calc_reduced_attention_scores, flash_attention, flash_attn_unpadded

T = paddle.to_tensor
needs_paddle_gpu = pytest.mark.known_difference("Paddle has it only on a GPU")


def close(actual, expected):
    assert list(actual.shape) == list(expected.shape)
    assert_allclose(np.array(actual), np.array(expected), rtol=1e-4, atol=1e-5)


def normal(*shape):
    return np.random.randn(*shape).astype("float32")


def numpy_scores(q, k, allowed=True, scale=None):
    k = k.repeat(q.shape[2] // k.shape[2], 2)
    return np.exp(np.einsum("bqhd,bkhd->bhqk", q, k) * (scale or q.shape[3] ** -0.5)) * allowed


def numpy_attention(q, k, v, allowed=True, scale=None):
    scores = numpy_scores(q, k, allowed, scale)
    return np.einsum("bhqk,bkhd->bqhd", scores / scores.sum(3, keepdims=True), v.repeat(q.shape[2] // v.shape[2], 2))


def test_attention_with_shared_heads_masks_and_a_scale():
    q, k, v, allowed = normal(2, 3, 4, 5), normal(2, 4, 2, 5), normal(2, 4, 2, 5), np.tri(3, 4, 1, bool)
    attention, tensors = F.scaled_dot_product_attention, (T(q), T(k), T(v))
    close(attention(*tensors, scale=0.3), numpy_attention(q, k, v, scale=0.3))
    close(attention(*tensors, T(allowed)), numpy_attention(q, k, v, allowed))
    close(attention(*tensors, T(np.where(allowed, 0, -1e4), "float32")), numpy_attention(q, k, v, allowed))
    close(attention(*tensors, dropout_p=0.5, is_causal=True, training=False), numpy_attention(q, k, v, np.tri(3, 4)))


def test_flash_attention_and_its_packed_form():
    qkv = normal(2, 3, 3, 2, 4)
    q, k, v = qkv.transpose(2, 0, 1, 3, 4)
    out, weights = flash_attention(T(q), T(k), T(v), causal=True, return_softmax=True)
    scores = numpy_scores(q, k, np.tri(3))
    close(out, numpy_attention(q, k, v, np.tri(3)))
    close(weights, scores / scores.sum(3, keepdims=True))
    close(F.flash_attn_qkvpacked(T(qkv))[0], numpy_attention(q, k, v))


@needs_paddle_gpu
def test_samples_laid_end_to_end_do_not_see_each_other():
    q, k, v = normal(1, 3, 2, 4), normal(1, 5, 2, 4), normal(1, 5, 2, 4)
    allowed = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0], [0, 0, 1, 1, 1]])  # Causal masks end at the last key.
    arguments = T(q[0]), T(k[0]), T(v[0]), T([0, 1, 3], "int32"), T([0, 2, 5], "int32"), 2, 3
    close(flash_attn_unpadded(*arguments, 0.5, causal=True)[0], numpy_attention(q, k, v, allowed)[0])
    windowed = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0], [0, 0, 0, 1, 1]])
    out, totals = F.flash_attention_v3_varlen(*arguments, window_size=(1, 0))
    close(out, numpy_attention(q, k, v, windowed)[0])
    close(totals, np.log(numpy_scores(q, k, windowed).sum(3))[0])
    with pytest.raises(NotImplementedError, match="softcap"):
        F.flash_attention_v3_varlen(*arguments, softcap=30.0)


@needs_paddle_gpu
def test_padded_samples_give_zeros_in_the_padding():
    qkv, bounds = normal(4, 3, 2, 4), T([0, 1, 3], "int32")
    out, _ = F.flash_attn_varlen_qkvpacked(T(qkv), bounds, bounds, 2, 2, 0.5)
    second = numpy_attention(*qkv[None, 2:].transpose(2, 0, 1, 3, 4))[0]
    close(out, np.concatenate([qkv[:1, 2], np.zeros((1, 2, 4)), second]))


@needs_paddle_gpu
@pytest.mark.parametrize(
    ("causal", "bounds", "allowed"),
    [
        (True, [[2], [2], [3]], [[1, 0, 0], [1, 1, 0], [0, 0, 1]]),
        (True, [[1, 2], [3, 3], [3, 3]], [[1, 0, 0], [0, 1, 0], [1, 1, 1]]),
        (False, [[2, 0], [2, 0], [3, 2]], [[1, 1, 0], [1, 1, 0], [0, 0, 1]]),
        (False, [[1, 2, 0, 0], [3, 3, 0, 0], [3, 3, 1, 2]], [[1, 1, 1], [0, 1, 0], [1, 1, 1]]),
    ],
)
def test_flashmask_hides_ranges_of_rows(causal, bounds, allowed):
    q, k, v = normal(3, 1, 3, 2, 4)
    out = F.flashmask_attention(T(q), T(k), T(v), T([[bounds]], "int32"), causal=causal)
    close(out, numpy_attention(q, k, v, np.array(allowed)))


@needs_paddle_gpu
def test_flashmask_windows_and_reduced_scores():
    q, k, v = normal(3, 1, 4, 2, 4)
    out = F.flashmask_attention(T(q), T(k), T(v), causal=True, window_size=1)
    close(out, numpy_attention(q, k, v, np.tri(4) - np.tri(4, k=-2)))
    _, totals = F.flashmask_attention(T(q), T(k), T(v), return_softmax_lse=True)
    scores = numpy_scores(q, k)
    expected = (scores / scores.sum(3, keepdims=True)).sum(2, keepdims=True)
    close(calc_reduced_attention_scores(T(q), T(k), totals), expected)


@needs_paddle_gpu
def test_sparse_attention_follows_the_pattern():
    q, k, v = normal(3, 1, 3, 1, 4)
    tensors = [T(x.transpose(0, 2, 1, 3)) for x in (q, k, v)]
    out = F.sparse_attention(*tensors, T([[[0, 2, 3, 5]]], "int32"), T([[[0, 2, 1, 0, 1]]], "int32"), T([[1.0, 1, 0]]))
    close(out.transpose([0, 2, 1, 3]), numpy_attention(q, k, v, np.array([[1, 0, 0], [0, 1, 0], [1, 1, 0]])))


def project(linear, x):
    return x @ linear.weight.numpy() + linear.bias.numpy()


@pytest.mark.parametrize("dtype", ["bool", "int64", "float32"])
def test_multi_head_attention_takes_three_kinds_of_mask(dtype):
    layer, x, memory, allowed = (
        nn.MultiHeadAttention(4, 2, kdim=3, vdim=3),
        normal(2, 2, 4),
        normal(2, 3, 3),
        np.tri(2, 3, 1),
    )
    q, k, v = project(layer.q_proj, x), project(layer.k_proj, memory), project(layer.v_proj, memory)
    heads = numpy_attention(*(part.reshape(2, -1, 2, 2) for part in (q, k, v)), allowed)
    mask = T((allowed - 1) * 1e4 if dtype == "float32" else allowed, dtype)
    close(layer(T(x), T(memory), T(memory), mask), project(layer.out_proj, heads.reshape(2, 2, 4)))


def test_a_fully_masked_query_has_the_same_gradients_with_and_without_weights():
    layer, x, mask = nn.MultiHeadAttention(4, 2), T(normal(2, 3, 4)), T(np.tri(3, k=-1, dtype=bool))
    fused = paddle.grad(layer(x, attn_mask=mask).square().sum(), layer.parameters())
    layer.need_weights = True
    out, weights = layer(x, attn_mask=mask)
    close(weights[0, 0, 0], np.full(3, 1 / 3))
    for one, other in zip(fused, paddle.grad(out.square().sum(), layer.parameters())):
        close(one, other)


@pytest.mark.parametrize("normalize_before", [False, True])
def test_decoding_with_a_cache_equals_decoding_at_once(normalize_before):
    model = nn.Transformer(4, 2, 1, 2, 8, normalize_before=normalize_before)
    model.eval()
    source, target = T(normal(2, 4, 4)), T(normal(2, 3, 4))
    whole, memory = model(source, target, tgt_mask=model.generate_square_subsequent_mask(3)), model.encoder(source)
    cache = model.decoder.gen_cache(memory)
    for time in range(3):
        out, cache = model.decoder(target[:, time : time + 1], memory, cache=cache)
        close(out[:, 0], whole[:, time])
    assert [list(part.k.shape) for part in cache[1]] == [[2, 2, 3, 2], [2, 2, 4, 2]]


def test_an_encoder_layer_is_two_residual_blocks():
    layer, x = nn.TransformerEncoderLayer(4, 2, 8, 0.0, normalize_before=True), T(normal(2, 3, 4))
    middle = x + layer.self_attn(layer.norm1(x))
    close(layer(x), middle + layer.linear2(F.relu(layer.linear1(layer.norm2(middle)))))


def test_further_layers_are_built_anew_with_the_same_settings():
    encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 8, bias_attr=[False, True]), 2)
    first, second = encoder.layers
    assert second.self_attn.q_proj.bias is None
    assert second.linear1.bias.shape == [8]
    assert not np.allclose(first.linear1.weight.numpy(), second.linear1.weight.numpy())
    parts = ["self_attn", "linear1", "dropout", "linear2", "norm1", "norm2", "dropout1", "dropout2"]
    assert [name for name, _ in second.named_children()] == parts
