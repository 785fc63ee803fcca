# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Iterable, Sequence
from .._types import IntLike, FloatLike
from .. import Tensor
from ..optimizer import Optimizer as _Optimizer
from ..static import Operator as _Operator
from ..static import Program as _Program

class LookAhead(_Optimizer):
    'Every `k` steps of `inner_optimizer`, moves slow weights `alpha` of the way to its own, and resets to them.'
    def __init__(self, inner_optimizer: _Optimizer, alpha: FloatLike = 0.5, k: IntLike = 5, name: _b.str | None = None) -> None: ...
    alpha: Any
    def append_regularization_ops(self, parameters_and_grads: Any, regularization: Any = None) -> Any: ...
    inner_optimizer: Any
    k: Any
    def minimize(self, loss: Any, startup_program: _Program | None = None, parameters: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None) -> _b.tuple[Sequence[_Operator], Any]: "The inner optimizer's `minimize`, then the step of the slow weights."
    def step(self) -> None: 'Step the inner optimizer, then the slow weights.'
    type: Any
class ModelAverage(_Optimizer):
    'Keeps the mean of recent weights, for `apply`. A window closes after `average_window_rate` times the steps so far, within the two limits. The mean covers the last closed window and the open one.'
    def __init__(self, average_window_rate: FloatLike, parameters: Any = None, min_average_window: IntLike = 10000, max_average_window: IntLike = 10000, name: _b.str | None = None) -> None: ...
    def append_regularization_ops(self, parameters_and_grads: Any, regularization: Any = None) -> Any: ...
    def apply(self, executor: Any = None, need_restore: _b.bool = True) -> Any: 'Give the parameters their mean values inside the block, and with `need_restore=False` until `restore`.'
    average_window: Any
    max_average_window: Any
    min_average_window: Any
    def minimize(self, loss: Any, startup_program: _Program | None = None, parameters: Sequence[Any] | None = None, no_grad_set: Iterable[Any] | None = None) -> Any: '`step`, in dynamic mode. In static mode the constructor has added the op already.'
    def restore(self, executor: Any = None) -> None: 'Give the parameters the values that they had before `apply`.'
    type: Any
def graph_khop_sampler(row: Tensor, colptr: Tensor, input_nodes: Tensor, sample_sizes: Sequence[IntLike], sorted_eids: Tensor | None = None, return_eids: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: "Sample neighbours, then those of the new nodes, and so on, and number the nodes from 0. Gives the edges' sources and destinations as columns, each number's old id, the numbers of the input nodes and, if asked, the edges' ids."
def graph_reindex(x: Any, neighbors: Any, count: Any, value_buffer: Any = None, index_buffer: Any = None, flag_buffer_hashtable: _b.bool = False, name: _b.str | None = None) -> Any: '`paddle.geometric.reindex_graph`. The neighbours and counts of several kinds of edge may be concatenated.'
def graph_sample_neighbors(row: Any, colptr: Any, input_nodes: Any, eids: Any = None, perm_buffer: Any = None, sample_size: IntLike = -1, return_eids: _b.bool = False, flag_perm_buffer: _b.bool = False, name: _b.str | None = None) -> Any: '`paddle.geometric.sample_neighbors`.'
def graph_send_recv(x: Any, src_index: Any, dst_index: Any, pool_type: _b.str = 'sum', out_size: Any = None, name: _b.str | None = None) -> Any: '`paddle.geometric.send_u_recv`.'
def identity_loss(x: Tensor, reduction: _b.str | IntLike = 'none') -> Tensor: 'The "sum" (0) or "mean" (1) of `x`, or for "none" (2) its copy.'
from ..geometric import segment_max as segment_max
from ..geometric import segment_mean as segment_mean
from ..geometric import segment_min as segment_min
from ..geometric import segment_sum as segment_sum
def softmax_mask_fuse(x: Tensor, mask: Tensor, name: _b.str | None = None) -> Tensor: 'The softmax of `x + mask` along the last axis, computed in at least float32.'
def softmax_mask_fuse_upper_triangle(x: Tensor) -> Tensor: 'Softmax along the last axis, in which each row sees the columns up to its own.'
from . import autograd as autograd
from . import autotune as autotune
from . import distributed as distributed
from . import nn as nn
from . import optimizer as optimizer
jit: Any
layers: Any
multiprocessing: Any
operators: Any
tensor: Any
