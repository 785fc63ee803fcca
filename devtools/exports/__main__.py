"""`python -m devtools.exports`: save drawn calls, load them in real Paddle, and report what is refused or differs."""

from __future__ import annotations

import argparse
import sys

from ..optypes.command import options_for_release


def main() -> int:
    """Returns the exit status."""
    options = options_for_release(argparse.ArgumentParser(prog="python -m devtools.exports", description=__doc__))
    from .survey import survey  # The package takes its release when it is imported.

    return survey(options)


if __name__ == "__main__":
    sys.exit(main())
