"""Random ops: each distribution against its formula, and seeds and states."""

import math
import pickle

import numpy as np
import pytest

import paddle

COUNT = 20_000


def blank():
    return paddle.zeros([COUNT])


def normal_cdf(mean, std):
    return np.vectorize(lambda x: (1 + math.erf((x - mean) / std / math.sqrt(2))) / 2)


CONTINUOUS = {
    "rand": (lambda: paddle.rand([COUNT]), lambda x: x),
    "rand_like": (lambda: paddle.rand_like(blank()), lambda x: x),
    "uniform": (lambda: paddle.uniform([COUNT]), lambda x: x),
    "uniform in a range": (lambda: paddle.uniform([COUNT], min=-2, max=3), lambda x: (x + 2) / 5),
    "uniform_": (lambda: blank().uniform_(1, 3), lambda x: (x - 1) / 2),
    "randn": (lambda: paddle.randn([COUNT]), normal_cdf(0, 1)),
    "complex randn": (lambda: paddle.randn([COUNT], "complex64").imag(), normal_cdf(0, 0.5**0.5)),
    "randn_like": (lambda: paddle.randn_like(blank()), normal_cdf(0, 1)),
    "standard_normal": (lambda: paddle.standard_normal([COUNT], "float64"), normal_cdf(0, 1)),
    "normal": (lambda: paddle.normal(1.0, 2.0, [COUNT]), normal_cdf(1, 2)),
    "normal of tensors": (lambda: paddle.normal(blank() + 1, blank() + 2), normal_cdf(1, 2)),
    "normal_": (lambda: blank().normal_(-1, 0.5), normal_cdf(-1, 0.5)),
    "log_normal": (lambda: paddle.log_normal(shape=[COUNT]).log(), normal_cdf(1, 2)),
    "log_normal_": (lambda: blank().log_normal_(0, 0.5).log(), normal_cdf(0, 0.5)),
    "exponential_": (lambda: blank().exponential_(4), lambda x: 1 - np.exp(-4 * x)),
    "geometric_": (lambda: blank().geometric_(0.3), lambda x: 1 - 0.7**x),
    "cauchy_": (lambda: blank().cauchy_(1, 2), lambda x: np.arctan((x - 1) / 2) / np.pi + 0.5),
    "standard_gamma": (lambda: paddle.standard_gamma(blank() + 2), lambda x: 1 - (1 + x) * np.exp(-x)),
}

DISCRETE = {
    "randint": (lambda: paddle.randint(1, 3, [COUNT]), [0, 0.5, 0.5]),
    "randint with one bound": (lambda: paddle.randint(4, shape=[COUNT]), [0.25] * 4),
    "randint_like": (lambda: paddle.randint_like(blank(), 2), [0.5, 0.5]),
    "random_": (lambda: blank().random_(1, 3), [0, 0.5, 0.5]),
    "bernoulli": (lambda: paddle.bernoulli(blank() + 0.2), [0.8, 0.2]),
    "bernoulli with p": (lambda: paddle.bernoulli(blank(), 0.3), [0.7, 0.3]),
    "bernoulli_": (lambda: blank().bernoulli_(0.9), [0.1, 0.9]),
    "binomial": (lambda: paddle.binomial(paddle.to_tensor([2]), blank() + 0.3), [0.49, 0.42, 0.09]),
    "poisson": (lambda: paddle.poisson(blank() + 1), [1 / math.e / math.factorial(k) for k in range(12)]),
    "multinomial": (lambda: paddle.multinomial(paddle.to_tensor([1.0, 0, 3]), COUNT, True), [0.25, 0, 0.75]),
    "one of multinomial": (
        lambda: paddle.multinomial(blank().reshape([-1, 1]) + paddle.to_tensor([0, 1.0, 0, 3, 0])),
        [0, 0.25, 0, 0.75, 0],
    ),
    "second of multinomial": (
        lambda: paddle.multinomial(blank().reshape([-1, 1]) + paddle.to_tensor([1.0, 0, 3]), 2)[:, 1],
        [0.75, 0, 0.25],
    ),
}


def shares(draws, count):
    return np.bincount(draws.numpy().astype(int).ravel(), minlength=count) / COUNT


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous_distribution(name):
    paddle.seed(1)
    draw, cdf = CONTINUOUS[name]
    distance = np.abs(cdf(np.sort(draw().numpy())) - np.arange(COUNT) / COUNT).max()
    assert distance < 2.2 / math.sqrt(COUNT)  # Kolmogorov's test, at a level of about 1e-4.


@pytest.mark.parametrize("name", DISCRETE)
def test_discrete_distribution(name):
    paddle.seed(1)
    draw, expected = DISCRETE[name]
    np.testing.assert_allclose(shares(draw(), len(expected)), expected, atol=0.015)


