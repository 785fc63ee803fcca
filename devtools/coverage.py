"""`python -m devtools.coverage`: write docs/coverage.md: which of Paddle's public names and op types work."""

from __future__ import annotations

import argparse
import re
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from paddle_compat.migrate.support import judge

from .optypes import counts
from .public import PACKAGE, ROOT, Listing, fluid_names, public_names

_INTRODUCTION = """\
# Coverage

{working:,} of Paddle's {total:,} public names work: those of 3.3.1, and of `fluid` in 1.8.5.
A name counts when it exists and does more than raise.
`python -m devtools.coverage` writes this page from the code, and
[`paddle-compat check`](../migration_guide/check.md) applies the same rule to yours.

| Module | Working | Names |
|---|---:|---:|"""
# From this heading on, the page is written by hand.
_BY_HAND = "\n## Paddle's own tests\n"


def missing_names(package: str, module: str, names: list[str]) -> dict[str, list[str]]:
    """The names of a module that do not work, by reason."""
    missing: dict[str, list[str]] = {}
    for name in names:
        # `paddle.Tensor` is a class, and `paddle.text.viterbi_decode` a function as well as a module.
        verdict = judge(f"{module}.{name}", imported=module.removesuffix(".Tensor"), package=package)
        if verdict.failure:
            missing.setdefault(verdict.reason or "not implemented yet", []).append(name)
    return missing


def render(package: str, listing: Listing, before: str) -> str:
    """The text of the page, which said `before`."""
    missing = {module: missing_names(package, module, names) for module, names in sorted(listing.items())}
    working = {module: len(listing[module]) - sum(map(len, absent.values())) for module, absent in missing.items()}
    lines = [_INTRODUCTION.format(working=sum(working.values()), total=sum(map(len, listing.values())))]
    lines += [f"| `{module}` | {count} | {len(listing[module])} |" for module, count in working.items()]
    if any(missing.values()):
        lines += ["", "## Names that do not work"]
    for module, absent in missing.items():
        lines += ["", f"### `{module}`", ""] if absent else []
        for reason, names in absent.items():
            item = f"- {reason[0].upper()}{reason[1:]}: {', '.join(f'`{name}`' for name in names)}"
            lines += textwrap.wrap(item, 120, subsequent_indent="  ", break_on_hyphens=False)
    lines += ["", *counts.section()]
    return "\n".join(lines) + "\n" + "".join(before.partition(_BY_HAND)[1:])


def main(
    argv: Sequence[str] | None = None,
    package: str = PACKAGE,
    listing: Listing | None = None,
    page: Path = ROOT / "docs" / "coverage.md",
) -> int:
    """Write, check or query the page. Returns the exit status."""
    parser = argparse.ArgumentParser(prog="python -m devtools.coverage", description=__doc__)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing, and exit 1 if the page is stale")
    mode.add_argument("-k", type=re.compile, metavar="REGEX", help="print the missing names of matching modules")
    options = parser.parse_args(argv)
    listing = listing or public_names() | fluid_names()
    before = page.read_text(encoding="utf-8") if page.exists() else ""
    if options.k:
        modules = list(filter(options.k.search, listing))
        if not modules:
            parser.error(f"no module matches {options.k.pattern}")
        for module in modules:
            missing = missing_names(package, module, listing[module])
            print(f"{module}: {len(listing[module]) - sum(map(len, missing.values()))}/{len(listing[module])} work")
            for reason, names in missing.items():
                print(f"    {reason}:", *names)
    elif not options.check:
        page.write_text(render(package, listing, before), encoding="utf-8")
    elif before != render(package, listing, before):
        print(f"{page.name} is stale: run python -m devtools.coverage")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
