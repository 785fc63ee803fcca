"""The gradient of a sparse embedding holds only the rows that were looked up. Updates are checked against NumPy."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F
from paddle import nn, optimizer

TABLE = (np.arange(12, dtype="float32").reshape(6, 2) - 4.5) / 4
BATCHES = [[1, 3, 1], [0, 3, 4], [2, 2, 2]]
SEED = np.array([[1, -2], [0.5, 3], [2, 1]], "float32")
RATE = 0.1


def embedding(**options):
    layer = nn.Embedding(6, 2, sparse=True, **options)
    layer.weight.set_value(TABLE)
    return layer


def loss(layer, ids):
    return (layer(paddle.to_tensor(ids)) * paddle.to_tensor(SEED)).sum()


def table_gradient(ids):
    gradient = np.zeros_like(TABLE)
    np.add.at(gradient, ids, SEED)
    return gradient


def as_table(gradient):
    table = np.zeros_like(TABLE)
    np.add.at(table, gradient.rows(), gradient.numpy())
    return table


def trained(layer, rule):
    for ids in BATCHES:
        loss(layer, ids).backward()
        rule.step()
        rule.clear_grad()
    return layer.weight.numpy()


def adam(lazy, ahead=1, change=lambda gradient, weight: gradient):
    """For a sparse gradient, the bias correction on a CPU is that of the next step."""
    ahead *= paddle.get_device() == "cpu"
    weight, first, second = TABLE.astype("float64"), np.zeros((6, 2)), np.zeros((6, 2))
    for step, ids in enumerate(BATCHES, 1 + ahead):
        rows = np.unique(ids) if lazy else slice(None)
        gradient = change(table_gradient(ids), weight)[rows]
        first[rows], second[rows] = 0.9 * first[rows] + 0.1 * gradient, 0.999 * second[rows] + 0.001 * gradient**2
        weight[rows] -= RATE * first[rows] / (1 - 0.9**step) / (np.sqrt(second[rows] / (1 - 0.999**step)) + 1e-8)
    return weight


def test_what_a_script_sees():
    layer = embedding()
    loss(layer, [3, 1, 3]).backward()
    gradient = layer.weight.grad
    assert gradient.is_selected_rows() and not gradient.is_dense() and not gradient.is_sparse()
    assert (gradient.rows(), gradient.shape, gradient.get_selected_rows().height()) == ([3, 1, 3], [3, 2], 6)
    assert [part.tolist() for part in layer.weight.gradient()] == [SEED.tolist(), [3, 1, 3]]
    merged = nn.clip.merge_selected_rows(gradient)
    assert merged.rows() == [1, 3]
    assert nn.clip.get_tensor_from_selected_rows(merged).tolist() == [[0.5, 3], [3, -1]]
    assert paddle.grad(loss(layer, [0, 0, 5]), layer.weight)[0].rows() == [0, 0, 5]
    layer.weight.clear_grad()
    assert layer.weight.grad is None


def test_rows_accumulate_until_a_dense_gradient_joins_them():
    layer = embedding()
    (loss(layer, BATCHES[0]) + loss(layer, BATCHES[1])).backward()
    loss(layer, BATCHES[2]).backward()
    expected = sum(map(table_gradient, BATCHES))
    np.testing.assert_array_equal(as_table(layer.weight.grad), expected)
    layer.weight.sum().backward()
    assert not layer.weight.grad.is_selected_rows()
    np.testing.assert_array_equal(layer.weight.grad.numpy(), expected + 1)


@pytest.mark.parametrize("width", [1, 2])
def test_the_rows_are_the_gradients_own(width):
    layer, ids, seed = nn.Embedding(3, width, sparse=True), paddle.to_tensor([1]), paddle.ones([1, width])
    layer(ids).backward(seed)
    ids[0], seed[0] = 2, 5.0
    (layer(ids).sum() + layer.weight.sum()).backward()
    assert layer.weight.grad.tolist() == [[1] * width, [2] * width, [2] * width]


def test_the_padding_row_reads_as_zeros_and_gets_a_gradient():
    layer = embedding(padding_idx=3)
    assert not layer(paddle.to_tensor([3])).numpy().any()
    loss(layer, BATCHES[0]).backward()
    np.testing.assert_array_equal(as_table(layer.weight.grad), table_gradient(BATCHES[0]))


def test_scaling_keeps_the_rows():
    layer = embedding()
    loss(layer, [3, 1, 3]).backward()
    gradient = layer.weight.grad
    for scaled in (gradient * 2, paddle.scale(gradient, 2.0), paddle.multiply(gradient, paddle.to_tensor([2.0]))):
        assert (scaled.rows(), scaled.numpy().tolist()) == ([3, 1, 3], (2 * SEED).tolist())


def test_a_hook_changes_the_rows():
    layer = embedding()
    layer.weight.register_hook(lambda gradient: gradient * 2)
    loss(layer, BATCHES[0]).backward()
    assert set(layer.weight.grad.rows()) == {1, 3}
    np.testing.assert_array_equal(as_table(layer.weight.grad), 2 * table_gradient(BATCHES[0]))


@pytest.mark.parametrize("lazy", [False, True])
def test_adam(lazy):
    layer = embedding()
    rule = optimizer.Adam(RATE, parameters=layer.parameters(), lazy_mode=lazy)
    np.testing.assert_allclose(trained(layer, rule), adam(lazy), atol=1e-5)


def test_lazy_adam_moves_a_row_that_was_looked_up_for_a_zero_gradient():
    layer = embedding()
    rule = optimizer.Adam(RATE, parameters=layer.parameters(), lazy_mode=True)
    moves = []
    for factor in (1.0, 0.0):
        before = layer.weight.numpy()
        (loss(layer, BATCHES[0]) * factor).backward()
        rule.step()
        rule.clear_grad()
        moves.append((layer.weight.numpy() != before).any(1).tolist())
    assert moves == [[False, True, False, True, False, False]] * 2


@pytest.mark.parametrize("clip", [nn.ClipGradByGlobalNorm, nn.ClipGradByNorm])
def test_clipping_measures_merged_rows_and_keeps_them_rows(clip):
    layer = embedding()
    rule = optimizer.Adam(RATE, parameters=layer.parameters(), lazy_mode=True, grad_clip=clip(1.0))
    expected = adam(True, change=lambda gradient, _: gradient / np.linalg.norm(gradient))
    np.testing.assert_allclose(trained(layer, rule), expected, atol=1e-5)


@pytest.mark.known_difference("Paddle has few ops for selected rows")
def test_a_scripts_own_clipping_and_scaling_reach_the_rows():
    class Limit(nn.clip.ClipGradBase):
        def _dygraph_clip(self, params_grads):
            return [(param, grad.clip(-1, 1)) for param, grad in params_grads]

    for clip in (Limit(), nn.ClipGradByValue(1.0)):
        layer = embedding()
        rule = optimizer.Adam(RATE, parameters=layer.parameters(), lazy_mode=True, grad_clip=clip)
        np.testing.assert_allclose(trained(layer, rule), adam(True, change=lambda g, _: g.clip(-1, 1)), atol=1e-5)
    loss(layer, BATCHES[0]).backward()
    layer.weight.grad.scale_(0.5)
    expected = table_gradient(BATCHES[0]) / 2
    np.testing.assert_allclose(nn.utils.clip_grad_norm_(layer.weight, 1.0).item(), np.linalg.norm(expected), rtol=1e-6)
    np.testing.assert_allclose(as_table(layer.weight.grad), expected / np.linalg.norm(expected), rtol=1e-5)


@pytest.mark.parametrize("decay", [None, 0.25, paddle.regularizer.L1Decay(0.25)])
@pytest.mark.parametrize("name", ["SGD", "Momentum", "Adagrad", "RMSProp"])
def test_other_rules_step_as_for_the_dense_gradient(name, decay):
    dense = nn.Embedding(6, 2)
    dense.weight.set_value(TABLE)
    sparse, expected = (
        trained(layer, getattr(optimizer, name)(RATE, parameters=layer.parameters(), weight_decay=decay))
        for layer in (embedding(), dense)
    )
    np.testing.assert_allclose(sparse, expected, atol=1e-6)


def trained_in_a_program(lookup, reloaded=False, **options):
    paddle.enable_static()
    main, startup, executor = paddle.static.Program(), paddle.static.Program(), paddle.static.Executor()
    with paddle.static.program_guard(main, startup):
        ids = paddle.static.data("ids", [3], "int64")
        rows = lookup(ids, paddle.ParamAttr("table", nn.initializer.Assign(TABLE)))
        optimizer.Adam(RATE, lazy_mode=True, **options).minimize((rows * paddle.to_tensor(SEED)).sum())
    if reloaded:
        main = paddle.static.Program.parse_from_string(main.desc.serialize_to_string())
    executor.run(startup)
    for batch in BATCHES:
        executor.run(main, {"ids": np.array(batch, "int64")})
    return np.array(paddle.static.global_scope().find_var("table").get_tensor())


def by_layer(ids, attr):
    return nn.Embedding(6, 2, sparse=True, weight_attr=attr)(ids)


def test_a_pir_program_has_dense_gradients():
    weights = trained_in_a_program(by_layer)
    np.testing.assert_allclose(weights, adam(False, ahead=0), atol=1e-5)


@pytest.mark.era("2.6")
def test_an_older_program_has_rows_unless_it_decays_them():
    clipped = trained_in_a_program(by_layer, grad_clip=nn.ClipGradByGlobalNorm(1.0))
    expected = adam(True, change=lambda gradient, _: gradient / np.linalg.norm(gradient))
    np.testing.assert_allclose(clipped, expected, atol=1e-5)
    decayed = trained_in_a_program(by_layer, weight_decay=0.25)
    np.testing.assert_allclose(decayed, adam(False, 0, lambda gradient, weight: gradient + weight / 4), atol=1e-5)


@pytest.mark.era("2.6")
def test_a_program_that_was_serialized_still_has_rows():
    def twice(ids, attr):
        layer = nn.Embedding(6, 2, sparse=True, weight_attr=attr)
        return (layer(ids) + layer(ids)) / 2

    np.testing.assert_allclose(trained_in_a_program(twice, reloaded=True), adam(True), atol=1e-5)


@pytest.mark.old_code
def test_the_embedding_of_fluid_has_rows():
    def lookup(ids, attr):
        return paddle.static.nn.embedding(ids, [6, 2], is_sparse=True, param_attr=attr)

    np.testing.assert_allclose(trained_in_a_program(lookup), adam(True), atol=1e-5)


@pytest.mark.known_difference("Paddle keeps the gradient row-sparse through a few ops")
def test_a_computed_table_passes_a_dense_gradient_on():
    weight = paddle.to_tensor(TABLE.T, stop_gradient=False)
    loss(lambda ids: F.embedding(ids, weight.T, sparse=True), BATCHES[0]).backward()
    np.testing.assert_array_equal(weight.grad.numpy().T, table_gradient(BATCHES[0]))
