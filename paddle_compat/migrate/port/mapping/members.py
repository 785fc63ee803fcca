"""The members of Layer and Tensor, modes, and what stands in for things that are not ported."""

from __future__ import annotations

import contextlib  # noqa: F401  (a table names it)
import itertools
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ._entry import DType, Sizes, is_plain, known, ports, table
from .parameters import channels_to_front, create_parameter

# Expressions that take the place of a name that is not a function or a layer.
CONSTANTS = {
    **{name: f"torch.{name}" for name in "Tensor dtype bool uint8 int8 int16 int32 int64".split()},
    **{name: f"torch.{name}" for name in "float16 bfloat16 float32 float64 complex64 complex128 inf nan pi".split()},
    **{name: f"torch.{name}" for name in "no_grad enable_grad set_grad_enabled is_grad_enabled is_tensor".split()},
    "seed": "torch.manual_seed",
    "nn.SyncBatchNorm.convert_sync_batchnorm": "nn.SyncBatchNorm.convert_sync_batchnorm",
    "base.framework.EagerParamBase": "nn.Parameter",
}
# Decorators that change nothing in eager code.
IDLE_DECORATORS = ("jit.to_static", "jit.not_to_static")
# Calls that matter in static graphs only.
IDLE_CALLS = [
    f"common_ops_import.{name}" for name in "LayerHelper check_type check_dtype check_variable_and_dtype".split()
]
# The attributes of Paddle's layers, by torch's names.
LAYER_ATTRIBUTES = {
    **{f"_{name}": name for name in "in_channels out_channels kernel_size stride padding dilation groups".split()},
    **{f"_{name}": name for name in "num_features num_groups num_channels normalized_shape padding_mode".split()},
    **{f"_{name}": name for name in "num_embeddings embedding_dim padding_idx weight output_size".split()},
    "_mean": "running_mean",
    "_variance": "running_var",
    "_epsilon": "eps",
    "_sub_layers": "_modules",
}
LAYER_SETTINGS = {"_dtype": "torch.get_default_dtype()", "_name": "None", "_data_format": "data_format_of({})"}
# Members of Layer that torch's Module has with the same meaning.
SHARED_MEMBERS = """training forward apply train eval children named_children _parameters _buffers weight bias p
    append extend insert keys values items update pop clear register_forward_pre_hook flatten_parameters
    hidden_size input_size num_layers state_dict"""
# Members of Tensor that torch's has with the same meaning.
SHARED_TENSOR_MEMBERS = "dtype ndim data grad is_leaf requires_grad"

table("", {"in_dynamic_mode": "True", "framework.in_dynamic_or_pir_mode": "True"})
table("", {"nn.layer.layers.in_declarative_mode": "False", "framework.in_pir_mode": "False"})
table("", {f"is_compiled_with_{name}": "False" for name in ("xpu", "ipu", "cinn", "rocm")})
table("", {"is_compiled_with_cuda": "torch.cuda.is_available", "get_device": "device_name()"})
table("", {"distributed.get_world_size": "world_size()", "distributed.get_rank": "process_rank()"})
table("", {"static.amp.fp16_guard": "contextlib.nullcontext"})
table("d: DType", {"set_default_dtype": "torch.set_default_dtype(d)"})
table("x: Tensor, axis", {"Tensor.unsqueeze_": "x.unsqueeze_(axis)", "Tensor.squeeze_": "x.squeeze_(axis)"})
table("x: Tensor, y: Tensor", {f"Tensor.{name}_": f"x.{name}_(y)" for name in ("add", "subtract", "multiply")})
table("device_type", {"is_compiled_with_custom_device": "False"})
table("x: Tensor", {"Tensor.zero_": "x.data.zero_()"})
table("x: Tensor, other: Tensor, blocking=True", {"Tensor.copy_": "x.data.copy_(other)"})
table("x: Tensor, mean=0.0, std=1.0", {"Tensor.normal_": "x.data.normal_(mean, std)"})
table("x: Tensor", {"Tensor.element_size": "x.element_size()", "is_floating_point": "x.is_floating_point()"})
table("x: Tensor, value", {"Tensor.fill_": "x.data.fill_(value)"})
table("self, hook", {"nn.Layer.register_forward_post_hook": "self.register_forward_hook(hook)"})
table("self", {f"nn.Layer.{name}": f"list(self.{name}())" for name in ("parameters", "buffers")})
table("self, prefix=''", {"nn.Layer.named_parameters": "self.named_parameters(prefix=prefix or '')"})


def device_name() -> str:
    return "gpu:0" if torch.cuda.is_available() else "cpu"


def device_of(module: nn.Module) -> torch.device:
    """Where a module's tensors are."""
    first = next(itertools.chain(module.parameters(), module.buffers()), None)
    return torch.get_default_device() if first is None else first.device


def world_size() -> int:
    return torch.distributed.get_world_size() if torch.distributed.is_initialized() else 1


def process_rank() -> int:
    return torch.distributed.get_rank() if torch.distributed.is_initialized() else 0


