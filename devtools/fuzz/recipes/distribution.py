"""Distributions and transforms: one snippet for each member of each class."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from devtools.fuzz import FULL_FLOATS, Draw, known, snippet

# Draws a tensor of a shape and dtype.
Values = Callable[[Draw, list[int], str], Any]


def _between(low: float, high: float) -> Values:
    return lambda draw, shape, dtype: draw.tensor(shape, dtype, low=low, high=high)


def _counts(low: int, high: int, as_float: bool = True) -> Values:
    return lambda draw, shape, dtype: draw.array(
        draw.rng.integers(low, high + 1, shape), dtype if as_float else "int64", grad=False
    )


def _vectors(values: Values) -> Values:
    return lambda draw, shape, dtype: values(draw, [*shape, 3], dtype)


def _simplex(draw: Draw, shape: list[int], dtype: str) -> Any:
    return draw.array(draw.rng.dirichlet([4] * 3, shape), dtype)


def _factor(draw: Draw, shape: list[int], dtype: str) -> Any:
    factor = np.tril(draw.rng.uniform(-0.5, 0.5, [*shape, 3, 3])) + np.eye(3)
    return draw.array(factor / np.linalg.norm(factor, axis=-1, keepdims=True), dtype)


def _covariance(draw: Draw, shape: list[int], dtype: str) -> Any:
    factor = _factor(draw, shape, dtype).values
    return draw.array(2 * factor @ factor.swapaxes(-1, -2), dtype)


REAL, POSITIVE, UNIT = _between(-3, 3), _between(0.3, 4), _between(0.05, 0.95)
DENSITY, MOMENTS, DRAWS = "log_prob prob ", "mean variance entropy ", "sample rsample "

# How to build it from a, b and c; what those are; what a value is; its members.
DISTRIBUTIONS: dict[str, tuple[list[Values], Values, str]] = {
    "Normal(a, b)": ([REAL, POSITIVE], REAL, DENSITY + MOMENTS + DRAWS + "probs kl"),
    "LogNormal(a, b)": ([REAL, _between(0.3, 2)], POSITIVE, DENSITY + MOMENTS + DRAWS + "probs kl"),
    "Uniform(a, b)": ([_between(-3, 0), POSITIVE], REAL, DENSITY + "probs entropy sample"),
    "Cauchy(a, b)": ([REAL, POSITIVE], REAL, DENSITY + DRAWS + "cdf entropy kl"),
    "Laplace(a, b)": ([REAL, POSITIVE], UNIT, DENSITY + MOMENTS + DRAWS + "stddev cdf icdf kl"),
    "Gumbel(a, b)": ([_between(-1, 1), _between(1, 3)], REAL, DENSITY + MOMENTS + DRAWS + "stddev cdf"),
    "StudentT(a, b, c)": ([POSITIVE, REAL, POSITIVE], REAL, DENSITY + MOMENTS + "sample"),
    "Exponential(a)": ([POSITIVE], UNIT, DENSITY + MOMENTS + DRAWS + "cdf icdf kl"),
    "Gamma(a, b)": ([POSITIVE, POSITIVE], POSITIVE, DENSITY + MOMENTS + DRAWS + "kl"),
    "Chi2(a)": ([POSITIVE], POSITIVE, DENSITY + MOMENTS + DRAWS + "kl"),
    "Beta(a, b)": ([POSITIVE, POSITIVE], UNIT, DENSITY + MOMENTS + "sample kl"),
    "Dirichlet(a)": ([_vectors(POSITIVE)], _simplex, DENSITY + MOMENTS + "sample kl"),
    "Bernoulli(a)": ([UNIT], _counts(0, 1), DENSITY + MOMENTS + DRAWS + "cdf kl"),
    "ContinuousBernoulli(a)": ([UNIT], UNIT, DENSITY + MOMENTS + DRAWS + "cdf icdf kl"),
    "Binomial(6, a)": ([UNIT], _counts(0, 7), DENSITY + MOMENTS + "sample kl"),
    "Geometric(a)": ([UNIT], _counts(0, 4), MOMENTS + DRAWS + "stddev pmf log_pmf cdf kl"),
    "Poisson(a)": ([POSITIVE], _counts(0, 6), DENSITY + MOMENTS + "sample kl"),
    "Categorical(a)": ([_vectors(POSITIVE)], _vectors(_counts(0, 2, False)), DENSITY + "probs entropy sample kl"),
    "Multinomial(4, a)": ([_vectors(POSITIVE)], _vectors(_counts(0, 3)), DENSITY + MOMENTS + "sample"),
    "MultivariateNormal(a, b)": ([_vectors(REAL), _covariance], _vectors(REAL), DENSITY + MOMENTS + DRAWS + "kl"),
    "MultivariateNormal(a, None, b)": ([_vectors(REAL), _covariance], _vectors(REAL), "log_prob variance entropy kl"),
    "MultivariateNormal(a, None, None, b)": ([_vectors(REAL), _factor], _vectors(REAL), "log_prob variance kl"),
    "LKJCholesky(3, a)": ([POSITIVE], _factor, "log_prob sample"),
    "Independent(D.Normal(a, b), 1)": (
        [_vectors(REAL), _vectors(POSITIVE)], _vectors(REAL), DENSITY + MOMENTS + "sample",
    ),
    "TransformedDistribution(D.Normal(a, b), [D.AffineTransform(c, b), D.ExpTransform()])": (
        [REAL, POSITIVE, REAL], POSITIVE, "log_prob " + DRAWS,
    ),
    "TransformedDistribution(D.Normal(a[..., 1:], b[..., 1:]), [D.StickBreakingTransform()])": (
        [_vectors(REAL), _vectors(POSITIVE)], _simplex, "log_prob " + DRAWS,
    ),
}  # fmt: skip

_USES = {
    **{name: f"p.{name}" for name in ("mean", "variance", "stddev")},
    **{name: f"p.{name}(shape)" for name in ("sample", "rsample")},
    "entropy": "p.entropy()",
    "kl": "D.kl_divergence(p, build(*others))",
}


def _add_distribution(built: str, parameters: list[Values], value: Values, member: str) -> None:
    names, use = ", ".join("abc"[: len(parameters)]), _USES.get(member, f"p.{member}(value)")
    source = f"D = paddle.distribution\nbuild = lambda {names}: D.{built}\np = build({names})\nreturn {use}"
    is_random = member.endswith("sample")

    @snippet(f"distribution.{built}.{member}", source, tol=1e-3, invalid=0, random=is_random)
    def arguments(draw: Draw) -> dict:
        batch, dtype = draw.shape((0, 2), (1, 3), empty=False), draw.dtype(FULL_FLOATS)
        shapes = [batch] + [draw.broadcastable(batch, grow=False) for _ in parameters[1:]]
        drawn = {name: values(draw, shape, dtype) for name, values, shape in zip("abc", parameters, shapes)}
        if is_random:
            return drawn | {"shape": draw.shape((0, 2), empty=False)}
        if member == "kl":
            return drawn | {"others": [values(draw, batch, dtype) for values in parameters]}
        return drawn if member in _USES else drawn | {"value": value(draw, draw.broadcastable(batch), dtype)}


for _built, (_parameters, _value, _members) in DISTRIBUTIONS.items():
    for _member in _members.split():
        _add_distribution(_built, _parameters, _value, _member)

# How to build it from the number a, and what its outputs are.
TRANSFORMS: dict[str, Values] = {
    "AffineTransform(a, -a)": _vectors(REAL),
    "ExpTransform()": _vectors(POSITIVE),
    "PowerTransform(a)": _vectors(POSITIVE),
    "SigmoidTransform()": _vectors(UNIT),
    "TanhTransform()": _vectors(UNIT),
    "StickBreakingTransform()": _simplex,
    "ReshapeTransform([3], [3])": _vectors(REAL),
    "IndependentTransform(D.ExpTransform(), 1)": _vectors(POSITIVE),
    "ChainTransform([D.TanhTransform(), D.AffineTransform(a, a), D.StickBreakingTransform()])": _simplex,
    "StackTransform([D.ExpTransform(), D.SigmoidTransform(), D.PowerTransform(a)], -1)": _vectors(UNIT),
}


def _add_transform(built: str, outputs: Values, direction: str) -> None:
    results = f"t.{direction}(x), t.{direction}_log_det_jacobian(x), list(t.{direction}_shape(x.shape))"

    @snippet(
        f"distribution.{built}.{direction}",
        f"D = paddle.distribution\nt = D.{built}\nreturn {results}",
        tol=1e-3,
        invalid=0,
    )
    def arguments(draw: Draw) -> dict:
        batch, dtype = draw.shape((0, 2), empty=False), draw.dtype(FULL_FLOATS)
        values = outputs if direction == "inverse" else _vectors(POSITIVE)
        return {"a": _between(1.5, 3)(draw, [], dtype), "x": values(draw, batch, dtype)}


for _built, _outputs in TRANSFORMS.items():
    _add_transform(_built, _outputs, "forward")
    _add_transform(_built, _outputs, "inverse")

known(r"distribution\..*", "the formulas keep other tensors for backward than Paddle's", kind="write")
known(r"distribution\.Bernoulli.*entropy", "Paddle's gradient is zero", kind="gradient")
known(r"distribution\.Geometric.*(variance|stddev)", "Paddle gives no gradient", kind="stop_gradient")
known(r"distribution\.(Log)?Normal.*rsample", "Paddle gives float32 for 0-D parameters", kind="dtype")
known(
    r"distribution\.ContinuousBernoulli.*(mean|variance)",
    "near one half, digits cancel on both sides",
    kind="gradient",
    when=lambda found: "float32" in found.dtypes and (abs(found.args["a"].values - 0.5) < 0.1).any(),
)
known(
    r"distribution\.Laplace.*mean",
    "the mean is the given tensor",
    when=lambda found: found.kind in ("identity", "memory"),
)
known(
    r"distribution\.Multivariate.*kl",
    "Paddle mixes up the matrices of a batch",
    when=lambda found: found.args["a"].ndim > 1,
)
known(r"distribution\.MultivariateNormal\(a, None, None.*kl", "the upper triangle gets no gradient", kind="gradient")
