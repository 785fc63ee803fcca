"""Real Paddle's answers to some programs, kept for the tests, which run without it."""

from __future__ import annotations

import json
import lzma

from ..public import ROOT
from .generate import Program
from .observe import MESSAGE, Outcome

PATH = ROOT / "tests" / "devtools" / "eager_programs.json.xz"


def write(answers: dict[Program, Outcome]) -> None:
    """Replace the recording."""
    pairs = [(program, {**outcome, MESSAGE: ""}) for program, outcome in answers.items()]
    PATH.write_bytes(lzma.compress(json.dumps(pairs).encode()))


def read() -> dict[Program, Outcome]:
    """Each recorded program, with what Paddle made of it."""
    return {tuple(program): outcome for program, outcome in json.loads(lzma.decompress(PATH.read_bytes()))}
