# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Sequence
from enum import Enum
from ..._types import IntLike
from ... import Tensor as _Tensor

class Checker:
    'A watcher that checks the results and the gradients of the ops that it `includes`.'
    def __call__(self, name: _b.str, values: Sequence[Any], result: Any) -> None: ...
    def __init__(self, debug_mode: DebugMode, report: Callable[[_b.str], Any] = ..., includes: Callable[[_b.str], _b.bool] = ...) -> None: ...
    debug_mode: Any
    includes: Any
    report: Any
class DebugMode(Enum):
    'Which tensors to report. Only the first mode also raises.'
    CHECK_NAN_INF_AND_ABORT = ...
    CHECK_NAN_INF = ...
    CHECK_ALL_FOR_OVERFLOW = ...
    CHECK_ALL = ...
from ... import Tensor as Tensor
class TensorCheckerConfig:
    'What `enable_tensor_checker` looks at. `debug_step` is a range [first, end) of calls to it, counted from 1.'
    def __init__(self, enable: _b.bool, debug_mode: DebugMode = ..., output_dir: _b.str | None = None, checked_op_list: Sequence[_b.str] | None = None, skipped_op_list: Sequence[_b.str] | None = None, debug_step: Sequence[IntLike] | None = None, stack_height_limit: IntLike = 1) -> None: ...
    checked_op_list: Any
    current_step_id: Any
    debug_mode: Any
    debug_step: Any
    enable: Any
    output_dir: Any
    skipped_op_list: Any
    def update_and_check_step_id(self) -> _b.bool: 'Count one step, and say whether to check it.'
def check(value: Any, op_type: _b.str, var_name: _b.str, debug_mode: DebugMode, report: Callable[[_b.str], Any] = ...) -> _b.tuple[Any, Any]: 'Report a tensor as the mode asks. Gives the counts of NaN, infinity and zero, and the max, min and mean.'
def check_layer_numerics(func: Callable[..., Any]) -> Callable[..., Any]: "Decorates a layer's `forward`, to raise when an input or a result is not finite."
def check_numerics(tensor: _Tensor, op_type: _b.str, var_name: _b.str, debug_mode: DebugMode = ...) -> _b.tuple[_Tensor, _Tensor]: 'Report on a tensor, and return its counts of NaN, infinity and zero, and its maximum, minimum and mean.'
def collect_operator_stats() -> Any: 'Count the calls of each op inside the block, and print the table at its end.'
def describe(value: Any) -> _b.str: "A tensor's dtype and shape for messages, such as `float32[2, 3]`."
def disable_operator_stats_collection() -> None: 'Stop counting, and print the table.'
def disable_tensor_checker() -> None: 'Stop checking.'
def enable_operator_stats_collection() -> None: 'Count the calls of each op by dtype.'
def enable_tensor_checker(checker_config: TensorCheckerConfig) -> None: 'Check the results and gradients of the ops that follow.'
op_types_of: Any
def set_watcher(purpose: _b.str, watcher: Any) -> None: 'Start, replace or stop the watcher that serves a purpose.'
def wrap(value: Any) -> _Tensor: 'A Tensor around a torch tensor: no copy, and the same graph.'
