"""`python -m devtools.optypes`: run drawn ops of each type here and in real Paddle, and report what differs."""

from __future__ import annotations

import argparse
import os
import re
import sys

from .. import oracle
from . import observe


def main() -> int:
    """Returns the exit status."""
    parser = argparse.ArgumentParser(prog="python -m devtools.optypes", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument(
        "-k", type=re.compile, default="", metavar="REGEX", help="only these types; PIR's start `_C_ops.`"
    )
    parser.add_argument("--calls", type=int, default=6, metavar="N", help="ops per type (default: 6)")
    parser.add_argument("--record", action="store_true", help="keep Paddle's answer for each type, for the tests")
    options = parser.parse_args()
    if options.record and options.k.pattern:
        parser.error("--record writes every op type, and takes no -k")
    [release] = oracle.ask(options.paddle_python, observe, [None])
    os.environ.update(oracle.ONE_THREAD, PADDLE_COMPAT_VERSION=release)
    from .survey import survey  # The package takes its release when it is imported.

    return survey(options)


if __name__ == "__main__":
    sys.exit(main())
