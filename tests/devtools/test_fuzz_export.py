"""A quick, seeded run of the generator of saved functions, and a proof that it can fail."""

import warnings
from random import Random

import pytest

from devtools.fuzz_export import grammar
from devtools.fuzz_export.__main__ import feeds_from, judge, main
from paddle_compat.jit._trace.memory import Memory


@pytest.mark.parametrize(("format", "first", "count"), [("json", 0, 60), ("pdmodel", 60, 20)])
def test_random_functions_are_saved_right_or_refused(format, first, count, capsys):
    with warnings.catch_warnings():
        status = main(["--format", format, "--first", str(first), "--functions", str(count), "--no-shrinking"])
    assert status == 0, capsys.readouterr().out


def test_a_tracer_that_forgets_views_is_caught(monkeypatch):
    text, feeds = grammar.source((grammar.Statement("a[1:][:1] = 9"),), Random(1)), feeds_from(Random(1))
    assert judge(text, feeds, None).kind == "equal"
    monkeypatch.setattr(Memory, "note", lambda self, instruction: None)
    assert judge(text, feeds, None).kind == "wrong in jit.load"
