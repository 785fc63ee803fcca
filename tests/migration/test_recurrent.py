"""Recurrent layers and decoding."""

import copy

import numpy as np
import pytest
from numpy.testing import assert_allclose

import paddle
from paddle import nn

T = paddle.to_tensor


def close(actual, expected):
    for one, other in zip(paddle.utils.flatten(actual), paddle.utils.flatten(expected), strict=True):
        assert list(one.shape) == list(other.shape)
        assert_allclose(np.array(one), np.array(other), rtol=1e-4, atol=1e-5)


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def numpy_step(cell, x, h, c):
    a, b = x @ cell.weight_ih.numpy().T + cell.bias_ih.numpy(), h @ cell.weight_hh.numpy().T + cell.bias_hh.numpy()
    if isinstance(cell, nn.SimpleRNNCell):
        return np.tanh(a + b), c
    if isinstance(cell, nn.GRUCell):
        (a_r, a_z, a_n), (b_r, b_z, b_n) = np.split(a, 3), np.split(b, 3)
        z = sigmoid(a_z + b_z)
        return z * h + (1 - z) * np.tanh(a_n + sigmoid(a_r + b_r) * b_n), c
    i, f, g, o = np.split(a + b, 4)
    c = sigmoid(f) * c + sigmoid(i) * np.tanh(g)
    return sigmoid(o) * np.tanh(c), c


def numpy_run(cell, steps):
    h = c = np.zeros(cell.hidden_size)
    outputs = np.zeros((len(steps), cell.hidden_size))
    for time, x in enumerate(steps):
        h, c = numpy_step(cell, x, h, c)
        outputs[time] = h
    return outputs, h


@pytest.mark.parametrize("time_major", [False, True])
@pytest.mark.parametrize("lengths", [None, [2, 4, 0]])
@pytest.mark.parametrize("kind", [nn.SimpleRNN, nn.GRU, nn.LSTM])
def test_stacks_run_each_sample_to_its_length(kind, lengths, time_major):
    layer, x = kind(2, 3, 2, "bidirect", time_major), np.random.randn(3, 4, 2).astype("float32")
    outputs, finals = np.zeros((3, 4, 6)), np.zeros((4, 3, 3))
    for sample, length in enumerate(lengths or [4] * 3):
        steps = x[sample, :length]
        for depth, both in enumerate(layer):
            forward, finals[2 * depth, sample] = numpy_run(both.cell_fw, steps)
            backward, finals[2 * depth + 1, sample] = numpy_run(both.cell_bw, steps[::-1])
            steps = np.concatenate([forward, backward[::-1]], 1)
        outputs[sample, :length] = steps
    order = (1, 0, 2) if time_major else (0, 1, 2)
    out, states = layer(T(x.transpose(order)), sequence_length=lengths and T(lengths))
    close(out, outputs.transpose(order))
    close(states[0] if kind is nn.LSTM else states, finals)


@pytest.mark.parametrize("kind", [nn.SimpleRNNCell, nn.GRUCell, nn.LSTMCell])
def test_a_stepped_cell_keeps_its_state_past_the_length(kind):
    cell, x = kind(2, 3), np.random.randn(1, 4, 2).astype("float32")
    out, states = nn.RNN(cell, is_reverse=True)(T(x), sequence_length=T([2]))
    expected, final = numpy_run(cell, x[0, 1::-1])
    close(out[0, :2], expected[::-1])
    close(paddle.utils.flatten(states)[0][0], final)
    assert out[0, 2:].abs().min() > 0  # Unlike the stacks, it does not clear these.


def test_a_projected_lstm_agrees_with_its_cell():
    layer, x = nn.LSTM(2, 4, proj_size=3), paddle.randn([2, 5, 2])
    h, c = paddle.randn([1, 2, 3]), paddle.randn([1, 2, 4])
    out, (last_h, last_c) = layer(x, (h, c))
    close((out, (last_h[0], last_c[0])), layer[0](x, (h[0], c[0])))
    close(layer(x, (h, c), T([5, 5])), (out, (last_h, last_c)))


@pytest.mark.known_difference("Paddle's fused backward is wrong here")
def test_fused_gradients_agree_with_the_cells():
    layer, x, h, lengths = (
        nn.GRU(2, 3, direction="bidirect"),
        paddle.randn([2, 3, 2]),
        paddle.randn([2, 2, 3]),
        T([1, 3]),
    )
    fused, stepped = layer(x, h, lengths)[1], paddle.stack(layer[0](x, (h[0], h[1]), lengths)[1])
    close(
        paddle.grad(fused.square().sum(), layer.parameters()), paddle.grad(stepped.square().sum(), layer.parameters())
    )


