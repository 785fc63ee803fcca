"""Arguments for the ops that make tensors."""

from __future__ import annotations

from devtools.fuzz import ALL, DEFAULT, FLOATS, FULL_FLOATS, INDICES, REALS, Draw, known, recipe, snippet

COUNTABLE = (*FULL_FLOATS, *INDICES)


def optional(draw: Draw, value: object) -> object:
    return value if draw.bool() else DEFAULT


def fill_value(draw: Draw) -> object:
    return draw.choice([draw.int(0, 9), draw.float(0, 9), draw.bool(), draw.tensor([], COUNTABLE, low=0, high=9)])


@recipe("paddle.zeros", "paddle.ones")
@recipe("paddle.empty", random=True)
def shaped(draw: Draw) -> dict:
    return {"shape": draw.shape(), "dtype": optional(draw, draw.dtype(ALL))}


@recipe("paddle.full")
def full(draw: Draw) -> dict:
    return {**shaped(draw), "fill_value": fill_value(draw)}


@snippet("fill_constant", "paddle.tensor.fill_constant(shape, dtype, value)")
def fill_constant(draw: Draw) -> dict:
    return {"shape": draw.shape(), "dtype": draw.dtype(ALL), "value": fill_value(draw)}


@recipe("paddle.zeros_like", "paddle.ones_like")
@recipe("paddle.empty_like", random=True)
def like(draw: Draw) -> dict:
    return {"x": draw.tensor(), "dtype": optional(draw, draw.dtype(ALL))}


@recipe("paddle.full_like")
def full_like(draw: Draw) -> dict:
    return {**like(draw), "fill_value": fill_value(draw)}


@recipe("paddle.Tensor.new_zeros", "paddle.Tensor.new_ones")
@recipe("paddle.Tensor.new_empty", random=True)
def new(draw: Draw) -> dict:
    return {"x": draw.tensor(), "size": draw.shape(), "dtype": optional(draw, draw.dtype(ALL))}


@recipe("paddle.Tensor.new_full")
def new_full(draw: Draw) -> dict:
    return {**new(draw), "fill_value": draw.int(0, 9)}


@recipe("paddle.Tensor.fill_")
def fill(draw: Draw) -> dict:
    return {"x": draw.tensor(), "value": draw.choice([draw.int(0, 9), draw.float(0, 9)])}


@recipe("paddle.to_tensor", "paddle.as_tensor")
def from_data(draw: Draw) -> dict:
    x = draw.tensor(low=0, high=9, finite=True)
    return {"data": draw.choice([x, x.values, x.values.tolist()]), "dtype": optional(draw, draw.dtype(REALS))}


@recipe("paddle.assign")
def assign(draw: Draw) -> dict:
    x = draw.tensor(dtype=(*COUNTABLE, "bool"))
    return {"x": draw.choice([x, x, x.values, x.values.tolist()]), "output": optional(draw, draw.like(x, grad=False))}


@recipe("paddle.arange", "paddle.range")
def steps(draw: Draw) -> dict:
    def number(low: int, high: int) -> float:
        return draw.choice([draw.int(low, high), draw.int(10 * low, 10 * high) / 10])

    start, step = number(-5, 5), number(-3, 3)
    end = round(start + number(0, 6) * (1 if step > 0 else -1), 1)
    return {"start": start, "end": end, "step": step, "dtype": optional(draw, draw.dtype(COUNTABLE))}


@recipe("paddle.linspace")
def linspace(draw: Draw) -> dict:
    bounds = {"start": draw.float(-9, 9), "stop": draw.choice([draw.int(-9, 9), draw.float(-9, 9)])}
    return {**bounds, "num": draw.int(0, 9), "dtype": optional(draw, draw.dtype(COUNTABLE))}


@recipe("paddle.logspace")
def logspace(draw: Draw) -> dict:
    return {**linspace(draw), "base": draw.choice([2, 2.5, 3.0, DEFAULT])}


@recipe("paddle.eye")
def eye(draw: Draw) -> dict:
    size = {"num_rows": draw.int(0, 4), "num_columns": optional(draw, draw.int(0, 4))}
    return {**size, "dtype": optional(draw, draw.dtype(ALL))}


@recipe("paddle.diag")
def diag(draw: Draw) -> dict:
    return {"x": draw.tensor(rank=(0, 2)), "offset": draw.int(-3, 3), "padding_value": optional(draw, draw.int(0, 9))}


@recipe("paddle.diag_embed")
def diag_embed(draw: Draw) -> dict:
    x = draw.tensor(rank=(1, 3))
    return {"input": x, "offset": draw.int(-2, 2), "dim1": draw.axis(x.ndim + 1), "dim2": draw.axis(x.ndim + 1)}


@recipe("paddle.tril", "paddle.triu")
def triangle(draw: Draw) -> dict:
    return {"x": draw.tensor(rank=(2, 4)), "diagonal": optional(draw, draw.int(-4, 4))}


@recipe("paddle.tril_indices", "paddle.triu_indices")
def triangle_indices(draw: Draw) -> dict:
    size = {"row": draw.int(0, 4), "col": draw.int(0, 4)}
    return {**size, "offset": draw.int(-4, 4), "dtype": optional(draw, draw.dtype(INDICES))}


