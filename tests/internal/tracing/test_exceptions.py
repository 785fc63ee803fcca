"""Exceptions: a saved function equals the dynamic one, or is refused."""

import contextlib

import numpy as np
import pytest

import paddle
from tests.internal.tracing.meaning import Cases, load

cases = Cases()


@cases.saved
def exception_under_a_condition_is_caught(x):
    try:
        if x.sum() > 0:
            raise ValueError
        assert len(x) > 1
    except (ValueError, AssertionError):
        return x * 2
    return x


@cases.saved
def division_by_zero_is_caught(x):
    try:
        return x * (1 / (len(x) - 2))
    except ZeroDivisionError:
        return x


@cases.refused
def refusal_is_caught(x):
    try:
        return x * float(np.asarray(x)[0])
    except BaseException:
        return x


@cases.refused
def error_of_tracing_is_suppressed(x):
    with contextlib.suppress(Exception):
        x = x * x.strides[0] * 2
    return x


def asserts(x):
    assert len(x) != 2
    return x


def raises(x):
    if len(x) == 2:
        raise ValueError
    return x


def check_length(x):
    raise ValueError


def raises_in_a_call(x):
    if len(x) == 2:
        check_length(x)
    return x


def misses_a_key(x):
    return x * {1: 1, 3: 1}[len(x)]


@pytest.mark.parametrize("function", [asserts, raises, raises_in_a_call, misses_a_key])
def test_a_saved_function_fails_where_the_dynamic_one_does(function, tmp_path):
    model = load(function, tmp_path)
    assert model(paddle.ones([3])).tolist() == [1, 1, 1]
    with pytest.raises(IndexError):
        model(paddle.ones([2]))


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
