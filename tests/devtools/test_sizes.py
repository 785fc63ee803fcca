"""The shape rules, on the fuzzer's calls."""

import re

import numpy as np
import pytest

import paddle
from devtools.fuzz import sizes
from paddle_compat._ir.sizes import ShapeRule

TARGETS = sizes.op_targets(re.compile(""))


@pytest.mark.filterwarnings("ignore")
def test_declared_sizes_hold_in_every_run():
    drawn = [trial for target in TARGETS for trial in sizes.trials(target, 0, 1)]
    findings = sizes.findings(drawn)
    assert len(findings) > 1200
    assert [(str(trial), text) for trial, kind, text in findings if kind] == []


def test_every_op_that_takes_a_tensor_has_a_rule():
    ops = [eval(target.name, {"paddle": paddle}) for target in TARGETS if not target.is_property]
    takers = [
        one
        for one in ops
        if any(
            "Tensor" in one.parameters.annotations[name]
            for name in getattr(getattr(one, "parameters", None), "names", ())
        )
    ]
    assert len(takers) > 500
    assert [one.__name__ for one in takers if one.options.shape is None] == []


def test_the_check_finds_a_wrong_rule_and_a_lost_size(monkeypatch):
    trial = sizes.Trial(
        "paddle.tile", "paddle.tile(_t0, [1])", [np.ones((2, 3))], ["float32"], frozenset({(0, 0)}), False
    )
    assert sizes.finding(trial, [[-1, 3]]) == ("", "")
    monkeypatch.setattr(paddle.tile, "shape_rule", ShapeRule(lambda x, counts: (840, 3)))
    assert sizes.finding(trial)[0] == "wrong"
    monkeypatch.setattr(paddle.tile, "shape_rule", ShapeRule(lambda x, counts: None))
    assert sizes.finding(trial, [[-1, 3]])[0] == "lost"
