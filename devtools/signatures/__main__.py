"""`python -m devtools.signatures`: compare parameter names, order, kinds and defaults with real Paddle's."""

from __future__ import annotations

import argparse
import importlib
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from .. import oracle
from ..public import PACKAGE, Listing, public_names
from . import describe
from .describe import ABSENT, REQUIRED, UNKNOWN, UNREADABLE, Parameter
from .known import KNOWN


def _by_name(parameters: list[Parameter], nameless: int) -> dict[str, Parameter]:
    """Parameters under the names that a caller can rely on: not those of `*args` or the first `nameless`."""
    stars = {"variadic positional": "*args", "variadic keyword": "**kwargs"}
    return {
        stars.get(each.kind, f"#{at + 1}" if at < nameless else each.name): each for at, each in enumerate(parameters)
    }


def differences(paddle: list[Parameter], own: list[Parameter]) -> Iterator[str]:
    """How our parameters differ from Paddle's."""
    nameless = sum(each.kind == "positional-only" for each in paddle)
    theirs, ours = _by_name(paddle, nameless), _by_name(own, nameless)
    yield from (f"lacks {name}" for name in theirs if name not in ours)
    yield from (f"adds {name}" for name in ours if name not in theirs)
    shared = [name for name in theirs if name in ours]
    ordered = [name for name in shared if "keyword-only" not in (theirs[name].kind, ours[name].kind)]
    if ordered != [name for name in ours if name in ordered]:
        yield "has another order"
    for name in shared:
        expected, actual = theirs[name], ours[name]
        if expected.kind not in (actual.kind, "positional-only"):
            yield f"{name} is {actual.kind}, not {expected.kind}"
        defaults = {expected.default, actual.default}
        if len(defaults) == 2 and (REQUIRED in defaults or UNKNOWN not in defaults):
            yield f"{name} has {actual.default}, not {expected.default}"


def _written(parameters: list[Parameter]) -> str:
    stars = {"variadic positional": "*", "variadic keyword": "**"}
    parts: list[str] = []
    for name, kind, default in parameters:
        if kind == "keyword-only" and not any(part.startswith("*") for part in parts):
            parts.append("*")
        parts.append(stars.get(kind, "") + name + ("" if default == REQUIRED else f"={default}"))
    return f"({', '.join(parts)})"


def main(
    argv: Sequence[str] | None = None,
    package: str = PACKAGE,
    listing: Listing | None = None,
    known: Sequence[tuple[str, str, str]] = KNOWN,
) -> int:
    """Print the differences. Returns the exit status."""
    parser = argparse.ArgumentParser(prog="python -m devtools.signatures", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument("-k", type=re.compile, default="", metavar="REGEX", help="only names that match")
    parser.add_argument("--verbose", action="store_true", help="name what could not be compared")
    options = parser.parse_args(argv)

    # Python calls operators by position, so their signatures tell a script nothing.
    listed = (listing or public_names()).items()
    names = [f"{module}.{name}" for module, members in listed for name in members if not name.startswith("__")]
    wanted = list(filter(options.k.search, names))
    own = dict(zip(wanted, describe.answer_all(importlib.import_module(package), wanted)))
    own = {name: ours for name, ours in own.items() if ours != ABSENT}
    excused: Counter[str] = Counter()
    unreadable, compared, matched = [], 0, 0
    for (name, ours), theirs in zip(own.items(), oracle.ask(options.paddle_python, describe, list(own))):
        if isinstance(theirs, str):
            unreadable += [name] * (theirs == UNREADABLE)
            continue
        unexcused = []
        for found in ["has no readable signature"] if isinstance(ours, str) else differences(theirs, ours):
            reasons = (why for which, what, why in known if re.fullmatch(which, name) and re.search(what, found))
            if reason := next(reasons, None):
                excused[reason] += 1
            else:
                unexcused.append(found)
        if unexcused:
            print(f"{name}: {'; '.join(unexcused)}\n    paddle: {_written(theirs)}")
        compared += 1
        matched += not unexcused
    for reason, count in excused.most_common():
        print(f"known x{count}: {reason}")
    if unreadable:
        print(f"not compared x{len(unreadable)}: Paddle's signature cannot be read", *unreadable * options.verbose)
    print(f"{matched}/{compared} match")
    return 0 if matched == compared > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
