"""Python's own state under a condition: a saved function equals the dynamic one, or is refused."""

import collections
import copy
import dataclasses
import itertools

import numpy as np

import paddle
from paddle.static import InputSpec
from tests.internal.tracing.meaning import Cases, load

cases = Cases()
STATE = {"calls": 0}
CALLS = 0


@dataclasses.dataclass
class Box:
    value: object


@cases.saved
def nested_containers_and_attributes(x):
    settings, box = {"gain": [1.0]}, Box(x)
    if x.sum() > 0:
        settings["gain"][0] = 5.0
        box.value = x * 2
    for _ in x:
        settings["gain"][0] += 1
    return box.value * settings["gain"][0]


def count_call():
    global CALLS
    CALLS += 1
    STATE["calls"] += 2


@cases.saved
def closures_and_globals(x):
    global CALLS
    CALLS = STATE["calls"] = count = 0

    def bump():
        nonlocal count
        count += 1

    for value in x:
        if value > 0:
            bump()
            count_call()
    return x * count + CALLS * 10 + STATE["calls"] * 100


@cases.saved
def iterators_arrays_and_sets(x):
    steps, table, seen, queue = iter(range(1, 9)), np.ones(2), set(), collections.deque([1])
    if x.sum() > 0:
        next(steps)
        table[0] = 3
    if len(x) > 2:
        seen.add(1)
        queue.appendleft(4)
    return x * next(steps) * float(table[0]) + len(seen) + queue[0]


@cases.saved
def iterator_left_by_a_break(x):
    steps = iter([1, 2, 3, 4])
    for step in itertools.islice(steps, 3):
        if len(x) <= step:
            break
    return x * next(steps)


@cases.saved
def list_with_two_names(x):
    first = [x]
    chosen = first if x.sum() > 0 else [x * 2]
    chosen[0] = x * 3
    return first[0]


@cases.saved
def definitions_under_a_condition(x):
    if x.sum() > 0:

        def change(value):
            return value + 1
    else:
        change = paddle.abs
    return change(x)


@cases.saved
def none_or_a_tensor(x):
    best = None
    for value in x:
        best = value if best is None else paddle.maximum(best, value)
    mask = x > 0 if len(x) > 2 else None
    return best * 1, x if mask is None else x[mask]


@cases.saved
def name_set_in_some_rounds(x):
    for at, value in enumerate(x):
        if at == 0 or value > 2:
            found = value
    return found


@cases.saved
def lists_that_grow(x):
    state = {"kept": []}
    for limit in range(8):
        part = x[x > limit]
        if part.shape[0] > 0:
            state["kept"].append(part)
            state["kept"][0] = part * 2
    kept = state["kept"]
    return paddle.concat(kept) if kept else x, x * len(kept)


@cases.saved
def containers_changed_while_they_are_run_over(x):
    table, queue, total = collections.OrderedDict(a=x, b=x * 2), [x, x], 0
    for key, value in table.items():
        if value.sum() > 0:
            table[key] = value + 1
    for at, _ in enumerate(queue):
        total += 1
        if at == 0 and len(x) > 2:
            queue.append(x)
    return table["a"] + table["b"] + total


@cases.saved
def copies_and_local_names(x):
    y = copy.deepcopy(x)
    y[0] = len(locals())
    return x, y


@cases.refused
def array_changed_in_a_loop(x):
    table = np.ones(1)
    for _ in x:
        table *= 2
    return x * float(table[0])


@cases.refused
def returns_none_or_not(x):
    if x.sum() > 0:
        return x


@cases.saved
def names_that_are_asked_for(x):
    if x.sum() > 0:
        y = x * 3
    if len(x) > 2:
        z = x * 5
    try:
        x = y
    except NameError:
        x = -x
    return x + z if "z" in locals() else x


@cases.saved
def merged_tensor_as_a_member(x):
    y = x if x.sum() > 0 else x * 2
    return x + (y in {x})


@cases.saved
def merged_tensor_as_a_key(x):
    y = x if x.sum() > 0 else x * 2
    return x + {x: 1}.get(y, 0)


def test_a_second_run_starts_from_the_same_state_and_none_is_left_behind(tmp_path):
    class Net(paddle.nn.Layer):
        def __init__(self):
            super().__init__()
            self.counts, self.cache = {"calls": 0}, {}

        def forward(self, x):
            self.counts["calls"] += 1
            self.cache["last"] = self.last = x
            return x * self.counts["calls"] * (paddle.abs if x.sum() > 0 else paddle.square)(x)

    net = Net()
    model = load(net, tmp_path)
    assert [model(paddle.to_tensor([value])).item() for value in (2.0, -2.0)] == [4, -8]
    assert net.cache == {} and not hasattr(net, "last")


class Settings(dict):
    __getattr__ = dict.__getitem__

    def __reduce_ex__(self, protocol):
        return Settings, (dict(self),)


def test_a_dict_of_settings_keeps_its_class(tmp_path):
    def scaled(x, settings):
        return x * settings.gain

    paddle.jit.save(scaled, str(tmp_path / "model"), [InputSpec([None]), Settings(gain=3)])
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.ones([1])).tolist() == [3]


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
