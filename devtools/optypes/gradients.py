"""`python -m devtools.optypes.gradients PYTHON...`: write the gradient op of each op type, as real Paddle makes it.

Give the interpreters of Paddle 1.8.5 and 2.6.2.
"""

from __future__ import annotations

import argparse
from typing import Any

from .. import oracle
from . import gradient_facts
from .generate import FOLDER, render


def _entry(ops: list[Any] | None) -> list[Any] | None:
    """The type, and for each of its slots the forward op's slot, or that slot's gradient. None unless it is one op."""
    if ops is None or len(ops) != 1:
        return None
    [(op_type, *sides)] = ops
    return [op_type, *({slot: names[0] for slot, names in sorted(side.items()) if names} for side in sides)]


def main() -> None:
    """Write the file."""
    parser = argparse.ArgumentParser(prog="python -m devtools.optypes.gradients", description=__doc__)
    parser.add_argument("pythons", nargs="+", type=oracle.interpreter, metavar="PYTHON")
    rows: dict[str, dict[str, Any]] = {}
    for python in parser.parse_args().pythons:
        [(release, found)] = oracle.ask(python, gradient_facts, ["gradient ops"])
        for op_type, ops in found.items():
            if "_grad" not in op_type:
                rows.setdefault(op_type, {})[release] = _entry(ops)
    (FOLDER / "gradients.json").write_text(render(dict(sorted(rows.items()))), encoding="utf-8")
    print(f"gradients.json: {len(rows)} op types")


if __name__ == "__main__":
    main()
