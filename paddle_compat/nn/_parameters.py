"""Making parameters: their options, generated names and default initializers."""

from __future__ import annotations

import copy
import operator
from typing import Any

import torch

from .._core import dtype as dtypes
from .._core import mode, names, place
from .._core.parameter import EagerParamBase
from .._ir.program import default_main_program
from .initializer import Constant, Initializer, XavierUniform
from .initializer._base import global_initializer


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
        if any(kind.__name__ == "WeightDecayRegularizer" for kind in type(arg).__mro__):
            return ParamAttr(regularizer=arg)
        raise TypeError(f"{type(arg).__name__} cannot be used as a ParamAttr")


class LayerHelper:
    """Makes parameters whose names start with one stem, such as `linear_0`."""

    def __init__(self, name: str) -> None:
        self.name = self._name = name

    get_default_dtype = staticmethod(dtypes.get_default_dtype)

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
        sizes = [operator.index(size) for size in shape]
        kind = dtypes.default() if dtype is None else dtypes.to_torch(dtype)
        initializer = attr.initializer or global_initializer(is_bias) or default_initializer
        if initializer is None:
            initializer = Constant(0.0) if is_bias else XavierUniform()
        options = {
            "name": attr.name or names.generate(f"{self.name}.{'b' if is_bias else 'w'}"),
            "trainable": attr.trainable,
            "optimize_attr": {"learning_rate": attr.learning_rate},
            "regularizer": copy.copy(attr.regularizer),
            "do_model_average": attr.do_model_average,
            "need_clip": attr.need_clip,
        }
        parameter: Any
        if mode.current.static:
            parameter = default_main_program().global_block().create_parameter(sizes, kind, **options)
        else:
            where = place.default() if device is None else place.to_torch(device)
            parameter = EagerParamBase.holding(torch.empty(sizes, dtype=kind, device=where), **options)
        initializer(parameter, None)
        return parameter


def create_parameter(
    shape: Any,
    dtype: Any,
    name: str | None = None,
    attr: Any = None,
    is_bias: bool = False,
    default_initializer: Initializer | None = None,
) -> Any:
    """A trainable tensor that belongs to no layer yet."""
    helper = LayerHelper(name or names.generate("create_parameter"))
    attr = ParamAttr(name=name) if attr is None else attr
    return helper.create_parameter(attr, shape, dtype, is_bias, default_initializer)