def several(draw: Draw, rank: tuple[int, int]) -> list:
    dtype = draw.dtype(ALL)
    return [draw.tensor(dtype=dtype, rank=rank) for _ in range(draw.int(1, 3))]


@recipe("paddle.block_diag")
def block_diag(draw: Draw) -> dict:
    return {"inputs": several(draw, (0, 2))}


@recipe("paddle.cartesian_prod")
def cartesian_prod(draw: Draw) -> dict:
    return {"x": several(draw, (1, 1))}


@snippet("meshgrid", "paddle.meshgrid(*vectors, indexing=indexing)")
def meshgrid(draw: Draw) -> dict:
    return {"vectors": several(draw, (0, 1)), "indexing": draw.choice(["ij", "xy", None])}


@recipe("paddle.combinations")
def combinations(draw: Draw) -> dict:
    return {"x": draw.tensor(rank=1), "r": draw.int(0, 4), "with_replacement": draw.bool()}


@recipe("paddle.vander")
def vander(draw: Draw) -> dict:
    return {"x": draw.tensor(rank=1), "n": optional(draw, draw.int(0, 4)), "increasing": draw.bool()}


@recipe("paddle.rand", "paddle.randn", "paddle.standard_normal", "paddle.uniform", random=True)
def random_floats(draw: Draw) -> dict:
    return {"shape": draw.shape(), "dtype": optional(draw, draw.dtype(FLOATS))}


@recipe("paddle.normal", "paddle.log_normal", random=True)
def normal(draw: Draw) -> dict:
    mean = draw.tensor(dtype=FULL_FLOATS)
    std = draw.like(mean, low=0, high=2)
    return {"mean": draw.choice([mean, 1.0]), "std": draw.choice([std, 2.0]), "shape": draw.shape()}


@recipe("paddle.randint", random=True)
def randint(draw: Draw) -> dict:
    bounds = {"low": draw.int(-1, 3), "high": optional(draw, draw.int(3, 9))}
    return {**bounds, "shape": optional(draw, draw.shape()), "dtype": optional(draw, draw.dtype(INDICES))}


@recipe("paddle.randint_like", random=True)
def randint_like(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=COUNTABLE), "low": 0, "high": 5, "dtype": optional(draw, draw.dtype(COUNTABLE))}


@recipe("paddle.randperm", post="out.sort()")
def randperm(draw: Draw) -> dict:
    return {"n": draw.int(0, 9), "dtype": optional(draw, draw.dtype(COUNTABLE))}


@recipe("paddle.bernoulli", "paddle.poisson", "paddle.standard_gamma", "paddle.randn_like", random=True)
@recipe("paddle.bernoulli_", "paddle.normal_", "paddle.log_normal_", "paddle.cauchy_", random=True)
@recipe("paddle.Tensor.uniform_", "paddle.Tensor.exponential_", "paddle.Tensor.random_", random=True)
def probabilities(draw: Draw) -> dict:
    return {"x": draw.tensor(dtype=FULL_FLOATS, low=0, high=1, finite=True)}


@recipe("paddle.binomial", random=True)
def binomial(draw: Draw) -> dict:
    prob = draw.tensor(dtype=FULL_FLOATS, low=0, high=1, finite=True)
    return {"count": draw.tensor(draw.broadcastable(prob.shape), INDICES, low=0, high=9), "prob": prob}


@recipe("paddle.multinomial", random=True)
def multinomial(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 2), low=0, high=2, finite=True)
    return {"x": x, "num_samples": draw.int(1, 3), "replacement": draw.bool()}


@recipe("paddle.rand_like", random=True)
def rand_like(draw: Draw) -> dict:
    return {"input": draw.tensor(dtype=FLOATS), "dtype": optional(draw, draw.dtype(FLOATS))}


@recipe("paddle.geometric_", random=True)
def geometric(draw: Draw) -> dict:
    return {**probabilities(draw), "probs": draw.float(0.1, 0.9)}


known(".*", "pin_memory is checked last here", kind="exception", when=lambda found: "Pinning memory" in found.paddle)
known(
    ".*",
    "Paddle fails on a negative element count",
    when=lambda found: "meta data must be valid" in found.paddle,
)
known("fill_", "any number or one-element Tensor is taken", when=lambda found: "must be int or float" in found.paddle)
known(
    "bernoulli_|cauchy_", "the message has no code", kind="exception", when=lambda found: "cannot store" in found.ours
)
known("bernoulli_", "p cannot enlarge x", kind="raises", when=lambda found: "cannot store" in found.ours)
known("tril_indices", "Paddle finds an element in no rows", kind="shape", when=lambda found: found.args.get("row") == 0)
known("vander", "torch's complex product of inf has a nan part", kind="value", when=lambda found: found.nonfinite)
known("cartesian_prod", "one vector is copied, not returned", kind="identity")
known(
    "vander|combinations",
    "a result that does not depend on x still follows its stop_gradient",
    kind="stop_gradient",
    when=lambda found: "stop_gradient=True" in found.paddle,
)
