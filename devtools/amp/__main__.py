"""Compare the dtypes under `auto_cast` with real Paddle's, which needs a GPU here. Or write the table behind them."""

from __future__ import annotations

import argparse
import collections
import dataclasses
import itertools
import json
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import paddle_compat as paddle
from paddle_compat.amp import _lists

from .. import oracle
from ..fuzz import registry
from ..fuzz.arguments import to_source
from ..fuzz.cases import Case, first_cases
from ..fuzz.observe import Call
from ..fuzz.targets import find_targets
from ..public import PACKAGE, look_up, public_names
from . import kernels, probe

_CALLS = 6
# These move or relabel memory inside other functions. Listing one does not mean those.
_PLUMBING = {
    "assign",
    "cast",
    "expand_v2",
    "fill_any_like",
    "reshape2",
    "slice",
    "squeeze2",
    "transpose2",
    "unsqueeze2",
}


def _suits(case: Case) -> bool:
    return (
        not (case.spoiled or case.disguised or "dtype" in case.arguments)
        and any("float" in tensor.dtype for tensor in case.tensors)
        and all(tensor.size and "complex" not in tensor.dtype for tensor in case.tensors)
    )


def _cases() -> Iterator[Case]:
    """Some drawn calls of each op, and two that leave every option out."""
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(registry.__file__).parent / "recipes"))
    for target in (target for target in targets if not target.inplace):
        yield from filter(_suits, (case for _, case in first_cases(target, _CALLS)))
        if not target.recipe.source:
            yield from itertools.islice(filter(_suits, (_plainly(case) for _, case in first_cases(target, 30))), 2)


def _plainly(case: Case) -> Case:
    """The same call with every option at its default."""
    required = [one.name for one in case.target.parameters if one.default is one.empty and one.name in case.arguments]
    arguments, tensors = {name: case.arguments[name] for name in required}, []
    expression = f"{case.target.name}(*{to_source(list(arguments.values()), tensors)})"
    call = Call(expression, tuple(tensor.as_input() for tensor in tensors))
    return dataclasses.replace(case, call=call, arguments=arguments, tensors=tensors, disguised=False)


def write_table(answered: list[tuple[Case, probe.Answer]], names: dict[str, str], repository: str, tag: str) -> None:
    """Each function's op types with the fewest options, and the op types that have no half-precision kernel."""
    seen: dict[str, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    for case, answer in answered:
        kernel = None if case.target.recipe.source else getattr(look_up(PACKAGE, case.target.name), "kernel", None)
        if kernel is not None and answer.op_types:
            chain = [name for name in answer.op_types if name not in _PLUMBING] or answer.op_types
            seen[kernel.__name__][" ".join(reversed(dict.fromkeys(reversed(chain))))] += 0.1 ** len(case.arguments)
    chains = {function: counts.most_common(1)[0][0] for function, counts in sorted(seen.items())}
    lacking = kernels.without_kernel(repository, tag)
    table = {
        "op_types": {function: chain for function, chain in chains.items() if chain != function},
        "without_kernel": {
            dtype: " ".join(sorted(names.get(name, name) for name in found if "grad" not in name))
            for dtype, found in lacking.items()
        },
    }
    _lists.TABLE.write_text(json.dumps(table, indent=0) + "\n")


def compare(answered: list[tuple[Case, probe.Answer]]) -> int:
    """Print one difference for each function. Returns the exit status."""
    counts: collections.Counter[bool] = collections.Counter()
    shown = set()
    for case, answer in answered:
        try:
            probe.results(paddle, case.call, probe.inputs_of(paddle, case.call))
        except Exception:
            continue  # Building a program does not find every bad argument.
        for (options, dtype), expected in zip(probe.SETTINGS, answer.dtypes if answer.op_types else ()):
            # A CPU build does not know which kernels a GPU lacks.
            if expected is None or _lists.without_kernel(options["dtype"]) & set(answer.op_types):
                continue
            inputs = [
                one.astype(dtype) if one.is_floating_point() else one for one in probe.inputs_of(paddle, case.call)
            ]
            try:
                with paddle.amp.auto_cast(**options):
                    found: object = probe.dtypes(probe.results(paddle, case.call, inputs))
            except Exception as error:
                found = f"{type(error).__name__}: {str(error)[:100]}"
            counts[found == expected] += 1
            if found != expected and case.target.name not in shown:
                shown.add(case.target.name)
                print(f"{case.target.name} of {dtype} under {options}: {found}, not {expected}")
                print(f"    {' '.join(answer.op_types)[:200]}: {case.call.expression[:200]}")
    print(f"{counts[True]}/{counts.total()} match")
    return bool(counts[False]) or not counts[True]


def main() -> int:
    parser = argparse.ArgumentParser(prog="devtools.amp", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with Paddle 3")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="compare only the ops that match")
    parser.add_argument("--write", nargs=2, metavar=("GIT", "TAG"), help="write the table, given Paddle's source")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    cases = [case for case in _cases() if options.write or options.k.search(case.target.name)]
    names, *answers = oracle.ask(options.paddle_python, probe, [None, *(case.call for case in cases)])
    answered = [(case, answer) for case, answer in zip(cases, answers) if answer is not None]
    if options.write:
        write_table(answered, names, *options.write)
        return 0
    return compare(answered)


if __name__ == "__main__":
    sys.exit(main())
