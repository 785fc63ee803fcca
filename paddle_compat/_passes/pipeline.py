"""The passes, in their order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

import torch

from .._core import mode, place
from .._core.tensor import Tensor
from .._formats.reading import SavedModel
from .affine import merge_affine_chains
from .binding import bind_kernels
from .constants import fold_constants
from .dead_ops import drop_copies, drop_dead_ops
from .folding import fold_into_inputs, fold_into_outputs, fold_residual_gates
from .fusion import fuse_layers
from .graph import Graph
from .memory import reuse_memory

Pass: TypeAlias = Callable[[Graph], None]

# These leave public ops, which have gradients, follow mixed precision, and can be compiled.
SIMPLIFYING: tuple[Pass, ...] = (
    drop_dead_ops,
    drop_copies,
    fold_constants,
    fold_into_outputs,
    merge_affine_chains,
    fold_into_inputs,
    fold_residual_gates,
)
ALL: tuple[Pass, ...] = (*SIMPLIFYING, fuse_layers, reuse_memory, bind_kernels)


def apply(passes: Sequence[Pass], graph: Graph) -> tuple[SavedModel, dict[str, Tensor]]:
    """The model after these passes, and its constants."""
    with mode.using(static=False), place.using(graph.device), torch.no_grad():
        for each in passes:
            each(graph)
    return graph.finish()


def freeze(
    model: SavedModel, weights: dict[str, Tensor], device: torch.device, keeps_public_ops: bool = False
) -> tuple[SavedModel, dict[str, Tensor]]:
    """The optimized model and its values, for weights that never change. It uses up `weights`, and has no gradients."""
    graph = Graph(model, weights, device, is_live=False, has_gradients=False)
    return apply(SIMPLIFYING if keeps_public_ops else ALL, graph)
