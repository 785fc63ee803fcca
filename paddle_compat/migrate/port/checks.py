"""Compares each ported model with what the original gave. It needs torch and pytest alone: run `pytest` here.

`port_recording.pt` holds inputs, and samples of the outputs, of each layer's output and of each gradient. Beside each
sample is how far the original itself moved when its weights were shaken at the level of rounding.
"""

from __future__ import annotations

import copy
import dataclasses
import functools
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F

FOLDER = Path(__file__).parent
SAMPLE_SIZE = 512
TOLERANCE = 2e-4  # As a share of a tensor's largest value.
NOTHING = 1e-15  # Such as the gradients behind a saturated softmax, which Paddle keeps above 0.


def sample(value: torch.Tensor) -> torch.Tensor:
    flat = value.detach().reshape(-1)
    count = min(len(flat), SAMPLE_SIZE)
    return flat[torch.arange(count, device=flat.device) * max(len(flat) - 1, 0) // max(count - 1, 1)].cpu()


def summary(value: torch.Tensor) -> dict[str, Any]:
    real = value.detach().double()
    spread = real.std().item() if value.numel() > 1 else 0.0
    return {"shape": tuple(value.shape), "sample": sample(value), "mean": real.mean().item(), "std": spread}


def leaves(value: Any, path: str, as_torch: Callable[[Any], Any] = lambda value: value) -> Iterator[tuple[str, Any]]:
    """Each tensor, array and number in nested outputs, as a tensor with its place."""
    value = as_torch(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, (dict, type)):
        value = vars(value)
    if isinstance(value, (dict, list, tuple)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, f"{path}[{key!r}]", as_torch)
    elif isinstance(value, (torch.Tensor, int, float)) or getattr(getattr(value, "dtype", None), "kind", "O") in "biuf":
        yield path, torch.as_tensor(value)


def probe(outputs: list[torch.Tensor]) -> torch.Tensor | None:
    """A number that depends on every output in another way, to take gradients of."""
    tracked = [out.reshape(-1) for out in outputs if out.requires_grad]
    terms = [
        (out * torch.arange(1, len(out) + 1, device=out.device).to(out.dtype).mul(0.7).cos()).sum() for out in tracked
    ]
    return torch.stack([term.double() for term in terms]).sum() if terms else None


class SameMasks(torch.overrides.TorchFunctionMode):
    """Dropout with the masks of the recording, which torch's own kernel would draw in another way."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func not in (F.dropout, F.dropout2d):
            return func(*args, **kwargs or {})
        (x,), p = args, kwargs["p"]
        if not kwargs["training"] or p in (0, 1):
            return func(*args, **kwargs)
        shape = x.shape if func is F.dropout else (*x.shape[:2], 1, 1)
        return torch.where(torch.rand(shape) >= p, x, 0) * (1 / (1 - p))


@functools.cache
def recording() -> dict[str, Any]:
    return torch.load(FOLDER / "port_recording.pt", weights_only=False)


def build(name: str, seed: int = 0) -> torch.nn.Module:
    import port_models  # type: ignore[import-not-found]

    torch.manual_seed(seed)
    return getattr(port_models, f"build_{name}")()


def pytest_generate_tests(metafunc: Any) -> None:
    models = recording()["models"]
    if "case" in metafunc.fixturenames:
        cases = [(name, number) for name, model in models.items() for number in range(len(model["cases"]))]
        titles = [f"{name}-{models[name]['cases'][number]['title']}" for name, number in cases]
        metafunc.parametrize(("name", "case"), cases, ids=titles)
    else:
        metafunc.parametrize("name", list(models))


def difference(found: torch.Tensor | None, wanted: dict[str, Any]) -> str | None:
    expected = wanted["sample"]
    if found is None:
        return "is missing" if expected.any() else None
    if found.shape != wanted["shape"] and not found.numel() == math.prod(wanted["shape"]) == 1:
        return f"has shape {list(found.shape)}, not {list(wanted['shape'])}"
    if found.dtype != expected.dtype and (found.ndim or found.is_floating_point() != expected.is_floating_point()):
        return f"has dtype {found.dtype}, not {expected.dtype}"
    got, expected = sample(found).double(), expected.double()
    largest = max(expected.nan_to_num(0, 0, 0).abs().tolist(), default=0)
    share = max(TOLERANCE, 4 * torch.finfo(found.dtype).eps) if found.is_floating_point() else 0
    allowed = share * largest + 10 * wanted["noise"] + NOTHING
    if torch.allclose(got, expected, rtol=0, atol=allowed, equal_nan=True):
        return None
    return f"is off by {(got - expected).abs().max():.3g}, where {allowed:.3g} is allowed"


def test_outputs_and_gradients(name: str, case: int) -> None:
    recorded, model = recording()["models"][name]["cases"][case], build(name)
    model.load_state_dict(torch.load(FOLDER / f"{name}.pt"))
    modules, parameters = (
        dict(model.named_modules(remove_duplicate=False)),
        dict(model.named_parameters(remove_duplicate=False)),
    )
    found: dict[str, Any] = {}

    def note(path: str, module: Any, inputs: Any, output: Any) -> None:
        for key, value in leaves(output, f"the output of {path}"):
            found.setdefault(key, value.detach().clone())

    for path, training in recorded["modes"].items():
        modules[path].training = training
        if path != recorded["path"]:
            modules[path].register_forward_hook(functools.partial(note, path))
    for key, learns in recorded["learns"].items():
        parameters[key].requires_grad_(learns)
    args, kwargs = copy.deepcopy(recorded["arguments"])
    inputs = dict(leaves((args, kwargs), "the gradient of the arguments"))
    torch.manual_seed(0)
    with SameMasks():
        outputs = dict(leaves(modules[recorded["path"]](*args, **kwargs), "the output"))
    if recorded["has_gradients"] and (loss := probe(list(outputs.values()))) is not None:
        loss.backward()
    found.update(outputs)
    found.update({f"the gradient of {key}": value.grad for key, value in parameters.items()})
    found.update({key: value.grad for key, value in inputs.items()})
    found.update({f"{key} afterwards": value for key, value in model.state_dict().items()})
    for key, wanted in recorded["results"].items():  # In the order in which they were computed.
        fault = difference(found.get(key), wanted)
        assert fault is None, f"{name}: {key} {fault}"


def test_first_values_rates_and_decays(name: str) -> None:
    from port_helpers import parameter_groups  # type: ignore[import-not-found]

    model, other = build(name), build(name, seed=1).state_dict()
    state, parameters = model.state_dict(), dict(model.named_parameters(remove_duplicate=False))
    groups = {one: group for group in parameter_groups(model, 1.0, -1.0) for one in group["params"]}
    for key, wanted in recording()["models"][name]["first_values"].items():
        found, count = summary(state[key]), state[key].numel()
        if torch.equal(state[key], other[key]):
            fault = difference(state[key], {**wanted, "noise": 0})
            assert fault is None, f"{name}: at first, {key} {fault}"
        elif count >= 16:
            allowed = 8 * max(found["std"], wanted["std"]) / math.sqrt(count)
            for statistic in ("mean", "std"):
                fault = (
                    f"{name}: at first, the {statistic} of {key} is {found[statistic]:.3g}, not {wanted[statistic]:.3g}"
                )
                assert abs(found[statistic] - wanted[statistic]) <= allowed, fault
        if "learns" in wanted:
            group = groups[parameters[key]]
            learns = (
                parameters[key].requires_grad,
                group["lr"],
                None if group["weight_decay"] < 0 else group["weight_decay"],
            )
            assert learns == wanted["learns"], (
                f"{name}: {key} has (trainable, rate, decay) {learns}, not {wanted['learns']}"
            )
