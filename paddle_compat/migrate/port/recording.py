"""Calls each model again as the script did, with its last weights, and keeps what `checks.py` compares with."""

from __future__ import annotations

import copy
import functools
from typing import Any

import torch

from ..._core import mode, nested
from ..._core.tensor import Tensor, wrap
from ...nn import Layer
from . import checks, state
from .models import Call

_SHAKE = 1e-6
_FEW = 16


def _as_torch(value: Any) -> Any:
    return value._t if isinstance(value, Tensor) else value


@mode.plain_dropout()
def _observe(model: Layer, call: Call, shake: float) -> tuple[dict[str, torch.Tensor], bool]:
    """Every result of one call, in the order of their computation, and whether it has gradients."""
    tensors, found, generator = list(state.entries(model)), {}, torch.Generator().manual_seed(1)
    before = {tensor: tensor._t.detach().clone() for _, tensor, _ in tensors}

    def shaken(value: torch.Tensor) -> torch.Tensor:
        noise = torch.randn(value.shape, generator=generator).to(value.device)
        return value * (1 + shake * noise).to(value.dtype) if value.is_floating_point() else value

    def note(path: str, layer: Layer, inputs: Any, output: Any) -> None:
        for key, value in checks.leaves(output, f"the output of {path}", _as_torch):
            found.setdefault(key, value.detach().clone())

    args, kwargs = copy.deepcopy(call.arguments)
    inputs = {
        key: one for key, one in checks.leaves((args, kwargs), "the gradient of the arguments") if one.requires_grad
    }
    for value in inputs.values():
        value.data = shaken(value.data)
    for key, tensor, _ in tensors:
        if state.is_learned(key, tensor):
            tensor._t.data.copy_(shaken(before[tensor]))
            tensor.clear_gradient(False)
    paths = {layer: path for path, layer in reversed(list(state.named_layers(model))) if layer is not call.layer}
    handles = [
        layer.register_forward_post_hook(functools.partial(note, path))
        for layer, path in paths.items()
        if layer in call.modes
    ]
    for layer, training in call.modes.items():
        layer.training = training
    try:
        torch.manual_seed(0)
        args, kwargs = nested.replace(torch.Tensor, wrap, (args, kwargs))
        outputs = dict(checks.leaves(call.layer(*args, **kwargs), "the output", _as_torch))
        found.update({key: value.detach().clone() for key, value in outputs.items()})
        found.update({f"{key} afterwards": one._t.clone() for key, one, _ in tensors if key.endswith("running_mean")})
        loss = checks.probe(list(outputs.values()))
        try:
            if loss is not None:
                loss.backward()
        except RuntimeError:  # Code for inference may write over what the gradients need.
            if call.layer.training:
                raise
            return found, False
        for key, tensor, layout in reversed(tensors) if loss is not None else ():
            if state.is_learned(key, tensor) and tensor._t.requires_grad:
                gradient = tensor._gradient()
                found[f"the gradient of {key}"] = layout(
                    torch.zeros_like(tensor._t) if gradient is None else gradient.to_dense()
                )
        found.update({key: value.grad for key, value in inputs.items() if value.grad is not None})
        return found, loss is not None
    finally:
        for handle in handles:
            handle.remove()
        for tensor, value in before.items():
            tensor._t.data = value


def record(model: Layer, call: Call) -> dict[str, Any]:
    """One case of the tests."""
    (exact, has_gradients), (shaken, _) = _observe(model, call, 0), _observe(model, call, _SHAKE)
    results = {}
    for key, value in exact.items():
        if key in shaken and shaken[key].shape == value.shape:  # Rounding may decide how many boxes there are.
            moved = (shaken[key].double() - value.double()).abs().nan_to_num(0, 0, 0)
            noise = moved.max().item() if moved.numel() else 0.0
            results[key] = {"shape": tuple(value.shape), "sample": checks.sample(value), "noise": noise}
    gradients = [result for key, result in results.items() if key.startswith("the gradient")]
    noises = [result["noise"] for result in gradients]
    for at, result in enumerate(gradients):
        if len(result["sample"]) < _FEW:  # One trial says little of a few numbers, and their neighbours say more.
            result["noise"] = max(noises[max(at - _FEW // 2, 0) : at + _FEW // 2])
    paths = dict(state.named_layers(model))
    path = next(path for path, layer in paths.items() if layer is call.layer)
    return {
        "title": "-".join(filter(None, [path, "train" if call.layer.training else "eval"])),
        "path": path,
        "arguments": call.arguments,
        "modes": {path: call.modes[layer] for path, layer in paths.items() if layer in call.modes},
        "learns": {key: one._t.requires_grad for key, one, _ in state.entries(model) if state.is_learned(key, one)},
        "has_gradients": has_gradients,
        "results": results,
    }


def cases(model: Layer, calls: list[Call]) -> list[dict[str, Any]]:
    """The script's calls. A layer that it called in one mode only is tried in the other too, to see more code run."""
    found = [record(model, call) for call in calls]
    for layer in dict.fromkeys(call.layer for call in calls):
        own = [call for call in calls if call.layer is layer]
        if len(modes := {call.modes[layer] for call in own}) == 1:
            try:
                found.append(record(model, Call(layer, own[0].arguments, dict.fromkeys(own[0].modes, not modes.pop()))))
            except Exception:  # The other mode often takes other arguments.
                continue
    return found
