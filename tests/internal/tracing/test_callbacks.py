"""Code that Python or a library calls: a saved function equals the dynamic one, or is refused."""

import collections
import dataclasses
import functools
import io
import runpy
import threading

import pytest

import paddle
from tests.internal.tracing.meaning import Cases, load

cases = Cases()
STATE = {"calls": 0}


def doubled(value):
    return value * 2 if isinstance(value, paddle.Tensor) else value


@dataclasses.dataclass
class Wrapped:
    value: object

    def __post_init__(self):
        self.value = doubled(self.value)

    def __add__(self, other):
        return self.value + other if type(other) is int else self.value - other

    @property
    def twice(self):
        return doubled(self.value)

    @property
    def turn(self):
        STATE["calls"] += 1
        return STATE["calls"]


class Doubling(paddle.nn.Layer):
    def forward(self, x):
        return doubled(x)


@functools.singledispatch
def by_type(value):
    return value


by_type.register(paddle.Tensor, doubled)
HOOKED = paddle.nn.Identity()
HOOKED.register_forward_post_hook(lambda layer, inputs, output: doubled(output))


@cases.saved
def operators_and_properties(x):
    STATE["calls"], wrapped = 0, Wrapped(x)
    if x.sum() > 0:
        x = Doubling()(x) * wrapped.turn
    return x, wrapped + len(x), wrapped.twice * wrapped.turn


@cases.saved
def callbacks_and_hooks(x):
    return *map(doubled, [x]), *paddle.utils.map_structure(doubled, [x]), by_type(x), HOOKED(x)


@cases.saved
def other_tests_of_types(x):
    is_iterable = isinstance(len(x), collections.abc.Iterable)
    return x * (x.__class__ is paddle.Tensor), x * is_iterable, x * len(getattr(len(x), "shape", "abc"))


@cases.refused
def match_of_a_type(x):
    match x:
        case paddle.Tensor():
            return x * 2
    return x


@cases.saved
def state_in_other_places(x):
    y, text, local, keys = x * 1, io.StringIO(), threading.local(), {Doubling(): 0}
    y.gain = local.gain = 1
    if x.sum() > 0:
        y.gain, local.gain = 2, 3
        text.write("ab")
    if len(x) > 2:
        for key in keys:
            key.eval()
    return y * y.gain * local.gain + len(text.getvalue()), x * next(iter(keys)).training


def test_a_file_that_was_edited_since_its_import_is_not_believed(tmp_path):
    file, source = tmp_path / "edited.py", "def model(x):\n    return x + 1 if x.sum() > 0 else x\n"
    file.write_text(source)
    model = runpy.run_path(str(file))["model"]
    file.write_text(source.replace("+", "-"))
    assert load(model, tmp_path)(paddle.ones([1])).tolist() == [2]


def test_a_test_for_tensors_without_source_is_refused(tmp_path):
    with pytest.raises(NotImplementedError, match="source cannot be had"):
        load(eval("lambda x: x * 2 if isinstance(x, paddle.Tensor) else x"), tmp_path)


def test_classes_get_their_members_back(tmp_path):
    before = dict(vars(Wrapped))
    load(operators_and_properties, tmp_path)
    assert dict(vars(Wrapped)) == before


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
