"""fluid's sequence layers against plain formulas on random batches, and what they refuse."""

import itertools

import numpy as np
import pytest

pytest.importorskip("paddle.fluid")

import paddle
from paddle import fluid

from .lod_programs import program

pytestmark = pytest.mark.old_code

L = fluid.layers
seeded = pytest.mark.parametrize("seed", range(4))


@pytest.fixture
def p():
    paddle.enable_static()
    with program() as built:
        yield built


def random_sequences(seed, draw, shortest=0):
    rng = np.random.RandomState(seed)
    return [draw(rng, length) for length in [3, *rng.randint(shortest, 5, size=5)]]


def fed(p, sequences, dtype="float32"):
    return p.given(np.concatenate(sequences), dtype, [len(one) for one in sequences])


def parameter(number):
    name = fluid.default_main_program().all_parameters()[number].name
    return np.array(fluid.global_scope().find_var(name).get_tensor())


@seeded
def test_pooling_is_that_of_each_sequence(p, seed):
    sequences = random_sequences(seed, lambda rng, n: rng.randn(n, 2))
    formulas = {"max": lambda x: x.max(0), "sqrt": lambda x: x.sum(0) / len(x) ** 0.5, "last": lambda x: x[-1]}
    results = p.run(*(L.sequence_pool(fed(p, sequences), how, pad_value=9) for how in formulas))
    for (found, lengths), formula in zip(results, formulas.values()):
        np.testing.assert_allclose(found, [formula(x) if len(x) else [9, 9] for x in sequences], atol=1e-6)
        assert lengths == []


@seeded
def test_unpadding_undoes_padding(p, seed):
    sequences = random_sequences(seed, lambda rng, n: rng.randint(9, size=(n, 2)))
    [(found, lengths)] = p.run(L.sequence_unpad(*L.sequence_pad(fed(p, sequences), L.zeros([1], "float32"))))
    assert found.tolist() == np.concatenate(sequences).tolist()
    assert lengths == [[len(x) for x in sequences]]


@seeded
def test_dynamic_rnn_adds_up_each_sequence(p, seed):
    sequences, rnn = random_sequences(seed, lambda rng, n: rng.randn(n, 2)), L.DynamicRNN()
    x = fed(p, sequences)
    with rnn.block():
        step, total = rnn.step_input(x), rnn.memory(shape=[2])
        rnn.update_memory(total, total + step)
        rnn.output(total + step)
    [(found, _)] = p.run(rnn())
    np.testing.assert_allclose(found, np.concatenate([x.cumsum(0) for x in sequences]), atol=1e-6)


@seeded
def test_crf_agrees_with_a_search_of_all_paths(p, seed):
    sequences, shared = random_sequences(seed, lambda rng, n: rng.randn(n, 3), 1), fluid.ParamAttr(name="transitions")
    x, zeros = fed(p, sequences), fed(p, [np.zeros((len(x), 1)) for x in sequences], "int64")
    (costs, _), (best, _) = p.run(L.linear_chain_crf(x, zeros, shared), L.crf_decoding(x, shared))
    first, last, moves = np.split(parameter(0), [1, 2])
    expected_costs, expected_best = [], []
    for x in sequences:
        paths = np.array(list(itertools.product(range(3), repeat=len(x))))
        scores = first[0, paths[:, 0]] + last[0, paths[:, -1]] + x[np.arange(len(x)), paths].sum(1)
        scores += moves[paths[:, :-1], paths[:, 1:]].sum(1)
        expected_costs.append(np.logaddexp.reduce(scores) - scores[0])
        expected_best += paths[scores.argmax()].tolist()
    np.testing.assert_allclose(costs[:, 0], expected_costs, atol=1e-5)
    assert best[:, 0].tolist() == expected_best


def levenshtein(a, b):
    if not a or not b:
        return len(a + b)
    return min(levenshtein(a[1:], b) + 1, levenshtein(a, b[1:]) + 1, levenshtein(a[1:], b[1:]) + (a[0] != b[0]))


@seeded
def test_edit_distance_agrees_with_its_definition(p, seed):
    a, b = (random_sequences(one, lambda rng, n: rng.randint(3, size=(n, 1))) for one in (seed, seed + 10))
    [(found, _)] = p.run(L.edit_distance(fed(p, a, "int64"), fed(p, b, "int64"), normalized=False)[0])
    assert found[:, 0].tolist() == [levenshtein(x.tolist(), y.tolist()) for x, y in zip(a, b)]


def test_lstm_reads_its_flat_weight_in_cudnn_order(p):
    x, zeros = np.random.randn(4, 2, 3), p.given(np.zeros((1, 2, 5)))
    [(found, _)] = p.run(L.lstm(p.given(x), zeros, zeros, 4, 5, 1)[0])
    from_input, from_state, biases = np.split(parameter(0), [60, 160])
    hidden = cell = np.zeros((2, 5))
    for step, output in zip(x, found):
        gates = step @ from_input.reshape(20, 3).T + hidden @ from_state.reshape(20, 5).T + biases[:20] + biases[20:]
        admit, forget, _, emit = np.split(1 / (1 + np.exp(-gates)), 4, 1)
        cell = forget * cell + admit * np.tanh(gates[:, 10:15])
        hidden = emit * np.tanh(cell)
        np.testing.assert_allclose(output, hidden, atol=1e-5)


@pytest.mark.parametrize(("x", "expected"), [(0.5, 10), (1.5, 20), (5, 30)])
def test_switch_runs_only_the_first_case_that_holds(p, x, expected):
    x, out = p.given([x]), L.create_global_var([1], 0.0, "float32", persistable=True)
    with L.Switch() as switch:
        for limit in (1, 2):
            with switch.case(x < limit):
                L.increment(out, 10.0 * limit)
        with switch.default():
            L.increment(out, 30.0)
    assert p.run(out)[0][0].tolist() == [expected]


