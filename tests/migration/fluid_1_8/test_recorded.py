"""fluid programs, run with no flag, against what real Paddle 1.8.5 gave for them."""

import importlib
import json
import pathlib

import pytest

pytestmark = pytest.mark.old_code
RECORDED = json.loads(pathlib.Path(__file__).with_name("recorded.json").read_text())


def flattened(value, path=""):
    if not isinstance(value, (dict, list)):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: leaf for name, item in items for key, leaf in flattened(item, f"{path}/{name}").items()}


def near(value):
    return pytest.approx(value, rel=2e-4, abs=2e-5) if isinstance(value, float) else value


@pytest.fixture
def fluid_cases(monkeypatch):
    import paddle

    paddle.enable_static()
    monkeypatch.syspath_prepend(pathlib.Path(__file__).parent)
    return importlib.import_module("fluid_cases")


def test_every_case_is_recorded(fluid_cases):
    assert list(fluid_cases.CASES) == list(RECORDED)


@pytest.mark.parametrize("name", RECORDED)
def test_matches_paddle_1_8(name, fluid_cases):
    found, recorded = flattened(fluid_cases.result_of(name)), flattened(RECORDED[name])
    assert found.keys() == recorded.keys()
    assert {key: (found[key], value) for key, value in recorded.items() if found[key] != near(value)} == {}
