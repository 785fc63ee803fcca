"""Programs and modes, under their internal names."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any

import torch

from .._alias.namespaces import resolver as _resolver
from .._core import dtype as dtypes
from .._core import era, mode
from .._core import place as places
from .._core.mode import in_dynamic_mode
from .._core.parameter import EagerParamBase
from .._core.place import is_compiled_with_cuda
from .._ir import program as programs
from .._ir.operator import Operator
from .._ir.program import Block, Program, default_main_program, default_startup_program, program_guard
from .._ir.variable import GRAD_SUFFIX, Parameter
from .._ops.members.settings import saves_pir
from ..static import Variable, cpu_places, cuda_places, device_guard, name_scope
from ..tensor import get_flags, set_flags
from ..utils import require_version, unique_name
from . import core
from ._complex import ComplexVariable
from ._op_protos import OpProtoHolder

__all__ = [
    "Block", "ComplexVariable", "EagerParamBase", "OpProtoHolder", "Operator", "ParamBase", "Parameter", "Program",
    "Variable",
    "convert_np_dtype_to_dtype_", "core", "cpu_places", "cuda_pinned_places", "cuda_places", "default_main_program",
    "default_startup_program", "device_guard", "dygraph_not_support", "dygraph_only", "get_flags", "grad_var_name",
    "in_dygraph_mode", "in_dynamic_or_pir_mode", "in_pir_mode", "is_compiled_with_cuda", "name_scope",
    "non_static_only", "program_guard", "require_version", "set_flags", "static_only", "switch_main_program",
    "switch_startup_program", "unique_name", "use_pir_api",
]  # fmt: skip

ParamBase = EagerParamBase
in_dygraph_mode = _non_static_mode = in_dynamic_mode


def use_pir_api() -> bool:
    """Whether programs are saved as PIR."""
    return saves_pir()


def in_pir_mode() -> bool:
    """Whether ops are being recorded, in a release that has PIR."""
    return use_pir_api() and not in_dynamic_mode()


def in_dynamic_or_pir_mode() -> bool:
    """False only in the static mode of releases before PIR."""
    return use_pir_api() or in_dynamic_mode()


def grad_var_name(var_name: str) -> str:
    """The name of a variable's gradient."""
    return var_name + GRAD_SUFFIX


def convert_np_dtype_to_dtype_(np_dtype: Any) -> dtypes.DType:
    """Paddle's dtype for a NumPy dtype or a name."""
    return dtypes.FROM_TORCH[dtypes.to_torch(np_dtype)]


def cuda_pinned_places(device_count: int | None = None) -> list[core.CUDAPinnedPlace]:
    """One pinned place for each of `cpu_places`."""
    return [core.CUDAPinnedPlace() for _ in cpu_places(device_count)]


def _get_paddle_place(place: Any) -> Any:
    if place is None or isinstance(place, places.Place):
        return place
    device = places.to_torch(place)
    return core.CPUPlace() if device.type == "cpu" else core.CUDAPlace(device.index or 0)


def _current_expected_place() -> Any:
    return _get_paddle_place(places.get_device())


_current_expected_place_ = _current_expected_place
_set_expected_place = places.set_device


def _is_paddle_1() -> bool:
    return era.STARTS_STATIC or mode.current.fluid_dygraph


class Tracer:
    """The switches of dynamic mode. Paddle 1 called recording gradients the training mode."""

    @property
    def _has_grad(self) -> bool:
        return torch.is_grad_enabled()

    @_has_grad.setter
    def _has_grad(self, has_grad: bool) -> None:
        torch.set_grad_enabled(has_grad)

    @property
    def _train_mode(self) -> bool:
        return self._has_grad if _is_paddle_1() else mode.current.is_training

    @_train_mode.setter
    def _train_mode(self, is_training: bool) -> None:
        if _is_paddle_1():
            self._has_grad = is_training
        else:
            mode.current.is_training = is_training

    __slots__ = ()  # So that setting a switch that is not built fails.

    @property
    def _expected_place(self) -> Any:
        return _current_expected_place()

    def train_mode(self) -> None:
        """Enter the training mode."""
        self._train_mode = True

    def eval_mode(self) -> None:
        """Leave the training mode."""
        self._train_mode = False

    def _generate_unique_name(self, key: str = "dygraph_tmp") -> str:
        return unique_name.generate(key)


_TRACER = Tracer()


def _dygraph_tracer() -> Tracer | None:
    return _TRACER if in_dynamic_mode() else None


@contextlib.contextmanager
def _dygraph_guard(tracer: Tracer | None) -> Iterator[None]:
    with mode.using(static=tracer is None):
        yield


def _dygraph_place_guard(place: Any) -> contextlib.AbstractContextManager[Any]:
    return places.using(places.to_torch(place))


def _only_in(func: Callable[..., Any], dynamic: bool) -> Callable[..., Any]:
    @functools.wraps(func)
    def checked(*args: Any, **kwargs: Any) -> Any:
        if in_dynamic_mode() != dynamic:
            raise AssertionError(f"{func.__name__} only works in {'dynamic' if dynamic else 'static'} graph mode.")
        return func(*args, **kwargs)

    return checked


def dygraph_only(func: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function refuse to run in static mode."""
    return _only_in(func, dynamic=True)


def static_only(func: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function refuse to run in dynamic mode."""
    return _only_in(func, dynamic=False)


non_static_only = dygraph_only
dygraph_not_support = static_only


@contextlib.contextmanager
def _no_check_dy2st_diff() -> Iterator[None]:
    """Paddle's translator warns of some in-place ops outside this block. There is no such warning here."""
    yield


_stride_in_no_check_dy2st_diff = _no_check_dy2st_diff


def switch_main_program(program: Program) -> Program:
    """Make `program` the default main program, and return the one that was."""
    previous, programs._defaults.main = programs._defaults.main, program
    return previous


def switch_startup_program(program: Program) -> Program:
    """Make `program` the default startup program, and return the one that was."""
    previous, programs._defaults.startup = programs._defaults.startup, program
    return previous


def _var_base_to_np(var_base: Any) -> Any:
    return var_base.numpy()


def _get_var(name: str, program: Program | None = None) -> Variable:
    return (program or default_main_program()).global_block().var(name)


def is_parameter(var: Any) -> bool:
    """Whether a variable is a parameter."""
    return isinstance(var, (Parameter, EagerParamBase))


def is_persistable(var: Any) -> bool:
    """Whether a variable keeps its value between runs."""
    return bool(getattr(var, "_is_stored", var.persistable))


def is_belong_to_optimizer(var: Any) -> bool:
    """Whether a variable is persistable without being a parameter or an input."""
    return is_persistable(var) and not is_parameter(var) and not var.is_data


__getattr__ = _resolver(__name__)
