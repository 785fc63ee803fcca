"""Run the fuzzer's calls on tensors that lie on a mesh, and compare with plain tensors. Start it with the launcher."""

from __future__ import annotations

import argparse
import collections
import re
import sys
import warnings
from pathlib import Path
from typing import Any

import numpy as np

import paddle_compat as paddle
import paddle_compat.distributed as dist

from ..public import PACKAGE, public_names
from . import registry
from .cases import first_cases
from .observe import Call
from .targets import find_targets

_TOLERANCES = {paddle.float16: 2e-2, paddle.bfloat16: 1e-1}


def _observed(call: Call, leaves: list[Any]) -> dict[str, list[Any]]:
    inputs = [eval(f"leaf{each.then}", {"leaf": leaf}) for each, leaf in zip(call.inputs, leaves)]
    scope = {"paddle": paddle, "np": np, **{f"_t{at}": tensor for at, tensor in enumerate(inputs)}}
    exec(call.definition, scope)
    paddle.seed(0)
    results = [one for one in paddle.utils.flatten(eval(call.expression, scope)) if isinstance(one, paddle.Tensor)]
    terms = [
        (one * paddle.arange(1, one.size + 1).cos().reshape(one.shape).astype(one.dtype)).sum().astype("float64")
        for one in results
        if one.is_floating_point() and not one.stop_gradient
    ]
    if terms:
        sum(terms).backward()
    gradients = [leaf.grad for leaf in leaves if leaf.grad is not None]
    return {"value": results, "input": inputs, "gradient": gradients}


def _values(tensor: Any) -> np.ndarray:
    return (tensor.astype("float32") if tensor.dtype in _TOLERANCES else tensor).numpy()


def difference(call: Call, mesh: Any, draws: np.random.Generator) -> str | None:
    """What the call does differently with its inputs split at random: "" if nothing, and None if it is not valid."""

    def leaves() -> list[Any]:
        return [eval(each.leaf, {"paddle": paddle, "np": np}) for each in call.inputs]

    def spread(leaf: Any) -> Any:
        axes = draws.integers(-1, leaf.ndim, mesh.ndim).tolist()
        return dist.shard_tensor(leaf, mesh, [dist.Shard(axis) if axis >= 0 else dist.Replicate() for axis in axes])

    try:
        expected = _observed(call, leaves())
    except Exception:
        return None
    tolerance = max([1e-3, *(_TOLERANCES.get(one.dtype, 0) for one in expected["input"] + expected["value"])])
    given = [spread(leaf) if at == 0 or draws.random() < 0.7 else leaf for at, leaf in enumerate(leaves())]
    where = [leaf.placements for leaf in given]
    try:
        for kind, found in _observed(call, given).items():
            if [(one.dtype, one.shape) for one in found] != [(one.dtype, one.shape) for one in expected[kind]]:
                return f"{kind}: another count, dtype or shape under {where}"
            pairs = [(_values(one), _values(wanted)) for one, wanted in zip(found, expected[kind])]
            if not call.random and not all(np.allclose(*pair, tolerance, tolerance, equal_nan=True) for pair in pairs):
                return f"{kind}: differs under {where}"
    except NotImplementedError:
        return None
    except Exception as error:
        return f"raises {type(error).__name__} under {where}: {str(error.__cause__ or error)[:200]}"
    return ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="devtools.fuzz.mesh", description=__doc__)
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=4, metavar="N", help="calls per op (default: 4)")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    dist.init_parallel_env()
    workers = np.arange(dist.get_world_size())
    mesh = dist.ProcessMesh(workers.reshape(2, 2) if len(workers) == 4 else workers)
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))
    counts: collections.Counter[bool] = collections.Counter()
    for target in (one for one in targets if options.k.search(one.name)):
        shown = set()
        for number, case in first_cases(target, options.calls):
            if case.spoiled or not case.call.inputs:
                continue
            verdicts: list[str | None] = []
            dist.all_gather_object(verdicts, difference(case.call, mesh, np.random.default_rng(number)))
            if (found := next(filter(None, verdicts), verdicts[0])) is not None:
                counts[not found] += 1
            if found and found.split()[0] not in shown:
                shown.add(found.split()[0])
                print(f"{target.name}: {found}\n    {case.call.text[:1000]}", flush=True)
    print(f"{counts[True]}/{counts.total()} match")
    return bool(counts[False]) or not counts[True]


if __name__ == "__main__":
    sys.exit(main())
