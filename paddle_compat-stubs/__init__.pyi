# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Callable, Iterable, Iterator, Literal, Mapping, Sequence, overload
from enum import Enum
from numpy import ndarray
from ._types import IntLike, FloatLike, NumberLike, ShapeLike, DTypeLike
from .device import Device as _Device
from .distributed.communication.stream import Group as _Group
from .nn import Layer as _Layer
from .nn.initializer import Initializer as _Initializer
from .nn.initializer.lazy_init import DenseTensor as _DenseTensor

class BFloat16Tensor:
    'A bfloat16 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class BoolTensor:
    'A bool tensor from a list or sizes. An array or Tensor keeps its dtype.'
class ByteTensor:
    'A uint8 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class CPUPlace:
    "The host's memory."
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class CUDAPinnedPlace:
    'Page-locked host memory. Tensors made here are ordinary CPU tensors.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class CUDAPlace:
    'One accelerator, by number.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, id: IntLike, /) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def get_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class CharTensor:
    'A int8 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class CustomPlace:
    'A device that a Paddle plug-in adds. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class DataParallel(_Layer):
    "Runs a copy of `layers` on each worker, and averages the gradients during `backward`. The copies start from the first worker's values. Buffers are not kept equal after that."
    def __init__(self, layers: _Layer, strategy: Any = None, comm_buffer_size: IntLike = 25, last_comm_buffer_size: IntLike = 1, find_unused_parameters: _b.bool = False, group: _Group | None = None) -> None: ...
    def apply_collective_grads(self) -> None: "Paddle 1's step after `backward`, which has already done the work."
    find_unused_parameters: Any
    def forward(self, *inputs: Any, **kwargs: Any) -> Any: ...
    grad_need_sync: Any
    group: Any
    def load_dict(self, *args: Any, **kwargs: Any) -> Any: "Load the inner layer's state dict."
    def no_sync(self) -> Any: 'Let the gradients of forward passes in this block add up locally, until a later pass averages them.'
    def scale_loss(self, loss: Tensor) -> Tensor: "Paddle 1's step before `backward`. The loss stays as it is, because gradients are averaged."
    def set_dict(self, *args: Any, **kwargs: Any) -> Any: "Load the inner layer's state dict."
    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any: "Load the inner layer's state dict."
    def state_dict(self, *args: Any, **kwargs: Any) -> Any: "The inner layer's state dict, so that it loads without the wrapper."
class DoubleTensor:
    'A float64 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class Event:
    'A mark in a stream, to wait for or to time.'
    def __init__(self, enable_timing: _b.bool = False, blocking: _b.bool = False, interprocess: _b.bool = False) -> None: ...
    def elapsed_time(self, end_event: Event) -> _b.float: 'The milliseconds from this mark to a later one. Both need `enable_timing`.'
    event_base: Any
    def query(self) -> _b.bool: 'Whether the work before the mark is done.'
    def record(self, stream: Stream | None = None) -> None: 'Put the mark after the work queued so far, by default in the current stream.'
    def synchronize(self) -> None: 'Wait until the work before the mark is done.'
class FloatTensor:
    'A float32 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class Generator:
    'The generator of a device. As in Paddle, and unlike in torch, all those of one device are the same.'
    def __init__(self, device: Any = None) -> None: ...
    def get_state(self) -> Any: 'The current state.'
    def get_state_index(self) -> _b.int: 'The number of the state in use.'
    index: Any
    def initial_seed(self) -> _b.int: 'The latest seed.'
    def manual_seed(self, seed: IntLike) -> Generator: 'Restart from a seed.'
    def random(self) -> _b.int: 'One random non-negative integer.'
    def register_state_index(self, state: Any) -> _b.int: 'Keep the state in use under its number, switch to `state`, and return the number that it gets.'
    def seed(self) -> _b.int: 'Restart from an unpredictable seed, and return it.'
    def set_state(self, state: Any) -> None: 'Go on from a state that `get_state` gave.'
    def set_state_index(self, index: IntLike) -> None: 'Keep the state in use under its number, and switch to another.'
class HalfTensor:
    'A float16 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class IPUPlace:
    'A Graphcore IPU. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class IntTensor:
    'A int32 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class IrGuard(Any):
    '`DygraphPirGuard`, in static mode.'
    def __enter__(self) -> Any: ...
    builds_pir: Any
class LazyGuard:
    'Parameters made inside the block get memory and values on `initialize()`, or when they are first used.'
    def __enter__(self) -> None: ...
    def __exit__(self, *error: _b.object) -> None: ...
    is_open: Any
class LongTensor:
    'A int64 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class MLUPlace:
    'A Cambricon MLU. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class MmapStorage:
    'The first `nbytes` of a file, mapped into memory. Writing to a tensor from it leaves the file alone.'
    def __init__(self, filename: Any, nbytes: IntLike) -> None: ...
    def get_slice(self, dtype: Any = 'uint8', start: IntLike = 0, stop: IntLike = -1, step: IntLike = 1) -> Tensor: '`stop - start` elements from the byte `start` on, without a copy. A `stop` of -1 takes the rest.'
class Model:
    'Trains, evaluates and runs `network`. `inputs` and `labels` are InputSpecs, which static mode needs. Without them, each parameter of `forward` takes one field of a batch, and the other fields are labels.'
    def __init__(self, network: _Layer, inputs: Any = None, labels: Any = None) -> None: ...
    def eval_batch(self, inputs: Any, labels: Any = None) -> Any: 'The losses of one batch, its metrics, or (losses, metrics) if there are both.'
    def evaluate(self, eval_data: Any, batch_size: IntLike = 1, log_freq: IntLike = 10, verbose: IntLike = 2, num_workers: IntLike = 0, callbacks: Any = None, num_iters: IntLike | None = None) -> _b.dict[_b.str, Any]: 'The metrics over a Dataset or DataLoader, by name. As in Paddle, "loss" is that of the last batch only.'
    def fit(self, train_data: Any = None, eval_data: Any = None, batch_size: IntLike | _b.list[IntLike] = 1, epochs: IntLike = 1, eval_freq: IntLike = 1, log_freq: IntLike = 10, save_dir: _b.str | None = None, save_freq: IntLike = 1, verbose: IntLike = 2, drop_last: _b.bool = False, shuffle: _b.bool = True, num_workers: IntLike = 0, callbacks: Any = None, accumulate_grad_batches: IntLike = 1, num_iters: IntLike | None = None) -> None: 'Train on a Dataset or DataLoader for `epochs`, or for `num_iters` batches if that is given. `batch_size` may be a pair, for training and for evaluation.'
    def load(self, path: _b.str, skip_mismatch: _b.bool = False, reset_optimizer: _b.bool = False) -> None: 'Read what `save` wrote. `skip_mismatch` leaves out the weights that are absent or have another shape.'
    mode: Any
    network: Any
    def parameters(self, *args: Any, **kwargs: Any) -> _b.list[Any]: "The network's parameters."
    def predict(self, test_data: Any, batch_size: IntLike = 1, num_workers: IntLike = 0, stack_outputs: _b.bool = False, verbose: IntLike = 1, callbacks: Any = None) -> _b.list[Any]: 'For each output of the network, a tuple of its batches, or with `stack_outputs` their `np.vstack`.'
    def predict_batch(self, inputs: Any) -> _b.list[ndarray]: "The network's outputs for one batch."
    def prepare(self, optimizer: Any = None, loss: Any = None, metrics: Any = None, amp_configs: Any = None) -> None: 'Choose the optimizer, the loss (a function of the outputs and labels), the metrics and the precision.'
    def save(self, path: _b.str, training: _b.bool = True) -> None: 'Write `path.pdparams` and `path.pdopt`, or with `training=False` a model for inference.'
    stop_training: Any
    def summary(self, input_size: Any = None, dtype: Any = None) -> _b.dict[_b.str, _b.int]: "`paddle.summary` of the network, by default for the Model's own inputs."
    def train_batch(self, inputs: Any, labels: Any = None, update: _b.bool = True) -> Any: 'One step. Returns the losses, or (losses, metrics). `update=False` only accumulates the gradients.'
class NPUPlace:
    'An Ascend NPU. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class ParamAttr:
    "How to make one parameter. `learning_rate` multiplies the optimizer's own."
    def __init__(self, name: _b.str | None = None, initializer: _Initializer | None = None, learning_rate: FloatLike = 1.0, regularizer: Any = None, trainable: _b.bool = True, do_model_average: _b.bool | None = True, need_clip: _b.bool = True) -> None: ...
    do_model_average: Any
    initializer: Any
    learning_rate: Any
    name: Any
    need_clip: Any
    regularizer: Any
    trainable: Any
class ShortTensor:
    'A int16 tensor from a list or sizes. An array or Tensor keeps its dtype.'
class Size(_b.list):
    'A shape: a list of ints that also compares equal to a tuple, and joins with one.'
    def __add__(self, other: Any) -> Any: ...
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __getitem__(self, index: Any) -> Any: ...
    def __mul__(self, times: Any) -> Size: ...
    def __ne__(self, other: _b.object) -> _b.bool: ...
    def __radd__(self, other: Any) -> Any: ...
    def __rmul__(self, times: Any) -> Size: ...
    def numel(self) -> _b.int: 'The number of elements in a tensor of this shape.'
class Stream:
    'A queue of work that a GPU does in order. `priority` is 1 (high) or 2.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, device: Any = None, priority: IntLike = 2, stream_base: Any = None) -> None: ...
    @property
    def cuda_stream(self) -> _b.int: "The address of the driver's own stream."
    device: Any
    place: Any
    def query(self) -> _b.bool: 'Whether all the work is done.'
    def record_event(self, event: Event | None = None) -> Event: 'Put a mark, by default a new one, after the work queued so far.'
    stream_base: Any
    def synchronize(self) -> None: 'Wait until all the work is done.'
    def wait_event(self, event: Event) -> None: 'Make later work in this stream wait for a mark.'
    def wait_stream(self, stream: Stream) -> None: 'Make later work in this stream wait for what is queued in another.'
