"""Real Paddle's programs and results for a few cases, which the tests read."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Mapping
from typing import Any

from paddle_compat._formats.schema import message

from ..public import ROOT

FILE = ROOT / "tests" / "devtools" / "programs.json.gz"
_PROGRAMS = ("main", "startup")


def outline(data: bytes) -> list[str]:
    """Each op of a program, with the slots that it fills."""
    ops = message("ProgramDesc").FromString(data).blocks[0].ops
    return [" ".join([op.type, *(one.parameter for one in (*op.inputs, *op.outputs) if one.arguments)]) for op in ops]


def _without_paths(data: bytes) -> str:
    program = message("ProgramDesc").FromString(data)
    for op in (op for block in program.blocks for op in block.ops):
        for attribute in [one for one in op.attrs if one.name == "op_callstack"]:
            op.attrs.remove(attribute)
    return base64.b64encode(program.SerializeToString()).decode()


def write(cases: Mapping[tuple[str, str], dict[str, Any]]) -> None:
    """Replace the file."""
    rows = [[case, built | {key: _without_paths(built[key]) for key in _PROGRAMS}] for case, built in cases.items()]
    FILE.write_bytes(gzip.compress(json.dumps(rows).encode(), mtime=0))


def read() -> dict[tuple[str, str], dict[str, Any]]:
    """What real Paddle built for each case, and under "accepted" the outline of ours, which it trained alike."""
    rows = json.loads(gzip.decompress(FILE.read_bytes()))
    return {tuple(case): built | {key: base64.b64decode(built[key]) for key in _PROGRAMS} for case, built in rows}
