"""`python -m devtools.programs.gradients`: is a program's gradient the same after it has been through its bytes?

It takes the fuzzer's calls, and needs no real Paddle. A write rule may keep an op's values and lose its gradient.
"""

from __future__ import annotations

import argparse
import collections
import re
import sys
import warnings
from typing import Any

import numpy as np

import paddle_compat as paddle

from ..fuzz import registry
from ..fuzz.cases import first_cases
from ..fuzz.observe import Call
from ..fuzz.static import _new_program, _results
from ..fuzz.targets import find_targets
from ..public import PACKAGE, ROOT, public_names

OPAQUE = "no op"


def _run(program: Any, feed: dict[str, Any], names: list[str]) -> list[Any]:
    return paddle.static.Executor().run(program, feed, names)


def difference(call: Call) -> str | None:
    """What differs: "" if nothing, and None if the call has no finite gradient."""
    static = paddle.static
    try:
        inputs = [eval(each.leaf, {"paddle": paddle, "np": np}).numpy() for each in call.inputs]
    except Exception:
        return None
    feed = {f"x{at}": array for at, array in enumerate(inputs)}
    with _new_program():
        program = static.default_main_program()
        try:
            data = [static.data(name, list(array.shape), str(array.dtype)) for name, array in feed.items()]
            sources = [one for one, array in zip(data, inputs) if array.dtype in ("float32", "float64") and array.size]
            for source in sources:
                source.stop_gradient = False
            results = [one for one in _results(call, data) if one.dtype in (paddle.float32, paddle.float64)]
            found = static.gradients([(one + 0.5).sin() for one in results], sources)
            names = [one.name for one in found if one is not None]
            _run(static.default_startup_program(), {}, [])
            expected = _run(program, feed, names)
        except Exception:
            return None
        if not names or not all(np.isfinite(one).all() for one in expected):
            return None
        try:
            if any(op.type.startswith("paddle_compat.") for op in program.global_block().ops):
                return OPAQUE
            again = _run(static.Program.parse_from_string(program.desc.serialize_to_string()), feed, names)
        except Exception as error:
            return f"raises {type(error).__name__}: {' '.join(str(error).split())[:200]}"
    for name, found, wanted in zip(names, again, expected):
        if found.shape != wanted.shape or not np.allclose(found, wanted, 1e-2, 1e-3):
            return f"differs: {name} is {np.round(found.ravel()[:6], 3)}, not {np.round(wanted.ravel()[:6], 3)}"
    return ""


def main() -> int:
    """Print one call for each op and kind of difference."""
    parser = argparse.ArgumentParser(prog="python -m devtools.programs.gradients", description=__doc__)
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=6, metavar="N", help="calls per op (default: 6)")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(ROOT / "devtools" / "fuzz" / "recipes"))
    counts: collections.Counter[str] = collections.Counter()
    for target in targets:
        if target.recipe.source or target.inplace or not options.k.search(target.name):
            continue
        shown = {"", OPAQUE}
        for _, case in first_cases(target, options.calls):
            if (
                not (case.spoiled or case.disguised or case.call.random)
                and (found := difference(case.call)) is not None
            ):
                counts[found if found in ("", OPAQUE) else "wrong"] += 1
                if found[:6] not in shown:
                    shown.add(found[:6])
                    print(f"{target.name}: {found}\n    {case.call.text[:300]}", flush=True)
    print(f"{counts[OPAQUE]} calls have no ops. Of the others, {counts['']}/{counts[''] + counts['wrong']} match")
    return bool(counts["wrong"]) or not counts[""]


if __name__ == "__main__":
    sys.exit(main())
