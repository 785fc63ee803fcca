"""The dtypes are those that Paddle 3.3.1 declares in a static program, where it follows the GPU's rule on a CPU too."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import amp, nn, static


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("F.conv2d(image, image)", "16 16 16"),
        ("F.conv2d(image, image, full[0, :1])", "32 32 32"),
        ("F.conv2d(image, image, half[0, :1])", "16 16 32"),
        ("F.linear(full, full, full[0])", "16 16 16"),
        ("F.max_pool2d(image, 2)", "32 32 32"),
        ("half ** 2", "32 16 32"),
        ("half ** half", "16 16 32"),
        ("paddle.norm(half, 1, 0)", "16 16 32"),
        ("F.l1_loss(half, half)", "32 16 32"),
        ("F.l1_loss(half, half, 'none')", "16 16 32"),
        ("F.layer_norm(half, 2, full[0])", "32 16 32"),
        ("paddle.hypot(half, half)", "32 16 32"),
        ("F.embedding(paddle.zeros([1], 'int64'), half)", "32 32 32"),
        ("paddle.linalg.inv(half)", "32 32 32"),  # It has no half-precision kernel.
        ("full.cpu() @ full.cpu()", "32 32 32"),
    ],
)
def test_dtypes_under_o1_o2_and_od(code, expected):
    full = paddle.eye(2)
    names = {"paddle": paddle, "F": F, "full": full, "half": full.astype("float16"), "image": full[None, None]}
    found = []
    for level in ("O1", "O2", "OD"):
        with amp.auto_cast(level=level):
            found.append(str(eval(code, names).dtype)[-2:])
    assert " ".join(found) == expected


@pytest.mark.parametrize("fill", [-1e4, -1e9])
def test_a_fully_masked_query_attends_evenly(fill):
    dtype = "float16" if fill == -1e4 else "bfloat16"
    query, key, value = ((paddle.rand([1, 3, 1, 8]) / 2).astype(dtype) for _ in range(3))
    value.stop_gradient = False
    mask = paddle.to_tensor([[fill] * 3, [0, fill, fill], [0, fill, fill]])
    out = F.scaled_dot_product_attention(query, key, value, mask)
    out.sum().backward()
    rows = value.astype("float32").numpy()[0, :, 0]
    np.testing.assert_allclose(out.astype("float32").numpy()[0, :, 0], [rows.mean(0), rows[0], rows[0]], atol=4e-3)
    np.testing.assert_allclose(value.grad.astype("float32").numpy()[0, :, 0, 0], [7 / 3, 1 / 3, 1 / 3], rtol=1e-2)


@pytest.fixture
def program():
    paddle.enable_static()
    with static.program_guard(static.Program(), static.Program()), static.scope_guard(static.Scope()):
        yield static.default_main_program()


def product_and_loss():
    layer = nn.Linear(2, 1, nn.initializer.Constant(1.0), False)
    product = paddle.matmul(static.data("x", [-1, 2]), layer.weight)
    return layer.weight, product, F.relu(product).mean()


def steps(rows, fetches):
    executor = static.Executor()
    executor.run(static.default_startup_program())
    return [[one.ravel()[0] for one in executor.run(feed={"x": np.float32([x])}, fetch_list=fetches)] for x in rows]


@pytest.mark.parametrize("options", [{}, {"use_pure_fp16": True, "use_fp16_guard": False}, {"level": "OD"}])
def test_decorate_converts_a_built_program(program, options):
    weight, product, loss = product_and_loss()
    for_test = program.clone(for_test=True)
    static.amp.decorate(paddle.optimizer.SGD(0.25), init_loss_scaling=8.0, **options).minimize(loss)
    assert (product.dtype, weight.dtype) == (paddle.float16, paddle.float32)
    assert steps([[1 + 2**-12, 2]], [product, weight]) == [[3, 0.75]]  # float16 has rounded the first input to 1.
    (kept,) = static.Executor().run(for_test, {"x": np.float32([[1, 0]])}, [product.name])
    assert (kept.dtype, kept.item()) == (np.float32, 0.75)


@pytest.mark.parametrize(("use_promote", "expected"), [(False, paddle.float16), (True, paddle.float32)])
def test_a_bias_in_a_built_program_decides_only_with_promotion(program, use_promote, expected):
    layer = nn.Conv2D(1, 1, 1)
    features, penalty = F.relu(layer(static.data("x", [-1, 1, 2, 2]))), layer.weight * 2
    optimizer = static.amp.decorate(paddle.optimizer.SGD(0.1), use_promote=use_promote)
    optimizer.minimize(features.mean() + penalty.sum())
    assert (features.dtype, penalty.dtype) == (expected, paddle.float32)


def test_the_guard_and_the_black_names_keep_ops_in_float32(program):
    x = static.data("x", [-1, 2])
    weight = static.create_parameter([2, 2], "float32")
    outside = x @ weight
    with static.amp.fp16_guard():
        named, inside = outside @ weight, x @ weight
    after = static.nn.cond(x.sum() > 0, lambda: inside + named, lambda: named)
    lists = static.amp.CustomOpLists(custom_black_varnames=[named.name])
    static.amp.decorate(paddle.optimizer.SGD(0.1), lists, 1.0, use_pure_fp16=True).minimize(after.mean())
    assert [str(one.dtype)[-2:] for one in (outside, named, inside, after)] == ["32", "32", "16", "32"]
    assert [type(value) for value in steps([[1, 2]], [inside, after])[0]] == [np.float16, np.float32]


def test_an_overflow_skips_adams_step_and_the_scale_follows(program):
    weight, _, loss = product_and_loss()
    settings = {"incr_every_n_steps": 2, "decr_every_n_nan_or_inf": 1, "decr_ratio": 0.25}
    optimizer = static.amp.decorate(paddle.optimizer.Adam(0.125), init_loss_scaling=2.0**10, **settings)
    optimizer.minimize(loss)
    found = steps([[1, 1], [100, 1], [1, 1], [1, 1]], [optimizer.get_loss_scaling(), weight])
    np.testing.assert_allclose(found, [[1024, 0.875], [256, 0.875], [256, 0.75], [512, 0.625]], rtol=1e-4)


def test_auto_cast_and_the_scaler_record_into_a_program(program):
    optimizer, scaler = paddle.optimizer.SGD(0.25), amp.GradScaler(init_loss_scaling=8.0)
    with amp.auto_cast():
        weight, product, loss = product_and_loss()
    scaled = scaler.scale(loss)
    scaler.minimize(optimizer, scaled)
    assert (product.dtype, loss.dtype) == (paddle.float16, paddle.float32)
    assert steps([[1 + 2**-12, 2]], [scaled, weight]) == [[24, 0.75]]


def test_a_model_is_saved_with_its_casts(tmp_path):
    layer, x = nn.Linear(2, 1, nn.initializer.Constant(1.0)), paddle.to_tensor([[1 + 2**-12, 2]])
    with amp.auto_cast():
        paddle.jit.save(layer, str(tmp_path / "half"), [static.InputSpec([None, 2])])
    result = paddle.jit.load(str(tmp_path / "half"))(x)
    assert (result.dtype, result.item()) == (paddle.float16, 3)


def test_the_predictor_computes_in_half_precision_and_answers_in_float32(tmp_path):
    path = str(tmp_path / "full")
    paddle.jit.save(nn.Linear(2, 1, nn.initializer.Constant(1.0), False), path, [static.InputSpec([None, 2])])
    config = paddle.inference.Config(f"{path}.json", f"{path}.pdiparams")
    config.enable_use_gpu(100, 0, paddle.inference.PrecisionType.Half)
    (result,) = paddle.inference.create_predictor(config).run([paddle.to_tensor([[1 + 2**-12, 2]])])
    assert (result.dtype, result.item()) == (paddle.float32, 3)
