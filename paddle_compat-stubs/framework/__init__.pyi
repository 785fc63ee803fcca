# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterator, Mapping
from .._types import IntLike
from .. import in_dynamic_mode as _in_dynamic_mode
from ..autograd.ir_backward import Variable as _Variable
from ..nn import Parameter as _Parameter
from ..nn.initializer import Initializer as _Initializer
from ..static import Operator as _Operator
from ..static import Parameter as _Parameter
from ..static import Program as _Program

class Block:
    "Variables and the ops between them. A sub-block also sees its ancestors' variables."
    def __init__(self, program: _Program, idx: IntLike, parent_idx: IntLike = -1, forward_block_idx: IntLike = -1) -> None: ...
    def add(self, instruction: Any) -> Any: 'Record a call at the end of the block.'
    def all_parameters(self) -> _b.list[_Parameter]: 'The parameters, in the order of their creation.'
    def append(self, instruction: Any) -> Any: 'Put an instruction at the end of the block.'
    def append_op(self, *args: Any, **kwargs: Any) -> Any: 'Add an op by its type.'
    def create_parameter(self, *args: Any, **kwargs: Any) -> _Parameter: 'Declare a parameter, which always belongs to the global block. A variable of that name becomes it.'
    def create_var(self, *args: Any, initializer: Any = None, **kwargs: Any) -> _Variable: 'Declare a variable, or find the one that this block has by that name. `initializer` fills it here.'
    desc: Any
    forward_block_idx: Any
    def has_var(self, name: _b.str) -> _b.bool: 'Whether this block itself has the variable.'
    idx: Any
    @property
    def instructions(self) -> _b.list[Any]: 'The calls that run, in order.'
    @instructions.setter
    def instructions(self, value: Any) -> None: ...
    def iter_parameters(self) -> Iterator[_Parameter]: '`all_parameters`, one by one.'
    def num_ops(self) -> _b.int: 'How many ops there are.'
    @property
    def ops(self) -> _b.list[_Operator]: "The block's ops, in order."
    parent_idx: Any
    program: Any
    def remove_op(self, op: _Operator) -> None: 'Take out an op whose results are not used.'
    stop_gradient: Any
    def to_string(self, throw_on_error: _b.bool = False, with_details: _b.bool = False) -> _b.str: "The block's protobuf message as text. The details are what only Python knows of each variable."
    def var(self, name: _b.str) -> _Variable: "This block's variable of that name."
    vars: Any
from .. import CPUPlace as CPUPlace
from .. import CUDAPinnedPlace as CUDAPinnedPlace
from .. import CUDAPlace as CUDAPlace
from .. import DataParallel as DataParallel
EagerParamBase = _Parameter
class IrGraph:
    "Not supported: it rewrites Paddle's own graphs."
class LayerHelper:
    "Makes a layer's parameters, variables and ops. The keywords are the arguments of the layer function."
    def __getattr__(self, name: _b.str) -> Any: "Older layers append ops by their type through `self._helper`. That is a higher layer's work."
    def __init__(self, layer_type: _b.str, **kwargs: Any) -> None: ...
    def append_activation(self, input_var: Any, act: _b.str | None = None, use_cudnn: Any = None) -> Any: "The input after `act`, or after the layer's own."
    def append_bias_op(self, input_var: Any, dim_start: IntLike = 1, dim_end: IntLike | None = None) -> Any: 'The input plus a new bias over these of its axes, unless `bias_attr` is False.'
    def append_op(self, type: _b.str, inputs: Mapping[_b.str, Any] | None = None, outputs: Mapping[_b.str, Any] | None = None, attrs: Mapping[_b.str, Any] | None = None, stop_gradient: _b.bool = False) -> Any: 'Record an op by its type, or in dynamic mode run it and fill the tensors in `outputs`.'
    @property
    def bias_attr(self) -> Any: "The layer's `bias_attr` argument, as a ParamAttr."
    def create_global_variable(self, persistable: _b.bool = False, *args: Any, **kwargs: Any) -> _Variable: "A variable of the main program's global block."
    def create_or_get_global_variable(self, name: _b.str, *args: Any, **kwargs: Any) -> _b.tuple[_Variable, _b.bool]: 'The global variable of this name, and whether it had to be made.'
    def create_parameter(self, attr: Any, shape: Any, dtype: Any = None, is_bias: _b.bool = False, default_initializer: _Initializer | None = None, device: Any = None) -> Any: 'An initialized parameter, or None if `attr` is False.'
    def create_variable(self, name: _b.str | None = None, dtype: Any = None, *args: Any, **kwargs: Any) -> Any: 'A variable of the current block, or in dynamic mode an empty tensor.'
    def create_variable_for_type_inference(self, dtype: Any, stop_gradient: _b.bool = False, shape: Any = None) -> Any: 'A variable for `append_op` to write.'
    @staticmethod
    def get_default_dtype() -> _b.str: 'The name of the dtype that Python floats and new floating tensors take.'
    def get_parameter(self, name: _b.str) -> _Variable: "The main program's parameter of this name."
    def input(self, input_param_name: _b.str = 'input') -> Any: 'An argument of the layer that must be one tensor.'
    def input_dtype(self, input_param_name: _b.str = 'input') -> Any: 'The dtype that the tensors of an argument share.'
    def iter_inputs_and_params(self, input_param_name: _b.str = 'input') -> Iterator[_b.tuple[Any, Any]]: 'Each input with its ParamAttr.'
    kwargs: Any
    layer_type: Any
    @property
    def main_program(self) -> _Program: 'The program that ops are recorded in.'
    def multiple_input(self, input_param_name: _b.str = 'input') -> _b.list[Any]: 'An argument of the layer, as a list.'
    @property
    def param_attr(self) -> Any: "The layer's `param_attr` argument, as a ParamAttr."
    def set_variable_initializer(self, var: Any, initializer: Any) -> None: 'Give a variable its first value.'
    @property
    def startup_program(self) -> _Program: 'The program that initializes parameters.'
    stop_gradient: Any
    @staticmethod
    def to_variable(value: Any, name: _b.str | None = None, zero_copy: _b.bool | None = None, dtype: Any = None) -> Any: 'A tensor with the data of an array or list. A tensor is returned as it is. In Paddle 1 on the CPU, it shares the memory of an array, unless `zero_copy` is False.'
