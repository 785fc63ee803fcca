"""The sequence ops whose gradients are written out, against finite differences."""

import itertools

import numpy as np
import pytest
import torch

import paddle
from paddle_compat._core.tensor import wrap
from paddle_compat._ops import lod
from paddle_compat._ops.lod.gated import Projection
from paddle_compat._ops.lod.ragged import Ragged

LENGTHS = [2, 0, 4, 1]
ACTIVATIONS = [("sigmoid", "tanh", "tanh"), ("tanh", "relu", "sigmoid"), ("relu", "identity", "identity")]


def sequences(x):
    return Ragged.with_lengths(x._t, LENGTHS).wrapped()


def lstm(reverse, names, biases, limits=None):
    def run(x, weight, bias, hidden, cell, projector=None):
        projection = limits and Projection(projector, names[1], *limits)
        return lod.dynamic_lstm(sequences(x), weight, bias, (hidden, cell), reverse, names, projection)[0]

    width = 3 if limits else 2
    return run, [(7, 8), (width, 8), (1, biases), (4, width), (4, 2), *[(2, 3)] * bool(limits)]


def gru(*options):
    return lambda x, *others: lod.dynamic_gru(sequences(x), *others, *options), [(7, 6), (2, 6), (1, 6), (4, 2)]


def crf(x, weight):
    return lod.linear_chain_crf(sequences(x), weight, paddle.to_tensor([0, 2, 1, 1, 0, 2, 2]), None)


def transducer(x):
    given = (paddle.to_tensor(one, "int32") for one in ([[1, 2], [2, 0], [1, 1]], [3, 2, 1], [2, 1, 0]))
    return paddle.nn.functional.rnnt_loss(x, *given, fastemit_lambda=0, reduction="none")


CASES = [
    *(lstm(*how) for how in zip([False, True, False], ACTIVATIONS, [14, 8, 14])),
    *(lstm(True, names, 14, limits) for names, limits in zip(ACTIVATIONS, [(0.4, 0.1), (0, 0), (0.3, 0)])),
    *(gru(mode, names[:2], mode) for names, mode in itertools.product(ACTIVATIONS, [False, True])),
    (crf, [(7, 3), (5, 3)]),
    (transducer, [(3, 3, 3, 3)]),
]


def leaves(shapes):
    paddle.set_device("cpu")
    random = np.random.RandomState(0)
    return [torch.tensor(random.uniform(-0.8, 0.8, shape), requires_grad=True) for shape in shapes]


@pytest.mark.parametrize(("function", "shapes"), CASES)
def test_gradients_are_the_slopes(function, shapes):
    assert torch.autograd.gradcheck(lambda *given: function(*map(wrap, given))._t, leaves(shapes), fast_mode=True)


@pytest.mark.parametrize(("function", "shapes"), [CASES[0], *CASES[-3:]])
def test_a_second_derivative_is_refused_and_not_left_out(function, shapes):
    given = [wrap(leaf) for leaf in leaves(shapes)]
    (slope,) = paddle.grad(function(*given).sum() + (given[0] ** 3).sum(), given[0], create_graph=True)
    np.testing.assert_allclose(slope, paddle.grad(function(*given), given[0])[0] + 3 * given[0] ** 2)
    with pytest.raises(NotImplementedError, match="has no second derivative"):
        paddle.grad(slope, given[0])
