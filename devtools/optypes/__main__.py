"""`python -m devtools.optypes`: run drawn ops of each type here and in real Paddle, and report what differs."""

from __future__ import annotations

import argparse
import sys

from .command import options_for_release


def main() -> int:
    """Returns the exit status."""
    options = options_for_release(argparse.ArgumentParser(prog="python -m devtools.optypes", description=__doc__))
    from .survey import survey  # The package takes its release when it is imported.

    return survey(options)


if __name__ == "__main__":
    sys.exit(main())
