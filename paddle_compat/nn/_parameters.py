"""Making parameters: their options, generated names and default initializers."""

from __future__ import annotations

import copy
import operator
from typing import Any

import torch

from .._alias import hooks
from .._core import dtype as dtypes
from .._core import errors, mode, names, place
from .._core.parameter import EagerParamBase
from .._core.tensor import wrap
from .._ir.program import default_main_program, default_startup_program, program_guard
from .._ops.creation import assign
from .._ops.dense.reparametrize import slice_norms, weight_from_norms
from ..regularizer import WeightDecayRegularizer
from .initializer import Constant, Initializer, XavierUniform
from .initializer._base import global_initializer
from .initializer._lazy import LazyGuard, LazyParameter


class ParamAttr:
    """How to make one parameter. `learning_rate` multiplies the optimizer's own."""

    def __init__(
        self,
        name: str | None = None,
        initializer: Initializer | None = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool | None = True,
        need_clip: bool = True,
    ) -> None:
        if name == "":
            raise ValueError("The name of a ParamAttr cannot be empty.")
        self.name = name
        self.initializer = initializer
        self.learning_rate = learning_rate
        self.regularizer = regularizer
        self.trainable = trainable
        self.do_model_average = do_model_average
        self.need_clip = need_clip

    @staticmethod
    def _to_attr(arg: Any) -> Any:
        """A ParamAttr from any of its short forms. False, for no parameter, stays False."""
        if arg is None or arg is True:
            return ParamAttr()
        if arg is False or isinstance(arg, ParamAttr):
            return arg
        if isinstance(arg, (list, tuple)):
            return [ParamAttr._to_attr(one) for one in arg]
        if isinstance(arg, str):
            return ParamAttr(name=arg)
        if isinstance(arg, Initializer):
            return ParamAttr(initializer=arg)
        if isinstance(arg, WeightDecayRegularizer):
            return ParamAttr(regularizer=arg)
        raise TypeError(f"{type(arg).__name__} cannot be used as a ParamAttr")


class WeightNormParamAttr(ParamAttr):
    """In a static graph, makes the weight from a direction `name_v` and a length `name_g` for each slice of `dim`."""

    def __init__(
        self,
        dim: int | None = None,
        name: str | None = None,
        initializer: Initializer | None = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool | None = False,
        need_clip: bool = True,
    ) -> None:
        super().__init__(name, initializer, learning_rate, regularizer, trainable, do_model_average, need_clip)
        self.dim = dim


class LayerHelper:
    """Makes parameters whose names start with one stem, such as `linear_0`."""

    def __init__(self, name: str) -> None:
        self.name = self.layer_type = name

    get_default_dtype = staticmethod(dtypes.get_default_dtype)

    def __getattr__(self, name: str) -> Any:
        """Older layers append ops by their type through `self._helper`. That is a higher layer's work."""
        if type(self) is not LayerHelper or not name.startswith(("append_", "create_variable")):
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        return getattr(hooks.layer_helper(self.layer_type, self.name), name)

    def create_parameter(
        self,
        attr: Any,
        shape: Any,
        dtype: Any = None,
        is_bias: bool = False,
        default_initializer: Initializer | None = None,
        device: Any = None,
    ) -> Any:
        """An initialized parameter, or None if `attr` is False."""
        attr = ParamAttr._to_attr(None if attr == "" else attr)
        if not attr:
            return None
        if not isinstance(attr, ParamAttr):
            raise AssertionError(f"One parameter takes one ParamAttr, but received {len(attr)}.")
        sizes = [operator.index(size) for size in shape]
        if any(size < 0 for size in sizes):
            raise AssertionError(f"The sizes of a parameter cannot be negative, but received {sizes}.")
        kind = dtypes.default() if dtype is None else dtypes.to_torch(dtype)
        initializer = attr.initializer or global_initializer(is_bias) or default_initializer
        if initializer is None:
            if not kind.is_floating_point:
                raise TypeError(f"A parameter of dtype {dtypes.name_of(kind)} has no default initializer: give one.")
            initializer = Constant(0.0) if is_bias else XavierUniform()
        name = attr.name or names.generate(f"{self.name}.{'b' if is_bias else 'w'}")
        if isinstance(attr, WeightNormParamAttr):
            return _normalized_weight(attr, name, sizes, kind, initializer)
        if mode.current.static:
            return _static_parameter(attr, name, sizes, kind, initializer)
        if attr.name and not names.claim(name):
            raise ValueError(f"The parameter name {name!r} is taken. In dynamic mode, each parameter needs its own.")
        where = place.default() if device is None else place.to_torch(device)
        if LazyGuard.is_open:
            return LazyParameter.awaiting(initializer, sizes, kind, where, name=name, **_options(attr))
        parameter = EagerParamBase.holding(torch.empty(sizes, dtype=kind, device=where), name=name, **_options(attr))
        initializer(parameter, default_main_program().global_block())
        return parameter

    def create_variable(
        self, name: str | None = None, dtype: Any = None, persistable: bool | None = None, **description: Any
    ) -> Any:
        """An empty tensor, or in static mode a Variable, to assign into. `description` is for `create_var`."""
        if mode.current.static:
            block = default_main_program().current_block()
            return block.create_var(name=name, dtype=dtype, persistable=persistable, **description)
        tensor = wrap(torch.empty(0, dtype=dtypes.to_torch(dtype or "float32"), device=place.default()))
        tensor._name, tensor.persistable = name, bool(persistable)
        return tensor


