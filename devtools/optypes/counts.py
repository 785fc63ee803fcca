"""How many op types work, for docs/coverage.md."""

from __future__ import annotations

import collections
import json
import textwrap
from collections.abc import Iterator

from paddle_compat._optypes import PIR, PROGRAM_DESC, schema
from paddle_compat._optypes.op_type import Table

from ..public import ROOT

RECORDS = ROOT / "tests" / "devtools" / "op_types"
# The readers build these themselves, since they are a program's structure and no computation.
STRUCTURAL = frozenset("feed fetch while conditional_block conditional_block_infer recurrent".split())
PIR_STRUCTURAL = frozenset(["data", "feed", "fetch"])

_INTRODUCTION = """\
## Op types

[Op types](op_types.md), without their gradient ops. Those for other vendors' hardware, the parameter server or
Paddle's own executor, and those that Paddle has no CPU kernel for, need not work. The last column counts the working
ones whose kernel the tests hold to an answer of real Paddle's, in some release. Nearly all the others need a GPU,
several processes, or a program around them, as loops and arrays do. `load` and `save` are
[refused on purpose](../migration_guide/differences/saved_models.md).

| Release | All | Need not work | Working | Missing | Compared |
|---|---:|---:|---:|---:|---:|"""


def recorded(release: str) -> list[dict]:
    """Ops that were drawn, each with real Paddle's outputs."""
    return [json.loads(line) for line in (RECORDS / f"{release}.jsonl").read_text(encoding="utf-8").splitlines()]


def states(table: Table, release: str) -> dict[str, list[str]]:
    """The release's op types that are "working", "excused" and "missing"."""
    found = collections.defaultdict(list)
    for name, row in table.rows.items():
        if row.is_pir or release in row.releases:
            works = name in table or name in (PIR_STRUCTURAL if row.is_pir else STRUCTURAL)
            found["working" if works else "excused" if row.refusal else "missing"].append(name)
    return found


def _kernels(table: Table, name: str) -> list[object]:
    return [binding.kernel.function for binding in table[name].bindings] if name in table else []


def section() -> Iterator[str]:
    """The lines of the page's part on op types."""
    tables = {release: (PROGRAM_DESC, release) for release in schema.RELEASES} | {"3.3, PIR": (PIR, "3.3")}
    counted = {title: states(*one) for title, one in tables.items()}
    yield _INTRODUCTION
    ops = [record["op"] for release in schema.RELEASES for record in recorded(release)]
    answered = {kernel for op in ops for kernel in _kernels(PIR if "arguments" in op else PROGRAM_DESC, op["type"])}
    for title, (table, _) in tables.items():
        sizes = [len(counted[title][state]) for state in ("excused", "working", "missing")]
        compared = sum(not answered.isdisjoint(_kernels(table, name)) for name in counted[title]["working"])
        yield f"| {' | '.join(map(str, [title, sum(sizes), *sizes, compared]))} |"
    yield ""
    for title, names in counted.items():
        item = f"- Missing in {title}: {', '.join(f'`{name}`' for name in names['missing']) or 'none'}"
        yield from textwrap.wrap(item, 120, subsequent_indent="  ")
