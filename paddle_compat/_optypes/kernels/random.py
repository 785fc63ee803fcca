"""Op types that draw random numbers. A seed other than 0 gives the same draw on every run."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch

from ... import tensor as ops
from ..._core import era, errors
from ..._dispatch import Shape, op
from ..._ops import rules
from ..._ops.creation import draws
from ..._ops.creation.random_tensors import gaussian as _gaussian
from ...nn import functional as F
from ..calls import Call, DType, IntArray, Scalar, Tensor, call, evaluate
from ..op_type import PIR, PROGRAM_DESC

PIR.same(ops, "bernoulli poisson multinomial binomial standard_gamma")
PIR.relay("gaussian", _gaussian, "shape mean std seed dtype")


def batch_sized(input: Tensor, shape: Sequence[int], input_dim_idx: int, output_dim_idx: int) -> list[Any]:
    """`shape`, with one size taken from `input`."""
    if not (0 <= input_dim_idx < input.ndim and 0 <= output_dim_idx < len(shape)):
        raise errors.invalid_argument(
            f"input_dim_idx must be in [0, {input.ndim}) and output_dim_idx in [0, {len(shape)}), "
            f"but they are {input_dim_idx} and {output_dim_idx}."
        )
    known = input.shape[input_dim_idx]
    size = known if isinstance(known, int) and known >= 0 else ops.shape(input)[input_dim_idx]
    return [*shape[:output_dim_idx], size, *shape[output_dim_idx + 1 :]]


def _uniform_with_diagonal(drawn: Sequence[Scalar], count: int, step: int, value: float) -> Tensor:
    x, places = ops.uniform(*drawn), ops.arange(count) * (step + 1)
    return ops.reshape(ops.scatter(ops.flatten(x), places, ops.full([count], value, x.dtype)), ops.shape(x))


@PIR.kernel()
def uniform(
    shape: IntArray,
    dtype: DType,
    min: Scalar,
    max: Scalar,
    seed: int,
    diag_num: int = 0,
    diag_step: int = 0,
    diag_val: float = 1.0,
) -> Call:
    drawn = (shape, dtype, min, max, seed)
    return call(_uniform_with_diagonal, drawn, diag_num, diag_step, diag_val) if diag_num else call(ops.uniform, *drawn)


@PIR.kernel()
def uniform_inplace(x: Tensor, **how: Any) -> Tensor:
    return evaluate(uniform(ops.shape(x), x.dtype, **how))


@PIR.kernel()
def uniform_random_batch_size_like(
    input: Tensor, shape: Sequence[int], input_dim_idx: int, output_dim_idx: int, **how: Any
) -> Tensor:
    return evaluate(uniform(batch_sized(input, shape, input_dim_idx, output_dim_idx), **how))


@PIR.kernel()
def gaussian_inplace(x: Tensor, mean: float, std: float, seed: int) -> Tensor:
    return _gaussian(ops.shape(x), mean, std, seed, x.dtype)


@PROGRAM_DESC.kernel()
def gaussian_random_batch_size_like(
    Input: Tensor, *, shape: Sequence[int], input_dim_idx: int, output_dim_idx: int, dtype: DType, **how: Any
) -> Tensor:
    return _gaussian(batch_sized(Input, shape, input_dim_idx, output_dim_idx), dtype=dtype, **how)


@PIR.kernel()
def truncated_gaussian_random(
    shape: Sequence[int], mean: float, std: float, seed: int, dtype: DType, a: float = -2.0, b: float = 2.0
) -> Tensor:
    ends = (-2.0, 2.0) if era.TRUNCATION_IS_TWO_DEVIATIONS else ((a - mean) / std, (b - mean) / std)
    low, high = (math.erf(end / math.sqrt(2)) for end in ends)
    drawn = ops.erfinv(ops.uniform(shape, dtype, low, high, seed)) * math.sqrt(2)
    return ops.clip(drawn, *ends) * std + mean


@op(method=False, grad=False, shape=lambda shape: tuple(shape))
def _seeded_randint(low: int, high: int, shape: Shape, dtype: torch.dtype, seed: int) -> torch.Tensor:
    return draws.integers(shape, dtype, low, high, seed=seed)


@PIR.kernel()
def randint(low: int, high: int, shape: IntArray, dtype: DType, seed: int = 0) -> Call:
    return call(_seeded_randint, low, high, shape, dtype, seed) if seed else call(ops.randint, low, high, shape, dtype)


@op(method=False, grad=False, shape=lambda n: (n,))
def _seeded_randperm(n: int, dtype: torch.dtype, seed: int) -> torch.Tensor:
    return draws.permutation(n, dtype, seed=seed)


@PIR.kernel()
def randperm(n: int, dtype: DType, seed: int = 0) -> Call:
    return call(_seeded_randperm, n, dtype, seed) if seed else call(ops.randperm, n, dtype)


@PIR.kernel()
def exponential_(x: Tensor, lam: float) -> Tensor:
    return ops.empty_like(x).exponential_(lam)


@PIR.kernel()
def random(x: Tensor, from_: int, to: int) -> Tensor:
    return ops.cast(ops.randint(from_, to, ops.shape(x)), x.dtype)


@PIR.kernel()
def dirichlet(alpha: Tensor) -> Tensor:
    drawn = ops.standard_gamma(alpha)
    return drawn / ops.sum(drawn, -1, keepdim=True)


@PIR.kernel(ignores="force_cpu rng_name")
def seed(seed: int, deterministic: bool) -> Tensor:
    if deterministic:
        raise errors.unimplemented("The op type seed does not draw from a named generator here.")
    return ops.full([1], seed, "int32") if seed else ops.randint(1, 2**31 - 1, [1], "int32")


@op(
    method=False,
    shape=lambda x, /, axis: [x, tuple(size if axis is None or at in axis else 1 for at, size in enumerate(x))],
)
def dropout_with_mask(
    x: Tensor, p: float, seed: int, mode: str, training: bool, axis: Sequence[int] | None = None
) -> tuple[Tensor, Tensor]:
    """Dropout and its mask of bytes, which varies only along `axis` if that is given."""
    if not training:
        return F.dropout.kernel(x, p, training=False, mode=mode), torch.ones_like(x, dtype=torch.uint8)
    shape = [size if axis is None or at in axis else 1 for at, size in enumerate(x.shape)]
    kept = draws.uniform(shape, torch.float32, device=x.device, seed=seed) >= p
    return torch.where(kept, x / (1 - p) if mode == "upscale_in_train" and p < 1 else x, 0), kept.to(torch.uint8)


def _seeded_dropout(x: Tensor, p: Scalar, seed: Scalar, mode: str, training: bool) -> Tensor:
    return dropout_with_mask(x, p, seed, mode, training)[0]


@PIR.kernel("out")
def dropout(
    x: Tensor, seed_tensor: Tensor | None, p: Scalar, is_test: bool, mode: str, seed: int, fix_seed: bool
) -> Call:
    """`training` goes by keyword, where a loader can flip it."""
    mode = mode.replace("downgrade", "downscale")
    if seed_tensor is None and not (fix_seed and seed):
        return call(F.dropout, x, p, training=not is_test, mode=mode)
    return call(_seeded_dropout, x, p, seed if seed_tensor is None else seed_tensor, mode, training=not is_test)


@PIR.kernel("out", "mask", names="dropout")
def dropout_and_mask(
    x: Tensor, seed_tensor: Tensor | None, p: Scalar, is_test: bool, mode: str, seed: int, fix_seed: bool
) -> Call:
    chosen = seed * fix_seed if seed_tensor is None else seed_tensor
    return call(dropout_with_mask, x, p, chosen, mode.replace("downgrade", "downscale"), training=not is_test)


@PROGRAM_DESC.kernel("Out", "Mask")
def dropout_nd(
    X: Tensor,
    Seed: Tensor | None,
    *,
    dropout_prob: float,
    is_test: bool,
    dropout_implementation: str,
    axis: Sequence[int],
    fix_seed: bool,
    seed: int,
) -> Call:
    chosen, mode = seed * fix_seed if Seed is None else Seed, dropout_implementation.replace("downgrade", "downscale")
    return call(dropout_with_mask, X, dropout_prob, chosen, mode, training=not is_test, axis=axis)


@PIR.kernel("out", "noise", names="rrelu")
def rrelu_and_noise(x: Tensor, lower: float, upper: float, is_test: bool) -> tuple[Tensor, Tensor]:
    slopes = ops.full_like(x, (lower + upper) / 2) if is_test else ops.uniform(ops.shape(x), x.dtype, lower, upper)
    noise = ops.where(x < 0, slopes, ops.ones_like(x))
    return x * noise, noise


@PIR.kernel()
def top_p_sampling(
    x: Tensor, ps: Tensor, threshold: Tensor | None, topp_seed: Tensor | None, seed: int, k: int, mode: str
) -> Call:
    return call(ops.top_p_sampling, x, ps, threshold, topp_seed, seed, k, mode.removesuffix("d") + "d", True)


@PIR.kernel()
def class_center_sample(label: Tensor, num_classes: int, num_samples: int, fix_seed: bool, seed: int) -> Call:
    if fix_seed:
        return call(_sample_classes, label, num_classes, num_samples, seed)
    return call(F.class_center_sample, label, num_classes, num_samples, False)


@op(method=False, grad=False, shape=rules.signature("n -> n, _"))
def _sample_classes(label: torch.Tensor, num_classes: int, num_samples: int, seed: int) -> tuple[torch.Tensor, ...]:
    """The same other classes at each call."""
    labels, kept = F.class_center_sample.kernel(label, num_classes, 0, False)
    order = draws.uniform([num_classes], torch.float64, device=label.device, seed=seed or 1).argsort().to(label.dtype)
    return labels, torch.cat([kept, order[~torch.isin(order, kept)][: max(num_samples - len(kept), 0)]])


@PIR.kernel()
def shuffle_batch(x: Tensor, seed: Tensor, startup_seed: int) -> tuple[Tensor, Tensor, Tensor]:
    rows, chosen = ops.reshape(x, [-1, x.shape[-1]]) if x.ndim > 1 else x, int(seed) if seed.size else startup_seed
    order = _seeded_randperm(rows.shape[0], "int64", chosen)
    following = _seeded_randint(1, 2**31, [1], "int64", chosen)
    return ops.reshape(ops.gather(rows, ops.argsort(order)), x.shape), order, following
