"""Record the fuzzer's calls in static programs, and compare with dynamic mode. Needs no real Paddle."""

from __future__ import annotations

import argparse
import collections
import contextlib
import re
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

import paddle_compat as paddle

from ..public import PACKAGE, public_names
from . import registry
from .cases import first_cases
from .observe import Call
from .targets import find_targets


def _results(call: Call, inputs: list[Any]) -> list[Any]:
    scope = {"paddle": paddle, "np": np, **{f"_t{at}": tensor for at, tensor in enumerate(inputs)}}
    exec(call.definition, scope)
    paddle.seed(0)
    found = paddle.utils.flatten(eval(call.expression, scope))
    return [value for value in found if isinstance(value, (paddle.Tensor, paddle.static.Variable))]


@contextlib.contextmanager
def _new_program() -> Any:
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
            yield
    finally:
        paddle.disable_static()


def difference(call: Call, batch_is_unknown: bool) -> str | None:
    """What a program does differently: "" if nothing, and None if the call is not valid in dynamic mode."""
    try:
        inputs = [eval(each.leaf, {"paddle": paddle, "np": np}).detach() for each in call.inputs]
        feed = {f"x{at}": tensor.clone() for at, tensor in enumerate(inputs)}
        expected = _results(call, inputs)
    except Exception:
        return None
    if not expected or not all(tensor.size for tensor in feed.values()):
        return None
    with _new_program():
        shapes = [list(tensor.shape) for tensor in feed.values()]
        if batch_is_unknown and shapes and shapes[0]:
            shapes[0][0] = -1
        try:
            results = _results(
                call, [paddle.static.data(name, shape, feed[name].dtype) for name, shape in zip(feed, shapes)]
            )
            paddle.static.Executor().run(paddle.static.default_startup_program())
            found = paddle.static.Executor().run(feed=feed, fetch_list=results)
        except Exception as error:
            return f"raises {type(error).__name__}: {str(error)[:150]}"
    if len(found) != len(expected):
        return f"count: {len(found)} results, not {len(expected)}"
    for variable, value, wanted in zip(results, found, expected):
        sizes = list(variable.shape)
        if (
            variable.dtype != wanted.dtype
            or len(sizes) != wanted.ndim
            or any(a not in (-1, b) for a, b in zip(sizes, wanted.shape))
        ):
            return f"declares {variable.dtype}{sizes} for {wanted.dtype}{list(wanted.shape)}"
        if not call.random and not np.array_equal(value, wanted.numpy(), equal_nan=value.dtype.kind in "fc"):
            return "value differs"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz.static", description=__doc__)
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=10, metavar="N", help="calls per op (default: 10)")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))
    counts: collections.Counter[bool] = collections.Counter()
    for target in targets:
        # A snippet may do what only dynamic mode can, and in a program an in-place op leaves its input alone.
        if target.recipe.source or target.inplace or not options.k.search(target.name):
            continue
        shown = set()
        for number, case in first_cases(target, options.calls):
            found = None if case.spoiled or case.disguised else difference(case.call, bool(number % 2))
            if found is not None:
                counts[not found] += 1
            if found and found.split()[0] not in shown:
                shown.add(found.split()[0])
                print(f"{target.name}{' with an unknown batch' * (number % 2)}: {found}\n    {case.call.text[:300]}")
    print(f"{counts[True]}/{counts.total()} match")
    return bool(counts[False]) or not counts[True]


if __name__ == "__main__":
    sys.exit(main())