@ports("distributed.ParallelEnv")
class ParallelEnv:
    """This process among those of the job."""

    def __init__(self) -> None:
        self.rank = self.local_rank = process_rank()
        self.world_size = self.nranks = world_size()


def data_format_of(module: nn.Module) -> str:
    return "NHWC" if channels_to_front in module._forward_pre_hooks.values() else "NCHW"


@ports("distributed.all_reduce")
def all_reduce(tensor: Tensor) -> None:
    """Sum over all processes, in place and unseen by autograd."""
    if world_size() > 1:
        torch.distributed.all_reduce(tensor.data)


@ports("distributed.fleet.utils.recompute")
def recompute(function: Any, *args: Any) -> Any:
    """Call `function`, and call it again in the backward pass in place of keeping its intermediate results."""
    from torch.utils.checkpoint import checkpoint

    return checkpoint(function, *args, use_reentrant=False)


@ports("nn.Layer.sublayers")
def submodules(self: nn.Module, include_self: bool = False) -> list[nn.Module]:
    if known(include_self):
        return list(self.modules())
    return list(self.modules())[int(not include_self) :]


@ports("nn.Layer.named_sublayers")
def named_submodules(self: nn.Module, prefix: str = "", include_self: bool = False) -> Any:
    if known(include_self):
        return self.named_modules(prefix=prefix)
    return list(self.named_modules(prefix=prefix))[int(not include_self) :]


@ports("nn.Layer.add_sublayer")
def add_module(self: nn.Module, name: str, sublayer: Any, *, is_statement: bool = False) -> Any:
    """Register a module, and return it. torch allows no dot in a name, so that each becomes an underscore."""
    if known(is_statement and is_plain(name)):
        return self.add_module(name, sublayer)
    self._modules[name.replace(".", "_")] = sublayer
    return sublayer


@ports("nn.Layer.add_parameter")
def add_parameter(self: nn.Module, name: str, parameter: Any, *, is_statement: bool = False) -> Any:
    """Register a parameter, and return it."""
    if known(is_statement):
        return self.register_parameter(name, parameter)
    self.register_parameter(name, parameter)
    return parameter


@ports("nn.Layer.register_buffer")
def register_buffer(self: nn.Module, name: str, tensor: Any, persistable: bool = True) -> None:
    if known(persistable):
        return self.register_buffer(name, tensor)
    return self.register_buffer(name, tensor, persistent=persistable)


@ports("nn.Layer.create_parameter")
def create_own_parameter(
    self: Any,
    shape: Sizes,
    attr: Any = None,
    dtype: DType = None,
    is_bias: bool = False,
    default_initializer: Any = None,
) -> Any:
    return create_parameter(shape, dtype=dtype, attr=attr, is_bias=is_bias, default_initializer=default_initializer)


MODULE_NUMBERS = itertools.count()


@ports("nn.Layer.full_name")
def unique_name(self: nn.Module) -> str:
    """A name that no other module has."""
    if "unique_name" not in vars(self):
        vars(self)["unique_name"] = f"{type(self).__name__.lower()}_{next(MODULE_NUMBERS)}"
    return str(vars(self)["unique_name"])


def stop_gradient(x: Tensor, stop: bool = True) -> Tensor:
    """Freeze a parameter, or cut any other tensor out of the graph. With False, have it take gradients."""
    if isinstance(x._base, nn.Parameter) and x.shape == x._base.shape[::-1]:  # From `weight_of`.
        x._base.requires_grad_(not stop)
    elif x.is_leaf:
        x.requires_grad_(not stop and x.is_floating_point())
    elif stop:
        return x.detach_() if x._base is None else x.detach()  # torch cannot cut a view in place.
    return x


def init_as(self: nn.Module, made: nn.Module) -> None:
    """Start a subclass of one of torch's layers as this instance of that layer."""
    if not isinstance(self, type(made)):
        raise NotImplementedError(f"With these arguments, {type(self).__name__} must derive from {type(made).__name__}")
    if data_format_of(made) != "NCHW" and type(self).forward is not type(made).forward:
        raise NotImplementedError(f"{type(self).__name__} was ported for channels first only")
    vars(self).update(vars(made))


def not_ported(reason: str) -> Any:
    """Stands where a line could not be translated."""
    raise NotImplementedError(f"Not ported: {reason}")


def missing(reason: str) -> Any:
    """Stands for a class or a function that could not be translated, and raises when it is used."""
    return type("NotPorted", (), {"__new__": lambda *args, **kwargs: not_ported(reason)})


class Names:
    """Layers and functions under the names that configurations use for them, for `getattr` and `eval`."""

    def __init__(self, **members: Any) -> None:
        vars(self).update(members)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return not_ported(f"nothing of the name {name!r} is in BY_NAME")

    def over(self, scope: dict[str, Any], **others: Any) -> dict[str, Any]:
        """A module's globals for `eval`, in which a configuration's "nn.LayerNorm" takes Paddle's arguments."""
        usual = {"paddle": self, "nn": self.nn, "F": self.nn.functional}
        return usual | {name: value for name, value in scope.items() if value is not nn and value is not F} | others
