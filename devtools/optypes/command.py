"""The command line of the tools that compare with one release of real Paddle."""

from __future__ import annotations

import argparse
import os
import re

from .. import oracle
from . import observe


def options_for_release(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Parse the options, and choose the release of their Paddle for this process."""
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument("--paddle-version", metavar="V", help="the release to act as here, if not that of PYTHON")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only what has a matching name")
    parser.add_argument("--calls", type=int, default=6, metavar="N", help="draws of each (default: 6)")
    parser.add_argument(
        "--record", action="store_true", help="keep Paddle's answers for the tests; with -k, add to them"
    )
    options = parser.parse_args()
    [release] = oracle.ask(options.paddle_python, observe, [None])
    os.environ.update(oracle.ONE_THREAD, PADDLE_COMPAT_VERSION=options.paddle_version or release)
    return options