def _options(attr: ParamAttr) -> dict[str, Any]:
    return {
        "trainable": bool(attr.trainable),
        "optimize_attr": {"learning_rate": attr.learning_rate},
        "regularizer": copy.copy(attr.regularizer),
        "do_model_average": attr.do_model_average,
        "need_clip": attr.need_clip,
    }


def _static_parameter(attr: ParamAttr, name: str, sizes: list[int], kind: torch.dtype, initializer: Initializer) -> Any:
    """Parameters of one name are one parameter, also across programs, and the first initializer counts."""
    main, startup = default_main_program().global_block(), default_startup_program().global_block()
    for known in (main.vars.get(name), startup.vars.get(name)):
        if known is not None and list(known.shape) != sizes:
            raise ValueError(f"The parameter {name!r} exists with shape {list(known.shape)}, and cannot be {sizes}.")
    parameter = main.vars[name] if name in main.vars else main.create_parameter(sizes, kind, name, **_options(attr))
    if name not in startup.vars or startup.vars[name]._instruction is None:
        initializer(parameter, startup)
    return parameter


def _normalized_weight(
    attr: WeightNormParamAttr, name: str, sizes: list[int], kind: torch.dtype, initializer: Initializer
) -> Any:
    if not mode.current.static:
        raise errors.unimplemented("WeightNormParamAttr is for static graphs.", "Use paddle.nn.utils.weight_norm.")
    kept = None if attr.dim is None else attr.dim % len(sizes)
    length_sizes = [size if axis == kept else 1 for axis, size in enumerate(sizes)]
    lengths = _static_parameter(attr, f"{name}_g", length_sizes, kind, Constant(0.0))
    direction = _static_parameter(attr, f"{name}_v", sizes, kind, initializer)
    startup = default_startup_program()
    with program_guard(startup):
        first = startup.global_block().vars
        assign(slice_norms(first[direction.name], kept).reshape(length_sizes), first[lengths.name])
    return weight_from_norms(direction, lengths, kept)


def create_parameter(
    shape: Any,
    dtype: Any,
    name: str | None = None,
    attr: Any = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
) -> Any:
    """A trainable tensor that belongs to no layer yet."""
    if not isinstance(attr, ParamAttr | Initializer | WeightDecayRegularizer | str | bool | None):
        raise TypeError(f"attr must be a ParamAttr, but received {type(attr).__name__}")
    if not (default_initializer is None or callable(default_initializer)):
        raise TypeError(f"default_initializer must be an Initializer, not {type(default_initializer).__name__}")
    helper = LayerHelper(name or names.generate("create_parameter"))
    attr = ParamAttr(name=name) if attr is None else attr
    return helper.create_parameter(attr, shape, dtype, is_bias, default_initializer)