@pytest.mark.known_difference("Paddle has this kernel on GPUs only")
@pytest.mark.parametrize(
    "options, expected",
    [
        ({}, [0, 0.6 / 0.7, 0.1 / 0.7]),
        ({"mode": "non-truncated"}, [0, 0.6 / 0.9, 0.3 / 0.9]),
        ({"threshold": 0.5}, [0, 1, 0]),
    ],
)
def test_top_p_sampling(options, expected):
    probabilities = paddle.to_tensor(np.tile([0.1, 0.6, 0.3], (COUNT, 1)), "float32")
    options = {name: blank() + value if name == "threshold" else value for name, value in options.items()}
    scores, ids = paddle.tensor.top_p_sampling(probabilities, blank() + 0.7, **options)
    np.testing.assert_allclose(shares(ids, 3), expected, atol=0.015)
    np.testing.assert_array_equal(scores.numpy(), probabilities.numpy()[0][ids.numpy()])


@pytest.mark.parametrize("count", [3, 40])
def test_multinomial_without_replacement_takes_each_positive_weight_once(count):
    weights = paddle.to_tensor([1.0, 0.0] * count)
    assert sorted(paddle.multinomial(weights, count).tolist()) == list(range(0, 2 * count, 2))
    assert weights.tolist() == [1, 0] * count
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.multinomial(weights, count + 1)


def test_randperm_is_a_shuffle():
    order = paddle.randperm(50, "int32")
    assert order.dtype == paddle.int32
    assert sorted(order.tolist()) == list(range(50)) != order.tolist()


def test_a_seed_repeats_the_draws():
    def draws(seed):
        assert paddle.seed(seed).initial_seed() == paddle.random.initial_seed() == seed
        return paddle.rand([3]).tolist(), paddle.randn([3]).tolist(), paddle.randint(1000, shape=[3]).tolist()

    assert draws(5) == draws(5) != draws(6)


def test_the_seed_of_one_op_leaves_the_shared_stream_alone():
    paddle.seed(3)
    expected = paddle.rand([3]).tolist()
    paddle.seed(3)
    assert paddle.uniform([3], seed=7).tolist() == paddle.uniform([3], seed=7).tolist()
    assert paddle.rand([3]).tolist() == expected


def test_a_pickled_state_resumes_the_stream():
    paddle.seed(4)
    paddle.rand([5])
    saved = pickle.dumps(paddle.get_rng_state())
    expected = paddle.rand([3]).tolist()
    paddle.seed(9)
    paddle.set_rng_state(pickle.loads(saved))
    assert paddle.rand([3]).tolist() == expected
    assert paddle.get_rng_state()[0].current_seed() == 4
    with pytest.raises(ValueError):
        paddle.set_rng_state([])


def test_a_generator_is_the_shared_one():
    paddle.seed(8)
    expected = paddle.rand([3]).tolist()
    paddle.Generator().manual_seed(8)
    assert paddle.rand([3]).tolist() == expected


@pytest.mark.cpu_only("paddle.seed returns the CPU's generator")
def test_numbered_states_are_separate_streams():
    generator = paddle.seed(8)
    first = generator.get_state_index()
    second = generator.register_state_index(generator.get_state())
    generator.set_state_index(second)
    drawn = paddle.rand([3]).tolist()
    generator.set_state_index(first)
    assert paddle.rand([3]).tolist() == drawn


def test_normal_passes_gradients_to_its_parameters():
    mean, std = (paddle.to_tensor([value] * 2, stop_gradient=False) for value in (1.0, 2.0))
    drawn = paddle.normal(mean, std)
    drawn.sum().backward()
    assert mean.grad.tolist() == [1, 1]
    np.testing.assert_allclose(std.grad.numpy(), (drawn.numpy() - 1) / 2, atol=1e-6)


def test_only_exponential_refills_a_trainable_leaf():
    leaf = paddle.to_tensor([-1.0], stop_gradient=False)
    with pytest.raises(ValueError, match="Leaf"):
        leaf.uniform_()
    assert leaf.exponential_() is leaf
    assert leaf.item() >= 0 and not leaf.stop_gradient


@pytest.mark.parametrize(
    "call, error",
    [
        (lambda: paddle.randint(3, 3), ValueError),
        (lambda: paddle.rand([1], "int32"), RuntimeError),
        (lambda: paddle.ones([1]).uniform_(max=-1), ValueError),
        (lambda: paddle.bernoulli(paddle.to_tensor([2.0], place="cpu")), IndexError),
        (lambda: paddle.bernoulli(paddle.to_tensor([1]), 0.5), RuntimeError),
        (lambda: paddle.multinomial(paddle.to_tensor([0.0, 1.0]), 2), ValueError),
        (lambda: paddle.multinomial(paddle.to_tensor([-1.0, 1.0])), ValueError),
        (lambda: paddle.multinomial(paddle.zeros([1, 0])), ValueError),
    ],
)
def test_refusals(call, error):
    with pytest.raises(error):
        call()


@pytest.mark.era("2.6")
def test_uniform_starts_at_minus_one_in_2_6():
    assert paddle.uniform([100]).numpy().min() < -0.5
    assert blank().uniform_().numpy().min() < -0.5


@pytest.mark.era("2.6")
def test_exponential_refills_a_variable():
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
        x = paddle.static.data("x", [50], "float32")
        refilled = x.exponential_(2.0)
        [found] = paddle.static.Executor().run(feed={"x": np.full(50, -1, "float32")}, fetch_list=[x + 0])
    assert refilled.shape[0] == 50 and found.min() >= 0
