"""The forms of the ops and variables in a saved program: all that a loader parses, without the numbers and names."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from paddle_compat._formats.schema import message

from ..public import ROOT

ACCEPTED = ROOT / "tests" / "devtools" / "accepted_forms"
# Marks a model of the tests for which that release raises, as Paddle 1.8 does for an empty slice.
FAILS = "Paddle raises for"


def _attribute_tag(typed: dict[str, Any]) -> str:
    items = {one["#"] for one in typed["D"]} if typed["#"] == "0.a_array" else ()
    return " ".join([typed["#"], *sorted(items)])


def _pir_forms(region: dict[str, Any]) -> Iterator[str]:
    for op in (op for block in region["blocks"] for op in block["ops"]):
        if op["#"] == "p":
            yield f"p {' '.join(op)} A{len(op['A'])} OA{len(op['OA'])}"
            continue
        is_variadic = op["#"] in ("0.combine", "0.split", "1.if", "1.while", "2.yield")
        results = [one["TT"]["#"] for one in op["O"]]
        yield " ".join([op["#"], *op, *([] if is_variadic else [f"I{len(op['I'])}", *results])])
        yield f"{op['#']} A {' '.join(one['N'] for one in op['A'])}"
        yield from (f"{op['#']} A {one['N']} {_attribute_tag(one['AT'])}" for one in op["A"])
        yield from (f"{one['TT']['#']} {len(one['TT']['D'])}" for one in op["O"] if one["TT"]["#"] != "0.t_vec")
        for inner in op.get("regions", ()):
            yield from _pir_forms(inner)


def _program_desc_forms(content: bytes) -> Iterator[str]:
    for block in message("ProgramDesc").FromString(content).blocks:
        for variable in block.vars:
            yield f"variable {variable.type.type} {' '.join(field.name for field, _ in variable.type.ListFields())}"
        for op in block.ops:
            slots = (" ".join(slot.parameter for slot in side) for side in (op.inputs, op.outputs))
            yield f"{op.type} {' > '.join(slots)}"
            yield f"{op.type} attributes {' '.join(f'{one.name}:{one.type}' for one in op.attrs)}"


def forms(files: dict[str, bytes]) -> set[str]:
    """One line for each form in a saved model's program."""
    if "model.json" in files:
        content = json.loads(files["model.json"])
        return {json.dumps(content["base_code"]), *_pir_forms(content["program"]["regions"][0])}
    return set(_program_desc_forms(files["model.pdmodel"]))