def test_a_cell_that_calls_fc_shares_its_parameters_among_steps(p):
    class Cell(L.RNNCell):
        state_shape = (2,)

        def call(self, inputs, states):
            state = L.fc(inputs, 2, bias_attr=False) + states
            return state, state

    x = np.random.randn(3, 4, 5)
    [(found, _)] = p.run(L.rnn(Cell(), p.given(x))[1])
    np.testing.assert_allclose(found, x.sum(1) @ parameter(0), atol=1e-5)


def test_a_lod_that_is_fed_counts_even_if_it_was_not_declared(p):
    p.feed["x"] = fluid.create_lod_tensor(np.array([[1], [2], [4]], "float32"), [[2, 1]], fluid.CPUPlace())
    [(found, _)] = p.run(L.sequence_pool(L.sequence_reverse(fluid.data("x", [-1, 1]) * 2) + 1, "first"))
    assert found.tolist() == [[5], [9]]


def test_a_clone_for_testing_turns_off_dropout_inside_a_step(p):
    x, rnn = p.given(np.ones((40, 1)), "float32", [25, 15]), L.DynamicRNN()
    with rnn.block():
        rnn.output(L.dropout(rnn.step_input(x), 0.25))
    with fluid.program_guard(fluid.default_main_program().clone(for_test=True)):
        [(found, _)] = p.run(rnn())
    assert found.tolist() == [[0.75]] * 40


def test_sampled_tokens_follow_the_softmax(p):
    helper = L.SampleEmbeddingHelper(None, None, 0, softmax_temperature=0.5)
    [(tokens, _)] = p.run(helper.sample(None, p.given(np.log([[1, 2, 3]] * 4000)), None))
    np.testing.assert_allclose(np.bincount(tokens) / 4000, np.array([1, 4, 9]) / 14, atol=0.03)


def run_with(p, weights, *results):
    executor = p.start()
    for one, value in zip(fluid.default_main_program().all_parameters(), weights):
        fluid.global_scope().find_var(one.name).get_tensor().set(np.float32(value), fluid.CPUPlace())
    return [np.array(one).ravel() for one in executor.run(None, p.feed, list(results), return_numpy=False)]


def test_a_crf_can_forbid_a_tag_at_the_ends(p):
    x, weight = p.learnt([[0, 1], [0, 1], [0, 1], [1, 0]], [3, 1]), fluid.ParamAttr("crf")
    loss = L.linear_chain_crf(x, p.given([[0], [1], [0], [0]], "int64", [3, 1]), weight)
    results = loss, L.crf_decoding(x, weight), *fluid.gradients(L.reduce_sum(loss), x)
    losses, tags, slopes = run_with(p, [[[0, -np.inf], [0, -np.inf], [0, 0], [0, 0]]], *results)
    np.testing.assert_allclose(losses, [0.3132616, 0], atol=1e-6)
    np.testing.assert_allclose(slopes, [0, 0, 0.2689414, -0.2689414, 0, 0, 0, 0], atol=1e-6)
    assert tags.tolist() == [0, 1, 0, 0]


def test_a_saturated_gate_keeps_the_slope_of_its_bound(p):
    x = p.learnt([[20, 0, 1]], [1])
    [slopes] = run_with(p, np.zeros((2, 1, 3)), *fluid.gradients(L.reduce_sum(L.dynamic_gru(x, 1)), x))
    np.testing.assert_allclose(slopes, [1.724989e-06, 0, 0.4199734], rtol=0.06)  # One place of a float32 near 1.


@pytest.mark.parametrize("offsets", [[0, 2, 1, 3], [1, 3]])
def test_offsets_must_rise_from_zero(p, offsets):
    pooled = L.sequence_pool(p.sequences([3], 1), "first")
    with pytest.raises(Exception, match="LoD"):
        p.feed["input0"].set_lod([offsets])
        p.run(pooled)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda p: L.sequence_pool(p.dense(3, 2), "sum"), "has no LoD"),
        (lambda p: L.sequence_pool(p.given(np.ones((3, 2)), "float32", [1, 2]), "mean"), "pool_type"),
        (lambda p: L.sequence_conv(p.sequences([2], 2), 2, filter_stride=2), "filter_stride"),
        (lambda p: L.sequence_pad(p.sequences([3], 2), L.zeros([1], "float32"), 2)[0], "longest sequence has 3"),
        (lambda p: L.sequence_expand(p.dense(3, 2), p.ids([1, 2], 1)), "must have 2 rows"),
        (lambda p: L.lod_reset(p.dense(3, 2), target_lod=[1, 2]), "offsets that rise from 0 to 3"),
        (lambda p: L.dynamic_gru(p.sequences([2], 5), 2), "projected"),
        (lambda p: L.chunk_eval(p.ids([2], 9, 8), p.ids([2], 1), "IOB", 2)[0], "tags go from 0 to 4"),
        (lambda p: L.StaticRNN().step_input(p.dense(2, 2)), "inside the block"),
    ],
)
def test_refusals_name_their_cause(p, build, message):
    with pytest.raises(ValueError, match=message):
        p.run(build(p))


def test_arguments_that_paddle_ignores_draw_a_warning(p):
    with pytest.warns(UserWarning, match="ignores its activations"):
        L.LSTMCell(2, activation=L.relu)
    with pytest.warns(UserWarning, match="applies tanh instead of relu"):
        L.dynamic_lstmp(p.sequences([2], 8), 8, 2, proj_activation="relu")