class Tensor:
    'An array of numbers that can record gradients. `paddle.to_tensor` is the usual way to make one.'
    @property
    def T(self) -> Any: 'This tensor with its axes in reverse order.'
    def __abs__(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
    def __add__(self, other: Any) -> Tensor: ...
    def __and__(self, other: Any) -> Tensor: ...
    def __array__(self, dtype: Any = None, copy: _b.bool | None = None) -> ndarray: ...
    def __bool__(self) -> _b.bool: ...
    def __complex__(self) -> _b.complex: ...
    def __div__(self, other: Any) -> Tensor: ...
    def __dlpack__(self, *, stream: IntLike | None = None, max_version: _b.tuple[IntLike, IntLike] | None = None, dl_device: _b.tuple[Any, IntLike] | None = None, copy: _b.bool | None = None) -> Any: ...
    def __dlpack_device__(self) -> _b.tuple[Any, _b.int]: ...
    def __eq__(self, other: Any) -> Tensor: ...
    def __float__(self) -> _b.float: ...
    def __floordiv__(self, other: Any) -> Tensor: ...
    def __format__(self, spec: _b.str) -> _b.str: ...
    def __ge__(self, other: Any) -> Tensor: ...
    def __getitem__(self, index: Any) -> Tensor: ...
    def __gt__(self, other: Any) -> Tensor: ...
    def __index__(self) -> _b.int: ...
    def __init__(self, *args: Any, **kwargs: Any) -> None: 'On the memory of a Tensor, or from an array (same dtype), a list (float32) or sizes (uninitialised).'
    def __int__(self) -> _b.int: ...
    @overload
    def __invert__(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def __invert__(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def __iter__(self) -> Iterator[Tensor]: ...
    def __le__(self, other: Any) -> Tensor: ...
    def __len__(self) -> _b.int: ...
    def __long__(self) -> _b.int: ...
    def __lshift__(self, other: Any) -> Tensor: ...
    def __lt__(self, other: Any) -> Tensor: ...
    def __matmul__(self, other: Any) -> Tensor: ...
    def __mod__(self, other: Any) -> Tensor: ...
    def __mul__(self, other: Any) -> Tensor: ...
    def __ne__(self, other: Any) -> Tensor: ...
    def __neg__(x, name: _b.str | None = None) -> Tensor: '`-x`. A bool stays as it is.'
    def __nonzero__(self) -> _b.bool: ...
    def __or__(self, other: Any) -> Tensor: ...
    def __pos__(x, name: _b.str | None = None) -> Tensor: '`+x`, which is `x` itself.'
    def __pow__(self, other: Any) -> Tensor: ...
    def __radd__(self, other: Any) -> Tensor: ...
    def __rand__(self, other: Any) -> Tensor: ...
    def __rdiv__(self, other: Any) -> Tensor: ...
    def __rfloordiv__(self, other: Any) -> Tensor: ...
    def __rlshift__(self, other: Any) -> Tensor: ...
    def __rmatmul__(self, other: Any) -> Tensor: ...
    def __rmod__(self, other: Any) -> Tensor: ...
    def __rmul__(self, other: Any) -> Tensor: ...
    def __ror__(self, other: Any) -> Tensor: ...
    def __rpow__(self, other: Any) -> Tensor: ...
    def __rrshift__(self, other: Any) -> Tensor: ...
    def __rshift__(self, other: Any) -> Tensor: ...
    def __rsub__(self, other: Any) -> Tensor: ...
    def __rtruediv__(self, other: Any) -> Tensor: ...
    def __rxor__(self, other: Any) -> Tensor: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...
    def __sub__(self, other: Any) -> Tensor: ...
    def __truediv__(self, other: Any) -> Tensor: ...
    def __xor__(self, other: Any) -> Tensor: ...
    def abs(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
    def abs_(x, name: _b.str | None = None) -> Tensor: '`abs`, in place.'
    def acos(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse cosine, in radians.'
    def acos_(x, name: _b.str | None = None) -> Tensor: '`acos`, in place.'
    def acosh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic cosine.'
    def acosh_(x, name: _b.str | None = None) -> Tensor: '`acosh`, in place.'
    def add(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x + alpha * y`.'
    def add_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`add`, in place.'
    def add_n(inputs, name: _b.str | None = None) -> Tensor: 'The sum of tensors of one shape and dtype. A 0-D one goes with any shape.'
    def addmm(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for matrices.'
    def addmm_(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`addmm`, in place.'
    def all(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether every element is true.'
    def allclose(x, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `isclose` holds everywhere, as a 0-D tensor.'
    def amax(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `max`, but zero over an empty axis.'
    def amin(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `min`, but zero over an empty axis.'
    def angle(x, name: _b.str | None = None) -> Tensor: 'The angle in the complex plane, in radians.'
    def any(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether some element is true.'
    def apply(self, func: Callable[[Tensor], Tensor]) -> Tensor: "`func(self)`, for a tensor that needs no gradient. Unlike torch's, `func` takes the whole tensor."
    def apply_(self, func: Callable[[Tensor], Tensor]) -> Tensor: 'Become `func(self)`.'
    def argmax(x, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first largest element along `axis`, or in the flattened tensor.'
    def argmin(x, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first smallest element along `axis`, or in the flattened tensor.'
    def argsort(x, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The indices that sort `x`. Equal elements keep their order, whatever `stable` says.'
    def argwhere(input) -> Tensor: 'The coordinates of the elements that are not zero, one row each.'
    def as_complex(x, name: _b.str | None = None) -> Tensor: 'Pairs of floats on the last axis as complex numbers: a view, if the pairs lie side by side.'
    def as_real(x, name: _b.str | None = None) -> Tensor: 'Complex numbers as pairs of floats on a new last axis, as a view.'
    def as_strided(x, shape: ShapeLike, stride: ShapeLike, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: "Any view of the memory behind `x`. `stride` counts elements, and `offset` bytes from that memory's start."
    def asin(x, name: _b.str | None = None) -> Tensor: 'The inverse sine, in radians.'
    def asin_(x, name: _b.str | None = None) -> Tensor: '`asin`, in place.'
    def asinh(x, name: _b.str | None = None) -> Tensor: 'The inverse hyperbolic sine.'
    def asinh_(x, name: _b.str | None = None) -> Tensor: '`asinh`, in place.'
    def astype(self, dtype: Any) -> Any: 'This tensor in another dtype, or the tensor itself if it has that dtype.'
    def atan(x, name: _b.str | None = None) -> Tensor: 'The inverse tangent, in radians.'
    def atan2(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa is `y`. Integers give float64.'
    def atan_(x, name: _b.str | None = None) -> Tensor: '`atan`, in place.'
    def atanh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic tangent.'
    def atanh_(x, name: _b.str | None = None) -> Tensor: '`atanh`, in place.'
    def atleast_1d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor, a scalar with the shape [1].'
    def atleast_2d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of two or more axes, a vector as a row.'
    def atleast_3d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of three or more axes: [N] becomes [1, N, 1], and [M, N] becomes [M, N, 1].'
    def backward(self, grad_tensor: Tensor | None = None, retain_graph: _b.bool = False, *, dump_backward_graph_path: _b.str | None = None) -> None: "Accumulate this tensor's gradient into the leaves that it depends on, starting from ones by default."
    def baddbmm(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for stacks of matrices. A 2-D `input` holds one row for each matrix.'
    def baddbmm_(input, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`baddbmm`, in place.'
    def bernoulli_(x, p: Tensor | FloatLike = 0.5, name: _b.str | None = None) -> Tensor: 'Fill with ones with probability `p`, and zeros otherwise.'
    def bfloat16(self) -> Any: 'This tensor as bfloat16.'
    def bincount(x, weights: Tensor | None = None, minlength: IntLike = 0, name: _b.str | None = None) -> Tensor: 'How often each non-negative integer occurs in a vector, or the sum of its weights.'
    @overload
    def bitwise_and(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x & y`.'
    @overload
    def bitwise_and(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_and_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_and`, in place.'
    @overload
    def bitwise_and_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_invert(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def bitwise_invert(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_invert_(x, name: _b.str | None = None) -> Tensor: '`bitwise_not`, in place.'
    @overload
    def bitwise_invert_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_left_shift(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x << y`, which is the same as an arithmetic and as a logical shift.'
    @overload
    def bitwise_left_shift(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_left_shift_(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_left_shift`, in place.'
    @overload
    def bitwise_left_shift_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_not(x, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
    @overload
    def bitwise_not(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_not_(x, name: _b.str | None = None) -> Tensor: '`bitwise_not`, in place.'
    @overload
    def bitwise_not_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_or(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x | y`.'
    @overload
    def bitwise_or(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_or_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_or`, in place.'
    @overload
    def bitwise_or_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_right_shift(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x >> y`. An arithmetic shift brings in copies of the sign bit, and a logical one zeros.'
    @overload
    def bitwise_right_shift(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_right_shift_(x, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_right_shift`, in place.'
    @overload
    def bitwise_right_shift_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_xor(x, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x ^ y`.'
    @overload
    def bitwise_xor(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def bitwise_xor_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_xor`, in place.'
    @overload
    def bitwise_xor_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @property
    def block(self) -> Any: ...
    def block_diag(inputs, name: _b.str | None = None) -> Tensor: 'A matrix with the inputs along its diagonal. A vector counts as one row.'
    def bmm(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The products of two equally long stacks of matrices.'
    def bool(self) -> Any: 'This tensor as bool.'
    def broadcast_shape(x_shape, y_shape: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that two shapes broadcast to. A size of -1 is unknown.'
    def broadcast_shapes(*shapes: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that any number of shapes broadcast to.'
    def broadcast_tensors(input, name: _b.str | None = None) -> _b.list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
    def broadcast_to(x, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: '`expand`, with the shape always as one argument.'
    def bucketize(x, sorted_sequence: Tensor, out_int32: _b.bool = False, right: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The bucket of each element, between the boundaries in a sorted vector.'
    def byte(self) -> Any: 'This tensor as uint8.'
    def cast(x, dtype: DTypeLike) -> Tensor: 'A copy of `x` in another dtype.'
    def cast_(x, dtype: DTypeLike) -> Tensor: '`cast`, in place.'
    def cauchy_(x, loc: Tensor | FloatLike = 0, scale: FloatLike = 1, name: _b.str | None = None) -> Tensor: 'Fill with Cauchy draws.'
    def cdist(x, y: Tensor, p: FloatLike = 2.0, compute_mode: _b.str = 'use_mm_for_euclid_dist_if_necessary', name: _b.str | None = None) -> Tensor: 'The p-norm distance from each row of `x` to each row of `y`.'
    def cdouble(self) -> Any: 'This tensor as complex128.'
    def ceil(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded up.'
    def ceil_(x, name: _b.str | None = None) -> Tensor: '`ceil`, in place.'
    def cfloat(self) -> Any: 'This tensor as complex64.'
    def char(self) -> Any: 'This tensor as int8.'
    def cholesky(x, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The triangular factor of positive definite matrices: `L @ L.T == x`, or `U.T @ U == x`.'
    def cholesky_inverse(x, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The inverse of the matrix that has the Cholesky factor `x`.'
    def cholesky_solve(x, y: Tensor, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The solution of `A @ out == x`, where `y` is the Cholesky factor of A.'
    def chunk(x, chunks: IntLike, axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into `chunks` equal parts.'
    def clamp(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: "`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32. A bound that is a Tensor holds one number, and gets no gradient."
    def clamp_(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`clip`, in place. The dtype stays, so integers truncate the bounds.'
    def clear_grad(self) -> None: 'Make the gradient zero.'
    def clear_gradient(self, set_to_zero: _b.bool = True) -> None: 'Make the gradient zero, or remove it. Optimizers go on updating a parameter whose gradient is zero.'
    def clip(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: "`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32. A bound that is a Tensor holds one number, and gets no gradient."
    def clip_(x, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`clip`, in place. The dtype stays, so integers truncate the bounds.'
    def clone(x, name: _b.str | None = None) -> Tensor: 'A copy that passes gradients back to `x`.'
    def coalesce(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def cols(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def combinations(x, r: IntLike = 2, with_replacement: _b.bool = False, name: _b.str | None = None) -> Tensor: 'One row for each way to pick `r` elements of the vector `x`, in order.'
    def complex128(self) -> Any: 'This tensor as complex128.'
    def complex64(self) -> Any: 'This tensor as complex64.'
    def concat(x, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors along an axis that they have.'
    def cond(x, p: FloatLike | _b.str | None = None, name: _b.str | None = None) -> Tensor: 'The condition number of each matrix in a matrix norm, by default the spectral one.'
    def conj(x, name: _b.str | None = None) -> Tensor: 'The complex conjugate.'
    def contiguous(self) -> Any: 'This tensor. Unlike in torch, if its elements are out of order it is itself moved to new memory.'
    def copy_(self, other: Tensor, blocking: _b.bool = True, non_blocking: _b.bool = False) -> Tensor: "Take the values and shape of `other`. Unlike torch's, it has no broadcasting, casting or gradient."
    def copysign(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
    def copysign_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`copysign`, in place.'
    def corrcoef(x, rowvar: _b.bool = True, name: _b.str | None = None) -> Tensor: "Pearson's correlations of the rows, or of the columns."
    def cos(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The cosine of an angle in radians.'
    def cos_(x, name: _b.str | None = None) -> Tensor: '`cos`, in place.'
    def cosh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic cosine.'
    def cosh_(x, name: _b.str | None = None) -> Tensor: '`cosh`, in place.'
    def count_nonzero(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'How many elements are not zero.'
    def cov(x, rowvar: _b.bool = True, ddof: IntLike = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _b.str | None = None) -> Tensor: 'The covariances of the rows, or of the columns. `fweights` are counts and `aweights` are reliabilities.'
    def cpu(self) -> Any: "This tensor in the host's memory."
    def create_tensor(dtype, name: _b.str | None = None, persistable: _b.bool = False) -> Any: 'A tensor with no values yet, for `assign` or `out=` to fill.'
    def cross(x, y: Tensor, axis: IntLike | None = 9, name: _b.str | None = None, *, dim: IntLike | None = 9) -> Tensor: 'The cross product along an axis of size 3, by default the first.'
    def crows(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def cuda(self, device_id: Any = None, blocking: _b.bool = True) -> Any: 'This tensor on a GPU, by default the one in use.'
    def cummax(x, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running maximum, and the index of its latest occurrence.'
    def cummin(x, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running minimum, and the index of its latest occurrence.'
    def cumprod(x, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The running product along `dim`, or of the flattened tensor.'
    def cumprod_(x, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: '`cumprod`, in place.'
    def cumsum(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Tensor: 'The running sum along `axis`, or of the flattened tensor. Integers are summed as int64.'
    def cumsum_(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`cumsum`, in place. Integers keep their dtype.'
    def cumulative_trapezoid(y, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The running value of `trapezoid`, from the second sample on.'
    @property
    def data(self) -> Tensor: "This tensor's memory without its graph. Assigning replaces the values, shape and dtype."
    @data.setter
    def data(self, value: Any) -> None: ...
    def data_ptr(self) -> _b.int: 'The address of the first element.'
    def deg2rad(x, name: _b.str | None = None) -> Tensor: 'Degrees as radians.'
    def dense_dim(self) -> _b.int: 'How many trailing axes are dense.'
    def detach(self) -> Tensor: "A tensor that shares this one's memory and passes no gradient."
    def detach_(self) -> Any: 'Cut this tensor out of its graph for good.'
    @property
    def device(self) -> _Device: 'Where the elements are stored, as torch names it.'
    def diag(x, offset: IntLike = 0, padding_value: FloatLike = 0, name: _b.str | None = None) -> Tensor: 'The diagonal of a matrix, or a square matrix with the vector `x` on a diagonal and `padding_value` elsewhere.'
    def diag_embed(input, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1) -> Any: 'Put the last axis of `input` on the diagonals of new matrices, which span `dim1` and `dim2`. As in Paddle, no gradient passes through it.'
    def diagflat(x, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: 'A square matrix with all the elements of `x` on a diagonal.'
    def diagonal(x, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None, *, dim1: IntLike = 0, dim2: IntLike = 1) -> Tensor: 'The diagonals of the planes that two axes span, along a new last axis.'
    def diagonal_scatter(x, y: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'Replace what `diagonal` would take by `y`, which gets no gradient.'
    def diff(x, n: IntLike = 1, axis: IntLike = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The differences of neighbours along `axis`, taken `n` times, after joining on `prepend` and `append`.'
    def digamma(x, name: _b.str | None = None) -> Tensor: 'The derivative of `lgamma`.'
    def digamma_(x, name: _b.str | None = None) -> Tensor: '`digamma`, in place.'
    def dim(self) -> _b.int: 'The number of axes.'
    def dist(x, y: Tensor, p: FloatLike = 2, name: _b.str | None = None) -> Tensor: 'The p-norm of all of `x - y`.'
    def div(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
    def div_(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None) -> Tensor: '`divide`, in place.'
    def divide(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
    def divide_(x, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None) -> Tensor: '`divide`, in place.'
    def dot(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sum of products of two vectors, or of each pair of rows. Nothing is conjugated.'
    def double(self) -> Any: 'This tensor as float64.'
    def dsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the third axis.'
    @property
    def dtype(self) -> Any: 'The type of the elements.'
    def eig(x, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The complex eigenvalues, and the eigenvectors as columns.'
    def eigvals(x, name: _b.str | None = None) -> Tensor: 'The complex eigenvalues, without a gradient.'
    def eigvalsh(x, UPLO: Literal['L', 'U'] = 'L', name: _b.str | None = None) -> Tensor: 'The ascending eigenvalues of Hermitian matrices, read from one triangle.'
    def element_size(self) -> _b.int: 'The size of one element in bytes.'
    def eq(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x == y`, for each element. A number is converted to the dtype of `x`.'
    def equal(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x == y`, for each element. A number is converted to the dtype of `x`.'
    def equal_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`equal`, in place.'
    def equal_all(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
    def erf(x, name: _b.str | None = None) -> Tensor: 'The error function.'
    def erf_(x, name: _b.str | None = None) -> Tensor: '`erf`, in place.'
    def erfinv(x, name: _b.str | None = None) -> Tensor: 'The inverse of `erf`. It is infinite at -1 and 1, and beyond them.'
    def erfinv_(x, name: _b.str | None = None) -> Tensor: '`erfinv`, in place.'
    def exp(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`e**x`.'
    def exp_(x, name: _b.str | None = None) -> Tensor: '`exp`, in place.'
    @overload
    def expand(x, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to `shape`. A size of -1 keeps that axis.'
    @overload
    def expand(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def expand_as(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.'
    def expm1(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(x) - 1`, accurate near zero.'
    def expm1_(x, name: _b.str | None = None) -> Tensor: '`expm1`, in place.'
    def exponential_(x, lam: FloatLike = 1.0, name: _b.str | None = None, *, lambd: FloatLike = 1.0) -> Tensor: 'Fill with exponential draws of rate `lam`.'
    def fill_(x, value: Tensor | NumberLike) -> Tensor: 'Set every element to `value`.'
    def fill_diagonal_(x, value: NumberLike, offset: IntLike = 0, wrap: _b.bool = False, name: _b.str | None = None) -> Tensor: '`fill_diagonal`, in place.'
    def fill_diagonal_tensor(x, y: Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> Tensor: '`diagonal_scatter`, with other names for the axes.'
    def fill_diagonal_tensor_(x, y: Tensor, offset: IntLike = 0, dim1: IntLike = 0, dim2: IntLike = 1, name: _b.str | None = None) -> Tensor: '`fill_diagonal_tensor`, in place.'
    def flatten(x, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
    def flatten_(x, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: '`flatten`, in place.'
    def flip(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Reverse the order along the given axes.'
    def float(self) -> Any: 'This tensor as float32.'
    def float16(self) -> Any: 'This tensor as float16.'
    def float32(self) -> Any: 'This tensor as float32.'
    def float64(self) -> Any: 'This tensor as float64.'
    def floor(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded down.'
    def floor_(x, name: _b.str | None = None) -> Tensor: '`floor`, in place.'
    def floor_divide(x, y: Tensor | FloatLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x / y`, rounded down.'
    def floor_divide_(x, y: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`floor_divide`, in place.'
    def floor_mod(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def floor_mod_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def fmax(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The larger of each pair, ignoring nan.'
    def fmin(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The smaller of each pair, ignoring nan.'
    def frac(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x - trunc(x)`.'
    def frac_(x, name: _b.str | None = None) -> Tensor: '`frac`, in place.'
    def frexp(x, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: 'The mantissa and exponent, both in the dtype of `x`, with `x = mantissa * 2**exponent`.'
    def gammainc(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised lower incomplete gamma function with the shape parameter `x`, from 0 to `y`.'
    def gammainc_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammainc`, in place.'
    def gammaincc(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised upper incomplete gamma function with the shape parameter `x`, from `y` to infinity.'
    def gammaincc_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammaincc`, in place.'
    def gammaln(x, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def gammaln_(x, name: _b.str | None = None) -> Tensor: '`gammaln`, in place.'
    @overload
    def gather(x, index: Tensor, axis: IntLike | None = None, name: _b.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None) -> Tensor: "The slices at `index` along an axis, which a 0-D index drops. `gather(x, dim, index)` is torch's instead."
    @overload
    def gather(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def gather_nd(x, index: Tensor, name: _b.str | None = None) -> Tensor: 'The slices or elements at the coordinates that lie along the last axis of `index`.'
    def gcd(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The greatest common divisor, which is never negative.'
    def gcd_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`gcd`, in place.'
    def ge(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x >= y`, for each element.'
    def geometric_(x, probs: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: 'Fill with `log(u) / log(1 - probs)` for uniform `u`. Unlike torch, Paddle does not round this up to a count.'
    def get_device(self) -> _b.int: "The number of the tensor's GPU, or -1 on the CPU."
    def get_selected_rows(self) -> Any: 'The row numbers, height and values, in the form that a Scope holds.'
    def get_strides(self) -> _b.list[_b.int]: 'How many elements apart the neighbours along each axis are.'
    def get_tensor(self) -> _DenseTensor: 'The DenseTensor behind this tensor.'
    @property
    def grad(self) -> Any: 'The accumulated gradient, which shares memory with the one that the optimizer reads, or None.'
    @grad.setter
    def grad(self, value: Any) -> None: ...
    @property
    def grad_fn(self) -> Any: 'The node of the backward graph that made this tensor.'
    def gradient(self) -> Any: 'A NumPy copy of the accumulated gradient, or None. For a row-sparse one, its values and their rows.'
    def greater(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def greater_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x >= y`, for each element.'
    def greater_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_equal`, in place.'
    def greater_than(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def greater_than_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_than`, in place.'
    def gt(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
    def half(self) -> Any: 'This tensor as float16.'
    def heaviside(x, y: Tensor, name: _b.str | None = None) -> Tensor: '0 where `x` is negative, `y` where it is zero, and 1 where it is positive.'
    def histogram(input, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, weight: Tensor | None = None, density: _b.bool = False, name: _b.str | None = None) -> Tensor: "The counts in equal bins from `min` to `max`, or over the data's range if those two are equal."
    def histogram_bin_edges(input, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, name: _b.str | None = None) -> Tensor: "The float32 edges of equal bins from `min` to `max`, or over the data's range if both are zero."
    def histogramdd(x, bins: IntLike | Sequence[IntLike] | Sequence[Tensor] = 10, ranges: Sequence[FloatLike] | None = None, density: _b.bool = False, weights: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, _b.list[Tensor]]: 'The histogram of points whose coordinates lie along the last axis, and its edges. `bins` may be the edges.'
    def householder_product(x, tau: Tensor, name: _b.str | None = None) -> Tensor: 'The first columns of the product of the Householder reflectors stored under the diagonal of `x`.'
    def hsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the second axis, or along a vector.'
    def hypot(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`sqrt(x**2 + y**2)`.'
    def hypot_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`hypot`, in place.'
    def i0(x, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 0.'
    def i0_(x, name: _b.str | None = None) -> Tensor: '`i0`, in place.'
    def i0e(x, name: _b.str | None = None) -> Tensor: '`i0(x) * exp(-abs(x))`.'
    def i1(x, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 1.'
    def i1e(x, name: _b.str | None = None) -> Tensor: '`i1(x) * exp(-abs(x))`.'
    def imag(x, name: _b.str | None = None) -> Tensor: 'The imaginary part, as a view.'
    def increment(x, value: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Add `value` to a tensor of one element, in place even if it is a trainable leaf or a static Variable.'
    @overload
    def index_add(x, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Add `alpha * value` to the slices at `index` along an axis.'
    @overload
    def index_add(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def index_add_(x, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None) -> Tensor: '`index_add`, in place.'
    @overload
    def index_add_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def index_fill(x, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'Set the slices at `index` along an axis to one value.'
    def index_fill_(x, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`index_fill`, in place.'
    def index_put(x, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A copy of `x` after `x[indices] = value`, or with `accumulate` after adding each value in turn.'
    def index_put_(x, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: '`index_put`, in place.'
    def index_sample(x, index: Tensor) -> Tensor: 'From each row of a matrix, the elements that the same row of `index` names.'
    @overload
    def index_select(x, index: Tensor, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'The slices at `index` along an axis.'
    @overload
    def index_select(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def indices(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def inner(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The sums of products over the last axis of both. A side with one element just scales the other.'
    @property
    def inplace_version(self) -> _b.int: 'How many in-place calls have changed this tensor or one that shares its memory.'
    def int(self) -> Any: 'This tensor as int32.'
    def int16(self) -> Any: 'This tensor as int16.'
    def int32(self) -> Any: 'This tensor as int32.'
    def int64(self) -> Any: 'This tensor as int64.'
    def int8(self) -> Any: 'This tensor as int8.'
    def inverse(x, name: _b.str | None = None) -> Tensor: 'The inverse of each square matrix.'
    def is_coalesced(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def is_complex(x) -> _b.bool: 'Whether the elements are complex.'
    def is_contiguous(self) -> _b.bool: 'Whether the elements lie in memory in order, with no gaps.'
    @property
    def is_cuda(self) -> _b.bool: 'Whether the tensor is on a GPU.'
    def is_dense(self) -> _b.bool: 'Whether every element is stored here, unlike in a sparse tensor or one on a mesh.'
    def is_dist(self) -> _b.bool: 'Whether the tensor lies on a mesh.'
    def is_empty(x, name: _b.str | None = None) -> Tensor: 'Whether there are no elements, as a bool tensor.'
    def is_floating_point(x) -> _b.bool: 'Whether the elements are real floats.'
    def is_integer(x) -> _b.bool: 'Whether the elements are integers. Booleans are not.'
    @property
    def is_leaf(self) -> _b.bool: 'Whether no recorded op made this tensor.'
    def is_same_shape(self, y: Any) -> _b.bool: 'Whether two tensors, sparse or dense, have one shape.'
    def is_selected_rows(self) -> _b.bool: 'Whether this holds only some rows of a table, as the gradient of a sparse embedding does.'
    def is_sparse(self) -> _b.bool: 'Whether only some elements are stored.'
    def is_sparse_coo(self) -> _b.bool: 'Whether the elements are stored with their coordinates.'
    def is_sparse_csr(self) -> _b.bool: 'Whether the elements are stored as compressed rows.'
    def is_tensor(x) -> _b.bool: 'Whether `x` is a Tensor or a static Variable.'
    def isclose(x, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `abs(x - y) <= atol + rtol * abs(y)`, for tensors of one shape.'
    def isfinite(x, name: _b.str | None = None) -> Tensor: 'Whether each element is neither infinite nor nan.'
    def isin(x, test_x: Tensor, assume_unique: _b.bool = False, invert: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether each element of `x` occurs in `test_x`.'
    def isinf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is infinite.'
    def isnan(x, name: _b.str | None = None) -> Tensor: 'Whether each element is nan.'
    def isneginf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is negative infinity.'
    def isposinf(x, name: _b.str | None = None) -> Tensor: 'Whether each element is positive infinity.'
    def isreal(x, name: _b.str | None = None) -> Tensor: 'Whether each element has no imaginary part.'
    def istft(x, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, normalized: _b.bool = False, onesided: _b.bool = True, length: IntLike | None = None, return_complex: _b.bool = False, name: _b.str | None = None) -> Tensor: "The signal whose `stft` is closest to `x`. `length` cuts it, and unlike torch's never pads it."
    def item(self, *args: IntLike) -> Any: 'One element as a Python number: the only one, the one at a flat position, or the one at coordinates.'
    @property
    def itemsize(self) -> _b.int: 'The size of one element in bytes.'
    def kron(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The Kronecker product: a block `a * y` for each element `a` of `x`.'
    def kthvalue(x, k: IntLike, axis: IntLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The `k`-th smallest value along `axis`, by default the last, and its index.'
    layout: Any
    def lcm(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The least common multiple, which is never negative.'
    def lcm_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`lcm`, in place.'
    def ldexp(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`x * 2**y`, as float64 if either is, and as float32 otherwise.'
    def ldexp_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`ldexp`, in place.'
    def le(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x <= y`, for each element.'
    def lerp(x, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`x + weight * (y - x)`. The weight gets no gradient.'
    def lerp_(x, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`lerp`, in place.'
    def less(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def less_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_than`, in place.'
    def less_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x <= y`, for each element.'
    def less_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_equal`, in place.'
    def less_than(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def less_than_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_than`, in place.'
    def lgamma(x, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
    def lgamma_(x, name: _b.str | None = None) -> Tensor: '`lgamma`, in place.'
    def log(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The natural logarithm.'
    def log10(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 10.'
    def log10_(x, name: _b.str | None = None) -> Tensor: '`log10`, in place.'
    def log1p(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`log(1 + x)`, accurate near zero.'
    def log1p_(x, name: _b.str | None = None) -> Tensor: '`log1p`, in place.'
    def log2(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 2.'
    def log2_(x, name: _b.str | None = None) -> Tensor: '`log2`, in place.'
    def log_(x, name: _b.str | None = None) -> Tensor: '`log`, in place.'
    def log_normal_(x, mean: FloatLike = 1.0, std: FloatLike = 2.0, name: _b.str | None = None) -> Tensor: 'Fill with the exponentials of normal draws.'
    def logaddexp(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
    def logcumsumexp(x, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
    def logical_and(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether both are non-zero.'
    def logical_and_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_and`, in place.'
    def logical_not(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether each element is zero.'
    def logical_not_(x, name: _b.str | None = None) -> Tensor: '`logical_not`, in place.'
    def logical_or(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether either is non-zero.'
    def logical_or_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_or`, in place.'
    def logical_xor(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether exactly one is non-zero.'
    def logical_xor_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_xor`, in place.'
    def logit(x, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: 'The inverse of `sigmoid`. With `eps`, `x` is first clipped to `[eps, 1 - eps]`.'
    def logit_(x, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`logit`, in place.'
    def logsumexp(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
    def long(self) -> Any: 'This tensor as int64.'
    def lstsq(x, y: Tensor, rcond: FloatLike | None = None, driver: Literal['gels', 'gelsy', 'gelsd', 'gelss'] | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The least-squares solution, squared residuals, rank and singular values. What a driver lacks is empty.'
    def lt(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
    def lu(x, pivot: _b.bool = True, get_infos: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'L and U packed in one matrix, the row swaps counted from 1, and on request the place of a zero pivot.'
    def lu_unpack(x, y: Tensor, unpack_ludata: _b.bool = True, unpack_pivots: _b.bool = True, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'P, L and U from the results of `lu`. The parts that are not asked for are empty.'
    @property
    def mT(x, name: _b.str | None = None) -> Tensor: 'A view with the last two axes swapped.'
    def masked_fill(x, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`value` where the mask holds and `x` elsewhere.'
    def masked_fill_(x, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`masked_fill`, in place.'
    def masked_scatter(x, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` with the elements of `value`, in order, where the mask holds.'
    def masked_scatter_(x, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: '`masked_scatter`, in place.'
    def masked_select(x, mask: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The elements at which the mask holds, on one axis.'
    def matmul(x, y: Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The matrix product, batched over leading axes. A real and a complex matrix give a complex one.'
    def matrix_power(x, n: IntLike, name: _b.str | None = None) -> Tensor: 'The product of `n` copies of each matrix, or of its inverse.'
    def matrix_transpose(x, name: _b.str | None = None) -> Tensor: 'A view with the last two axes swapped.'
    @overload
    def max(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The largest values, without their indices. Ties share the gradient.'
    @overload
    def max(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def maximum(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The larger of each pair, or nan if either is.'
    def mean(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dtype: DTypeLike | None = None, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The mean over `axis`, or over everything. The mean of integers is truncated to an integer.'
    @overload
    def median(x, axis: IntLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The mean of the two middle values, or with `mode="min"` the lower one, and its index if there is an axis.'
    @overload
    def median(self, *args: Any, **kwargs: Any) -> Any: ...
    @overload
    def min(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The smallest values, without their indices. Ties share the gradient.'
    @overload
    def min(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def minimum(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The smaller of each pair, or nan if either is.'
    def mm(input, mat2: Tensor, name: _b.str | None = None) -> Tensor: "`matmul` without the transposes. Unlike torch's, it takes vectors and batches."
    def mod(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def mod_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def mode(x, axis: IntLike = -1, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> _b.tuple[Tensor, Tensor]: 'The smallest of the most frequent values along `axis`, and an index of it.'
    def moveaxis(x, source: ShapeLike | None, destination: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Move the axes at `source` to `destination`. The others keep their order.'
    def msort(input, *, out: Tensor | None = None) -> Tensor: 'The values sorted along the first axis.'
    def mul(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
    def mul_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`multiply`, in place.'
    def multi_dot(x, name: _b.str | None = None) -> Tensor: 'The product of a chain of matrices, in the cheapest order. The first and last may be vectors.'
    def multigammaln(x, p: IntLike, name: _b.str | None = None) -> Tensor: 'The logarithm of the gamma function of dimension `p`.'
    def multigammaln_(x, p: IntLike, name: _b.str | None = None) -> Tensor: '`multigammaln`, in place.'
    def multinomial(x, num_samples: IntLike = 1, replacement: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Positions in each row of `x`, drawn in proportion to its weights.'
    def multiplex(inputs, index: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` of the result is row `i` of `inputs[index[i]]`.'
    def multiply(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
    def multiply_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`multiply`, in place.'
    def mv(x, vec: Tensor, name: _b.str | None = None) -> Tensor: 'A matrix times a vector.'
    @property
    def name(self) -> _b.str: "The tensor's name, generated on first use."
    @name.setter
    def name(self, value: Any) -> None: ...
    def nan_to_num(x, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: "`x` with nan and the infinities replaced, the latter by default with the dtype's finite limits."
    def nan_to_num_(x, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`nan_to_num`, in place.'
    def nanmean(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The mean of the elements that are not NaN.'
    def nanmedian(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Any: 'The median of the elements that are not NaN, in the dtype of `x`. Only a bare int as `axis` gives indices.'
    def nanquantile(x, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', *, dim: ShapeLike | None = None) -> Tensor: 'The quantiles of the elements that are not NaN.'
    def nansum(x, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The sum with NaN counted as zero.'
    def narrow(input, dim: IntLike, start: IntLike, length: IntLike) -> Tensor: '`length` slices along an axis, from `start` on.'
    @property
    def ndim(self) -> _b.int: 'The number of axes.'
    def ndimension(self) -> _b.int: 'The number of axes.'
    def ne(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x != y`, for each element.'
    def neg(x, name: _b.str | None = None) -> Tensor: '`-x`. A bool stays as it is.'
    def neg_(x, name: _b.str | None = None) -> Tensor: '`neg`, in place.'
    def negative(x, name: _b.str | None = None) -> Tensor: '`-x`, for numbers only.'
    @overload
    def new_empty(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Uninitialised memory with this tensor's dtype and device."
    @overload
    def new_empty(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def new_full(x, size: ShapeLike, fill_value: Tensor | NumberLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "A tensor of one value, with this one's dtype and device."
    @overload
    def new_ones(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Ones with this tensor's dtype and device."
    @overload
    def new_ones(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def new_zeros(x, size: ShapeLike, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: "Zeros with this tensor's dtype and device."
    @overload
    def new_zeros(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def nextafter(x, y: Tensor, name: _b.str | None = None) -> Tensor: 'The floating number next to `x` in the direction of `y`.'
    def nnz(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def nonzero(x, as_tuple: _b.bool = False, *, out: Tensor | None = None) -> Any: 'The coordinates of the elements that are not zero: one row each, or with `as_tuple` one tensor per axis.'
    @overload
    def norm(x, p: FloatLike | _b.str | None = None, axis: ShapeLike | None = None, keepdim: _b.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, ord: FloatLike | _b.str | None = None) -> Tensor: '`matrix_norm` over two axes and `vector_norm` otherwise. With no `p`, two axes give the spectral norm.'
    @overload
    def norm(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def normal_(x, mean: NumberLike = 0.0, std: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Fill with normal draws.'
    def not_equal(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x != y`, for each element.'
    def not_equal_(x, y: Tensor, name: _b.str | None = None) -> Tensor: '`not_equal`, in place.'
    @property
    def num_shard(self) -> _b.int | Any: 'Into how many parts the tensor is cut.'
    def numel(x, name: _b.str | None = None) -> Tensor: 'The number of elements, as an int64 tensor.'
    def numpy(self, set_to_1d: _b.bool = True, /, *, force: _b.bool = False) -> ndarray: 'A copy as a NumPy array. bfloat16 comes out as its uint16 bits. With False, a 0-D tensor is always 0-D.'
    @property
    def offset(self) -> _b.int: 'How many bytes into its memory the tensor starts.'
    def ormqr(x, tau: Tensor, y: Tensor, left: _b.bool = True, transpose: _b.bool = False, name: _b.str | None = None) -> Tensor: "`Q @ y` or `y @ Q` for `Q = householder_product(x, tau)`. Unlike LAPACK's, Q is as narrow as `x`."
    def outer(x, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The table of all products. Both sides are flattened first.'
    def pca_lowrank(x, q: IntLike | None = None, center: _b.bool = True, niter: IntLike = 2, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: '`svd_lowrank` of the centred rows: the columns of V are the principal directions.'
    @overload
    def permute(input, dims: ShapeLike) -> Tensor: 'Reorder the axes.'
    @overload
    def permute(self, *args: Any, **kwargs: Any) -> Tensor: ...
    persistable: Any
    def pin_memory(self, blocking: _b.bool = True) -> Tensor: 'A copy in page-locked host memory, which moves to a GPU faster.'
    def pinv(x, rcond: FloatLike = 1e-15, hermitian: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
    @property
    def place(self) -> Any: 'Where the elements are stored.'
    @property
    def placements(self) -> _b.list[Any] | Any: 'How the tensor lies along each axis of its mesh.'
    def polar(abs, angle: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The complex number with this magnitude and angle.'
    def polygamma(x, n: IntLike, name: _b.str | None = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
    def polygamma_(x, n: IntLike, name: _b.str | None = None) -> Tensor: '`polygamma`, in place.'
    def pow(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x` to the power `y`.'
    def pow_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`pow`, in place.'
    @property
    def process_mesh(self) -> Any: 'The mesh.'
    def prod(x, axis: ShapeLike | None = None, keepdim: _b.bool = False, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The product over `axis`, or over everything.'
    def put_along_axis(arr, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: 'A copy of `arr` with `values` assigned, or combined by `reduce`, at `indices` along an axis.'
    def put_along_axis_(arr, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: '`put_along_axis`, in place.'
    def qr(x, mode: Literal['reduced', 'complete', 'r'] = 'reduced', name: _b.str | None = None) -> Any: 'An orthogonal Q and an upper triangular R with `Q @ R == x`. Mode "r" gives R alone.'
    def quantile(x, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The values below which the fractions `q` of the elements lie. Several fractions make a new first axis.'
    def rad2deg(x, name: _b.str | None = None) -> Tensor: 'Radians as degrees.'
    def random_(x, from_: IntLike = 0, to: IntLike | None = None, *, generator: Any = None) -> Tensor: 'Fill with whole numbers from [from_, to), from [0, from_), or from all that the dtype holds exactly.'
    def rank(input) -> Tensor: 'The number of axes, as an int32 tensor.'
    def ravel(input) -> Tensor: 'All elements on one axis.'
    def real(x, name: _b.str | None = None) -> Tensor: 'The real part, as a view.'
    def reciprocal(x, name: _b.str | None = None) -> Tensor: '`1 / x`.'
    def reciprocal_(x, name: _b.str | None = None) -> Tensor: '`reciprocal`, in place.'
    def reconstruct_from_(self, other: Tensor, /) -> None: 'Become another name for `other`.'
    def reduce_as(x, target: Tensor, name: _b.str | None = None) -> Tensor: 'The sum that undoes broadcasting from the shape of `target`.'
    def register_hook(self, hook: Callable[[Tensor], Tensor | None]) -> Any: 'Call `hook` with each gradient of this tensor. What it returns, if anything, replaces the gradient.'
    def remainder(x, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
    def remainder_(x, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
    def renorm(x, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: 'Scale down each slice along `axis` whose `p`-norm is above `max_norm`.'
    def renorm_(x, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: '`renorm`, in place.'
    @overload
    def repeat(input, repeats: IntLike | ShapeLike) -> Tensor: '`tile`, with the counts also as separate arguments.'
    @overload
    def repeat(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def repeat_interleave(x, repeats: IntLike | Tensor, axis: IntLike | None = None, name: _b.str | None = None, *, output_size: IntLike | None = None, dim: IntLike | None = None) -> Tensor: 'Repeat each slice along an axis, or each element, next to itself.'
    @property
    def requires_grad(self) -> _b.bool: 'The opposite of `stop_gradient`.'
    @requires_grad.setter
    def requires_grad(self, value: Any) -> None: ...
    def requires_grad_(self, requires_grad: _b.bool = True) -> Any: 'Set `requires_grad` and return this tensor.'
    @overload
    def reshape(x, shape: ShapeLike, name: _b.str | None = None) -> Tensor: "`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."
    @overload
    def reshape(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def reshape_(x, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`reshape`, in place.'
    @overload
    def reshape_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def resize_(x, shape: Sequence[IntLike], fill_zero: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Take a shape of any size, keeping the first elements. New elements are zeros.'
    def retain_grads(self) -> None: 'Keep the gradient of this intermediate tensor. Unlike in torch, each backward pass replaces it.'
    def reverse(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Reverse the order along the given axes.'
    def roll(x, shifts: ShapeLike | None, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, dims: ShapeLike | None = None) -> Tensor: 'Shift elements along axes, or through the flattened tensor. What leaves at the end comes in at the front.'
    def rot90(x, k: IntLike = 1, axes: Sequence[IntLike] = ..., name: _b.str | None = None) -> Tensor: 'Rotate `k` times by 90 degrees, from the first of `axes` towards the second.'
    def round(x, decimals: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded to `decimals` places, with halves going to the even neighbour. Integers stay as they are.'
    def round_(x, decimals: IntLike = 0, name: _b.str | None = None) -> Tensor: '`round`, in place.'
    def rows(self) -> _b.list[_b.int]: 'The row of the table that each stored row adds to.'
    def rsqrt(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / sqrt(x)`.'
    def rsqrt_(x, name: _b.str | None = None) -> Tensor: '`rsqrt`, in place.'
    def scale(x, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale * x + bias`, or `scale * (x + bias)`, then the activation named `act`. Constants take the dtype of `x`.'
    def scale_(x, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale`, in place.'
    @overload
    def scatter(x, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: "Replace the rows at `index` by the last of their updates, or without `overwrite` by the sum of them. `scatter(x, dim, index, src)` is torch's instead."
    @overload
    def scatter(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def scatter_(x, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, in place.'
    @overload
    def scatter_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def scatter_add(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: 'A copy of `input` with `src` added at `index` along an axis.'
    def scatter_add_(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: '`scatter_add`, in place.'
    def scatter_nd(index, updates: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`scatter_nd_add` into zeros.'
    def scatter_nd_add(x, index: Tensor, updates: Tensor, name: _b.str | None = None) -> Tensor: 'Add `updates` at the coordinates that lie along the last axis of `index`.'
    def scatter_reduce(input, dim: IntLike, index: Tensor, src: Tensor | NumberLike, reduce: _b.str, *, include_self: _b.bool = True) -> Tensor: '`put_along_axis` in torch\'s words: no broadcasting, and "sum" and "prod" as reductions.'
    def select_scatter(x, values: Tensor, axis: IntLike, index: IntLike, name: _b.str | None = None) -> Tensor: 'Replace the slice at one position along an axis.'
    def set_(x, source: Tensor | None = None, shape: Sequence[IntLike] | None = None, stride: Sequence[IntLike] | None = None, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: 'Share the memory of `source`, as it is or with a shape, strides and an offset in bytes. With none, be empty.'
    def set_value(self, value: Tensor | ndarray) -> None: 'Overwrite the values with others of the same shape and dtype, unseen by autograd.'
    def sgn(x, name: _b.str | None = None) -> Tensor: '`sign`, for floating and complex numbers only.'
    @property
    def shape(self) -> _b.list[_b.int]: 'The size of each axis.'
    def shard_index(input, index_num: IntLike, nshards: IntLike, shard_id: IntLike, ignore_value: IntLike = -1) -> Tensor: 'Each index counted from the start of one of `nshards` equal shards, or `ignore_value` if it is in another.'
    def short(self) -> Any: 'This tensor as int16.'
    def sigmoid(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / (1 + exp(-x))`.'
    def sigmoid_(x, name: _b.str | None = None) -> Tensor: '`sigmoid`, in place.'
    def sign(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '-1, 0 or 1; nan for nan; and `x / abs(x)` for a complex number.'
    def signbit(x, name: _b.str | None = None) -> Tensor: 'Whether the sign bit is set, as it is in -0.0.'
    def sin(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sine of an angle in radians.'
    def sin_(x, name: _b.str | None = None) -> Tensor: '`sin`, in place.'
    def sinc(x, name: _b.str | None = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 wherever that is not a number: at zero, but also at nan and infinity.'
    def sinc_(x, name: _b.str | None = None) -> Tensor: '`sinc`, in place.'
    def sinh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic sine.'
    def sinh_(x, name: _b.str | None = None) -> Tensor: '`sinh`, in place.'
    @property
    def size(self) -> Any: 'The number of elements.'
    def slice(input, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike]) -> Tensor: 'The range from each start to before each end, on the given axes.'
    def slice_scatter(x, value: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: 'Replace what `strided_slice` would take by `value`, which is broadcast.'
    def slogdet(x, name: _b.str | None = None) -> Tensor: 'The sign of each determinant and the log of its size, stacked along a new first axis.'
    def softmax(input, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1.'
    def solve(x, y: Tensor, left: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The solution of `x @ out == y`, or of `out @ x == y`. On the left, `y` may hold vectors.'
    @overload
    def sort(x, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The sorted values, without their indices.'
    @overload
    def sort(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def sparse_dim(self) -> _b.int: 'How many leading axes are sparse.'
    def split(x, num_or_sections: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None) -> _b.list[Tensor]: 'Cut into a number of equal parts, or into parts of the given sizes, of which one may be -1.'
    def split_with_sizes(self, split_sizes: Sequence[IntLike], dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into parts of the given sizes, which share its memory.'
    def sqrt(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The square root.'
    def sqrt_(x, name: _b.str | None = None) -> Tensor: '`sqrt`, in place.'
    def square(x, name: _b.str | None = None) -> Tensor: '`x * x`.'
    def square_(x, name: _b.str | None = None) -> Tensor: '`square`, in place.'
    def squeeze(x, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'Drop the given axes, or all, where their size is 1.'
    def squeeze_(x, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: '`squeeze`, in place.'
    def stack(x, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors of one shape along a new axis.'
    def stanh(x, scale_a: FloatLike = 0.67, scale_b: FloatLike = 1.7159, name: _b.str | None = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
    def std(x, axis: ShapeLike | None = None, unbiased: _b.bool = True, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The standard deviation.'
    def stft(x, n_fft: IntLike, hop_length: IntLike | None = None, win_length: IntLike | None = None, window: Tensor | None = None, center: _b.bool = True, pad_mode: Literal['reflect', 'constant'] = 'reflect', normalized: _b.bool = False, onesided: _b.bool | None = None, name: _b.str | None = None) -> Tensor: 'The spectra of windowed frames, as `[batch, frequencies, frames]` or without the batch.'
    @property
    def stop_gradient(self) -> _b.bool: 'Whether ops that use this tensor from now on pass no gradient to it.'
    @stop_gradient.setter
    def stop_gradient(self, value: Any) -> None: ...
    def stride(self, dim: IntLike | None = None, /) -> Any: 'The strides, or the stride of one axis.'
    def strided_slice(x, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: '`slice` with steps, which may be negative.'
    @property
    def strides(self) -> _b.list[_b.int]: 'How many elements apart the neighbours along each axis are.'
    def sub(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
    def sub_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`subtract`, in place.'
    def subtract(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
    def subtract_(x, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`subtract`, in place.'
    @overload
    def sum(x, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The sum over `axis`, or over everything.'
    @overload
    def sum(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def svd_lowrank(x, q: IntLike | None = None, niter: IntLike = 2, M: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'U, S and V of the `q` largest singular values of `x - M`, estimated from a random sketch.'
    @overload
    def swapaxes(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def swapaxes(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def swapdims(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def swapdims(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def t(input, name: _b.str | None = None) -> Tensor: 'The transpose of a matrix. Vectors and scalars stay as they are.'
    def t_(input, name: _b.str | None = None) -> Tensor: '`t`, in place.'
    def take(x, index: Tensor, mode: _b.str = 'raise', name: _b.str | None = None) -> Tensor: 'The elements at flat positions. Those out of range are refused, wrapped round ("wrap") or clipped ("clip").'
    def take_along_axis(arr, indices: Tensor, axis: IntLike, broadcast: _b.bool = True, *, out: Tensor | None = None) -> Tensor: 'The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes.'
    def take_along_dim(arr, indices: Tensor, axis: IntLike, broadcast: _b.bool = True, *, out: Tensor | None = None) -> Tensor: 'The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes.'
    def tan(x, name: _b.str | None = None) -> Tensor: 'The tangent of an angle in radians.'
    def tan_(x, name: _b.str | None = None) -> Tensor: '`tan`, in place.'
    def tanh(x, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic tangent.'
    def tanh_(x, name: _b.str | None = None) -> Tensor: '`tanh`, in place.'
    def tensor_split(x, num_or_indices: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into a number of nearly equal parts, or at the given positions. Only the latter share memory.'
    def tensordot(x, y: Tensor, axes: Any = 2, name: _b.str | None = None) -> Tensor: 'The sum of products over pairs of axes. `axes` is a count (the last of `x` with the first of `y`), one list for both, or a list for each, of which the shorter goes on like the longer.'
    def tile(x, repeat_times: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'Repeat the whole of `x` along each axis. The counts line up with the last axes.'
    def to(self, *args: Any, **kwargs: Any) -> Any: 'This tensor on another device, in another dtype, or both. Takes `(device, dtype, blocking)`, `(dtype, blocking)` or `(other, blocking)`, and `non_blocking=` and `copy=`.'
    def to_dense(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def to_sparse_coo(self, sparse_dim: IntLike) -> Tensor: 'The COO form, whose indices cover the first `sparse_dim` axes. Slices of zeros are left out.'
    def to_sparse_csr(self) -> Tensor: 'The CSR form of a matrix or a batch of matrices.'
    def to_string(self, throw_on_error: Any = False, with_details: Any = False) -> Any: ...
    def tolist(self) -> Any: 'The values as nested lists of Python numbers.'
    def top_p_sampling(x, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: IntLike = -1, k: IntLike = 0, mode: _b.str = 'truncated', return_top: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The probability and position of one draw for each row of `x`, among its likeliest entries that add up to `ps`. The entry that crosses `ps` counts only up to there in the mode "truncated", and whole otherwise. Entries below `threshold` give way to the least likely one that is not. `return_top` adds the `k` likeliest and their positions.'
    def topk(x, k: IntLike, axis: IntLike | None = None, largest: _b.bool = True, sorted: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The `k` largest or smallest values along `axis`, by default the last, and their indices.'
    def trace(x, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'The sum along a diagonal of the matrices that two axes span.'
    @overload
    def transpose(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
    @overload
    def transpose(self, *args: Any, **kwargs: Any) -> Tensor: ...
    @overload
    def transpose_(x, perm: ShapeLike, name: _b.str | None = None) -> Tensor: '`transpose`, in place.'
    @overload
    def transpose_(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def trapezoid(y, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The integral of samples `y`, taken at the points `x` or `dx` apart, by the trapezoid rule.'
    def tril(x, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros above a diagonal.'
    def tril_(x, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`tril`, in place.'
    def triu(x, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros below a diagonal.'
    def triu_(x, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`triu`, in place.'
    def true_divide(input, other: Tensor, *, out: Tensor | None = None) -> Tensor: '`input / other`. Integers give float32.'
    def trunc(input, name: _b.str | None = None) -> Tensor: 'Rounded towards zero.'
    def trunc_(input, name: _b.str | None = None) -> Tensor: '`trunc`, in place.'
    @property
    def type(self) -> Any: 'The kind of variable, as static programs name it.'
    def type_as(self, other: Any) -> Any: 'This tensor in the dtype of another.'
    def uint8(self) -> Any: 'This tensor as uint8.'
    def unbind(input, axis: IntLike = 0, *, dim: IntLike = 0) -> _b.list[Tensor]: 'The slices along an axis, without that axis. They share its memory.'
    def unflatten(x, axis: IntLike, shape: ShapeLike, name: _b.str | None = None) -> Tensor: 'Replace one axis by several. Sizes of -1 and 0 are those of `reshape`.'
    def unfold(x, axis: IntLike, size: IntLike, step: IntLike, name: _b.str | None = None) -> Tensor: 'The windows of `size` along an axis, `step` apart. Each window lies along a new last axis.'
    def uniform_(x, min: FloatLike = 0, max: FloatLike = 1.0, seed: IntLike = 0, name: _b.str | None = None, *, to: FloatLike = 1.0) -> Tensor: 'Fill with uniform draws from [min, max).'
    def unique(x, return_index: _b.bool = False, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', sorted: _b.bool = True, name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: 'The distinct elements or slices in ascending order, then as asked: first indices, flat inverse and counts.'
    def unique_consecutive(x, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: "The first of each run of equal elements or slices, then as asked: the flat inverse and the runs' lengths."
    def unsqueeze(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Insert axes of size 1, one after the other.'
    def unsqueeze_(x, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: '`unsqueeze`, in place.'
    def unstack(x, axis: IntLike = 0, num: IntLike | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Copies of the slices along an axis, without that axis. `num` is how many there must be.'
    def value(self) -> Tensor: 'This tensor: old code writes `x.value().get_tensor()`.'
    def values(self, *args: Any, **kwargs: Any) -> Any: 'Only for sparse tensors.'
    def vander(x, n: IntLike | None = None, increasing: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A matrix whose `n` columns are powers of the vector `x`, the highest first unless `increasing`.'
    def var(x, axis: ShapeLike | None = None, unbiased: _b.bool | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, correction: FloatLike = 1, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The variance. The divisor is the count less `correction`, which `unbiased` sets to 1 or 0.'
    @overload
    def view(x, shape_or_dtype: ShapeLike | DTypeLike, name: _b.str | None = None) -> Tensor: 'The memory of `x` in another shape, or read as another dtype.'
    @overload
    def view(self, *args: Any, **kwargs: Any) -> Tensor: ...
    def view_as(x, other: Tensor, name: _b.str | None = None) -> Tensor: '`x` in the shape of `other`.'
    def view_as_complex(input) -> Tensor: "`as_complex`, in torch's spelling."
    def view_as_real(input) -> Tensor: "`as_real`, in torch's spelling."
    def vsplit(x, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the first of two or more axes.'
    def where(condition, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`x` where the condition holds and `y` elsewhere. With neither, the coordinates at which it holds.'
    def where_(condition, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`where`, in place.'
    def zero_(x) -> Tensor: 'Set every element to zero.'
class XPUPinnedPlace:
    'Host memory for a Kunlun XPU. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
class XPUPlace:
    'A Kunlun XPU. No place is one.'
    def __eq__(self, other: _b.object) -> _b.bool: ...
    def __hash__(self) -> _b.int: ...
    def __init__(self, *args: Any) -> None: ...
    def custom_device_id(self) -> _b.int: ...
    def gpu_device_id(self) -> _b.int: ...
    def ipu_device_id(self) -> _b.int: ...
    def is_cpu_place(self) -> _b.bool: ...
    def is_cuda_pinned_place(self) -> _b.bool: ...
    def is_custom_place(self) -> _b.bool: ...
    def is_gpu_place(self) -> _b.bool: ...
    def is_ipu_place(self) -> _b.bool: ...
    def is_xpu_pinned_place(self) -> _b.bool: ...
    def is_xpu_place(self) -> _b.bool: ...
    def set_place(self, place: Any) -> None: ...
    def xpu_device_id(self) -> _b.int: ...
def abs(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The absolute value.'
def abs_(x: Tensor, name: _b.str | None = None) -> Tensor: '`abs`, in place.'
def acos(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse cosine, in radians.'
def acos_(x: Tensor, name: _b.str | None = None) -> Tensor: '`acos`, in place.'
def acosh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic cosine.'
def acosh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`acosh`, in place.'
def adaptive_avg_pool1d(x: Tensor, output_size: IntLike | Sequence[IntLike], name: _b.str | None = None) -> Tensor: 'The means of `output_size` windows that cover a sequence.'
def add(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x + alpha * y`.'
def add_(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`add`, in place.'
def add_n(inputs: Tensor | Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'The sum of tensors of one shape and dtype. A 0-D one goes with any shape.'
def addmm(input: Tensor, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for matrices.'
def addmm_(input: Tensor, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`addmm`, in place.'
def all(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether every element is true.'
def allclose(x: Tensor, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `isclose` holds everywhere, as a 0-D tensor.'
def amax(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `max`, but zero over an empty axis.'
def amin(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Like `min`, but zero over an empty axis.'
def angle(x: Tensor, name: _b.str | None = None) -> Tensor: 'The angle in the complex plane, in radians.'
def any(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'Whether some element is true.'
@overload
def arange(start: FloatLike = 0, end: FloatLike | None = None, step: FloatLike = 1, dtype: DTypeLike | None = None, *, name: _b.str | None = None, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Values from `start` up to, and without, `end`: int64 unless one of the three numbers is a float.'
@overload
def arange(*args: Any, **kwargs: Any) -> Tensor: ...
def argmax(x: Tensor, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first largest element along `axis`, or in the flattened tensor.'
def argmin(x: Tensor, axis: IntLike | None = None, keepdim: _b.bool = False, dtype: Any = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: 'The index of the first smallest element along `axis`, or in the flattened tensor.'
def argsort(x: Tensor, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The indices that sort `x`. Equal elements keep their order, whatever `stable` says.'
def argwhere(input: Tensor) -> Tensor: 'The coordinates of the elements that are not zero, one row each.'
def array_length(array: Any) -> Any: 'How many tensors the array holds: an int, or in static mode an int64 variable of shape [1].'
def array_read(array: Any, i: Any) -> Any: 'The tensor at position `i`.'
def array_write(x: Any, i: Any, array: Any = None) -> Any: 'Put `x` at position `i` of the array, or of a new one, and return the array.'
def as_complex(x: Tensor, name: _b.str | None = None) -> Tensor: 'Pairs of floats on the last axis as complex numbers: a view, if the pairs lie side by side.'
def as_real(x: Tensor, name: _b.str | None = None) -> Tensor: 'Complex numbers as pairs of floats on a new last axis, as a view.'
def as_strided(x: Tensor, shape: ShapeLike, stride: ShapeLike, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: "Any view of the memory behind `x`. `stride` counts elements, and `offset` bytes from that memory's start."
def as_tensor(data: Any, dtype: Any = None, device: Any = None, requires_grad: _b.bool = False, pin_memory: _b.bool = False) -> Any: "`to_tensor` with torch's keywords. Unlike torch's, it always copies."
def asarray(obj: Any, *, dtype: Any = None, device: Any = None, copy: _b.bool | None = None, requires_grad: _b.bool = False) -> Any: "`to_tensor` with the Array API's keywords. As in Paddle, it copies whatever `copy` says."
def asin(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse sine, in radians.'
def asin_(x: Tensor, name: _b.str | None = None) -> Tensor: '`asin`, in place.'
def asinh(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse hyperbolic sine.'
def asinh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`asinh`, in place.'
def assign(x: Any, output: Any = None) -> Any: 'Copy `x` into `output`, which takes its shape and dtype, or into a new tensor.'
def async_save(obj: Any, path: Any, protocol: IntLike = 4, sync_other_task: _b.bool = False, **configs: Any) -> None: '`save`. Here the file is whole when the call returns.'
def atan(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse tangent, in radians.'
def atan2(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The angle of the point whose ordinate is `x` and abscissa is `y`. Integers give float64.'
def atan_(x: Tensor, name: _b.str | None = None) -> Tensor: '`atan`, in place.'
def atanh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The inverse hyperbolic tangent.'
def atanh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`atanh`, in place.'
def atleast_1d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor, a scalar with the shape [1].'
def atleast_2d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of two or more axes, a vector as a row.'
def atleast_3d(*inputs: Any, name: _b.str | None = None) -> Any: 'Each input as a tensor of three or more axes: [N] becomes [1, N, 1], and [M, N] becomes [M, N, 1].'
def autocast(device_type: _b.str | None, dtype: Any = 'float16', enabled: _b.bool = True, cache_enabled: _b.bool = True) -> Any: "`auto_cast` at level O1, in torch's spelling. The current device counts, not `device_type`."
def baddbmm(input: Tensor, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`beta * input + alpha * (x @ y)` for stacks of matrices. A 2-D `input` holds one row for each matrix.'
def baddbmm_(input: Tensor, x: Tensor, y: Tensor, beta: FloatLike = 1.0, alpha: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: '`baddbmm`, in place.'
def bartlett_window(window_length: IntLike, periodic: _b.bool = True, *, dtype: Any = 'float32', layout: _b.str | None = None, device: Any = None, pin_memory: _b.bool = False, requires_grad: _b.bool = False) -> Any: 'A triangle that starts at zero.'
def batch(reader: Callable[[], Iterable[Any]], batch_size: IntLike, drop_last: _b.bool = False) -> Callable[[], Iterator[_b.list[Any]]]: 'A reader of lists of `batch_size` samples. The last may be shorter, unless `drop_last`.'
def bernoulli(x: Tensor, p: FloatLike | None = None, name: _b.str | None = None) -> Tensor: 'Ones with the probabilities in `x`, or with the probability `p` if it is given, and zeros otherwise.'
def bernoulli_(x: Tensor, p: Tensor | FloatLike = 0.5, name: _b.str | None = None) -> Tensor: 'Fill with ones with probability `p`, and zeros otherwise.'
bfloat16: Any
def bincount(x: Tensor, weights: Tensor | None = None, minlength: IntLike = 0, name: _b.str | None = None) -> Tensor: 'How often each non-negative integer occurs in a vector, or the sum of its weights.'
def binomial(count: Tensor, prob: Tensor, name: _b.str | None = None) -> Tensor: 'The number of successes in `count` trials of probability `prob`, as int64.'
@overload
def bitwise_and(x: Tensor, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x & y`.'
@overload
def bitwise_and(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_and_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_and`, in place.'
@overload
def bitwise_and_(*args: Any, **kwargs: Any) -> Tensor: ...
bitwise_invert = bitwise_not
bitwise_invert_ = bitwise_not_
@overload
def bitwise_left_shift(x: Tensor, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x << y`, which is the same as an arithmetic and as a logical shift.'
@overload
def bitwise_left_shift(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_left_shift_(x: Tensor, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_left_shift`, in place.'
@overload
def bitwise_left_shift_(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_not(x: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`~x`.'
@overload
def bitwise_not(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_not_(x: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_not`, in place.'
@overload
def bitwise_not_(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_or(x: Tensor, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x | y`.'
@overload
def bitwise_or(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_or_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_or`, in place.'
@overload
def bitwise_or_(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_right_shift(x: Tensor, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x >> y`. An arithmetic shift brings in copies of the sign bit, and a logical one zeros.'
@overload
def bitwise_right_shift(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_right_shift_(x: Tensor, y: Tensor, is_arithmetic: _b.bool = True, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`bitwise_right_shift`, in place.'
@overload
def bitwise_right_shift_(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_xor(x: Tensor, y: Tensor, out: Tensor | None = None, name: _b.str | None = None) -> Tensor: '`x ^ y`.'
@overload
def bitwise_xor(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def bitwise_xor_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`bitwise_xor`, in place.'
@overload
def bitwise_xor_(*args: Any, **kwargs: Any) -> Tensor: ...
def blackman_window(window_length: IntLike, periodic: _b.bool = True, *, dtype: Any = 'float32', layout: _b.str | None = None, device: Any = None, pin_memory: _b.bool = False, requires_grad: _b.bool = False) -> Any: "Blackman's window of three cosines."
def block_diag(inputs: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'A matrix with the inputs along its diagonal. A vector counts as one row.'
def bmm(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The products of two equally long stacks of matrices.'
bool: Any
def broadcast_shape(x_shape: Sequence[IntLike], y_shape: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that two shapes broadcast to. A size of -1 is unknown.'
def broadcast_shapes(*shapes: Sequence[IntLike]) -> _b.list[_b.int]: 'The shape that any number of shapes broadcast to.'
def broadcast_tensors(input: Sequence[Tensor], name: _b.str | None = None) -> _b.list[Tensor]: 'Copies of the tensors, broadcast to their common shape.'
def broadcast_to(x: Tensor, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: '`expand`, with the shape always as one argument.'
def bucketize(x: Tensor, sorted_sequence: Tensor, out_int32: _b.bool = False, right: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The bucket of each element, between the boundaries in a sorted vector.'
def cartesian_prod(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'One row for each way to pick an element from every vector. A single vector comes back as it is.'
def cast(x: Tensor, dtype: DTypeLike) -> Tensor: 'A copy of `x` in another dtype.'
def cast_(x: Tensor, dtype: DTypeLike) -> Tensor: '`cast`, in place.'
cat = concat
def cauchy_(x: Tensor, loc: Tensor | FloatLike = 0, scale: FloatLike = 1, name: _b.str | None = None) -> Tensor: 'Fill with Cauchy draws.'
def cdist(x: Tensor, y: Tensor, p: FloatLike = 2.0, compute_mode: _b.str = 'use_mm_for_euclid_dist_if_necessary', name: _b.str | None = None) -> Tensor: 'The p-norm distance from each row of `x` to each row of `y`.'
cdouble: Any
def ceil(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded up.'
def ceil_(x: Tensor, name: _b.str | None = None) -> Tensor: '`ceil`, in place.'
cfloat: Any
def check_shape(shape: Any, op_name: _b.str, expected_shape_type: Any = ..., expected_element_type: Any = ..., expected_tensor_dtype: Sequence[_b.str] = ...) -> None: 'In static mode, refuse what cannot stand for a shape. In dynamic mode the op itself does.'
def cholesky(x: Tensor, upper: _b.bool = False, name: _b.str | None = None) -> Tensor: 'The triangular factor of positive definite matrices: `L @ L.T == x`, or `U.T @ U == x`.'
def chunk(x: Tensor, chunks: IntLike, axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into `chunks` equal parts.'
clamp = clip
clamp_ = clip_
def clear_async_save_task_queue() -> None: 'Wait for `async_save`, which here leaves nothing to wait for.'
def clip(x: Tensor, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: "`x` within `[min, max]`. A missing bound is the dtype's finite limit, and a floating one makes integers float32. A bound that is a Tensor holds one number, and gets no gradient."
def clip_(x: Tensor, min: Tensor | FloatLike | None = None, max: Tensor | FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`clip`, in place. The dtype stays, so integers truncate the bounds.'
def clone(x: Tensor, name: _b.str | None = None) -> Tensor: 'A copy that passes gradients back to `x`.'
@overload
def column_stack(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'Join along the second axis, with vectors as columns.'
@overload
def column_stack(*args: Any, **kwargs: Any) -> Tensor: ...
def combinations(x: Tensor, r: IntLike = 2, with_replacement: _b.bool = False, name: _b.str | None = None) -> Tensor: 'One row for each way to pick `r` elements of the vector `x`, in order.'
def complex(real: Tensor, imag: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`real + imag * 1j`.'
complex128: Any
complex64: Any
def concat(x: Sequence[Tensor], axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors along an axis that they have.'
concatenate = concat
def conj(x: Tensor, name: _b.str | None = None) -> Tensor: 'The complex conjugate.'
def conv1d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NCL', name: _b.str | None = None) -> Tensor: 'Cross-correlate sequences with filters of shape `[out, in / groups, *kernel]`.'
def conv2d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NCHW', name: _b.str | None = None) -> Tensor: 'Cross-correlate images with filters of shape `[out, in / groups, *kernel]`.'
def conv3d(x: Tensor, weight: Tensor, bias: Tensor | None = None, stride: IntLike | Sequence[IntLike] = 1, padding: IntLike | Sequence[IntLike] | _b.str = 0, dilation: IntLike | Sequence[IntLike] = 1, groups: IntLike = 1, data_format: _b.str = 'NCDHW', name: _b.str | None = None) -> Tensor: 'Cross-correlate volumes with filters of shape `[out, in / groups, *kernel]`.'
def copysign(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'The magnitude of `x` with the sign of `y`.'
def copysign_(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`copysign`, in place.'
def cos(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The cosine of an angle in radians.'
def cos_(x: Tensor, name: _b.str | None = None) -> Tensor: '`cos`, in place.'
def cosh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic cosine.'
def cosh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`cosh`, in place.'
def count_nonzero(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'How many elements are not zero.'
def create_array(dtype: Any, initialized_list: Sequence[Any] | None = None) -> Any: 'An array that starts empty, or with the given tensors.'
def create_parameter(shape: Any, dtype: Any, name: _b.str | None = None, attr: Any = None, is_bias: _b.bool = False, default_initializer: _Initializer | None = None) -> Any: 'A trainable tensor that belongs to no layer yet.'
def create_tensor(dtype: Any, name: _b.str | None = None, persistable: _b.bool = False) -> Any: 'A tensor with no values yet, for `assign` or `out=` to fill.'
def crop(x: Tensor, shape: ShapeLike | None = None, offsets: ShapeLike | None = None, name: _b.str | None = None) -> Tensor: 'A copy of the box of `shape` that begins at `offsets`. A size of -1 reaches to the end.'
def cross(x: Tensor, y: Tensor, axis: IntLike | None = 9, name: _b.str | None = None, *, dim: IntLike | None = 9) -> Tensor: 'The cross product along an axis of size 3, by default the first.'
def cummax(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running maximum, and the index of its latest occurrence.'
def cummin(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The running minimum, and the index of its latest occurrence.'
def cumprod(x: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The running product along `dim`, or of the flattened tensor.'
def cumprod_(x: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: '`cumprod`, in place.'
def cumsum(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Tensor: 'The running sum along `axis`, or of the flattened tensor. Integers are summed as int64.'
def cumsum_(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`cumsum`, in place. Integers keep their dtype.'
def cumulative_trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The running value of `trapezoid`, from the second sample on.'
def deg2rad(x: Tensor, name: _b.str | None = None) -> Tensor: 'Degrees as radians.'
device: Any
def device_guard(device: Any) -> Any: 'Use another device inside the block.'
def diag(x: Tensor, offset: IntLike = 0, padding_value: FloatLike = 0, name: _b.str | None = None) -> Tensor: 'The diagonal of a matrix, or a square matrix with the vector `x` on a diagonal and `padding_value` elsewhere.'
def diag_embed(input: Any, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1) -> Any: 'Put the last axis of `input` on the diagonals of new matrices, which span `dim1` and `dim2`. As in Paddle, no gradient passes through it.'
def diagflat(x: Tensor, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: 'A square matrix with all the elements of `x` on a diagonal.'
def diagonal(x: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None, *, dim1: IntLike = 0, dim2: IntLike = 1) -> Tensor: 'The diagonals of the planes that two axes span, along a new last axis.'
def diagonal_scatter(x: Tensor, y: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'Replace what `diagonal` would take by `y`, which gets no gradient.'
def diff(x: Tensor, n: IntLike = 1, axis: IntLike = -1, prepend: Tensor | None = None, append: Tensor | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The differences of neighbours along `axis`, taken `n` times, after joining on `prepend` and `append`.'
def digamma(x: Tensor, name: _b.str | None = None) -> Tensor: 'The derivative of `lgamma`.'
def digamma_(x: Tensor, name: _b.str | None = None) -> Tensor: '`digamma`, in place.'
def disable_compat() -> None: 'Leave `import torch` giving the real torch, as it always does here.'
def disable_signal_handler() -> None: 'Stop handling crash signals. There is nothing to undo: paddle_compat installs no handler.'
def disable_static(place: Any = None) -> None: 'Run ops at once from now on, optionally on another device.'
def dist(x: Tensor, y: Tensor, p: FloatLike = 2, name: _b.str | None = None) -> Tensor: 'The p-norm of all of `x - y`.'
div = divide
div_ = divide_
def divide(x: Tensor, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None, out: Tensor | None = None) -> Tensor: '`x / y`. Integers give float32, unless the quotient is rounded.'
def divide_(x: Tensor, y: Tensor, name: _b.str | None = None, *, rounding_mode: Literal['trunc', 'floor'] | None = None) -> Tensor: '`divide`, in place.'
def dot(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sum of products of two vectors, or of each pair of rows. Nothing is conjugated.'
double: Any
def dsplit(x: Tensor, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the third axis.'
@overload
def dstack(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'Join along the third axis, after `atleast_3d`.'
@overload
def dstack(*args: Any, **kwargs: Any) -> Tensor: ...
class dtype(Enum):
    'The type of `paddle.float32` from Paddle 3.0 on.'
    UNDEFINED = ...
    ALL_DTYPE = ...
    BOOL = ...
    UINT8 = ...
    INT8 = ...
    UINT16 = ...
    INT16 = ...
    UINT32 = ...
    INT32 = ...
    UINT64 = ...
    INT64 = ...
    FLOAT32 = ...
    FLOAT64 = ...
    COMPLEX64 = ...
    COMPLEX128 = ...
    PSTRING = ...
    FLOAT16 = ...
    BFLOAT16 = ...
    FLOAT8_E4M3FN = ...
    FLOAT8_E5M2 = ...
e: _b.float
def eigvalsh(x: Tensor, UPLO: Literal['L', 'U'] = 'L', name: _b.str | None = None) -> Tensor: 'The ascending eigenvalues of Hermitian matrices, read from one triangle.'
def einsum(equation: _b.str, *operands: Tensor) -> Tensor: 'Einstein summation. Labels ignore case, and one that repeats in the output makes a diagonal.'
@overload
def empty(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'A tensor whose memory is not initialised.'
@overload
def empty(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def empty_like(x: Tensor, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Uninitialised memory in the shape of `x`.'
@overload
def empty_like(*args: Any, **kwargs: Any) -> Tensor: ...
def enable_compat(*, scope: _b.str | Iterable[_b.str] | None = None, blocked_modules: _b.str | Iterable[_b.str] | None = None, backend: _b.str = 'torch', silent: _b.bool = False) -> Any: 'Refuses: replacing `torch` would replace the library that paddle_compat computes with.'
class enable_grad(Any):
    'Record gradients again inside a `no_grad` block.'
    def __call__(self, func: Any) -> Any: ...
def enable_static() -> None: 'Record ops in the default Program from now on.'
eq = equal
def equal(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x == y`, for each element. A number is converted to the dtype of `x`.'
def equal_(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`equal`, in place.'
def equal_all(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'Whether the shapes and all elements are equal, as a 0-D tensor.'
def erf(x: Tensor, name: _b.str | None = None) -> Tensor: 'The error function.'
def erf_(x: Tensor, name: _b.str | None = None) -> Tensor: '`erf`, in place.'
def erfinv(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse of `erf`. It is infinite at -1 and 1, and beyond them.'
def erfinv_(x: Tensor, name: _b.str | None = None) -> Tensor: '`erfinv`, in place.'
def exp(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`e**x`.'
def exp_(x: Tensor, name: _b.str | None = None) -> Tensor: '`exp`, in place.'
@overload
def expand(x: Tensor, shape: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to `shape`. A size of -1 keeps that axis.'
@overload
def expand(*args: Any, **kwargs: Any) -> Tensor: ...
def expand_as(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` broadcast to the shape of `y`.'
def expm1(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(x) - 1`, accurate near zero.'
def expm1_(x: Tensor, name: _b.str | None = None) -> Tensor: '`expm1`, in place.'
def exponential_(x: Tensor, lam: FloatLike = 1.0, name: _b.str | None = None, *, lambd: FloatLike = 1.0) -> Tensor: 'Fill with exponential draws of rate `lam`.'
def eye(num_rows: IntLike, num_columns: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False, m: IntLike | None = None) -> Tensor: 'A matrix with ones on its diagonal.'
def fill_(x: Tensor, value: Tensor | NumberLike) -> Tensor: 'Set every element to `value`.'
def fill_constant(shape: Any, dtype: Any, value: Any, force_cpu: _b.bool = False, out: Any = None, place: Any = None, name: _b.str | None = None) -> Any: '`full`, in the argument order of Paddle 1.'
def finfo(dtype: Any) -> Any: 'The range and precision of a floating dtype, or of the parts of a complex one.'
def flatten(x: Tensor, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: 'Merge the axes from `start_axis` to `stop_axis`, both included.'
def flatten_(x: Tensor, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: _b.str | None = None, *, start_dim: IntLike = 0, end_dim: IntLike = -1) -> Tensor: '`flatten`, in place.'
def flip(x: Tensor, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Reverse the order along the given axes.'
float: Any
float16: Any
float32: Any
float64: Any
float8_e4m3fn: Any
float8_e5m2: Any
def floor(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded down.'
def floor_(x: Tensor, name: _b.str | None = None) -> Tensor: '`floor`, in place.'
def floor_divide(x: Tensor, y: Tensor | FloatLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x / y`, rounded down.'
def floor_divide_(x: Tensor, y: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`floor_divide`, in place.'
floor_mod = remainder
floor_mod_ = remainder_
def flops(net: Any, input_size: Sequence[IntLike], custom_ops: Mapping[Any, Any] | None = None, print_detail: _b.bool = False) -> _b.int: 'The operations of one forward pass, counted over the layers that have no sublayers. `custom_ops` maps a class to a function `(layer, inputs, output)` that adds to `layer.total_ops`.'
def fmax(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The larger of each pair, ignoring nan.'
def fmin(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The smaller of each pair, ignoring nan.'
def frac(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x - trunc(x)`.'
def frac_(x: Tensor, name: _b.str | None = None) -> Tensor: '`frac`, in place.'
def frexp(x: Tensor, name: _b.str | None = None) -> _b.tuple[Tensor, Tensor]: 'The mantissa and exponent, both in the dtype of `x`, with `x = mantissa * 2**exponent`.'
def from_dlpack(dlpack: Any, *, device: Any = None, copy: _b.bool | None = None) -> Tensor: 'A tensor that shares the memory of a DLPack capsule, or of any object with `__dlpack__`.'
def from_numpy(ndarray: ndarray) -> Any: "A tensor with a copy of the array. Unlike torch's, it shares no memory."
def from_torch(value: Any) -> Any: 'A torch tensor as a Tensor, or an `nn.Module` as a Layer that shares its parameters and submodules. Lists, tuples and dicts of tensors keep their nesting.'
def full(shape: ShapeLike, fill_value: Tensor | NumberLike | _b.str, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'A tensor of one value. An int or Tensor value still gives the default float dtype.'
def full_like(x: Tensor, fill_value: Tensor | NumberLike | _b.str, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'One value in the shape of `x`. Unlike `full`, it refuses a number that the dtype cannot hold.'
def gammainc(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised lower incomplete gamma function with the shape parameter `x`, from 0 to `y`.'
def gammainc_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammainc`, in place.'
def gammaincc(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The regularised upper incomplete gamma function with the shape parameter `x`, from `y` to infinity.'
def gammaincc_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`gammaincc`, in place.'
def gammaln(x: Tensor, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
def gammaln_(x: Tensor, name: _b.str | None = None) -> Tensor: '`gammaln`, in place.'
@overload
def gather(x: Tensor, index: Tensor, axis: IntLike | None = None, name: _b.str | None = None, out: Tensor | None = None, *, dim: IntLike | None = None) -> Tensor: "The slices at `index` along an axis, which a 0-D index drops. `gather(x, dim, index)` is torch's instead."
@overload
def gather(*args: Any, **kwargs: Any) -> Tensor: ...
def gather_nd(x: Tensor, index: Tensor, name: _b.str | None = None) -> Tensor: 'The slices or elements at the coordinates that lie along the last axis of `index`.'
def gaussian(shape: ShapeLike, mean: NumberLike = 0.0, std: FloatLike = 1.0, seed: IntLike = 0, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: 'Normal draws. A non-zero `seed` gives the same draws every time.'
def gcd(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The greatest common divisor, which is never negative.'
def gcd_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`gcd`, in place.'
ge = greater_equal
def geometric_(x: Tensor, probs: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: 'Fill with `log(u) / log(1 - probs)` for uniform `u`. Unlike torch, Paddle does not round this up to a count.'
ger = outer
get_autocast_cpu_dtype = get_autocast_dtype
def get_autocast_dtype(device_type: _b.str | None = None) -> _b.str: 'The half-precision dtype that is in use, or else float16.'
get_autocast_gpu_dtype = get_autocast_dtype
def get_cuda_rng_state() -> _b.list[Any]: 'The state of each GPU.'
def get_cudnn_version() -> _b.int | Any: 'The version of cuDNN as one number, or None without it.'
def get_default_device() -> _Device: 'The device in use, as torch names it.'
def get_default_dtype() -> _b.str: 'The name of the dtype that Python floats and new floating tensors take.'
def get_device(input: Tensor | None = None) -> Any: 'The name of the device in use. For a tensor, the number of its GPU, or -1.'
def get_device_module(device: Any = None) -> Any: 'The module with the functions for a kind of device, by default the kind in use.'
def get_flags(flags: _b.str | Sequence[_b.str]) -> _b.dict[_b.str, Any]: 'The value of one flag, or of several, by name.'
def get_rng_state(device: Any = None) -> _b.list[Any]: 'The state of each device of this kind, by default the kind in use.'
def grad(outputs: Tensor | Sequence[Tensor], inputs: Tensor | Sequence[Tensor], grad_outputs: Tensor | Sequence[Tensor | None] | None = None, retain_graph: _b.bool | None = None, create_graph: _b.bool = False, only_inputs: _b.bool = True, allow_unused: _b.bool = False, no_grad_vars: Tensor | Iterable[Tensor] | None = None, *, dump_backward_graph_path: _b.str | None = None) -> _b.list[Any]: 'The gradient of the summed outputs for each input, as a list. No `.grad` changes.'
greater = greater_than
def greater_equal(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x >= y`, for each element.'
def greater_equal_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_equal`, in place.'
def greater_than(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x > y`, for each element.'
def greater_than_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`greater_than`, in place.'
@overload
def group_norm(x: Tensor, num_groups: IntLike, epsilon: FloatLike = 1e-05, weight: Tensor | None = None, bias: Tensor | None = None, data_format: _b.str = 'NCHW', name: _b.str | None = None, *, eps: FloatLike = 1e-05) -> Tensor: "Give each group of a sample's channels zero mean and unit variance, then scale and shift each channel."
@overload
def group_norm(*args: Any, **kwargs: Any) -> Tensor: ...
gt = greater_than
half: Any
def hamming_window(window_length: IntLike, periodic: _b.bool = True, alpha: FloatLike = 0.54, beta: FloatLike = 0.46, *, dtype: Any = 'float32', layout: _b.str | None = None, device: Any = None, pin_memory: _b.bool = False, requires_grad: _b.bool = False) -> Any: 'The window `alpha - beta * cos(2 pi n / N)`.'
def hann_window(window_length: IntLike, periodic: _b.bool = True, *, dtype: Any = 'float32', layout: _b.str | None = None, device: Any = None, pin_memory: _b.bool = False, requires_grad: _b.bool = False) -> Any: 'A raised cosine that starts at zero.'
def heaviside(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '0 where `x` is negative, `y` where it is zero, and 1 where it is positive.'
def histogram(input: Tensor, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, weight: Tensor | None = None, density: _b.bool = False, name: _b.str | None = None) -> Tensor: "The counts in equal bins from `min` to `max`, or over the data's range if those two are equal."
def histogram_bin_edges(input: Tensor, bins: IntLike = 100, min: FloatLike = 0.0, max: FloatLike = 0.0, name: _b.str | None = None) -> Tensor: "The float32 edges of equal bins from `min` to `max`, or over the data's range if both are zero."
def histogramdd(x: Tensor, bins: IntLike | Sequence[IntLike] | Sequence[Tensor] = 10, ranges: Sequence[FloatLike] | None = None, density: _b.bool = False, weights: Tensor | None = None, name: _b.str | None = None) -> _b.tuple[Tensor, _b.list[Tensor]]: 'The histogram of points whose coordinates lie along the last axis, and its edges. `bins` may be the edges.'
def hsplit(x: Tensor, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the second axis, or along a vector.'
@overload
def hstack(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'Join along the second axis, or vectors end to end.'
@overload
def hstack(*args: Any, **kwargs: Any) -> Tensor: ...
def hypot(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`sqrt(x**2 + y**2)`.'
def hypot_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`hypot`, in place.'
def i0(x: Tensor, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 0.'
def i0_(x: Tensor, name: _b.str | None = None) -> Tensor: '`i0`, in place.'
def i0e(x: Tensor, name: _b.str | None = None) -> Tensor: '`i0(x) * exp(-abs(x))`.'
def i1(x: Tensor, name: _b.str | None = None) -> Tensor: 'The modified Bessel function of the first kind, of order 1.'
def i1e(x: Tensor, name: _b.str | None = None) -> Tensor: '`i1(x) * exp(-abs(x))`.'
def iinfo(dtype: Any) -> Any: 'The range of an integer dtype.'
def imag(x: Tensor, name: _b.str | None = None) -> Tensor: 'The imaginary part, as a view.'
def in_dynamic_mode() -> _b.bool: 'Whether ops run at once.'
def increment(x: Tensor, value: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Add `value` to a tensor of one element, in place even if it is a trainable leaf or a static Variable.'
@overload
def index_add(x: Tensor, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Add `alpha * value` to the slices at `index` along an axis.'
@overload
def index_add(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def index_add_(x: Tensor, index: Tensor, axis: IntLike, value: Tensor, alpha: NumberLike = 1, name: _b.str | None = None) -> Tensor: '`index_add`, in place.'
@overload
def index_add_(*args: Any, **kwargs: Any) -> Tensor: ...
def index_fill(x: Tensor, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: 'Set the slices at `index` along an axis to one value.'
def index_fill_(x: Tensor, index: Tensor, axis: IntLike, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`index_fill`, in place.'
def index_put(x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A copy of `x` after `x[indices] = value`, or with `accumulate` after adding each value in turn.'
def index_put_(x: Tensor, indices: Sequence[Tensor], value: Tensor, accumulate: _b.bool = False, name: _b.str | None = None) -> Tensor: '`index_put`, in place.'
def index_sample(x: Tensor, index: Tensor) -> Tensor: 'From each row of a matrix, the elements that the same row of `index` names.'
@overload
def index_select(x: Tensor, index: Tensor, axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'The slices at `index` along an axis.'
@overload
def index_select(*args: Any, **kwargs: Any) -> Tensor: ...
inf: _b.float
def inner(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The sums of products over the last axis of both. A side with one element just scales the other.'
def install(paddle_version: _b.str | None = None, *, rng: _b.str | None = None) -> None: 'Make `import paddle` give paddle_compat, here and in child processes. `paddle_version`, such as "2.6", selects a release in place of the one that the program seems written for. `rng="paddle"` draws real Paddle\'s seeded random numbers. Give both before the first use of the API.'
int: Any
int16: Any
int32: Any
int64: Any
int8: Any
def inverse(x: Tensor, name: _b.str | None = None) -> Tensor: 'The inverse of each square matrix.'
def is_autocast_enabled(device_type: _b.str | None = None) -> _b.bool: 'Whether ops are being converted.'
def is_compiled_with_cinn() -> _b.bool: "False: Paddle's compiler is not used."
def is_compiled_with_cuda() -> _b.bool: 'Whether a GPU can be used. Scripts ask this to choose between CUDAPlace and CPUPlace.'
def is_compiled_with_custom_device(device_type: _b.str) -> _b.bool: "False: Paddle's device plug-ins are not loaded."
def is_compiled_with_distribute() -> _b.bool: 'Whether processes can work together.'
def is_compiled_with_ipu() -> _b.bool: 'False: Graphcore IPU is not supported.'
def is_compiled_with_mlu() -> _b.bool: 'False: Cambricon MLU is not supported.'
def is_compiled_with_npu() -> _b.bool: 'False: Ascend NPU is not supported.'
def is_compiled_with_rocm() -> _b.bool: "Whether the GPUs are AMD's."
def is_compiled_with_xpu() -> _b.bool: 'False: Kunlun XPU is not supported.'
def is_complex(x: Any) -> _b.bool: 'Whether the elements are complex.'
def is_empty(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether there are no elements, as a bool tensor.'
def is_floating_point(x: Any) -> _b.bool: 'Whether the elements are real floats.'
def is_grad_enabled() -> _b.bool: 'Whether ops record gradients.'
def is_integer(x: Any) -> _b.bool: 'Whether the elements are integers. Booleans are not.'
def is_tensor(x: Any) -> _b.bool: 'Whether `x` is a Tensor or a static Variable.'
def isclose(x: Tensor, y: Tensor, rtol: FloatLike = 1e-05, atol: FloatLike = 1e-08, equal_nan: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether `abs(x - y) <= atol + rtol * abs(y)`, for tensors of one shape.'
def isfinite(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element is neither infinite nor nan.'
def isin(x: Tensor, test_x: Tensor, assume_unique: _b.bool = False, invert: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Whether each element of `x` occurs in `test_x`.'
def isinf(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element is infinite.'
def isnan(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element is nan.'
def isneginf(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element is negative infinity.'
def isposinf(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element is positive infinity.'
def isreal(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether each element has no imaginary part.'
def kaiser_window(window_length: IntLike, periodic: _b.bool = True, beta: FloatLike = 12.0, *, dtype: Any = 'float32', layout: _b.str | None = None, device: Any = None, pin_memory: _b.bool = False, requires_grad: _b.bool = False) -> Any: "Kaiser's window, which narrows as `beta` grows."
def kron(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The Kronecker product: a block `a * y` for each element `a` of `x`.'
def kthvalue(x: Tensor, k: IntLike, axis: IntLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike | None = None) -> _b.tuple[Tensor, Tensor]: 'The `k`-th smallest value along `axis`, by default the last, and its index.'
def layer_norm(x: Tensor, normalized_shape: IntLike | Sequence[IntLike], weight: Tensor | None = None, bias: Tensor | None = None, epsilon: FloatLike = 1e-05, name: _b.str | None = None, *, eps: FloatLike = 1e-05) -> Tensor: 'Give the trailing axes `normalized_shape` zero mean and unit variance, then scale and shift each element.'
def lcm(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The least common multiple, which is never negative.'
def lcm_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`lcm`, in place.'
def ldexp(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`x * 2**y`, as float64 if either is, and as float32 otherwise.'
def ldexp_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`ldexp`, in place.'
le = less_equal
def lerp(x: Tensor, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`x + weight * (y - x)`. The weight gets no gradient.'
def lerp_(x: Tensor, y: Tensor, weight: Tensor | FloatLike, name: _b.str | None = None) -> Tensor: '`lerp`, in place.'
less = less_than
less_ = less_than_
def less_equal(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x <= y`, for each element.'
def less_equal_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_equal`, in place.'
def less_than(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x < y`, for each element.'
def less_than_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`less_than`, in place.'
def lgamma(x: Tensor, name: _b.str | None = None) -> Tensor: '`log(abs(gamma(x)))`.'
def lgamma_(x: Tensor, name: _b.str | None = None) -> Tensor: '`lgamma`, in place.'
def linspace(start: FloatLike, stop: FloatLike, num: IntLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: '`num` values from `start` to `stop`, both included.'
def load(path: Any, **configs: Any) -> Any: 'Read what `paddle.save` wrote, or an exported model\'s weights by prefix or folder. No code from a file runs. `return_numpy=True` gives arrays, `keep_name_table=True` keeps a state dict\'s table of names, and `trust=["module.Class"]` lets a pickle use a class or function that is otherwise refused.'
def load_paddle_weights(module: Any, weights: Any, rename: Callable[[_b.str], _b.str] | None = None, strict: _b.bool = True) -> Any: "Copy a Paddle state dict, or the `.pdparams` file at a path, into a torch module. `rename` turns Paddle's keys into keys with the module's layer names. With `strict`, an unmatched key is a ValueError that lists them all, and nothing is copied. Otherwise they are returned."
def log(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The natural logarithm.'
def log10(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 10.'
def log10_(x: Tensor, name: _b.str | None = None) -> Tensor: '`log10`, in place.'
def log1p(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`log(1 + x)`, accurate near zero.'
def log1p_(x: Tensor, name: _b.str | None = None) -> Tensor: '`log1p`, in place.'
def log2(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The logarithm to base 2.'
def log2_(x: Tensor, name: _b.str | None = None) -> Tensor: '`log2`, in place.'
def log_(x: Tensor, name: _b.str | None = None) -> Tensor: '`log`, in place.'
def log_normal(mean: Tensor | FloatLike = 1.0, std: Tensor | FloatLike = 2.0, shape: ShapeLike | None = None, name: _b.str | None = None) -> Tensor: 'The exponential of `normal(mean, std, shape)`.'
def log_normal_(x: Tensor, mean: FloatLike = 1.0, std: FloatLike = 2.0, name: _b.str | None = None) -> Tensor: 'Fill with the exponentials of normal draws.'
def logaddexp(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`log(exp(x) + exp(y))`, without overflow.'
def logcumsumexp(x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: IntLike | None = None) -> Tensor: '`log(cumsum(exp(x)))`, without overflow.'
def logical_and(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether both are non-zero.'
def logical_and_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_and`, in place.'
def logical_not(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether each element is zero.'
def logical_not_(x: Tensor, name: _b.str | None = None) -> Tensor: '`logical_not`, in place.'
def logical_or(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether either is non-zero.'
def logical_or_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_or`, in place.'
def logical_xor(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Whether exactly one is non-zero.'
def logical_xor_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`logical_xor`, in place.'
def logit(x: Tensor, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: 'The inverse of `sigmoid`. With `eps`, `x` is first clipped to `[eps, 1 - eps]`.'
def logit_(x: Tensor, eps: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`logit`, in place.'
def logspace(start: FloatLike, stop: FloatLike, num: IntLike, base: FloatLike = 10.0, dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: '`base` to the power of `num` values from `start` to `stop`. An integer dtype truncates these three first.'
def logsumexp(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: '`log(sum(exp(x)))`, without overflow.'
long: Any
lt = less_than
manual_seed = seed
def masked_fill(x: Tensor, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`value` where the mask holds and `x` elsewhere.'
def masked_fill_(x: Tensor, mask: Tensor, value: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`masked_fill`, in place.'
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: 'A copy of `x` with the elements of `value`, in order, where the mask holds.'
def masked_scatter_(x: Tensor, mask: Tensor, value: Tensor, name: _b.str | None = None) -> Tensor: '`masked_scatter`, in place.'
def masked_select(x: Tensor, mask: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The elements at which the mask holds, on one axis.'
def matmul(x: Tensor, y: Tensor, transpose_x: _b.bool = False, transpose_y: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The matrix product, batched over leading axes. A real and a complex matrix give a complex one.'
def matrix_transpose(x: Tensor, name: _b.str | None = None) -> Tensor: 'A view with the last two axes swapped.'
@overload
def max(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The largest values, without their indices. Ties share the gradient.'
@overload
def max(*args: Any, **kwargs: Any) -> Tensor: ...
def maximum(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The larger of each pair, or nan if either is.'
def mean(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dtype: DTypeLike | None = None, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The mean over `axis`, or over everything. The mean of integers is truncated to an integer.'
@overload
def median(x: Tensor, axis: IntLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The mean of the two middle values, or with `mode="min"` the lower one, and its index if there is an axis.'
@overload
def median(*args: Any, **kwargs: Any) -> Any: ...
def meshgrid(*args: Any, name: _b.str | None = None, indexing: _b.str | None = None) -> _b.list[Any]: 'One grid for each vector, which repeats it along the other axes. `indexing="xy"` swaps the first two axes.'
@overload
def min(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The smallest values, without their indices. Ties share the gradient.'
@overload
def min(*args: Any, **kwargs: Any) -> Tensor: ...
def minimum(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The smaller of each pair, or nan if either is.'
def mm(input: Tensor, mat2: Tensor, name: _b.str | None = None) -> Tensor: "`matmul` without the transposes. Unlike torch's, it takes vectors and batches."
mod = remainder
mod_ = remainder_
def mode(x: Tensor, axis: IntLike = -1, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> _b.tuple[Tensor, Tensor]: 'The smallest of the most frequent values along `axis`, and an index of it.'
def moveaxis(x: Tensor, source: ShapeLike | None, destination: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Move the axes at `source` to `destination`. The others keep their order.'
def msort(input: Tensor, *, out: Tensor | None = None) -> Tensor: 'The values sorted along the first axis.'
mul = multiply
mul_ = multiply_
def multigammaln(x: Tensor, p: IntLike, name: _b.str | None = None) -> Tensor: 'The logarithm of the gamma function of dimension `p`.'
def multigammaln_(x: Tensor, p: IntLike, name: _b.str | None = None) -> Tensor: '`multigammaln`, in place.'
def multinomial(x: Tensor, num_samples: IntLike = 1, replacement: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Positions in each row of `x`, drawn in proportion to its weights.'
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: _b.str | None = None) -> Tensor: 'Row `i` of the result is row `i` of `inputs[index[i]]`.'
def multiply(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x * y`.'
def multiply_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`multiply`, in place.'
def mv(x: Tensor, vec: Tensor, name: _b.str | None = None) -> Tensor: 'A matrix times a vector.'
nan: _b.float
def nan_to_num(x: Tensor, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: "`x` with nan and the infinities replaced, the latter by default with the dtype's finite limits."
def nan_to_num_(x: Tensor, nan: FloatLike = 0.0, posinf: FloatLike | None = None, neginf: FloatLike | None = None, name: _b.str | None = None) -> Tensor: '`nan_to_num`, in place.'
def nanmean(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The mean of the elements that are not NaN.'
def nanmedian(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, mode: Literal['avg', 'min'] = 'avg', name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Any: 'The median of the elements that are not NaN, in the dtype of `x`. Only a bare int as `axis` gives indices.'
def nanquantile(x: Tensor, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', *, dim: ShapeLike | None = None) -> Tensor: 'The quantiles of the elements that are not NaN.'
def nansum(x: Tensor, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The sum with NaN counted as zero.'
def narrow(input: Tensor, dim: IntLike, start: IntLike, length: IntLike) -> Tensor: '`length` slices along an axis, from `start` on.'
ne = not_equal
def neg(x: Tensor, name: _b.str | None = None) -> Tensor: '`-x`. A bool stays as it is.'
def neg_(x: Tensor, name: _b.str | None = None) -> Tensor: '`neg`, in place.'
def negative(x: Tensor, name: _b.str | None = None) -> Tensor: '`-x`, for numbers only.'
newaxis: Any
def nextafter(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: 'The floating number next to `x` in the direction of `y`.'
class no_grad(Any):
    'Record no gradients inside this block, function or generator.'
    def __call__(self, func: Any) -> Any: ...
    def __init__(self, func: None = None) -> None: ...
def nonzero(x: Tensor, as_tuple: _b.bool = False, *, out: Tensor | None = None) -> Any: 'The coordinates of the elements that are not zero: one row each, or with `as_tuple` one tensor per axis.'
@overload
def norm(x: Tensor, p: FloatLike | _b.str | None = None, axis: ShapeLike | None = None, keepdim: _b.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, ord: FloatLike | _b.str | None = None) -> Tensor: '`matrix_norm` over two axes and `vector_norm` otherwise. With no `p`, two axes give the spectral norm.'
@overload
def norm(*args: Any, **kwargs: Any) -> Tensor: ...
def normal(mean: Tensor | NumberLike = 0.0, std: Tensor | FloatLike = 1.0, shape: ShapeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, size: ShapeLike | None = None) -> Tensor: 'Normal draws. If `mean` or `std` is a tensor, it gives the shape and dtype, and receives gradients.'
def normal_(x: Tensor, mean: NumberLike = 0.0, std: FloatLike = 1.0, name: _b.str | None = None) -> Tensor: 'Fill with normal draws.'
def not_equal(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x != y`, for each element.'
def not_equal_(x: Tensor, y: Tensor, name: _b.str | None = None) -> Tensor: '`not_equal`, in place.'
def numel(x: Tensor, name: _b.str | None = None) -> Tensor: 'The number of elements, as an int64 tensor.'
@overload
def ones(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'A tensor of ones.'
@overload
def ones(*args: Any, **kwargs: Any) -> Tensor: ...
def ones_like(x: Tensor, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Ones in the shape of `x`.'
def outer(x: Tensor, y: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The table of all products. Both sides are flattened first.'
paddle: Any
def pdist(x: Tensor, p: FloatLike = 2.0, name: _b.str | None = None) -> Tensor: 'The p-norm distance of each pair of rows, in the order of the upper triangle.'
@overload
def permute(input: Tensor, dims: ShapeLike) -> Tensor: 'Reorder the axes.'
@overload
def permute(*args: Any, **kwargs: Any) -> Tensor: ...
pi: _b.float
def poisson(x: Tensor, name: _b.str | None = None) -> Tensor: 'Poisson draws with the rates in `x`. Their gradient is zero.'
def polar(abs: Tensor, angle: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The complex number with this magnitude and angle.'
def polygamma(x: Tensor, n: IntLike, name: _b.str | None = None) -> Tensor: 'The `n`-th derivative of `digamma`.'
def polygamma_(x: Tensor, n: IntLike, name: _b.str | None = None) -> Tensor: '`polygamma`, in place.'
def positive(x: Tensor, name: _b.str | None = None) -> Tensor: '`+x`, which is `x` itself.'
def pow(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`x` to the power `y`.'
def pow_(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`pow`, in place.'
def prod(x: Tensor, axis: ShapeLike | None = None, keepdim: _b.bool = False, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The product over `axis`, or over everything.'
pstring: Any
def put_along_axis(arr: Tensor, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: 'A copy of `arr` with `values` assigned, or combined by `reduce`, at `indices` along an axis.'
def put_along_axis_(arr: Tensor, indices: Tensor, values: Any, axis: IntLike, reduce: _b.str = 'assign', include_self: _b.bool = True, broadcast: _b.bool = True) -> Tensor: '`put_along_axis`, in place.'
def quantile(x: Tensor, q: Tensor | FloatLike | Sequence[FloatLike], axis: ShapeLike | None = None, keepdim: _b.bool = False, interpolation: Literal['linear', 'lower', 'higher', 'midpoint', 'nearest'] = 'linear', name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The values below which the fractions `q` of the elements lie. Several fractions make a new first axis.'
def rad2deg(x: Tensor, name: _b.str | None = None) -> Tensor: 'Radians as degrees.'
@overload
def rand(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Uniform draws from [0, 1).'
@overload
def rand(*args: Any, **kwargs: Any) -> Tensor: ...
def rand_like(input: Tensor, name: _b.str | None = None, *, dtype: DTypeLike | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: 'Uniform draws from [0, 1) in the shape of `input`.'
def randint(low: IntLike = 0, high: IntLike | None = None, shape: ShapeLike = ..., dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: 'Whole numbers from [low, high), or from [0, low) without `high`.'
def randint_like(x: Tensor, low: IntLike = 0, high: IntLike | None = None, dtype: DTypeLike | None = None, name: _b.str | None = None) -> Tensor: '`randint` in the shape and, by default, the dtype of `x`.'
@overload
def randn(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Normal draws with mean 0 and variance 1.'
@overload
def randn(*args: Any, **kwargs: Any) -> Tensor: ...
def randn_like(x: Tensor, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: Any = False) -> Tensor: 'Normal draws with mean 0 and variance 1 in the shape of `x`.'
def random_(x: Tensor, from_: IntLike = 0, to: IntLike | None = None, *, generator: Any = None) -> Tensor: 'Fill with whole numbers from [from_, to), from [0, from_), or from all that the dtype holds exactly.'
def randperm(n: IntLike, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'The numbers below `n` in a random order.'
def range(start: FloatLike = 0, end: FloatLike | None = None, step: FloatLike = 1, dtype: DTypeLike | None = None, *, name: _b.str | None = None, out: Tensor | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: 'Values from `start` up to, and with, `end`, in the default float dtype.'
def rank(input: Tensor) -> Tensor: 'The number of axes, as an int32 tensor.'
def ravel(input: Tensor) -> Tensor: 'All elements on one axis.'
raw: Any
def real(x: Tensor, name: _b.str | None = None) -> Tensor: 'The real part, as a view.'
def reciprocal(x: Tensor, name: _b.str | None = None) -> Tensor: '`1 / x`.'
def reciprocal_(x: Tensor, name: _b.str | None = None) -> Tensor: '`reciprocal`, in place.'
def reduce_as(x: Tensor, target: Tensor, name: _b.str | None = None) -> Tensor: 'The sum that undoes broadcasting from the shape of `target`.'
def remainder(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'What `floor_divide` leaves over, with the sign of `y`. A number is converted to the dtype of `x`.'
def remainder_(x: Tensor, y: Tensor | NumberLike, name: _b.str | None = None) -> Tensor: '`remainder`, in place.'
def renorm(x: Tensor, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: 'Scale down each slice along `axis` whose `p`-norm is above `max_norm`.'
def renorm_(x: Tensor, p: FloatLike, axis: IntLike, max_norm: FloatLike) -> Tensor: '`renorm`, in place.'
@overload
def repeat(input: Tensor, repeats: IntLike | ShapeLike) -> Tensor: '`tile`, with the counts also as separate arguments.'
@overload
def repeat(*args: Any, **kwargs: Any) -> Tensor: ...
def repeat_interleave(x: Tensor, repeats: IntLike | Tensor, axis: IntLike | None = None, name: _b.str | None = None, *, output_size: IntLike | None = None, dim: IntLike | None = None) -> Tensor: 'Repeat each slice along an axis, or each element, next to itself.'
@overload
def reshape(x: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: "`x` in another shape. A size of -1 is worked out, and 0 keeps the input's size on that axis."
@overload
def reshape(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def reshape_(x: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`reshape`, in place.'
@overload
def reshape_(*args: Any, **kwargs: Any) -> Tensor: ...
def resize_(x: Tensor, shape: Sequence[IntLike], fill_zero: _b.bool = False, name: _b.str | None = None) -> Tensor: 'Take a shape of any size, keeping the first elements. New elements are zeros.'
reverse = flip
def roll(x: Tensor, shifts: ShapeLike | None, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None, dims: ShapeLike | None = None) -> Tensor: 'Shift elements along axes, or through the flattened tensor. What leaves at the end comes in at the front.'
def rot90(x: Tensor, k: IntLike = 1, axes: Sequence[IntLike] = ..., name: _b.str | None = None) -> Tensor: 'Rotate `k` times by 90 degrees, from the first of `axes` towards the second.'
def round(x: Tensor, decimals: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Rounded to `decimals` places, with halves going to the even neighbour. Integers stay as they are.'
def round_(x: Tensor, decimals: IntLike = 0, name: _b.str | None = None) -> Tensor: '`round`, in place.'
row_stack = vstack
def rsqrt(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / sqrt(x)`.'
def rsqrt_(x: Tensor, name: _b.str | None = None) -> Tensor: '`rsqrt`, in place.'
def save(obj: Any, path: Any, protocol: IntLike = 4, **configs: Any) -> None: "Write a state dict, a tensor or any nesting of them, in Paddle's format. A failed save leaves the old file. `use_binary_format=True` writes one tensor as a bare record, and `safetensors=True` a state dict in that format."
def scale(x: Tensor, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale * x + bias`, or `scale * (x + bias)`, then the activation named `act`. Constants take the dtype of `x`.'
def scale_(x: Tensor, scale: Tensor | FloatLike = 1.0, bias: FloatLike = 0.0, bias_after_scale: _b.bool = True, act: _b.str | None = None, name: _b.str | None = None) -> Tensor: '`scale`, in place.'
@overload
def scatter(x: Tensor, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: "Replace the rows at `index` by the last of their updates, or without `overwrite` by the sum of them. `scatter(x, dim, index, src)` is torch's instead."
@overload
def scatter(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def scatter_(x: Tensor, index: Tensor, updates: Tensor, overwrite: _b.bool = True, name: _b.str | None = None, out: Tensor | None = None) -> Tensor: '`scatter`, in place.'
@overload
def scatter_(*args: Any, **kwargs: Any) -> Tensor: ...
def scatter_add(input: Tensor, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: 'A copy of `input` with `src` added at `index` along an axis.'
def scatter_add_(input: Tensor, dim: IntLike, index: Tensor, src: Tensor | NumberLike) -> Tensor: '`scatter_add`, in place.'
def scatter_nd(index: Tensor, updates: Tensor, shape: ShapeLike, name: _b.str | None = None) -> Tensor: '`scatter_nd_add` into zeros.'
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: _b.str | None = None) -> Tensor: 'Add `updates` at the coordinates that lie along the last axis of `index`.'
def scatter_reduce(input: Tensor, dim: IntLike, index: Tensor, src: Tensor | NumberLike, reduce: _b.str, *, include_self: _b.bool = True) -> Tensor: '`put_along_axis` in torch\'s words: no broadcasting, and "sum" and "prod" as reductions.'
def searchsorted(sorted_sequence: Tensor, values: Tensor, out_int32: _b.bool = False, right: _b.bool = False, name: _b.str | None = None, *, side: Literal['left', 'right'] | None = None, sorter: Tensor | None = None, out: Tensor | None = None) -> Tensor: 'Where each value would be inserted to keep the last axis of `sorted_sequence` in order.'
def seed(seed: IntLike) -> Generator: "Seed the generator of every device, and return the CPU's."
def select_scatter(x: Tensor, values: Tensor, axis: IntLike, index: IntLike, name: _b.str | None = None) -> Tensor: 'Replace the slice at one position along an axis.'
def set_(x: Tensor, source: Tensor | None = None, shape: Sequence[IntLike] | None = None, stride: Sequence[IntLike] | None = None, offset: IntLike = 0, name: _b.str | None = None) -> Tensor: 'Share the memory of `source`, as it is or with a shape, strides and an offset in bytes. With none, be empty.'
def set_cuda_rng_state(state_list: Sequence[Any]) -> None: 'Go on from the states that `get_cuda_rng_state` gave. With no GPU it does nothing.'
def set_default_device(device: Any) -> None: "`set_device`, under torch's name."
def set_default_dtype(d: Any) -> None: 'Choose the dtype that Python floats and new floating tensors take.'
def set_device(device: Any) -> Any: 'Choose where new tensors go: "cpu", "gpu", "gpu:N", a place or the number of a GPU.'
def set_flags(flags: _b.dict[_b.str, Any]) -> None: 'Set flags by name.'
class set_grad_enabled(Any):
    'Turn gradient recording on or off: from now on, or inside a block or function.'
    def __call__(self, func: Any) -> Any: ...
def set_printoptions(precision: IntLike | None = None, threshold: IntLike | None = None, edgeitems: IntLike | None = None, sci_mode: _b.bool | None = None, linewidth: IntLike | None = None) -> None: 'Change how tensors print. An option left as None keeps its value.'
def set_rng_state(state_list: Sequence[Any], device: Any = None) -> None: 'Go on from the states that `get_rng_state` gave.'
def sgn(x: Tensor, name: _b.str | None = None) -> Tensor: '`sign`, for floating and complex numbers only.'
def shape(input: Tensor) -> Tensor: 'The shape as a tensor, which in a static graph is known only at run time.'
def shard_index(input: Tensor, index_num: IntLike, nshards: IntLike, shard_id: IntLike, ignore_value: IntLike = -1) -> Tensor: 'Each index counted from the start of one of `nshards` equal shards, or `ignore_value` if it is in another.'
short: Any
def sigmoid(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '`1 / (1 + exp(-x))`.'
def sigmoid_(x: Tensor, name: _b.str | None = None) -> Tensor: '`sigmoid`, in place.'
def sign(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: '-1, 0 or 1; nan for nan; and `x / abs(x)` for a complex number.'
def signbit(x: Tensor, name: _b.str | None = None) -> Tensor: 'Whether the sign bit is set, as it is in -0.0.'
def sin(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The sine of an angle in radians.'
def sin_(x: Tensor, name: _b.str | None = None) -> Tensor: '`sin`, in place.'
def sinc(x: Tensor, name: _b.str | None = None) -> Tensor: '`sin(pi * x) / (pi * x)`, and 1 wherever that is not a number: at zero, but also at nan and infinity.'
def sinc_(x: Tensor, name: _b.str | None = None) -> Tensor: '`sinc`, in place.'
def sinh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic sine.'
def sinh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`sinh`, in place.'
def slice(input: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike]) -> Tensor: 'The range from each start to before each end, on the given axes.'
def slice_scatter(x: Tensor, value: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: 'Replace what `strided_slice` would take by `value`, which is broadcast.'
def softmax(input: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, *, out: Tensor | None = None) -> Tensor: '`exp(input)`, scaled to sum to 1 along `dim`. The default is 0 for ranks 0, 1 and 3, and otherwise 1.'
@overload
def sort(x: Tensor, axis: IntLike = -1, descending: _b.bool = False, stable: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The sorted values, without their indices.'
@overload
def sort(*args: Any, **kwargs: Any) -> Tensor: ...
def split(x: Tensor, num_or_sections: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None) -> _b.list[Tensor]: 'Cut into a number of equal parts, or into parts of the given sizes, of which one may be -1.'
def split_with_sizes(self: Tensor, split_sizes: Sequence[IntLike], dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into parts of the given sizes, which share its memory.'
def sqrt(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The square root.'
def sqrt_(x: Tensor, name: _b.str | None = None) -> Tensor: '`sqrt`, in place.'
def square(x: Tensor, name: _b.str | None = None) -> Tensor: '`x * x`.'
def square_(x: Tensor, name: _b.str | None = None) -> Tensor: '`square`, in place.'
def squeeze(x: Tensor, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'Drop the given axes, or all, where their size is 1.'
def squeeze_(x: Tensor, axis: ShapeLike | None = None, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: '`squeeze`, in place.'
def stack(x: Sequence[Tensor], axis: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike = 0) -> Tensor: 'Join tensors of one shape along a new axis.'
def standard_gamma(x: Tensor, name: _b.str | None = None) -> Tensor: 'Gamma draws with the shape parameters in `x` and scale 1.'
def standard_normal(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: 'Normal draws with mean 0 and variance 1.'
def stanh(x: Tensor, scale_a: FloatLike = 0.67, scale_b: FloatLike = 1.7159, name: _b.str | None = None) -> Tensor: '`scale_b * tanh(scale_a * x)`.'
def std(x: Tensor, axis: ShapeLike | None = None, unbiased: _b.bool = True, keepdim: _b.bool = False, name: _b.str | None = None, *, dim: ShapeLike | None = None) -> Tensor: 'The standard deviation.'
def strided_slice(x: Tensor, axes: Sequence[IntLike], starts: Sequence[IntLike], ends: Sequence[IntLike], strides: Sequence[IntLike], name: _b.str | None = None) -> Tensor: '`slice` with steps, which may be negative.'
sub = subtract
sub_ = subtract_
def subtract(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1, out: Tensor | None = None) -> Tensor: '`x - alpha * y`.'
def subtract_(x: Tensor, y: Tensor, name: _b.str | None = None, *, alpha: NumberLike = 1) -> Tensor: '`subtract`, in place.'
@overload
def sum(x: Tensor, axis: ShapeLike | None = None, dtype: DTypeLike | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The sum over `axis`, or over everything.'
@overload
def sum(*args: Any, **kwargs: Any) -> Tensor: ...
def summary(net: Any, input_size: Any = None, dtypes: Any = None, input: Any = None) -> _b.dict[_b.str, Any]: 'Print the table, from one run on `input` or on random data of `input_size`, and return the parameter counts. A list of sizes gives one argument each. Only the layers that run are counted.'
swapaxes = transpose
swapdims = transpose
def t(input: Tensor, name: _b.str | None = None) -> Tensor: 'The transpose of a matrix. Vectors and scalars stay as they are.'
def t_(input: Tensor, name: _b.str | None = None) -> Tensor: '`t`, in place.'
def take(x: Tensor, index: Tensor, mode: _b.str = 'raise', name: _b.str | None = None) -> Tensor: 'The elements at flat positions. Those out of range are refused, wrapped round ("wrap") or clipped ("clip").'
def take_along_axis(arr: Tensor, indices: Tensor, axis: IntLike, broadcast: _b.bool = True, *, out: Tensor | None = None) -> Tensor: 'The elements at `indices` along an axis. With `broadcast`, the two are broadcast on the other axes.'
take_along_dim = take_along_axis
def tan(x: Tensor, name: _b.str | None = None) -> Tensor: 'The tangent of an angle in radians.'
def tan_(x: Tensor, name: _b.str | None = None) -> Tensor: '`tan`, in place.'
def tanh(x: Tensor, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'The hyperbolic tangent.'
def tanh_(x: Tensor, name: _b.str | None = None) -> Tensor: '`tanh`, in place.'
tensor: Any
def tensor_array_to_tensor(input: Any, axis: IntLike = 1, use_stack: _b.bool = False, name: _b.str | None = None, *, dim: IntLike = 1) -> _b.tuple[Any, Any]: "The array's tensors joined along `axis`, and the size of each on that axis."
def tensor_split(x: Tensor, num_or_indices: IntLike | Sequence[IntLike], axis: IntLike = 0, name: _b.str | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Cut into a number of nearly equal parts, or at the given positions. Only the latter share memory.'
def tensordot(x: Tensor, y: Tensor, axes: Any = 2, name: _b.str | None = None) -> Tensor: 'The sum of products over pairs of axes. `axes` is a count (the last of `x` with the first of `y`), one list for both, or a list for each, of which the shorter goes on like the longer.'
def tile(x: Tensor, repeat_times: IntLike | ShapeLike, name: _b.str | None = None) -> Tensor: 'Repeat the whole of `x` along each axis. The counts line up with the last axes.'
def to_dlpack(x: Tensor | _DenseTensor) -> Any: "A DLPack capsule that shares the tensor's memory. It can be consumed once."
def to_tensor(data: Any, dtype: Any = None, place: Any = None, stop_gradient: _b.bool = True) -> Any: 'A tensor with a copy of `data`: a number, a nested list, a NumPy array or another tensor.'
def to_torch(value: Any) -> Any: 'A Tensor as a torch tensor, or a Layer as an `nn.Module` that shares its parameters and sublayers. Lists, tuples and dicts of tensors keep their nesting.'
def tolist(x: Tensor) -> Any: 'The values as nested lists of Python numbers.'
def top_p_sampling(x: Tensor, ps: Tensor, threshold: Tensor | None = None, topp_seed: Tensor | None = None, seed: IntLike = -1, k: IntLike = 0, mode: _b.str = 'truncated', return_top: _b.bool = False, name: _b.str | None = None) -> _b.tuple[Tensor, ...]: 'The probability and position of one draw for each row of `x`, among its likeliest entries that add up to `ps`. The entry that crosses `ps` counts only up to there in the mode "truncated", and whole otherwise. Entries below `threshold` give way to the least likely one that is not. `return_top` adds the `k` likeliest and their positions.'
def topk(x: Tensor, k: IntLike, axis: IntLike | None = None, largest: _b.bool = True, sorted: _b.bool = True, name: _b.str | None = None, *, out: Tensor | None = None, dim: IntLike | None = None) -> Any: 'The `k` largest or smallest values along `axis`, by default the last, and their indices.'
def trace(x: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: _b.str | None = None) -> Tensor: 'The sum along a diagonal of the matrices that two axes span.'
@overload
def transpose(x: Tensor, perm: ShapeLike, name: _b.str | None = None) -> Tensor: 'Reorder the axes. Those past the end of a short `perm` stay. `transpose(x, a, b)` swaps two.'
@overload
def transpose(*args: Any, **kwargs: Any) -> Tensor: ...
@overload
def transpose_(x: Tensor, perm: ShapeLike, name: _b.str | None = None) -> Tensor: '`transpose`, in place.'
@overload
def transpose_(*args: Any, **kwargs: Any) -> Tensor: ...
def trapezoid(y: Tensor, x: Tensor | None = None, dx: Tensor | FloatLike | None = None, axis: IntLike = -1, name: _b.str | None = None, *, input: Tensor | None = None, dim: IntLike = -1) -> Tensor: 'The integral of samples `y`, taken at the points `x` or `dx` apart, by the trapezoid rule.'
def tril(x: Tensor, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros above a diagonal.'
def tril_(x: Tensor, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`tril`, in place.'
def tril_indices(row: IntLike, col: IntLike | None, offset: IntLike = 0, dtype: DTypeLike = 'int64') -> Tensor: 'The rows and the columns of the elements on and below a diagonal.'
def triu(x: Tensor, diagonal: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None) -> Tensor: 'Each matrix with zeros below a diagonal.'
def triu_(x: Tensor, diagonal: IntLike = 0, name: _b.str | None = None) -> Tensor: '`triu`, in place.'
def triu_indices(row: IntLike, col: IntLike | None = None, offset: IntLike = 0, dtype: DTypeLike = 'int64') -> Tensor: 'The rows and the columns of the elements on and above a diagonal.'
def true_divide(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor: '`input / other`. Integers give float32.'
def trunc(input: Tensor, name: _b.str | None = None) -> Tensor: 'Rounded towards zero.'
def trunc_(input: Tensor, name: _b.str | None = None) -> Tensor: '`trunc`, in place.'
uint16: Any
uint32: Any
uint64: Any
uint8: Any
def unbind(input: Tensor, axis: IntLike = 0, *, dim: IntLike = 0) -> _b.list[Tensor]: 'The slices along an axis, without that axis. They share its memory.'
def unflatten(x: Tensor, axis: IntLike, shape: ShapeLike, name: _b.str | None = None) -> Tensor: 'Replace one axis by several. Sizes of -1 and 0 are those of `reshape`.'
def unfold(x: Tensor, axis: IntLike, size: IntLike, step: IntLike, name: _b.str | None = None) -> Tensor: 'The windows of `size` along an axis, `step` apart. Each window lies along a new last axis.'
def uniform(shape: ShapeLike, dtype: DTypeLike | None = None, min: FloatLike = 0, max: FloatLike = 1.0, seed: IntLike = 0, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False) -> Tensor: 'Uniform draws from [min, max). A non-zero `seed` gives the same draws every time.'
def uniform_(x: Tensor, min: FloatLike = 0, max: FloatLike = 1.0, seed: IntLike = 0, name: _b.str | None = None, *, to: FloatLike = 1.0) -> Tensor: 'Fill with uniform draws from [min, max).'
def unique(x: Tensor, return_index: _b.bool = False, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', sorted: _b.bool = True, name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: 'The distinct elements or slices in ascending order, then as asked: first indices, flat inverse and counts.'
def unique_consecutive(x: Tensor, return_inverse: _b.bool = False, return_counts: _b.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _b.str | None = None, *, dim: IntLike | None = None) -> Any: "The first of each run of equal elements or slices, then as asked: the flat inverse and the runs' lengths."
def unsqueeze(x: Tensor, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: 'Insert axes of size 1, one after the other.'
def unsqueeze_(x: Tensor, axis: ShapeLike | None, name: _b.str | None = None) -> Tensor: '`unsqueeze`, in place.'
def unstack(x: Tensor, axis: IntLike = 0, num: IntLike | None = None, *, dim: IntLike = 0) -> _b.list[Tensor]: 'Copies of the slices along an axis, without that axis. `num` is how many there must be.'
def vander(x: Tensor, n: IntLike | None = None, increasing: _b.bool = False, name: _b.str | None = None) -> Tensor: 'A matrix whose `n` columns are powers of the vector `x`, the highest first unless `increasing`.'
def var(x: Tensor, axis: ShapeLike | None = None, unbiased: _b.bool | None = None, keepdim: _b.bool = False, name: _b.str | None = None, *, correction: FloatLike = 1, out: Tensor | None = None, dim: ShapeLike | None = None) -> Tensor: 'The variance. The divisor is the count less `correction`, which `unbiased` sets to 1 or 0.'
def vecdot(x: Tensor, y: Tensor, axis: IntLike = -1, name: _b.str | None = None, *, dim: IntLike = -1) -> Tensor: 'The sum of `conj(x) * y` along an axis.'
@overload
def view(x: Tensor, shape_or_dtype: ShapeLike | DTypeLike, name: _b.str | None = None) -> Tensor: 'The memory of `x` in another shape, or read as another dtype.'
@overload
def view(*args: Any, **kwargs: Any) -> Tensor: ...
def view_as(x: Tensor, other: Tensor, name: _b.str | None = None) -> Tensor: '`x` in the shape of `other`.'
def view_as_complex(input: Tensor) -> Tensor: "`as_complex`, in torch's spelling."
def view_as_real(input: Tensor) -> Tensor: "`as_real`, in torch's spelling."
def vsplit(x: Tensor, num_or_indices: IntLike | Sequence[IntLike], name: _b.str | None = None) -> _b.list[Tensor]: '`tensor_split` along the first of two or more axes.'
@overload
def vstack(x: Sequence[Tensor], name: _b.str | None = None) -> Tensor: 'Join along the first axis, with vectors as rows.'
@overload
def vstack(*args: Any, **kwargs: Any) -> Tensor: ...
def where(condition: Tensor, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`x` where the condition holds and `y` elsewhere. With neither, the coordinates at which it holds.'
def where_(condition: Tensor, x: Tensor | NumberLike | None = None, y: Tensor | NumberLike | None = None, name: _b.str | None = None, *, input: Tensor | NumberLike | None = None, other: Tensor | NumberLike | None = None) -> Any: '`where`, in place.'
def zero_(x: Tensor) -> Tensor: 'Set every element to zero.'
@overload
def zeros(shape: ShapeLike, dtype: DTypeLike | None = None, name: _b.str | None = None, *, out: Tensor | None = None, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'A tensor of zeros.'
@overload
def zeros(*args: Any, **kwargs: Any) -> Tensor: ...
def zeros_like(x: Tensor, dtype: DTypeLike | None = None, name: _b.str | None = None, *, device: Any = None, requires_grad: Any = False, pin_memory: Any = False) -> Tensor: 'Zeros in the shape of `x`.'
from . import amp as amp
from . import audio as audio
from . import autograd as autograd
from . import base as base
from . import callbacks as callbacks
from . import compat as compat
from . import cuda as cuda
from . import distributed as distributed
from . import distribution as distribution
from . import fft as fft
from . import fluid as fluid
from . import framework as framework
from . import functional as functional
from . import geometric as geometric
from . import hub as hub
from . import incubate as incubate
from . import inference as inference
from . import interop as interop
from . import io as io
from . import jit as jit
from . import linalg as linalg
from . import metric as metric
from . import nn as nn
from . import onnx as onnx
from . import optimizer as optimizer
from . import profiler as profiler
from . import quantization as quantization
from . import random as random
from . import regularizer as regularizer
from . import signal as signal
from . import sparse as sparse
from . import special as special
from . import static as static
from . import sysconfig as sysconfig
from . import text as text
from . import utils as utils
from . import version as version
from . import vision as vision
cli: Any
common_ops_import: Any
core: Any
dataset: Any
hapi: Any
migrate: Any
pir: Any
pir_utils: Any
reader: Any
testing: Any
__version__: str
