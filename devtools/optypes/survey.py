"""Compares the op types of the chosen release with real Paddle."""

from __future__ import annotations

import argparse
import functools
import json
from collections.abc import Iterator
from typing import Any

import paddle_compat
from paddle_compat._optypes import PIR, PROGRAM_DESC, schema

from .. import oracle
from ..forks import map_forked
from . import observe, recipes
from .compare import differences, settled
from .counts import RECORDS, recorded


def op_rows() -> Iterator[schema.Row]:
    """The types of the chosen release that have a kernel."""
    yield from (
        one.row
        for one in PROGRAM_DESC.values()
        if schema.RELEASE in one.row.releases and not one.name.startswith("sparse_")
    )
    if schema.RELEASE == "3.3":
        yield from (one.row for one in PIR.values())


def _label(row: schema.Row) -> str:
    return f"_C_ops.{row.name}" if row.is_pir else row.name


def _expected(row: schema.Row, answer: Any) -> dict[str, Any]:
    recipe, names = recipes.recipe_for(row)
    skipped = {*recipe.skip, *map(names.get, recipe.skip)}
    outputs = settled(answer[0], None if recipe.random else answer[1])
    return {
        name: one for name, one in outputs.items() if not {name, name.split()[0], name.replace(" of ", ":")} & skipped
    }


def _shown(op: recipes.Json) -> str:
    inputs = (f"{slot}={one['dtype']}{one['shape']}" for slot, listed in op["inputs"].items() for one in listed)
    return ", ".join([*inputs, *(f"{name}={value!r}" for name, (_, value) in op["attributes"].items())])


def survey(options: argparse.Namespace) -> int:
    """Print what differs. Returns the exit status."""
    recipes.load()
    paddle_compat.disable_static()
    rows = [row for row in op_rows() if options.k.search(_label(row))]
    rows = [row for row in rows if row.is_pir or schema.RELEASE not in recipes.recipe_for(row)[0].unlike]
    drawn = [(row, recipes.draw_op(row, schema.RELEASE, number)) for row in rows for number in range(options.calls)]
    ours = map_forked(functools.partial(observe.observe, paddle_compat), [op for _, op in drawn], len(drawn))
    for (row, op), found in zip(drawn, ours):
        if isinstance(found, dict) and not row.is_pir:  # Real Paddle must be told how long a list of outputs is.
            op["outputs"].update({slot: len(found[slot]) for slot in op["outputs"] if slot in found})
    theirs = oracle.ask(options.paddle_python, observe, [op for _, op in drawn])
    problems: dict[str, list[str]] = {}
    errors, records = {}, {}
    for (row, op), found, answer in zip(drawn, ours, theirs):
        if answer is None or isinstance(answer[0], str) or not answer[0]:
            errors.setdefault(_label(row), answer[0] if answer else "crashes")
            continue
        expected, tolerance = _expected(row, answer), recipes.recipe_for(row)[0].tolerance
        if lines := list(differences(expected, found, tolerance)):
            problems.setdefault(_label(row), [*lines, f"  for {_shown(op)}"])
        records[_label(row)] = {"op": op, "outputs": expected, "tolerance": tolerance}
    for label, lines in problems.items():
        print(label, *(line[:400] for line in lines), sep="\n    ")
    refused = {label: " ".join(str(error).split())[:200] for label, error in errors.items() if label not in records}
    for label, error in refused.items() if options.k.pattern else ():
        print(f"{label}: not compared. {error}")
    if refused and not options.k.pattern:
        print("Paddle takes no drawn op of these, and -k shows why:", *refused)
    matching = {label: record for label, record in records.items() if label not in problems}
    left = len(rows) - len(records)
    print(f"{len(matching)}/{len(rows)} op types match, {len(problems)} differ, {left} not compared")
    if options.record:
        kept = recorded(schema.RELEASE) if options.k.pattern else []
        by_type = {("arguments" in one["op"], one["op"]["type"]): one for one in (*kept, *matching.values())}
        lines = [json.dumps(by_type[key], separators=(",", ":")) + "\n" for key in sorted(by_type)]
        (RECORDS / f"{schema.RELEASE}.jsonl").write_text("".join(lines), encoding="utf-8")
    return int(bool(problems) or not matching)
