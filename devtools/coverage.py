"""`python -m devtools.coverage`: write docs/coverage.md, which tells which of Paddle's public names work."""

from __future__ import annotations

import argparse
import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .coverage_reasons import DEFAULT_REASON, REASONS
from .public import MISSING, PACKAGE, ROOT, Listing, fluid_names, look_up, public_names

_INTRODUCTION = """\
# Coverage

{working:,} of Paddle's {total:,} public names work: those of 3.3.1, and of `fluid` in 1.8.5.
A name counts when it exists and does more than raise.
`python -m devtools.coverage` writes this page from the code.

| Module | Working | Names |
|---|---:|---:|"""


def only_raises(member: Any) -> bool:
    """Whether every use of a function, property or class ends in a `raise` of its own body."""
    if isinstance(member, property):
        return only_raises(member.fget)
    if inspect.isclass(member):
        return any(only_raises(getattr(member, name)) for name in ("__new__", "__init__"))
    function = getattr(member, "kernel", member)
    if not inspect.isroutine(function) or not hasattr(function := inspect.unwrap(function), "__code__"):
        return False
    try:
        definition = ast.parse("if True:\n" * (source := inspect.getsource(function))[0].isspace() + source).body[0]
    except (OSError, SyntaxError):  # Generated methods have no source, and a lambda's may be part of a statement.
        return False
    definition = definition.body[0] if isinstance(definition, ast.If) else definition
    if not isinstance(definition, ast.FunctionDef):
        return False
    leaves = any(isinstance(node, (ast.Return, ast.Yield, ast.YieldFrom)) for node in ast.walk(definition))
    return not leaves and any(isinstance(statement, ast.Raise) for statement in definition.body)


def missing_names(package: str, module: str, names: list[str]) -> dict[str, list[str]]:
    """The names of a module that do not work, by reason."""
    missing: dict[str, list[str]] = {}
    for name in names:
        member = look_up(package, f"{module}.{name}")
        if member is MISSING or only_raises(member):
            reasons = (reason for pattern, reason in REASONS if re.fullmatch(pattern, f"{module}.{name}"))
            missing.setdefault(next(reasons, DEFAULT_REASON), []).append(name)
    return missing


def render(package: str, listing: Listing) -> str:
    """The text of the page."""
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
    return "\n".join(lines) + "\n"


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
        page.write_text(render(package, listing), encoding="utf-8")
    elif not page.exists() or page.read_text(encoding="utf-8") != render(package, listing):
        print(f"{page.name} is stale: run python -m devtools.coverage")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
