"""`paddle.distribution`: densities, moments, divergences and samples must all describe one distribution."""

import math

import numpy as np
import pytest

import paddle
from paddle import distribution as D


def t(value):
    return paddle.to_tensor(value, "float64")


def near(tensor, expected, tolerance=1e-4):
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=tolerance, atol=tolerance)


def midpoints(low, high):
    edges = np.linspace(low, high, 20001)
    return (edges[1:] + edges[:-1]) / 2, edges[1] - edges[0]


LINE, HALF_LINE, UNIT, COUNTS = midpoints(-40, 40), midpoints(0, 60), midpoints(0, 1), (np.arange(60.0), 1)

# A member of each family for a parameter near 1, and a grid over its values.
FAMILIES = {
    "Normal": (lambda a: D.Normal(t(a), t(2 * a)), LINE),
    "LogNormal": (lambda a: D.LogNormal(t(a), t(0.4 * a)), HALF_LINE),
    "Laplace": (lambda a: D.Laplace(t(a), t(2 * a)), LINE),
    "Gumbel": (lambda a: D.Gumbel(t(a), t(2 * a)), midpoints(-8, 40)),
    "StudentT": (lambda a: D.StudentT(t(9 * a), t(a), t(2 * a)), LINE),
    "Exponential": (lambda a: D.Exponential(t(a / 2)), HALF_LINE),
    "Gamma": (lambda a: D.Gamma(t(3 * a), t(2 / a)), HALF_LINE),
    "Chi2": (lambda a: D.Chi2(t(5 * a)), HALF_LINE),
    "Beta": (lambda a: D.Beta(t(2 * a), t(3 / a)), UNIT),
    "ContinuousBernoulli": (lambda a: D.ContinuousBernoulli(t(0.3 * a)), UNIT),
    "Bernoulli": (lambda a: D.Bernoulli(t(0.3 * a)), (np.arange(2.0), 1)),
    "Binomial": (lambda a: D.Binomial(7, t(0.3 * a)), (np.arange(8.0), 1)),
    "Poisson": (lambda a: D.Poisson(t(3 * a)), COUNTS),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_moments_entropy_and_samples_follow_the_density(family):
    make, (values, step) = FAMILIES[family]
    p = make(1.0)
    logs = p.log_prob(t(values)).numpy()
    mass = np.exp(logs) * step
    mean = mass @ values
    variance = mass @ (values - mean) ** 2
    assert mass.sum() == pytest.approx(1, abs=1e-4)
    near(p.mean, mean)
    near(p.variance, variance, 1e-3)
    near(p.entropy(), -mass @ logs)
    draws = p.sample([20000]).numpy()
    assert draws.shape == (20000,)
    assert draws.mean() == pytest.approx(mean, abs=5 * math.sqrt(variance / 20000))
    assert draws.var() == pytest.approx(variance, rel=0.1)


@pytest.mark.parametrize("family", [family for family in FAMILIES if family not in ("Gumbel", "StudentT")])
def test_divergence_follows_the_densities(family):
    make, (values, step) = FAMILIES[family]
    p, q = make(1.0), make(1.4)
    own, others = p.log_prob(t(values)).numpy(), q.log_prob(t(values)).numpy()
    near(D.kl_divergence(p, q), np.exp(own) * step @ (own - others))


@pytest.mark.parametrize("family", ["Laplace", "Gumbel", "Exponential", "ContinuousBernoulli"])
def test_cdf_is_the_integral_of_the_density(family):
    make, (values, step) = FAMILIES[family]
    p = make(1.0)
    near(p.cdf(t(values + step / 2)), np.cumsum(p.prob(t(values)).numpy()) * step)


def test_cauchy():
    p = D.Cauchy(t(1.0), t(2.0))
    near(p.prob(t(3.0)), 1 / (4 * math.pi))
    near(p.cdf(t(3.0)), 0.75)
    near(p.kl_divergence(D.Cauchy(t(0.0), t(1.0))), math.log(10 / 8))
    assert np.quantile(p.sample([20000]).numpy(), [0.25, 0.75]) == pytest.approx([-1, 3], abs=0.2)
    with pytest.raises(ValueError):
        _ = p.mean


def test_uniform_is_open_at_both_ends():
    p = D.Uniform([0.0], 2)
    near(p.probs(paddle.to_tensor([0.0, 1.0, 2.0])), [0, 0.5, 0])
    draws = p.sample([5000]).numpy()
    assert draws.shape == (5000, 1) and 0 <= draws.min() < 0.02 and 1.98 < draws.max() <= 2


def test_geometric_counts_failures():
    p = D.Geometric(0.2)
    near(p.pmf(2), 0.128)
    near(p.cdf(2), 0.488)
    near(p.kl_divergence(D.Geometric(0.5)), 0.19274)
    near(p.sample([20000]).mean(), 4, 0.04)


def test_categorical_reads_its_logits_in_two_ways():
    weights = np.array([[1.0, 2, 5], [3, 1, 1]])
    p = D.Categorical(t(weights))
    near(p.probs(paddle.to_tensor([2, 0])), [[0.625, 0.125], [0.2, 0.6]])
    near(p.log_prob(paddle.to_tensor([[2], [0]])), np.log([[0.625], [0.6]]))
    softmax = np.exp(weights) / np.exp(weights).sum(1, keepdims=True)
    near(p.entropy(), -(softmax * np.log(softmax)).sum(1))
    draws = p.sample([100, 100])
    assert (draws.shape, draws.dtype) == ([100, 100, 2], paddle.int64)
    near(draws.astype("float64").mean([0, 1]), softmax @ [0, 1, 2], 0.03)


def test_multinomial_and_dirichlet():
    weights = t([[1.0, 2, 5], [3, 1, 1]])
    counts = D.Multinomial(3, weights)
    near(counts.log_prob(paddle.to_tensor([1, 2, 0])), np.log([3 / 8 * 0.25**2, 3 * 0.6 * 0.2**2]))
    near(counts.entropy(), [1.80848, 1.90723])
    for p, total in ((counts, 3), (D.Dirichlet(weights), 1)):
        draws = p.sample([10000])
        near(draws.sum(-1), np.full((10000, 2), total))
        near(draws.mean(0), p.mean.numpy(), 0.03)
        near(draws.var(0), p.variance.numpy(), 0.03)


@pytest.mark.parametrize("given", ["covariance_matrix", "precision_matrix", "scale_tril"])
def test_multivariate_normal(given):
    covariance, offset = np.array([[2.0, 0.6], [0.6, 1.0]]), np.array([0.5, -1.0])
    matrix = {"precision_matrix": np.linalg.inv, "scale_tril": np.linalg.cholesky}.get(given, np.array)(covariance)
    p = D.MultivariateNormal(t([1.0, 2.0]), **{given: t(matrix)})
    exponent = offset @ np.linalg.solve(covariance, offset)
    near(p.log_prob(p.loc + t(offset)), -0.5 * (exponent + np.log(np.linalg.det(2 * np.pi * covariance))))
    np.testing.assert_allclose(np.cov(p.sample([20000]).numpy().T), covariance, atol=0.08)


@pytest.mark.known_difference("Paddle mixes up the matrices of a batch")
def test_divergence_of_a_batch_is_that_of_each_pair():
    means, factors = np.random.rand(2, 4, 3), np.tril(np.random.rand(2, 4, 3, 3)) + np.eye(3)
    p, q = (D.MultivariateNormal(t(mean), scale_tril=t(factor)) for mean, factor in zip(means, factors))
    (own, others), offset = factors @ factors.swapaxes(-1, -2), means[0] - means[1]
    ratio, distance = np.linalg.solve(others, own), np.einsum("bi,bij,bj->b", offset, np.linalg.inv(others), offset)
    near(D.kl_divergence(p, q), (ratio.trace(0, 1, 2) + distance - 3 - np.log(np.linalg.det(ratio))) / 2)


@pytest.mark.known_difference("Paddle's gradient is zero")
def test_bernoulli_entropy_has_a_gradient():
    probs = paddle.to_tensor([0.3], stop_gradient=False)
    D.Bernoulli(probs).entropy().backward()
    near(probs.grad, [math.log(0.7 / 0.3)])


def test_beta_drops_a_last_axis_of_one():
    assert [D.Beta(1.0, 2.0).sample(shape).shape for shape in ([1], [4, 1], [1, 4])] == [[], [4], [1, 4]]


def test_lkj_draws_correlation_matrices():
    p = D.LKJCholesky(3, 2.0)
    factors = p.sample([10000]).numpy()
    correlations = factors @ factors.swapaxes(1, 2)
    np.testing.assert_allclose(correlations.diagonal(0, 1, 2), 1, atol=1e-5)
    near(p.log_prob(paddle.to_tensor([[1.0, 0, 0], [0.6, 0.8, 0], [0.48, 0.64, 0.6]])), -2.30657)
    # Each correlation is a Beta(a, a) on [-1, 1] with a = concentration - 1 + dim / 2.
    assert correlations[:, 1, 0].var() == pytest.approx(1 / 6, rel=0.06)


def test_rsample_passes_gradients_on():
    loc, scale = paddle.to_tensor([1.0], stop_gradient=False), paddle.to_tensor([2.0], stop_gradient=False)
    draws = D.Normal(loc, scale).rsample([5])
    draws.sum().backward()
    near(loc.grad, [5])
    near(scale.grad, (draws.numpy().sum(0) - 5) / 2)


def test_independent_sums_over_the_event():
    base = D.Normal(paddle.zeros([2, 3]), paddle.ones([2, 3]))
    p = D.Independent(base, 1)
    assert (p.batch_shape, p.event_shape) == ((2,), (3,))
    near(p.log_prob(paddle.zeros([3])), [-1.5 * math.log(2 * math.pi)] * 2)


@pytest.mark.parametrize(
    "make",
    [
        D.ExpTransform,
        D.SigmoidTransform,
        D.TanhTransform,
        D.StickBreakingTransform,
        lambda: D.PowerTransform(t(3.0)),
        lambda: D.AffineTransform(t(1.0), t([-2.0, 3.0])),
        lambda: D.ReshapeTransform([2], [1, 2]),
        lambda: D.IndependentTransform(D.ExpTransform(), 1),
        lambda: D.StackTransform([D.ExpTransform(), D.TanhTransform()]),
        lambda: D.ChainTransform([D.TanhTransform(), D.StickBreakingTransform()]),
    ],
)
def test_transforms_invert_and_know_their_determinant(make):
    transform, x = make(), np.random.uniform(0.2, 1.5, 2)

    def forward(point):
        return transform.forward(t(point)).numpy().ravel()[:2]

    y = transform(t(x))
    jacobian = [(forward(x + step) - forward(x - step)) / 2e-6 for step in 1e-6 * np.eye(2)]
    log_det = np.log(abs(np.linalg.det(jacobian)))
    assert list(transform.forward_shape([2])) == y.shape
    near(transform.inverse(y), x)
    near(transform.forward_log_det_jacobian(t(x)).sum(), log_det)
    near(transform.inverse_log_det_jacobian(y).sum(), -log_det)


def test_a_transformed_distribution_takes_its_event_from_the_transforms():
    p = D.StickBreakingTransform()(D.Normal(paddle.zeros([2, 3]), paddle.ones([2, 3])))
    assert (p.batch_shape, p.event_shape) == ((2,), (4,))
    assert p.log_prob(p.sample([5])).shape == [5, 2]


class Waiting(D.ExponentialFamily):
    _mean_carrier_measure = 0

    def __init__(self, rate):
        self.rate = rate
        super().__init__(rate.shape)

    @property
    def _natural_parameters(self):
        return (-self.rate,)

    def _log_normalizer(self, x):
        return -paddle.log(-x)


def test_an_exponential_family_gets_entropy_and_divergence_from_its_normalizer():
    near(Waiting(t([2.0])).entropy(), [1 - math.log(2)])
    near(D.kl_divergence(Waiting(t([2.0])), Waiting(t([1.0]))), [math.log(2) - 0.5])


def test_the_nearest_registered_divergence_wins():
    class Special(D.Normal):
        pass

    near(D.kl_divergence(Special(0.0, 1.0), D.Normal(1.0, 1.0)), 0.5)
    D.register_kl(Special, Special)(lambda p, q: "special")
    assert D.kl_divergence(Special(0.0, 1.0), Special(1.0, 1.0)) == "special"
    with pytest.raises(NotImplementedError):
        D.kl_divergence(D.Normal(0.0, 1.0), D.Laplace(0.0, 1.0))


def test_static_graph_with_an_unknown_batch():
    paddle.enable_static()
    program = paddle.static.Program()
    with paddle.static.program_guard(program):
        loc = paddle.static.data("loc", [-1, 2], "float32")
        p = D.Normal(loc, paddle.ones_like(loc))
        fetches = [p.sample([3]), p.log_prob(loc)]
    draws, logs = paddle.static.Executor().run(program, {"loc": np.zeros((4, 2), "float32")}, fetches)
    assert draws.shape == (3, 4, 2) and len(np.unique(draws)) == 24
    np.testing.assert_allclose(logs, np.full((4, 2), -0.5 * math.log(2 * math.pi)), rtol=1e-6)
