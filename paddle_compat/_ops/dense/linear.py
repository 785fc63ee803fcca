"""Linear maps, and the lookup table that stands for one."""

from __future__ import annotations

from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor

from ..._core import era, errors, inplace, mode, row_sparse
from ..._core.tensor import describe
from ..._dispatch import op
from ..._ir.variable import Variable
from .. import rules
from .._large import is_large
from ..linear._large_products import product
from ..members.settings import saves_pir

__all__ = ["bilinear", "embedding", "embedding_renorm_", "linear"]


@op(method=False, shape=rules.linear)
def linear(x: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x @ weight + bias`. The weight is [in, out], the transpose of torch's."""
    if bias is None or (bias.dtype is x.dtype and bias.ndim == 1 and bias.shape == weight.shape[1:]):
        return product(x, weight, bias)
    return product(x, weight) + bias


def _is_one_product(x1: Tensor, x2: Tensor, weight: Tensor) -> bool:
    fits = weight.shape[1:] == (x1.shape[1], x2.shape[1]) and len(x1) == len(x2) and x1.dtype is x2.dtype
    return fits and len(weight) * x2.numel() <= 1 << 20


@op(method=False, shape=rules.signature("b m, b n, k m n, 1 k -> b k"))
def bilinear(x1: Tensor, x2: Tensor, weight: Tensor, bias: Tensor | None = None, name: str | None = None) -> Tensor:
    """`x1 @ weight[i] @ x2 + bias[0, i]` for each row, and each output `i`."""
    if x1.ndim != 2 or x2.ndim != 2 or (bias is not None and bias.shape != (1, weight.shape[0])):
        shapes = ", ".join(describe(given) for given in (x1, x2, weight, bias) if given is not None)
        raise errors.invalid_argument(f"bilinear takes 2-D inputs and a bias of shape [1, out], but received {shapes}.")
    if is_large(weight, 4096) and _is_one_product(x1, x2, weight):
        out = (x1 @ weight * x2).sum(2).T  # torch's kernel saves this memory, but makes several calls for each output.
        return out if bias is None else out + bias
    return F.bilinear(x1, x2, weight, None if bias is None else bias[0])


def _respell_sparse(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """`sparse` once came fourth. In a PIR program it has no effect, but on a table that fluid's layers made."""
    if len(args) > 3 and (isinstance(args[3], bool) or not era.EMBEDDING_TAKES_MAX_NORM):
        args, kwargs = args[:3], {**dict(zip(("sparse", "name"), args[3:])), **kwargs}
    if isinstance(weight := args[1] if len(args) > 1 else kwargs.get("weight"), Variable) and not mode.current.tracer:
        args, kwargs = args[:5], {**dict(zip(("sparse", "scale_grad_by_freq", "name"), args[5:])), **kwargs}
        if kwargs.get("sparse") and saves_pir() and "_has_sparse_gradient" not in vars(weight):
            kwargs["sparse"] = False
        elif kwargs.get("sparse"):
            vars(weight)["_has_sparse_gradient"] = True
    return args, kwargs


@op(method=False, respell=_respell_sparse, updates=("weight",), shape=rules.embedding)
def embedding(
    x: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    sparse: bool = False,
    scale_grad_by_freq: bool = False,
    name: str | None = None,
) -> Tensor:
    """The rows of `weight` at the indices `x`. The row `padding_idx` reads as zeros, whatever it holds."""
    if x.dtype not in (torch.int64, torch.int32):
        raise errors.unimplemented(f"embedding takes int32 or int64 indices, but received {describe(x)}.")
    if padding_idx is not None and not -len(weight) <= padding_idx < len(weight):
        raise ValueError(f"padding_idx must be within [{-len(weight)}, {len(weight)})")
    if sparse and scale_grad_by_freq:
        raise AttributeError("scale_grad_by_freq cannot be used with sparse=True.")
    if max_norm:
        embedding_renorm_.kernel(x, weight, max_norm, norm_type)
    rows = (
        F.embedding(x, weight, scale_grad_by_freq=True) if scale_grad_by_freq else row_sparse.lookup(weight, x, sparse)
    )
    if padding_idx is not None:
        # Paddle's sparse gradient does not leave the padding row out.
        cleared, is_padding = inplace.unseen(rows) if sparse else rows, x == padding_idx % len(weight)
        if x.ndim and is_large(rows):  # A mask would be read once for each element.
            cleared.index_put_(is_padding.nonzero(as_tuple=True), rows.new_zeros(()))
        else:
            cleared.masked_fill_(is_padding.unsqueeze(-1), 0)
    return rows


@op(method=False, view=True, needs_strides=False, updates=("weight",), shape=lambda weight: weight)
def embedding_renorm_(x: Tensor, weight: Tensor, max_norm: float, norm_type: float = 2.0) -> Tensor:
    """Shrink the rows of `weight` at the indices `x` to a norm of at most `max_norm`, unseen by autograd."""
    if not weight.is_meta:
        torch.embedding_renorm_(weight.data, x.contiguous(), max_norm, norm_type)
    return weight
