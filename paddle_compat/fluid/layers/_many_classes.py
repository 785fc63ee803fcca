"""Losses over very many classes, which keep a vector for each class or look at only a sample of them."""

from __future__ import annotations

from typing import Any

from torch import Tensor

from ... import tensor as ops
from ..._dispatch import op
from ..._ops import rules
from ..._optypes.kernels.legacy import losses
from ...nn import functional as F
from ...static.nn._building import building, known_size
from ...static.nn._noise_contrast import distinct_log_uniform, nce
from ._adapter import adapter

__all__ = ["center_loss", "hsigmoid", "nce", "sampled_softmax_with_cross_entropy"]


def center_loss(
    input: Any, label: Any, num_classes: int, alpha: Any, param_attr: Any, update_center: bool = True
) -> Any:
    """Half the squared distance of each row from its class's centre. Each run moves the centres at the rate `alpha`."""
    with building("center_loss") as layer:
        centres = layer.create_parameter(param_attr, [num_classes, known_size(input, 1)], input.dtype)
        centres.stop_gradient = True
        moved, _, loss = losses.center_loss(input, label, centres, alpha, need_update=update_center)
        if update_center:
            ops.assign(moved, centres)
        return layer.finish(loss)


def hsigmoid(
    input: Any,
    label: Any,
    num_classes: int,
    param_attr: Any = None,
    bias_attr: Any = None,
    name: str | None = None,
    path_table: Any = None,
    path_code: Any = None,
    is_custom: bool = False,
    is_sparse: bool = False,
) -> Any:
    """The hierarchical sigmoid loss. With `is_custom`, `num_classes` counts the inner nodes of the given tree."""
    if is_custom != (path_table is not None) or is_custom != (path_code is not None):
        raise ValueError("path_table and path_code are both needed with is_custom=True, and refused without it.")
    nodes = num_classes if is_custom else num_classes - 1
    with building("hierarchical_sigmoid", name) as layer:
        weight = layer.create_parameter(param_attr, [nodes, known_size(input, 1)], input.dtype)
        bias = layer.create_parameter(bias_attr, [nodes, 1], input.dtype, is_bias=True)
        return layer.finish(F.hsigmoid_loss(input, label, nodes + 1, weight, bias, path_table, path_code, is_sparse))


@op(method=False, shape=rules.signature("n _, n k, n k -> n 1"))
def softmax_loss_of_samples(logits: Tensor, samples: Tensor, chances: Tensor, true: int, remove_hits: bool) -> Tensor:
    """The mean cross entropy of the first `true` samples of each row, with the logits corrected for the sampling."""
    picked = logits.gather(1, samples) - chances.detach().log().clamp(min=-1e20)
    if remove_hits:
        hits = (samples.unsqueeze(2) == samples[:, None, :true]).any(2)
        hits[:, :true] = False
        picked = picked.masked_fill(hits, -1e20)
    return -picked.log_softmax(1)[:, :true].mean(1, keepdim=True)


@adapter
def sampled_softmax_with_cross_entropy(
    logits: Any,
    label: Any,
    num_samples: int,
    num_true: int = 1,
    remove_accidental_hits: bool = True,
    use_customized_samples: bool = False,
    customized_samples: Any = None,
    customized_probabilities: Any = None,
    seed: int = 0,
) -> Any:
    """The cross entropy over the labels and `num_samples` other classes, of which low numbers are drawn more often."""
    given = customized_samples, customized_probabilities
    samples, chances = given if use_customized_samples else distinct_log_uniform(logits, label, num_samples, seed)
    return softmax_loss_of_samples(logits, samples, chances, num_true, remove_accidental_hits)
