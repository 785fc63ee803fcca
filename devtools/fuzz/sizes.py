"""Check the shape rules on the fuzzer's calls, with some sizes of the inputs declared unknown.

A declared size must be the size at run time, whatever the unknown sizes and the data turn out to be. With
`--paddle-python`, each size that real Paddle rightly declares must be declared here too.
"""

from __future__ import annotations

import argparse
import collections
import itertools
import random
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

import paddle_compat as paddle

from .. import oracle
from ..forks import map_forked
from ..public import PACKAGE, public_names
from . import declared, registry
from .cases import draw_case
from .targets import Target, find_targets

Shapes = list[list[int]]
_OTHER_SIZES = (0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 12, 33)
_RUNS = 12
# The faults that are meant, by kind, with the ops that have them.
_MEANT = {
    # The rank depends on whether a size is 1, and a program must choose, as Paddle's do.
    "rank": "squeeze|inner|cov|corrcoef",
    # For an empty tensor these drop a check, or read a 0 in another way. Paddle declares the usual size too.
    "wrong when empty": r"concat\w*|\w*stack|reshape|unflatten|batch_norm|scaled_dot_product_attention",
    # The count of residuals depends on the data. The grid of a deformable convolution is taken from its offsets.
    "lost": "lstsq|deform_conv2d",
}


