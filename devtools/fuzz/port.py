"""`python -m devtools.fuzz.port`: translate drawn calls as `port` does, and compare the plain torch with our kernels.

Each call is translated in three forms: with its literals, with variables that were watched, and with variables in a
line that never ran. A translation may be marked, or raise. It may not give another answer.
"""

from __future__ import annotations

import argparse
import ast
import collections
import functools
import itertools
import random
import re
import sys
import types
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

import paddle_compat

paddle_compat.install()
import paddle  # noqa: E402
from paddle_compat._core import mode  # noqa: E402
from paddle_compat.migrate.port import checks, library, state  # noqa: E402
from paddle_compat.migrate.port.rewriting import Rewriter  # noqa: E402
from paddle_compat.migrate.port.selecting import Selection  # noqa: E402
from paddle_compat.migrate.port.source import Source, look_up  # noqa: E402
from paddle_compat.migrate.port.watching import Notes  # noqa: E402

from ..public import PACKAGE, public_names  # noqa: E402
from . import registry  # noqa: E402
from .cases import first_cases  # noqa: E402
from .targets import find_targets  # noqa: E402

FORMS = ("literals", "watched", "not run")
_PADDINGS = [0, 1, 2, [1, 0], [0, 1, 2, 1], "SAME", "valid"]
_WINDOW = {"kernel_size": [1, 2, 3, [3, 2]], "stride": [1, 2, 3], "padding": _PADDINGS}
_POOL = {**_WINDOW, "ceil_mode": [False, True], "data_format": ["NCHW", "NHWC"]}
_NORM = {"epsilon": [1e-5, 0.1], "bias_attr": [None, False]}
_BATCH_NORM = {**_NORM, "momentum": [0.9, 0.3], "use_global_stats": [None, True]}
_CONV = {**_WINDOW, "dilation": [1, 2], "groups": [1, 2], "bias_attr": [None, False], "data_format": ["NCHW", "NHWC"]}
_RNN = {"num_layers": [1, 2], "direction": ["forward", "bidirect"], "time_major": [False, True]}
# Each layer's first arguments, the rank of its input, whose sizes are 4 but for those of an image, and its options.
LAYERS: dict[str, tuple[str, int, dict[str, list[Any]]]] = {
    "Conv2D": ("4, 6", 4, {**_CONV, "padding_mode": ["zeros", "zeros", "reflect"]}),
    "Conv2DTranspose": ("4, 6", 4, {**_CONV, "output_padding": [0, 1]}),
    "Conv1D": ("4, 6", 3, {**_CONV, "data_format": ["NCL", "NLC"]}),
    "MaxPool2D": ("", 4, _POOL),
    "AvgPool2D": ("", 4, {**_POOL, "exclusive": [True, False]}),
    "AvgPool1D": ("", 3, {**_WINDOW, "ceil_mode": [False, True], "exclusive": [True, False]}),
    "AdaptiveAvgPool2D": ("", 4, {"output_size": [1, 3, [2, 5]], "data_format": ["NCHW", "NHWC"]}),
    "BatchNorm": ("4", 4, {**_BATCH_NORM, "act": [None, "relu", "swish"], "data_layout": ["NCHW", "NHWC"]}),
    "BatchNorm1D": ("4", 2, _BATCH_NORM),
    "BatchNorm2D": ("4", 4, {**_BATCH_NORM, "data_format": ["NCHW", "NHWC"]}),
    "GroupNorm": ("2, 4", 4, {**_NORM, "data_format": ["NCHW", "NHWC"]}),
    "InstanceNorm2D": ("4", 4, {"epsilon": [1e-5, 0.1]}),
    "LayerNorm": ("", 3, {"normalized_shape": [4, [4, 4]], **_NORM}),
    "Linear": ("4, 4", 3, {"bias_attr": [None, False, True]}),
    "PReLU": ("", 4, {"num_parameters": [1, 4], "data_format": ["NCHW", "NHWC"]}),
    "Dropout": ("", 3, {"p": [0.0, 0.4], "axis": [None, 1], "mode": ["upscale_in_train", "downscale_in_infer"]}),
    "Upsample": (
        "",
        4,
        {"scale_factor": [2, 1.5, 0.2], "mode": ["nearest", "bilinear", "bicubic"], "align_mode": [0, 1]},
    ),
    "Pad2D": ("", 4, {"padding": [1, [1, 0, 2, 1]], "mode": ["constant", "reflect"], "data_format": ["NCHW", "NHWC"]}),
    "LSTM": ("4, 3", 3, _RNN),
    "GRU": ("4, 3", 3, _RNN),
    "SimpleRNN": ("4, 3", 3, _RNN),
    "GRUCell": ("4, 3", 2, {}),
    "LSTMCell": ("4, 3", 2, {}),
    "MultiHeadAttention": ("4, 2", 3, {"dropout": [0.0, 0.3], "need_weights": [False, True]}),
    "TransformerEncoderLayer": ("4, 2, 6", 3, {"activation": ["relu", "gelu"], "normalize_before": [False, True]}),
}


