"""With every tensor taken for large, each op gives what its plain kernel gives: for odd values and layouts too."""

import numpy as np
import pytest

import paddle
from paddle_compat._ops import _large
from paddle_compat._ops.elementwise import _large_tanh
from paddle_compat._ops.reductions import extremes

ODD = np.float32([0, -0.0, 1, -1, 1e-30, 30, -30, np.inf, -np.inf, np.nan])
SHAPES = [(1, 64), (3, 65), (7, 64), (2, 5, 64), (5, 1, 70)]
LAYOUTS = [lambda x: x, lambda x: x.T.contiguous().T, lambda x: paddle.stack([x, x], -1)[..., 1]]


def ids(x, most):
    return paddle.arange(x.size // x.shape[-1]).reshape(x.shape[:-1]) % most


def rows(x):
    return x.reshape([-1, x.shape[-1]])


def images(x):
    """With enough channels for the ways that ask for them."""
    return rows(x)[None, None, :, :64] * (paddle.arange(192).reshape([1, -1, 1, 1]) % 5 + 1) / 5


def edges(x):
    return ids(x, 2).flatten() * (len(rows(x)) - 1), ids(x, 3).flatten()


CALLS = [
    "x.tanh()", "x.stanh()", "F.tanhshrink(x)", "F.gelu(x, True)", "F.softsign(x)", "x == y", "x != 1", "x < y[0]",
    "x <= 0.5", "x > y", "x >= y[..., :1]", "x.isclose(y, 0.5)", "x.allclose(x)", "x.detach().heaviside(y)",
    "(x > 0).astype('float32')", "x.argmax()", "x.argmin(0)", "x.argmax(-1, True)", "x.argmin(-2)", "x.cumsum(0)",
    "x.cumsum(-2)", "F.adaptive_max_pool1d(rows(x).detach()[None], 1)", "F.log_loss(x.sigmoid(), y)",
    "F.binary_cross_entropy(x.nan_to_num().sigmoid(), y.nan_to_num().clip(0, 1), reduction='none')",
    "F.cross_entropy(x, ids(x, 3), ignore_index=2, reduction='none')", "F.cross_entropy(x, ids(x, 3))",
    "F.cross_entropy(x, ids(x, 3), paddle.arange(x.shape[-1]) / 9, 0)", "F.cross_entropy(x, y, soft_label=True)",
    "F.cross_entropy(x, ids(x, 3), label_smoothing=0.1)", "F.embedding(ids(x, 2), rows(x), 0)",
    "F.hsigmoid_loss(rows(x), ids(x, 2).reshape([-1, 1]), 2, rows(y)[:1])",
    "paddle.geometric.send_u_recv(rows(x), *edges(x), 'mean')",
    "paddle.geometric.send_ue_recv(rows(y), rows(x)[:, :1], *edges(x), 'mul')",
    "paddle.geometric.send_u_recv(rows(x), *edges(x), 'max', len(rows(x)) + 1)",
    "paddle.geometric.send_u_recv(rows(x), *edges(x), 'min')", "F.elu(x.nan_to_num(), 0.5)", "F.mish(x.clip(-50, 50))",
    "F.binary_cross_entropy_with_logits(x.clip(-50, 50), y.clip(0, 1), reduction='none')",
    "F.binary_cross_entropy_with_logits(x.clip(-50, 50), (y > 0) * -100.0)", "F.cosine_similarity(x, y + x, -1)",
    "F.pixel_shuffle(images(x), 2)", "F.pixel_unshuffle(images(x).transpose([0, 2, 1, 3]), 4)",
    "F.unfold(images(x), [2, 3], 1, [1, 0, 0, 2], [1, 2])", "F.unfold(images(x), 1, [2, 1])",
    "F.fold(images(x).flatten(2).tile([1, 6, 1]), [len(rows(x)), 128], [3, 2], [1, 2], [1, 0])",
    "F.adaptive_max_pool2d(images(x).detach().tile([6, 1, 1, 1]), [2, 27])", "F.max_pool1d(images(x)[0] ** 3, 3, 2, 1)",
    "F.lp_pool1d(rows(x)[None].abs() + 1, 3, 2)", "F.local_response_norm(rows(x)[None].clip(-9, 9), 4, 0.5)",
    "F.local_response_norm(rows(x)[None].clip(-9, 9), 3, 0.5, 0.6, data_format='NLC')",
    "F.interpolate(images(x.nan_to_num(0, 9, -9))[:, :2], [9, 50], mode='bilinear', align_mode=1)",
    "F.group_norm(rows(x)[None, :, :64], 4, 0.1, rows(x)[0, :64], rows(x)[-1, :64], 'NLC')",
    "F.max_pool2d(images(x).detach(), [1, 3], [1, 2], [0, 1], ceil_mode=True)", "F.avg_pool1d(rows(x)[None] ** 2, 2)",
    "F.avg_pool2d(images(x)[:, :2] ** 2, [3, 4], [1, 3], [1, 2, 2, 0], True)",
    "F.bilinear(rows(x)[:, :3], rows(x)[:, 3:7], rows(x)[0, 8:32].reshape([2, 3, 4]), rows(y)[:1, :2])",
    "F.group_norm(rows(x)[:, None, :64], 2, data_format='NLC')",
    "F.sigmoid_focal_loss(x.clip(-99, 99), y.nan_to_num().clip(0, 1), reduction='none')",
    "paddle.vision.ops.nms(paddle.arange(x.size * 4.0).reshape([-1, 4]), 0.5, x.flatten().clip(-9, 9))",
]  # fmt: skip


def outcome(call, arrays, layout):
    """The result and its first two derivatives."""
    leaf, names = paddle.to_tensor(arrays[0], stop_gradient=False), {**globals(), "F": paddle.nn.functional}
    found = [eval(call, names, {"x": layout(leaf), "y": layout(paddle.to_tensor(arrays[1]))})]
    for is_recorded in (False, True):
        if found[0].is_floating_point() and not found[0].stop_gradient:
            found += paddle.grad(found[0].sin(), leaf, retain_graph=True, create_graph=is_recorded)
    if len(found) > 1:
        found += paddle.grad(found[-1].sin(), leaf)
    return [one.numpy() for one in found]


@pytest.mark.parametrize("call", CALLS)
def test_large_ways_agree_with_plain_ones(monkeypatch, call):
    paddle.set_device("cpu")
    monkeypatch.setattr(_large_tanh, "_IS_HELD_BACK", True)
    monkeypatch.setattr(extremes, "_LONG_ROW", 2)
    random = np.random.RandomState(0)
    for trial in range(15):
        arrays = random.standard_normal((2, *SHAPES[trial % 5])).round(1).astype("float32")
        odd = ODD[: (0, 7, 10)[trial // 5]]
        arrays.flat[random.randint(arrays.size, size=len(odd))] = odd
        expected = outcome(call, arrays, LAYOUTS[trial % 3])
        with monkeypatch.context() as patch:  # Each module has its own name for the function.
            patch.setattr(_large.is_large, "__code__", (lambda x, least=0: x.is_cpu and x.numel() > 0).__code__)
            found = outcome(call, arrays, LAYOUTS[trial % 3])
        for ours, plain in zip(found, expected, strict=True):
            np.testing.assert_allclose(ours, plain, rtol=1e-3, atol=1e-4, strict=True, err_msg=f"trial {trial}")
