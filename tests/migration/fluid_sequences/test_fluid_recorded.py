"""fluid's sequence, control-flow and detection layers give the values, LoD and gradients of Paddle 1.8.5."""

import json
import pathlib

import numpy as np
import pytest

pytest.importorskip("paddle.fluid")

import paddle

from .lod_cases import CASES, EXAMPLES, curves
from .lod_programs import observe

pytestmark = pytest.mark.old_code

RECORDED = json.loads(pathlib.Path(__file__).with_name("recorded.json").read_text())


@pytest.fixture(autouse=True)
def static_mode():
    paddle.enable_static()


@pytest.mark.parametrize("name", CASES)
def test_layer(name):
    found, expected = observe(CASES[name]), RECORDED[name]
    assert found["layout"] == expected["layout"]
    assert found["values"] == pytest.approx(expected["values"], rel=1e-4, abs=1e-4)
    assert found["gradients"] == pytest.approx(expected["gradients"], rel=1e-4, abs=1e-4)


@pytest.mark.parametrize("example", EXAMPLES)
def test_example_follows_the_recorded_curve(example):
    np.testing.assert_allclose(curves(example), RECORDED[example], rtol=1e-3)
