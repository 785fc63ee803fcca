"""Initializers, the options of parameters, and what optimizers make of them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn

from ...._core.era import TRUNCATION_IS_TWO_DEVIATIONS
from ._entry import DType, Sizes, ports
from .creation import as_dtype


def fans(weight: Tensor) -> tuple[int, int]:
    """Inputs and outputs per unit. A matrix counts as [in, out], so give a Linear's `weight.T`."""
    if weight.ndim <= 2:
        return (weight.shape[0], weight.shape[-1]) if weight.ndim else (1, 1)
    window = math.prod(weight.shape[2:])
    return weight.shape[1] * window, weight.shape[0] * window


class Initializer:
    """Call it on a tensor to fill that in place."""

    def fill(self, x: Tensor) -> Any:
        raise NotImplementedError

    def __call__(self, x: Tensor, block: Any = None) -> None:
        self.fill(x.data)


@ports("nn.initializer.Constant")
class Constant(Initializer):
    def __init__(self, value: float = 0.0) -> None:
        self.value = value

    def fill(self, x: Tensor) -> Any:
        x.fill_(self.value)


@ports("nn.initializer.Assign")
class Assign(Initializer):
    def __init__(self, value: Any) -> None:
        self.value = value

    def fill(self, x: Tensor) -> Any:
        x.copy_(torch.as_tensor(self.value).detach().reshape(x.shape))


@ports("nn.initializer.Uniform")
class Uniform(Initializer):
    def __init__(self, low: float = -1.0, high: float = 1.0) -> None:
        self.low, self.high = low, high

    def fill(self, x: Tensor) -> Any:
        x.uniform_(self.low, self.high)


@ports("nn.initializer.Normal")
class Normal(Initializer):
    def __init__(self, mean: float = 0.0, std: float = 1.0) -> None:
        self.mean, self.std = mean, std

    def fill(self, x: Tensor) -> Any:
        x.normal_(self.mean, self.std)


@ports("nn.initializer.TruncatedNormal")
class TruncatedNormal(Initializer):
    def __init__(self, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0) -> None:
        self.mean, self.std = mean, std
        self.bounds = (mean - 2 * std, mean + 2 * std) if TRUNCATION_IS_TWO_DEVIATIONS else (a, b)

    def fill(self, x: Tensor) -> Any:
        # Bounds that lie very far out would now and then be drawn themselves.
        low, high = max(self.bounds[0], self.mean - 5 * self.std), min(self.bounds[1], self.mean + 5 * self.std)
        nn.init.trunc_normal_(x, self.mean, self.std, low, high)


@ports("nn.initializer.XavierNormal")
class XavierNormal(Initializer):
    def __init__(self, fan_in: Any = None, fan_out: Any = None, gain: float = 1.0) -> None:
        self.fan_in, self.fan_out, self.gain = fan_in, fan_out, gain

    def std(self, x: Tensor) -> float:
        return self.gain * math.sqrt(2 / ((self.fan_in or fans(x)[0]) + (self.fan_out or fans(x)[1]) or 1))

    def fill(self, x: Tensor) -> Any:
        x.normal_(0, self.std(x))


@ports("nn.initializer.XavierUniform")
class XavierUniform(XavierNormal):
    def fill(self, x: Tensor) -> Any:
        x.uniform_(-math.sqrt(3) * self.std(x), math.sqrt(3) * self.std(x))


@ports("nn.initializer.KaimingNormal")
class KaimingNormal(Initializer):
    def __init__(
        self, fan_in: Any = None, negative_slope: float = 0.0, nonlinearity: Any = "relu", mode: str = "fan_in"
    ) -> None:
        self.fan_in, self.gain, self.mode = fan_in, nn.init.calculate_gain(nonlinearity, negative_slope), mode

    def std(self, x: Tensor) -> float:
        return self.gain / math.sqrt(self.fan_in or fans(x)[self.mode == "fan_out"] or 1)

    def fill(self, x: Tensor) -> Any:
        x.normal_(0, self.std(x))


@ports("nn.initializer.KaimingUniform")
class KaimingUniform(KaimingNormal):
    def fill(self, x: Tensor) -> Any:
        x.uniform_(-math.sqrt(3) * self.std(x), math.sqrt(3) * self.std(x))


@ports("nn.initializer.Orthogonal")
class Orthogonal(Initializer):
    def __init__(self, gain: float = 1.0) -> None:
        self.gain = gain

    def fill(self, x: Tensor) -> Any:
        x.copy_(nn.init.orthogonal_(x.new_empty(x.shape), self.gain))


@ports("regularizer.L2Decay")
class L2Decay:
    """A parameter's own weight decay, for `parameter_groups`."""

    def __init__(self, coeff: float = 0.0) -> None:
        self.coeff = coeff


