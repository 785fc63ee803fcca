"""`python -m devtools.exports.replay`: hold the writers to the forms that real Paddle loaded and ran correctly."""

from __future__ import annotations

import sys
import warnings

from paddle_compat._optypes import schema

from .forms import ACCEPTED, FAILS, forms
from .survey import line_jobs


def main() -> int:
    """Print the forms that Paddle has not seen. Returns the exit status."""
    warnings.simplefilter("ignore")
    accepted = set((ACCEPTED / f"{schema.RELEASE}.txt").read_text(encoding="utf-8").splitlines())
    outcomes = [save(*arguments) for name, _, (save, *arguments) in line_jobs() if f"{FAILS} {name}" not in accepted]
    written = set().union(*(forms(one[0]["files"]) for one in outcomes if isinstance(one, tuple)))
    for form in sorted(written - accepted):
        print("new:", form)
    print(f"{len(written & accepted)}/{len(written)} forms were accepted. Record others with devtools.exports.")
    return int(not written or not written <= accepted)


if __name__ == "__main__":
    sys.exit(main())