@dataclass
class Trial:
    """A valid call, and the axes of its inputs that are declared unknown."""

    name: str
    expression: str
    inputs: list[np.ndarray]
    dtypes: list[str]
    hidden: frozenset[tuple[int, int]]
    disguised: bool

    @property
    def question(self) -> tuple[str, list[tuple[list[int], str]]]:
        """The call as `declared` takes it."""
        shapes = [
            [-1 if (at, axis) in self.hidden else size for axis, size in enumerate(array.shape)]
            for at, array in enumerate(self.inputs)
        ]
        return self.expression, list(zip(shapes, self.dtypes))

    def __str__(self) -> str:
        shapes = [f"{dtype}{shape}" for shape, dtype in self.question[1]]
        return re.sub(r"\b_t(\d+)\b", lambda match: shapes[int(match[1])], self.expression)[:300]

    def run(self, inputs: Sequence[np.ndarray]) -> Shapes | None:
        """The shapes of the results in dynamic mode, or None if these inputs are refused."""
        try:
            scope = {f"_t{at}": paddle.to_tensor(*given) for at, given in enumerate(zip(inputs, self.dtypes))}
            found = paddle.utils.flatten(eval(self.expression, {"paddle": paddle, "np": np, **scope}))
        except Exception:
            return None
        return [list(one.shape) for one in found if isinstance(one, paddle.Tensor)]

    def other_inputs(self, chance: random.Random) -> list[np.ndarray]:
        """Inputs with other data, and with the unknown sizes drawn: one by one, or alike where they were alike."""
        together, drawn, inputs = chance.random() < 0.5, dict[Any, int](), []
        for at, array in enumerate(self.inputs):
            for axis, size in enumerate(array.shape):
                if (at, axis) in self.hidden and size:
                    other = chance.choice([size] * 6 + list(_OTHER_SIZES))
                    array = array.take(
                        np.arange(drawn.setdefault(size if together else (at, axis), other)) % size, axis
                    )
            if chance.random() < 0.3 and array.dtype.kind in "biu":
                array = np.asarray(~array if array.dtype == bool else chance.choice([array // 2, array + 1]))
            inputs.append(array)
        return inputs


def trials(target: Target, seed: int, calls: int) -> Iterator[Trial]:
    """Each valid call, with no axis unknown, with the batch, with one axis, with some and with all."""
    target = replace(target, recipe=replace(target.recipe, post=""))
    for number in range(calls):
        try:
            case = draw_case(target, seed, number)
        except LookupError:
            return
        if case.spoiled or not all(tensor.size for tensor in case.tensors):
            continue
        inputs, chance = [tensor.values for tensor in case.tensors], random.Random(f"{seed} {target.name} {number}")
        # A list of sizes that comes as a tensor has a known length.
        axes = [
            (at, axis) for at, array in enumerate(inputs) for axis in range(array.ndim) if not (case.disguised and at)
        ]
        masks = [[], [one for one in axes if not one[1]], chance.sample(axes, min(len(axes), 1)), axes]
        for hidden in dict.fromkeys(map(frozenset, [*masks, [one for one in axes if chance.random() < 0.5]])):
            yield Trial(
                target.name,
                case.call.expression,
                inputs,
                [tensor.dtype for tensor in case.tensors],
                hidden,
                case.disguised,
            )


def _fits(shapes: Shapes, found: Shapes) -> bool:
    pairs = [pair for both in zip(shapes, found) for pair in zip(*both)]
    return list(map(len, shapes)) == list(map(len, found)) and all(size in (-1, real) for size, real in pairs)


def finding(trial: Trial, theirs: Any = None) -> tuple[str, str] | None:
    """The kind of fault and its description, both empty if there is none. None if the call is not valid."""
    if not (first := trial.run(trial.inputs)):
        return None
    ours, chance = declared.declared(paddle, trial.question), random.Random(str(trial))
    if isinstance(ours, str):
        # Some calls cannot be recorded: an axis that is a tensor, or a count of results that is not known.
        is_valid = "UnknownRank" not in ours and (not trial.disguised if theirs is None else isinstance(theirs, list))
        return ("refused", ours) if is_valid else None
    runs = [(trial.inputs, first)]
    runs += [
        (inputs, found) for inputs in (trial.other_inputs(chance) for _ in range(_RUNS)) if (found := trial.run(inputs))
    ]
    for inputs, found in runs:
        if not _fits(ours, found):
            kind = "wrong" if list(map(len, ours)) == list(map(len, found)) else "rank"
            kind += " when empty" * (kind == "wrong" and not all(array.size for array in inputs))
            return kind, f"declares {ours}, and gives {found} for {[list(array.shape) for array in inputs]}"
    if isinstance(theirs, list) and all(_fits(theirs, found) for _, found in runs) and not _fits(theirs, ours):
        return "lost", f"declares {ours}, where Paddle declares {theirs}"
    return "", ""


def findings(drawn: Sequence[Trial], theirs: Iterable[Any] = itertools.repeat(None)) -> list[tuple[Trial, str, str]]:
    """`finding` for each valid trial. Drawn sizes and data can crash a kernel, so this runs in other processes."""
    found = map_forked(lambda pair: finding(*pair) or (), list(zip(drawn, theirs)), len(drawn))
    judged = [(trial, *(one or ("crash", "the process died"))) for trial, one in zip(drawn, found) if one != ()]
    return [one for one in judged if not re.fullmatch(_MEANT.get(one[1], ""), one[0].name.rpartition(".")[2])]


def op_targets(pattern: re.Pattern[str]) -> list[Target]:
    """The ops that a program can record."""
    targets, _ = find_targets(PACKAGE, public_names(), registry.read(Path(__file__).parent / "recipes"))
    return [one for one in targets if not (one.recipe.source or one.inplace) and pattern.search(one.name)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.fuzz.sizes", description=__doc__)
    parser.add_argument("--paddle-python", type=oracle.interpreter, help="a Python with real Paddle 2 or 3")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only ops whose name matches")
    parser.add_argument("--calls", type=int, default=8, metavar="N", help="calls per op (default: 8)")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    drawn = [trial for target in op_targets(options.k) for trial in trials(target, options.seed, options.calls)]
    theirs: Any = itertools.repeat(None)
    if options.paddle_python:
        theirs = oracle.ask(options.paddle_python, declared, [trial.question for trial in drawn])
    counts: collections.Counter[str] = collections.Counter()
    shown = set()
    for trial, kind, text in findings(drawn, theirs):
        counts[kind] += 1
        if kind and (trial.name, kind) not in shown:
            shown.add((trial.name, kind))
            print(f"{kind}: {trial}\n    {text[:300]}")
    print(
        f"{counts['']}/{counts.total()} match", *(f"{count} {kind}" for kind, count in counts.items() if kind), sep=", "
    )
    return counts[""] != counts.total() or not counts


if __name__ == "__main__":
    sys.exit(main())
