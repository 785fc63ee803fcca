"""The public API only grows, and none of its arguments is dropped in silence."""

import pytest

from devtools import promises, unread


def test_everything_that_was_released_still_works():
    assert len(promised := promises.promised()) > 2500
    assert list(promises.broken(promised, promises.current())) == []


@pytest.mark.parametrize(
    ("now", "is_broken"),
    [
        ("x y=1 z=2 * k=0", False),
        ("x=0 y=1 * k=0", False),
        ("y=1 x * k=0", True),
        ("x y=2 * k=0", True),
        ("x y=1", True),
        ("x y=1 * k=0 z", True),
    ],
)
def test_which_changes_break_a_promise(now, is_broken):
    assert bool(list(promises.broken({"f": "x y=1 * k=0".split()}, {"f": now.split()}))) == is_broken


def test_each_unread_parameter_is_a_listed_hint():
    assert unread.problems() == []


def test_an_unread_parameter_is_found():
    source = "def f(x, axis, out):\n    out += x\nclass A:\n    def __init__(self, bias): self.bias = 1"
    assert list(unread.unread_in(source)) == ["f(axis)", "A(bias)"]
