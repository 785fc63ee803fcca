"""Op types of Paddle 1's layers that PIR has in another form or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from .... import tensor as ops
from ...._core import errors
from ...._core.dtype import to_torch
from ....nn import functional as F
from ...calls import Call, DType, IntArray, Tensor, call, layout
from ...op_type import PROGRAM_DESC
from .. import layers


def _without_last_axis(ids: Tensor) -> Call:
    return Call(ops.squeeze, (ids, -1), {}, ids.shape[:-1])


@PROGRAM_DESC.kernel(ignores="is_sparse is_test is_distributed grad_inplace entry entry_config table_class")
def lookup_table(W: Tensor, Ids: Tensor, *, padding_idx: int = -1) -> Call:
    return layers.embedding(_without_last_axis(Ids), W, padding_idx)


@PROGRAM_DESC.kernel()
def one_hot(
    X: Tensor, depth_tensor: Any = None, *, depth: int = -1, dtype: DType = None, allow_out_of_range: bool = False
) -> Call:
    if allow_out_of_range:
        raise errors.unimplemented("The op type one_hot does not take the attribute allow_out_of_range here.")
    if dtype is not None and to_torch(dtype) is not torch.float32:
        raise errors.unimplemented("The op type one_hot gives only float32 here.")
    return call(F.one_hot, _without_last_axis(X), depth if depth_tensor is None else depth_tensor)


@PROGRAM_DESC.kernel()
def pad2d(
    X: Tensor,
    Paddings: IntArray | None = None,
    *,
    paddings: Sequence[int] = (0, 0, 0, 0),
    pad_value: float = 0.0,
    mode: str = "constant",
    data_format: str = "NCHW",
) -> Tensor:
    top, bottom, left, right = paddings if Paddings is None else Paddings
    return F.pad(X, [left, right, top, bottom], mode.replace("edge", "replicate"), pad_value, layout(data_format))


@PROGRAM_DESC.kernel("Out", ignores="is_test")
def lrn(
    X: Tensor, *, n: int = 5, k: float = 2.0, alpha: float = 1e-4, beta: float = 0.75, data_format: str = "NCHW"
) -> Call:
    return call(F.local_response_norm, X, n, alpha * n, beta, k, layout(data_format))  # Here alpha scales a sum.


@PROGRAM_DESC.kernel("Y", names="cross_entropy cross_entropy2")
def cross_entropy(X: Tensor, Label: Tensor, *, soft_label: bool = False, ignore_index: int = -100) -> Call:
    return call(F.cross_entropy, X, Label, None, ignore_index, "none", soft_label, use_softmax=False)
