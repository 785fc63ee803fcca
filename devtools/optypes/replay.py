"""`python -m devtools.optypes.replay`: hold the op types of the release in force to real Paddle's recorded answers."""

from __future__ import annotations

import sys

import paddle_compat
from paddle_compat._optypes import schema

from .compare import differences
from .counts import recorded
from .observe import observe


def main() -> int:
    """Print what differs. Returns the exit status."""
    paddle_compat.disable_static()
    records, failures = recorded(schema.RELEASE), 0
    for record in records:
        paddle_compat.seed(0)
        lines = list(differences(record["outputs"], observe(paddle_compat, record["op"]), record["tolerance"]))
        if lines:
            print(record["op"]["type"], *lines, sep="\n    ")
            failures += 1
    print(f"{len(records) - failures}/{len(records)} op types match")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
