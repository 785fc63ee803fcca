"""Each entry of `port`'s mapping against the kernel that it stands for."""

import ast
import collections

import pytest

from devtools.fuzz import port
from paddle_compat.migrate.port import library
from paddle_compat.migrate.port.source import MISSING, look_up


def test_every_entry_is_for_a_name_that_exists():
    assert [name for entry in library.ENTRIES for name in entry.paddle_names if look_up(name) is MISSING] == []


@pytest.mark.filterwarnings("ignore")
def test_no_translation_gives_another_answer():
    verdicts = list(port.verdicts("", 3))
    assert [found for found in verdicts if port.is_silent(found[2])] == []
    assert collections.Counter(found[2] for found in verdicts)["same"] > 0.7 * len(verdicts) > 200


def test_a_wrong_entry_is_found(monkeypatch):
    wrong = "def floor(x):\n    return torch.ceil(x)\n"
    monkeypatch.setitem(library.definitions(), "floor", (ast.parse(wrong).body[0], wrong))
    assert any(verdict == "value" for _, _, verdict, _ in port.verdicts(r"^paddle\.floor$", 10))
