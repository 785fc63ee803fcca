"""`python -m devtools.optypes.sizes`: the shapes that `append_op` declares for each op type, with an unknown batch.

They must be those of the run, and hold every size that real Paddle 1.8 or 2 rightly declares.
"""

from __future__ import annotations

import argparse
import importlib
import re
import sys
from collections.abc import Iterator
from typing import Any

from .. import oracle
from ..forks import map_forked
from . import declared, observe
from .command import options_for_release

# Parts of the names of the slots that hold weights or options, which have no batch.
_NO_BATCH = re.compile("W|Filter|Bias|Scale|Mean|Variance|Transition|Shape|Size|Axis|Axes|Param")
# The kernels of these read their data or its LoD, and have no rule. They declare -1 where Paddle has a number.
_UNPROVED = """average_accumulates beam_search check_finite_and_unscale class_center_sample collect_fpn_proposals
    ctc_align dgc_clip_by_norm dgc_momentum lod_array_length lstsq match_matrix_tensor max_sequence_len
    mine_hard_examples pow2_decay_with_linear_warmup retinanet_detection_output sequence_concat sequence_erase
    shuffle_batch tdm_sampler tree_conv update_loss_scaling""".split()


def _with_unknown_batch(op: dict[str, Any]) -> dict[str, Any]:
    batch = next((one["shape"][:1] for listed in op["inputs"].values() for one in listed), [])

    def hidden(slot: str, tensor: dict[str, Any]) -> dict[str, Any]:
        has_batch = batch and tensor["shape"][:1] == batch and not _NO_BATCH.search(slot)
        return tensor | {"shape": [-1, *tensor["shape"][1:]]} if has_batch else tensor

    return op | {"inputs": {slot: [hidden(slot, one) for one in listed] for slot, listed in op["inputs"].items()}}


def _fits(claimed: list[int], real: list[int]) -> bool:
    return len(claimed) == len(real) and all(size in (-1, other) for size, other in zip(claimed, real))


def _faults(run: Any, ours: Any, theirs: Any) -> Iterator[str]:
    if not isinstance(ours, dict):
        yield f"refused: {ours}"
        return
    for slot, values in run.items():
        if slot == "XShape":  # Only Paddle's gradient ops read it.
            continue
        for value, own, other in zip(values, ours.get(slot, ()), theirs.get(slot, ())):
            if not _fits(own, value["shape"]):
                yield f"wrong: {slot} is declared {own}, and is {value['shape']}"
            elif _fits(other, value["shape"]) and not _fits(other, own):
                yield f"lost: {slot} is declared {own}, and in Paddle {other}"


def main() -> int:
    """Returns the exit status."""
    options = options_for_release(argparse.ArgumentParser(prog="python -m devtools.optypes.sizes", description=__doc__))
    # The package takes its release when it is imported.
    paddle, survey, recipes = map(
        importlib.import_module, ["paddle_compat", f"{__package__}.survey", f"{__package__}.recipes"]
    )
    recipes.load()
    paddle.disable_static()
    rows = [row for row in survey.op_rows() if not row.is_pir and options.k.search(row.name)]
    drawn = [recipes.draw_op(row, survey.schema.RELEASE, number) for row in rows for number in range(options.calls)]
    runs = map_forked(lambda op: observe.observe(paddle, op), drawn, len(drawn))
    valid = [(op, run) for op, run in zip(drawn, runs) if isinstance(run, dict)]
    for op, run in valid:
        op["outputs"] = {slot: len(run[slot]) for slot in op["outputs"] if slot in run}
    valid += [(_with_unknown_batch(op), run) for op, run in valid if not {"Param", "Params"} & op["inputs"].keys()]
    questions = [op for op, _ in valid]
    ours = map_forked(lambda op: declared.declared(paddle, op), questions, len(questions))
    problems, compared = dict[str, str](), set[str]()
    for (op, run), own, theirs in zip(valid, ours, oracle.ask(options.paddle_python, declared, questions)):
        if isinstance(theirs, dict):
            compared.add(op["type"])
            for fault in _faults(run, own, theirs):
                shapes = {slot: [one["shape"] for one in listed] for slot, listed in op["inputs"].items()}
                if not (op["type"] in _UNPROVED and fault.startswith("lost")):
                    problems.setdefault(op["type"], f"{fault}, for {shapes}")
    for name, problem in problems.items():
        print(f"{name}: {problem}"[:400])
    print(f"{len(compared) - len(problems)}/{len(compared)} match")
    return bool(problems) or not compared


if __name__ == "__main__":
    sys.exit(main())
