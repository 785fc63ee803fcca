"""Run the fuzzer's calls with their inputs on several devices, and compare with all on one. Needs a GPU."""

from __future__ import annotations

import argparse
import collections
import dataclasses
import random
import re
import sys
from pathlib import Path

import paddle_compat as paddle
from paddle_compat._dispatch import placement

from ..forks import map_forked
from ..public import PACKAGE, public_names
from . import registry
from .cases import Case, first_cases
from .compare import differences
from .observe import Call, Outcome, observe
from .targets import find_targets

# A result on another device than the first input cannot be that input, or share its memory.
_FOLLOWS_THE_DEVICE = ("identity", "memory", "write")


def _placed(call: Call, devices: list[str]) -> Call:
    inputs = zip(call.inputs, devices, strict=True)
    return dataclasses.replace(
        call, inputs=tuple(dataclasses.replace(one, leaf=f"{one.leaf[:-1]}, place={at!r})") for one, at in inputs)
    )


def _observed(call: Call, device: str) -> Outcome:
    paddle.set_device(device)
    paddle.seed(0)
    return observe(paddle, call)


def _mixture(call: Call) -> list[str]:
    """A device for each input: at least one on the host, and with several inputs at least one on a GPU."""
    draws, gpus = random.Random(call.text), paddle.device.get_available_device()
    devices = ["cpu", gpus[0], *draws.choices(["cpu", *gpus], k=len(call.inputs))][: len(call.inputs)]
    draws.shuffle(devices)
    return devices


def judge(case: Case, against_cpu: bool = False) -> tuple[Call, list[str]] | None:
    """The call as it ran and how it differs, or None if it is not valid."""
    # A lone input on the host keeps its op there, where Paddle has other corner cases.
    expected = _observed(case.call, "cpu" if against_cpu or len(case.call.inputs) == 1 else "gpu")
    if expected.skipped or expected.error:
        return None
    call = case.call if against_cpu else _placed(case.call, _mixture(case.call))
    dtypes = {tensor.dtype for tensor in case.tensors}
    found = differences(expected, _observed(call, "gpu"), dtypes, case.target.recipe.tol)
    return call, [f"{kind}: {got}, not {wanted}" for kind, wanted, got in found if kind not in _FOLLOWS_THE_DEVICE]


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="devtools.fuzz.devices", description=__doc__)
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=4, metavar="N", help="calls per op (default: 4)")
    parser.add_argument("--against-cpu", action="store_true", help="compare all on the GPU with all on the CPU instead")
    options = parser.parse_args(argv)
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))
    cases = [
        case
        for target in targets
        if options.k.search(target.name)
        for _, case in first_cases(target, options.calls)
        if not case.spoiled and (options.against_cpu or case.call.inputs)
    ]

    def run(case: Case) -> tuple[object, set[str]]:
        placement.ran_on_cpu.clear()
        return judge(case, options.against_cpu), placement.ran_on_cpu

    counts: collections.Counter[bool] = collections.Counter()
    shown, on_cpu = set(), set()
    for case, answer in zip(cases, map_forked(run, cases, batch=len(cases))):
        verdict, ops = answer or ((case.call, ["crash: the process died or hung"]), set())
        on_cpu |= ops
        if verdict is not None:
            call, findings = verdict
            counts[not findings] += 1
            if findings and (key := (case.target.name, findings[0].partition(":")[0])) not in shown:
                shown.add(key)
                print(f"{case.target.name} {findings[0]}\n    {call.text[:600]}")
    print("Fell back to the CPU:", " ".join(sorted(on_cpu)) or "nothing")
    print(f"{counts[True]}/{counts.total()} match")
    return bool(counts[False]) or not counts[True]


if __name__ == "__main__":
    sys.exit(main())