@pytest.mark.known_difference("Paddle crashes")
def test_lengths_and_states_are_checked():
    layer, x = nn.GRU(2, 3), paddle.randn([2, 3, 2])
    with pytest.raises(ValueError, match="sequence_length"):
        layer(x, sequence_length=T([1, 4]))
    with pytest.raises(ValueError, match="initial states"):
        layer(x, paddle.zeros([1, 1, 3]))


def test_each_weight_has_two_keys():
    with paddle.utils.unique_name.guard():
        layer = nn.LSTM(2, 3)
    names = ["lstm_cell_0.w_0", "lstm_cell_0.w_1", "lstm_cell_0.b_0", "lstm_cell_0.b_1"]
    weights = ["weight_ih", "weight_hh", "bias_ih", "bias_hh"]
    assert list(layer.state_dict()) == [f"{name}_l0" for name in weights] + [f"0.cell.{name}" for name in weights]
    assert [parameter.name for parameter in layer.parameters()] == names
    assert [value.name for value in layer.state_dict().values()] == names * 2


def test_copies_and_loaded_layers_use_their_own_weights():
    layer, other, x = nn.GRU(2, 3), nn.GRU(2, 3), paddle.randn([1, 2, 2])
    expected, twin = layer(x), copy.deepcopy(layer)
    other.set_state_dict(layer.state_dict())
    layer.weight_ih_l0.set_value(paddle.zeros([9, 2]))
    close(twin(x), expected)
    close(other(x), expected)
    assert not np.allclose(layer(x)[0].numpy(), expected[0].numpy())


def test_dropout_acts_between_layers_in_training():
    layer, x = nn.LSTM(2, 8, 2, dropout=0.5), paddle.randn([2, 3, 2])
    dropped = layer(x)
    layer.eval()
    close(layer(x), layer(x))
    close(dropped[1][0][0], layer(x)[1][0][0])
    assert not np.allclose(dropped[0].numpy(), layer(x)[0].numpy())


class Accumulate(nn.RNNCellBase):
    state_shape = ([1], [2])

    def forward(self, inputs, states, gain=1):
        total = states[0] + inputs * gain
        return {"total": total}, (total, states[1] + 1)


def test_a_custom_cell_with_nests_and_keywords():
    out, states = nn.RNN(Accumulate())(T([[[1.0], [2.0], [3.0]]]), gain=2)
    close(out["total"], np.array([[[2], [6], [12]]]))
    close(states, (np.array([[12]]), np.array([[3, 3]])))


@pytest.mark.parametrize("build", [lambda: nn.GRU(2, 3), lambda: nn.RNN(nn.GRUCell(2, 3))])
def test_static_graphs_take_any_length(build):
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        out, _ = build()(paddle.static.data("x", [None, None, 2]))
    executor, x = paddle.static.Executor(), np.random.randn(2, 5, 2).astype("float32")
    executor.run(startup)
    (whole,), (start,) = (executor.run(main, {"x": part}, [out]) for part in (x, x[:1, :2]))
    assert whole.shape == (2, 5, 3)
    close(start, whole[:1, :2])


def test_gather_tree_follows_the_parents():
    ids, parents = T([[[2, 3]], [[4, 5]], [[6, 7]]]), T([[[0, 0]], [[1, 0]], [[1, 1]]])
    assert nn.functional.gather_tree(ids, parents).tolist() == [[[2, 2]], [[5, 5]], [[6, 7]]]


class Bigram(nn.Layer):
    """Token 0 starts and token 1 ends. The greedy first choice, 2, is the worse one."""

    chances = ((0, 0, 0.6, 0.4), (0, 1, 0, 0), (0, 0.45, 0.3, 0.25), (0, 0.9, 0.1, 0))

    def forward(self, tokens, states):
        return paddle.gather(T(self.chances).clip(1e-9).log(), tokens), states


def test_beam_search_beats_the_greedy_choice():
    decoder = nn.BeamSearchDecoder(Bigram(), 0, 1, 2)
    tokens, states, lengths = nn.dynamic_decode(decoder, paddle.zeros([1, 1]), 9, return_length=True)
    assert tokens[0].T.tolist() == [[3, 1], [2, 1]]
    assert lengths.tolist() == [[2, 2]]
    close(states.log_probs.exp(), np.array([[0.36, 0.27]]))
    assert nn.dynamic_decode(decoder, paddle.zeros([1, 1]), 0)[0].shape == [1, 1, 2]
