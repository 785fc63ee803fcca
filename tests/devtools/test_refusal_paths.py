"""The survey of refusals reports one only if it holds on every path."""

import pytest

from devtools.refusals.paths import Sample, Walk


def always(x, flag):
    if flag:
        raise ValueError
    if not isinstance(x, int):
        raise TypeError


def on_one_branch(x, flag):
    if flag and not isinstance(x, int):
        raise TypeError


def after_a_return(x, flag):
    for _ in flag:
        return
    assert isinstance(x, int)


def after_a_conversion(x, flag):
    if flag:
        x = int(x)
    assert isinstance(x, int)


def caught(x, flag):
    try:
        assert isinstance(x, int)
    except AssertionError:
        flag.append(x)


@pytest.mark.parametrize("function", [always, on_one_branch, after_a_return, after_a_conversion, caught])
def test_only_what_always_raises_is_refused(function):
    assert Walk(function, {"x": Sample("")}).error == ("TypeError" if function is always else None)
    assert Walk(function, {"x": Sample(1)}).error is None


def test_a_known_default_decides_a_branch():
    assert Walk(on_one_branch, {"x": Sample(""), "flag": True}).error == "TypeError"