@functools.cache
def _all_helpers() -> types.ModuleType:
    module = types.ModuleType(library.MODULE)
    names = [entry.name for entry in library.ENTRIES] + ["as_dtype", "device_of", "weight_of", "not_ported"]
    exec(library.helper_module(names), vars(module))
    return module


def _with_variables(expression: str) -> tuple[str, dict[str, Any]]:
    """A call with a name in the place of each literal argument, and their values."""
    call, values = ast.parse(expression, mode="eval").body, {}

    def named(node: ast.expr) -> ast.expr:
        try:
            values[f"v{len(values)}"] = ast.literal_eval(node)
        except ValueError:
            return node
        return ast.Name(f"v{len(values) - 1}")

    if isinstance(call, ast.Call):
        call.args = [named(one) for one in call.args]
        call.keywords = [ast.keyword(one.arg, named(one.value)) for one in call.keywords]
    return ast.unparse(call), values


def translated(expression: str, values: dict[str, Any], form: str) -> tuple[Any, Any, str]:
    """What an expression gives here, a function of the same values that is its port, and the port's text."""
    if form != "literals":
        expression, literals = _with_variables(expression)
        values.update(literals)
    parameters = ", ".join(name + ": paddle.Tensor" * name.startswith("_t") for name in values)
    text = f"import numpy as np\nimport paddle\n\n\ndef f({parameters}):\n    return {expression}\n"
    notes, module = Notes(), types.ModuleType("drawn")
    exec(text if form == "not run" else notes.compile("drawn", "drawn", text), vars(module))
    torch.manual_seed(0)
    wanted = module.f(**values)
    notes.files.clear()
    source, selection = Source("drawn", module, text.encode(), notes), Selection(notes, "")
    selection.choose(source)
    ported, marks = Rewriter(source, selection).module()
    scope = {"np": np}
    sys.modules[library.MODULE] = _all_helpers()
    try:
        exec(ported, scope)
    finally:
        del sys.modules[library.MODULE]
    return wanted, None if marks else scope["f"], ported.partition("):\n")[2].strip()


def _differs(wanted: Any, found: Any, inputs: list[tuple[Any, Any]]) -> str:
    ours, theirs = (dict(checks.leaves(one, "", lambda value: getattr(value, "_t", value))) for one in (wanted, found))
    if ours.keys() != theirs.keys():
        return "structure"
    for what, is_equal in (("shape", lambda a, b: a.shape == b.shape), ("dtype", lambda a, b: a.dtype == b.dtype)):
        if not all(is_equal(ours[key], theirs[key]) for key in ours):
            return what
    if not all(torch.allclose(ours[key].double(), theirs[key].double(), 1e-3, 1e-4, equal_nan=True) for key in ours):
        return "value"
    losses = [checks.probe(list(outputs.values())) for outputs in (ours, theirs)]
    if losses[0] is None or not inputs or not losses[0].isfinite():
        return ""
    if losses[1] is None:
        return "gradient"
    both = [torch.autograd.grad(loss, leaves, materialize_grads=True) for loss, leaves in zip(losses, zip(*inputs))]
    return "" if all(torch.allclose(a, b, 1e-3, 1e-3, equal_nan=True) for a, b in zip(*both)) else "gradient"


def _judged(wanted: Any, run: Any, inputs: list[tuple[Any, Any]]) -> str:
    try:
        with checks.SameMasks():
            torch.manual_seed(0)
            return _differs(wanted, run(), inputs) or "same"
    except Exception as error:
        return f"raises {type(error).__name__}: {str(error)[:100]}"