from .. import ParamAttr as ParamAttr
from ..static import Parameter as Parameter
from ..static import Program as Program
def _current_expected_place() -> Any: ...
_current_expected_place_ = _current_expected_place
def _dygraph_tracer() -> Any: ...
def _get_paddle_place(place: Any) -> Any: ...
def _no_check_dy2st_diff() -> Any: "Paddle's translator warns of some in-place ops outside this block. There is no such warning here."
_non_static_mode = _in_dynamic_mode
def _set_expected_place(device: Any) -> Any: 'Choose where new tensors go: "cpu", "gpu", "gpu:N" or "mps".'
from .. import async_save as async_save
from .. import clear_async_save_task_queue as clear_async_save_task_queue
def convert_np_dtype_to_dtype_(np_dtype: Any) -> Any: "Paddle's dtype for a NumPy dtype or a name."
from .. import create_parameter as create_parameter
from .. import disable_static as disable_static
def dygraph_not_support(func: Callable[..., Any]) -> Callable[..., Any]: 'Make a function refuse to run in dynamic mode.'
def dygraph_only(func: Callable[..., Any]) -> Callable[..., Any]: 'Make a function refuse to run in static mode.'
from .. import enable_static as enable_static
from .. import get_default_dtype as get_default_dtype
from .. import get_flags as get_flags
from .. import grad as grad
in_dygraph_mode = _in_dynamic_mode
from .. import in_dynamic_mode as in_dynamic_mode
from ..base import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from ..base import in_pir_mode as in_pir_mode
def is_belong_to_optimizer(var: Any) -> _b.bool: 'Whether a variable is persistable without being a parameter or an input.'
from .. import is_grad_enabled as is_grad_enabled
def is_parameter(var: Any) -> _b.bool: 'Whether a variable is a parameter.'
def is_persistable(var: Any) -> _b.bool: 'Whether a variable keeps its value between runs.'
from .. import load as load
from .. import no_grad as no_grad
from .. import save as save
from .. import seed as seed
from .. import set_default_dtype as set_default_dtype
from .. import set_flags as set_flags
from .. import set_grad_enabled as set_grad_enabled
def switch_main_program(program: _Program) -> _Program: 'Make `program` the default main program, and return the one that was.'
def switch_startup_program(program: _Program) -> _Program: 'Make `program` the default startup program, and return the one that was.'
def to_variable(value: Any, name: _b.str | None = None, zero_copy: _b.bool | None = None, dtype: Any = None) -> Any: 'A tensor with the data of an array or list. A tensor is returned as it is. In Paddle 1 on the CPU, it shares the memory of an array, unless `zero_copy` is False.'
def use_pir_api() -> _b.bool: 'Whether programs are saved as PIR.'
base: Any
core: Any
dtype: Any
framework: Any
io: Any
random: Any
recall_error: Any