@ports("ParamAttr")
class ParamAttr:
    """How a parameter starts and learns. `parameter_groups` reads its rate multiplier and its decay."""

    def __init__(
        self,
        name: str | None = None,
        initializer: Any = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
    ) -> None:
        self.name, self.initializer, self.trainable = name, initializer, trainable
        self.learning_rate, self.regularizer = learning_rate, regularizer


def as_attr(attr: Any) -> ParamAttr:
    """A `ParamAttr` from one, from its initializer or its decay alone, or from nothing."""
    if isinstance(attr, Initializer):
        return ParamAttr(initializer=attr)
    if isinstance(attr, L2Decay):
        return ParamAttr(regularizer=attr)
    return attr if isinstance(attr, ParamAttr) else ParamAttr()


@ports("create_parameter")
def create_parameter(
    shape: Sizes, dtype: DType = None, *, attr: Any = None, is_bias: bool = False, default_initializer: Any = None
) -> Any:
    """A new parameter: Xavier-uniform, or zeros if it is a bias. None if `attr` is False."""
    if attr is False:
        return None
    attr = as_attr(attr)
    parameter = nn.Parameter(torch.zeros(list(shape), dtype=as_dtype(dtype)), requires_grad=False)
    (attr.initializer or default_initializer or (Constant() if is_bias else XavierUniform()))(parameter)
    vars(parameter)["rate_and_decay"] = attr.learning_rate, attr.regularizer
    return parameter.requires_grad_(bool(attr.trainable) and parameter.is_floating_point())


def weight_of(module: Any) -> Any:
    """A layer's weight, with a Linear's as [in, out]. It is a view, so that writes reach the layer."""
    return module.weight.T if isinstance(module, nn.Linear) else module.weight


def channels_to_front(module: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    return (inputs[0].movedim(-1, 1), *inputs[1:])


def channels_to_back(module: nn.Module, inputs: tuple[Any, ...], output: Tensor) -> Tensor:
    return output.movedim(1, -1)


def configure(module: Any, weight: Any = None, bias: Any = None, data_format: Any = None, **others: Any) -> Any:
    """Apply a `ParamAttr` to each parameter, where False removes it, and take channels last if the format says so."""
    for name, attr in {"weight": weight, "bias": bias, **others}.items():
        if attr is False:
            setattr(module, name, None)
        elif attr is not None and getattr(module, name) is not None:
            attr, parameter = as_attr(attr), getattr(module, name)
            if attr.initializer:
                attr.initializer(weight_of(module) if name == "weight" else parameter)
            parameter.requires_grad_(bool(attr.trainable))
            vars(module).setdefault("rates_and_decays", {})[name] = attr.learning_rate, attr.regularizer
    if data_format and data_format[1] != "C":
        module.register_forward_pre_hook(channels_to_front)
        module.register_forward_hook(channels_to_back)
    return module


def init(module: Any, weight: Any = None, bias: Any = None, data_format: Any = None) -> Any:
    """`configure`, after giving a Linear, Embedding or convolution the first values that it was tuned with."""
    if isinstance(module, (nn.Conv1d, nn.Conv2d, nn.Conv3d)):
        Normal(0, math.sqrt(2 / (module.in_channels * math.prod(module.kernel_size))))(module.weight)
    else:
        XavierUniform()(module.weight)
    if getattr(module, "bias", None) is not None:
        Constant()(module.bias)
    return configure(module, weight, bias, data_format)


def parameter_groups(
    model: nn.Module, lr: float, weight_decay: float = 0.0, decays: Callable[[str], bool] = lambda name: True
) -> list[dict[str, Any]]:
    """The parameters for a torch optimizer, grouped by their own rates and decays.

    One without a decay of its own gets `weight_decay` if `decays(name)`.
    """
    groups: dict[tuple[float, float], list[Tensor]] = {}
    modules = dict(model.named_modules())
    for name, parameter in model.named_parameters():
        path, _, leaf = name.rpartition(".")
        own = getattr(parameter, "rate_and_decay", (1.0, None))
        rate, regularizer = vars(modules[path]).get("rates_and_decays", {}).get(leaf, own)
        decay = regularizer.coeff if regularizer is not None else weight_decay if decays(name) else 0.0
        groups.setdefault((lr * rate, decay), []).append(parameter)
    return [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()]


def load_optimizer_state(optimizer: torch.optim.Optimizer, model: nn.Module, path: Any) -> None:
    """Continue from the moments or the velocities in a `.optimizer.pt` file."""
    saved = torch.load(path)
    if not isinstance(optimizer, getattr(torch.optim, saved["optimizer"])):
        raise ValueError(f"{path} holds the state of {saved['optimizer']}, not of {type(optimizer).__name__}")
    names = {parameter: name for name, parameter in model.named_parameters()}
    order = [names.get(parameter) for group in optimizer.param_groups for parameter in group["params"]]
    state = {number: saved["state"][name] for number, name in enumerate(order) if name in saved["state"]}
    optimizer.load_state_dict({**optimizer.state_dict(), "state": state})