@mode.plain_dropout()
def call_verdict(call: Any, form: str) -> tuple[str, str] | None:
    """ "same", "marked", "raises ..." or what differs, and the translation. None if the call is not valid here."""
    try:
        tensors = [eval(one.leaf, {"paddle": paddle, "np": np}) for one in call.inputs]
        eval(
            call.expression, {"paddle": paddle, "np": np, **{f"_t{at}": one.clone() for at, one in enumerate(tensors)}}
        )
    except Exception:
        return None
    held = [one._t for one in tensors]
    usual = (torch.float32, torch.float64, torch.int64, torch.bool)
    if not all(one.dtype in usual and one.numel() and one.isfinite().all() for one in held):
        return None
    # At a tie or a bound, either side may take any gradient between the one-sided ones.
    generator = torch.Generator().manual_seed(0)
    for one in held:
        if one.is_floating_point():
            one.data.mul_(1 - 0.05 * torch.rand(one.shape, generator=generator)).add_(
                1e-3 * torch.rand(one.shape, generator=generator)
            )
    twins = [one.detach().clone().requires_grad_(one.requires_grad) for one in held]
    values: dict[str, Any] = {f"_t{at}": one for at, one in enumerate(tensors)}
    try:
        wanted, ported, text = translated(call.expression, values, form)
    except (ValueError, AssertionError):
        return None
    if ported is None:
        return "marked", text
    values.update({f"_t{at}": one for at, one in enumerate(twins)})
    return _judged(
        wanted,
        lambda: ported(**values),
        [pair for pair in zip(held, twins) if pair[1].requires_grad and pair[1].is_leaf],
    ), text


@mode.plain_dropout()
def layer_verdict(expression: str, rank: int, form: str, trains: bool) -> tuple[str, str] | None:
    """The same for a layer, whose weights are carried over."""
    values: dict[str, Any] = {}
    shape = [4, 4, 7, 6][:rank] if rank == 4 else [4] * rank
    x = torch.randn([4, 7, 6, 4] if "NHWC" in expression else shape, generator=torch.Generator().manual_seed(0))
    x, twin = x.clone().requires_grad_(), x.requires_grad_()
    try:
        layer, ported, text = translated(expression, values, form)
        for tensor in layer.state_dict().values():
            tensor.set_value(paddle.uniform(tensor.shape, min=0.2, max=1))
        weights = {key: value.clone() for key, value in state.state_dict(layer).items()}
        layer.train() if trains else layer.eval()
        torch.manual_seed(0)
        wanted = layer(paddle_compat.from_torch(x))
    except (ValueError, TypeError, AssertionError):
        return None

    def run() -> Any:
        module = ported(**values).train(trains)
        module.load_state_dict(weights)
        torch.manual_seed(0)
        return module(twin)

    return ("marked" if ported is None else _judged(wanted, run, [(x, twin)])), text


def verdicts(pattern: str, count: int) -> Iterator[tuple[str, str, str, str]]:
    """For each drawn call that is valid: its name, its text, the verdict and the translation."""
    forms = itertools.cycle(FORMS)
    for target in find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))[0]:
        is_mapped = not target.recipe.source and library.entry_of(look_up(target.name.removeprefix("paddle.")))
        if is_mapped and re.search(pattern, target.name) and not re.search(r"empty|\.(shape|numel)$", target.name):
            for _, case in first_cases(target, count):
                if not (case.spoiled or case.disguised or case.call.random) and (
                    found := call_verdict(case.call, next(forms))
                ):
                    yield target.name, case.call.text, *found
    for name, (first, rank, options) in LAYERS.items():
        for number in range(count if re.search(pattern, f"paddle.nn.{name}") else 0):
            choose = random.Random(f"{name} {number}").choice
            named = [f"{option}={choose(choices)!r}" for option, choices in options.items()]
            expression = f"paddle.nn.{name}({', '.join(filter(None, [first, *named]))})"
            if found := layer_verdict(expression, rank, next(forms), bool(number % 2)):
                yield f"paddle.nn.{name}", expression, *found


def is_silent(verdict: str) -> bool:
    return verdict.split()[0] not in ("same", "marked", "raises")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz.port", description=__doc__)
    parser.add_argument("-k", default="", metavar="REGEX", help="only names that match")
    parser.add_argument("--calls", type=int, default=40, metavar="N", help="calls per name (default: 40)")
    parser.add_argument("--raises", action="store_true", help="also show the translations that raise")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    paddle.disable_static()  # Paddle 1.8 starts in static mode.
    counts: collections.Counter[str] = collections.Counter()
    shown = set()
    for name, call, verdict, text in verdicts(options.k, options.calls):
        word = verdict.split()[0]
        counts["differ" if is_silent(verdict) else word] += 1
        if (is_silent(verdict) or (options.raises and word == "raises")) and (name, word) not in shown:
            shown.add((name, word))
            print(f"{name}: {verdict}\n    {call[:400]}\n    {' '.join(text.split())}")
    print(", ".join(f"{counts[word]} {word}" for word in ("same", "marked", "raises", "differ")))
    return bool(counts["differ"]) or not counts["same"]


if __name__ == "__main__":
    sys.exit(main())
