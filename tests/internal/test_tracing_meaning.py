"""A saved function equals the dynamic one at every size and on both sides of each condition, or is refused."""

import collections
import contextlib
import copy
import dataclasses
import functools
import io
import itertools
import math
import runpy
import threading

import numpy as np
import pytest

import paddle
from paddle.static import InputSpec

VECTORS = [[-2.0], [1.0, 2.0], [3.0, -1.0, 4.0], [-5.0, -1.0, 2.0, -3.0, 1.0], list(range(-4, 6))]
STATE = {"calls": 0}
CALLS = 0
SAVED, REFUSED = [], []


def saved(function):
    SAVED.append(function)
    return function


def refused(function):
    REFUSED.append(function)
    return function


def load(function, folder):
    paddle.jit.save(function, str(folder / "model"), [InputSpec([None], name="x")])
    return paddle.jit.load(str(folder / "model"))


# Views, aliases and in-place ops


@saved
def write_through_views(x):
    z = paddle.stack([x, x * 2, x * 3])
    row, flat = z[1], z.reshape([-1])
    z[0][0] = 7
    flat[-1] = 8
    z.T[0] += 1
    return z, row, flat


@saved
def write_through_the_same_tensor(x):
    y = x * 1
    y.astype("float32")[0] = 5
    y.detach()[-1:].scale_(3.0)
    return y


@saved
def write_to_the_input(x):
    x[:1].fill_(7)
    return x


@saved
def write_to_a_copy(x):
    y = x * 1
    y[[0]][0] = 5
    y[y > 0].zero_()
    return y


@saved
def in_place_under_a_condition(x):
    y = x * 1
    tail = y[1:]
    if x.sum() > 0:
        y.clip_(0, 2)
        paddle.nn.functional.relu_(tail)
    return y, tail


@saved
def in_place_change_of_shape(x):
    y = x * 1
    names, before = [y], y + 1
    if x.sum() > 0:
        y.unsqueeze_(0)
    return names[0] * names[0].ndim, before


@saved
def write_to_either_tensor(x):
    first, second = x * 1, x * 2
    chosen = first if x.sum() > 0 else second
    chosen[0] = 9
    return first, second


@saved
def view_read_before_the_write_in_a_loop(x):
    y, total = x * 1, paddle.zeros([])
    head = y[:1]
    for _ in range(len(x)):
        total = total + head.sum()
        y[0] += 1
    return total


@saved
def constant_that_changes_later(x):
    index = np.array([0])
    first = x[index]
    index[0] = -1
    return first, x[index]


@refused
def write_to_a_reshape_that_may_copy(x):
    z = paddle.stack([x, x]).T
    z.reshape([-1])[0] = 9
    return z


@refused
def list_of_one_buffer(x):
    buffer, rows = paddle.zeros([1]), []
    for value in x:
        buffer[0] = value
        rows.append(buffer)
    return paddle.concat(rows)


# Python state under a condition


@dataclasses.dataclass
class Box:
    value: object


@saved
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


@saved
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


@saved
def iterators_arrays_and_sets(x):
    steps, table, seen, queue = iter(range(1, 9)), np.ones(2), set(), collections.deque([1])
    if x.sum() > 0:
        next(steps)
        table[0] = 3
    if len(x) > 2:
        seen.add(1)
        queue.appendleft(4)
    return x * next(steps) * float(table[0]) + len(seen) + queue[0]


@saved
def iterator_left_by_a_break(x):
    steps = iter([1, 2, 3, 4])
    for step in itertools.islice(steps, 3):
        if len(x) <= step:
            break
    return x * next(steps)


@saved
def list_with_two_names(x):
    first = [x]
    chosen = first if x.sum() > 0 else [x * 2]
    chosen[0] = x * 3
    return first[0]


@saved
def definitions_under_a_condition(x):
    if x.sum() > 0:

        def change(value):
            return value + 1
    else:
        change = paddle.abs
    return change(x)


@saved
def none_or_a_tensor(x):
    best = None
    for value in x:
        best = value if best is None else paddle.maximum(best, value)
    mask = x > 0 if len(x) > 2 else None
    return best * 1, x if mask is None else x[mask]


@saved
def name_set_in_some_rounds(x):
    for at, value in enumerate(x):
        if at == 0 or value > 2:
            found = value
    return found


@saved
def lists_that_grow(x):
    state = {"kept": []}
    for limit in range(8):
        part = x[x > limit]
        if part.shape[0] > 0:
            state["kept"].append(part)
            state["kept"][0] = part * 2
    kept = state["kept"]
    return paddle.concat(kept) if kept else x, x * len(kept)


@saved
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


@saved
def copies_and_local_names(x):
    y = copy.deepcopy(x)
    y[0] = len(locals())
    return x, y


@refused
def array_changed_in_a_loop(x):
    table = np.ones(1)
    for _ in x:
        table *= 2
    return x * float(table[0])


@refused
def returns_none_or_not(x):
    if x.sum() > 0:
        return x


# Sizes are Python numbers


@saved
def arithmetic_on_sizes(x):
    n = x.shape[0]
    numbers = [int(n * 0.7 * 10), round(n / 2), (3 - n) // 2, (3 - n) % 4, 2**n, math.ceil(n / 3), np.prod(x.shape)]
    return paddle.stack([paddle.full([], one, "int64") for one in numbers]), x.astype("int32") * n, x * (n / 2)


@saved
def sizes_where_a_tensor_could_be(x):
    n = len(x)
    made = paddle.to_tensor([n, 0.5]), paddle.full([1], n > 2), paddle.assign(n), paddle.assign(n / 3)
    return made, x.masked_fill(x > 0, n), paddle.arange(n / 2)


@saved
def numbers_whose_type_depends_on_a_condition(x):
    factor, count, total = 1, 0, 0
    if len(x) > 2:
        factor = 2.5
    if x[0] > 0:
        count = x.sum()
    for value in x[1:]:
        total = total + paddle.ones([2]) * value
    return (x.astype("int64") * factor // 2).astype("float32"), x + (1 if count - 9 else 0), total + x.sum()


@saved
def comprehensions(x):
    rows = [x[at] * at for at in range(len(x))]
    return paddle.stack(rows), sum(value * 2 for value in x), paddle.to_tensor([at / 2 for at in range(len(x))])


@saved
def truth_of_sizes_and_tensors(x):
    return x + (1 if len(x) - 3 else 0) + (10 if x[0] else 0) + (100 if isinstance(len(x), int) else 0)


@saved
def sizes_as_members_and_keys(x):
    n = len(x)
    return x * (n in {2, 3}) + {0: 5, 1: 6, 2: 7}[n % 3] + [10, 20][n % 2] + ((n, 1) in {(5, 1): None})


@functools.cache
def scale_for(size):
    return 2 if size > 2 else 3


@saved
def size_given_to_a_cache(x):
    return x * scale_for(len(x))


@saved
def size_that_is_only_shown(x):
    print(f"{len(x)} rows", x.shape, str(len(x)), "%d" % len(x), f"{x.sum():.1f}")  # noqa: UP031
    return x * 2


@saved
def short_circuits_and_chains(x):
    return x + (1 if len(x) > 2 and x[2] > 3 else 0) + (10 if len(x) < 2 or x[1] < 0 else 0) + (1 < len(x) <= 3)


@saved
def conditions_in_code_that_is_not_rewritten(x):
    return x * eval("2 if any(value > 0 for value in [x.sum(), x[0]]) else 3", {"x": x})


@refused
def size_as_text(x):
    return x * (f"{len(x)}" == "3")


@refused
def length_of_a_size_as_text(x):
    return x * len(str(x.shape[0]))


@refused
def size_stored_as_a_key(x):
    return x * len({len(x), 2})


# Exceptions


@saved
def exception_under_a_condition_is_caught(x):
    try:
        if x.sum() > 0:
            raise ValueError
        assert len(x) > 1
    except (ValueError, AssertionError):
        return x * 2
    return x


@saved
def division_by_zero_is_caught(x):
    try:
        return x * (1 / (len(x) - 2))
    except ZeroDivisionError:
        return x


@refused
def refusal_is_caught(x):
    try:
        return x * float(np.asarray(x)[0])
    except BaseException:
        return x


@refused
def error_of_tracing_is_suppressed(x):
    with contextlib.suppress(Exception):
        x = x * x.strides[0] * 2
    return x


# What Paddle saves


class Sign(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.sign() if x.sum() > 0 else x


@paddle.no_grad()
def grown(x):
    while x.abs().sum() < 20:
        x = x * 2
    return x


@saved
def py_layers_and_decorators(x):
    return Sign.apply(x), grown(x)


@saved
def squeeze_of_unknown_axes(x):
    return x.unsqueeze(1).squeeze() * 2, x.squeeze(0)


@saved
def branches_of_two_ranks(x):
    return x.sum() if x[0] > 0 else x[:1]


@saved
def static_control_flow(x):
    y, calls = x * 1, [0]

    def body(at, total):
        calls[0] += 1
        return at + 1, total + y[at]

    paddle.static.nn.cond(x.sum() > 0, lambda: y[:1].scale_(2.0), lambda: y[:1])
    start = [paddle.zeros([], "int64"), paddle.zeros([])]
    return paddle.static.nn.while_loop(lambda at, _: at < len(x), body, start)[1] + calls[0]


# Code that Python or a library calls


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


@saved
def operators_and_properties(x):
    STATE["calls"], wrapped = 0, Wrapped(x)
    if x.sum() > 0:
        x = Doubling()(x) * wrapped.turn
    return x, wrapped + len(x), wrapped.twice * wrapped.turn


@saved
def callbacks_and_hooks(x):
    return *map(doubled, [x]), *paddle.utils.map_structure(doubled, [x]), by_type(x), HOOKED(x)


@saved
def other_tests_of_types(x):
    is_iterable = isinstance(len(x), collections.abc.Iterable)
    return x * (x.__class__ is paddle.Tensor), x * is_iterable, x * len(getattr(len(x), "shape", "abc"))


@refused
def match_of_a_type(x):
    match x:
        case paddle.Tensor():
            return x * 2
    return x


@saved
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


@saved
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


@refused
def size_as_text_in_a_list(x):
    return x * [f"{len(x)}"].count("2")


@saved
def members_in_torchs_spelling(x):
    y = paddle.ones([1], device=x.device).requires_grad_(False)
    return x + y * (3 if y.requires_grad or x.is_cuda else 2)


def counts_of_two_ranks(x):
    counts = []
    for at in range(len(x)):
        count = paddle.ones([1]) if x[at] < 0 else x[at]
        counts.append(count)
    return counts


@saved
def concat_of_elements_and_vectors(x):
    return paddle.concat(counts_of_two_ranks(x))


@refused
def rank_of_an_element_or_a_vector(x):
    return x * counts_of_two_ranks(x)[0].ndim


@refused
def identity_of_a_size(x):
    one = 1
    return x * 2 if len(x) is one else x


@saved
def merged_tensor_as_a_member(x):
    y = x if x.sum() > 0 else x * 2
    return x + (y in {x})


@saved
def merged_tensor_as_a_key(x):
    y = x if x.sum() > 0 else x * 2
    return x + {x: 1}.get(y, 0)


@saved
def split_into_an_unknown_number(x):
    sizes = [2 if at else 1 for at in range(len(x))]
    return paddle.stack([piece.sum() for piece in paddle.concat([x, x[1:]]).split(sizes)])


@saved
def largest_in_no_order(x):
    return paddle.concat([x, x * 3, -x, x + 2, x * x]).topk(4, sorted=False)[0]


@saved
def size_as_a_count_and_a_method(x):
    return x * x.size + x.size(0) + (type(x.size) is int) + paddle.ones([2, 3]).size(1)


@saved
def powers_of_sizes(x):
    return x[: 2 ** min(len(x), 2)], x[: 2 ** (abs(3 - len(x)) % 3)]


@saved
def looks_through_numpy(x):
    total = paddle.zeros([])
    for value in x.numpy():
        total = total + value
    for _ in range(paddle.shape(x).numpy()[0]):
        total = total + 1
    if x.sum().numpy() and x.numpy()[0] > -3:
        total = total * 2
    kept = (x.numpy() > -2) & (x.numpy() < 3)
    if kept.sum() > 1:
        total = total + x[kept].sum() + paddle.to_tensor(x.numpy()[kept]).max()
    return total, paddle.to_tensor(x.astype("int32").numpy() / 2), x * int(x.numpy()[-1])


@saved
def has_an_array_on_the_left(x):
    return paddle.to_tensor(np.ones(1) - x.numpy()), paddle.to_tensor(np.float32(1) < x.numpy()).sum()


@refused
def calls_a_function_of_numpy(x):
    return paddle.to_tensor(np.exp(x.numpy()))


@pytest.mark.parametrize("function", SAVED)
def test_a_saved_function_equals_the_dynamic_one(function, tmp_path):
    model = load(function, tmp_path)
    for values in VECTORS:
        found, expected = (paddle.utils.flatten(run(paddle.to_tensor(values, "float32"))) for run in (model, function))
        for got, wanted in zip(found, expected, strict=True):
            assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
            np.testing.assert_allclose(got.numpy(), wanted.numpy(), rtol=1e-6)


@pytest.mark.parametrize("function", REFUSED)
def test_what_cannot_be_kept_is_refused_with_its_line(function, tmp_path):
    with pytest.raises(NotImplementedError, match=r"cannot become a static program.*test_tracing_meaning.py:\d+"):
        load(function, tmp_path)
    assert paddle.in_dynamic_mode() and not list(tmp_path.iterdir())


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


def test_what_comes_before_a_fork_is_in_the_program_once():
    layer = paddle.nn.Linear(4, 4)
    function = paddle.jit.to_static(lambda x: layer(x).squeeze(0) + 1, [InputSpec([None, 4])])
    types = [one.type for block in function.main_program.blocks for one in block.instructions]
    assert (types.count("linear"), types.count("add")) == (1, 2)


def test_a_shape_is_the_same_whoever_asks():
    seen = []

    def function(x):
        ours = eval("x.shape[0]", {"__name__": "paddle_compat.nn", "x": x})
        seen.append(ours is x.shape[0])
        return x * ours

    assert paddle.jit.to_static(function, [InputSpec([None])]).outputs[0].shape == [-1]
    assert seen == [True]


def test_a_guard_chooses_the_format(tmp_path):
    net = paddle.nn.Linear(2, 2)
    with paddle.pir_utils.OldIrGuard():
        assert not paddle.in_dynamic_mode()
        paddle.jit.save(net, str(tmp_path / "old"), [InputSpec([None, 2])])
    paddle.jit.save(net, str(tmp_path / "new"), [InputSpec([None, 2])])
    names = ["new.json", "new.pdiparams", "old.pdiparams", "old.pdiparams.info", "old.pdmodel"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names


class CountingCell(paddle.nn.LSTMCell):
    steps = 0

    def forward(self, inputs, states):
        self.steps += 1
        return super().forward(inputs * self.steps, states)


@pytest.mark.parametrize("is_reverse", [False, True])
def test_a_cell_runs_over_any_number_of_steps(is_reverse, tmp_path):
    net = paddle.nn.RNN(CountingCell(2, 3), is_reverse)
    paddle.jit.save(net, str(tmp_path / "model"), [InputSpec([None, None, 2])])
    x = paddle.rand([2, 5, 2])
    for got, wanted in zip(paddle.jit.load(str(tmp_path / "model"))(x), paddle.utils.flatten(net(x)), strict=True):
        np.testing.assert_allclose(got.numpy(), wanted.numpy(), atol=1e-6)


def test_a_file_that_was_edited_since_its_import_is_not_believed(tmp_path):
    file, source = tmp_path / "edited.py", "def model(x):\n    return x + 1 if x.sum() > 0 else x\n"
    file.write_text(source)
    model = runpy.run_path(str(file))["model"]
    file.write_text(source.replace("+", "-"))
    assert load(model, tmp_path)(paddle.ones([1])).tolist() == [2]


def test_beam_search_decodes_as_in_dynamic_mode(tmp_path):
    class Net(paddle.nn.Layer):
        def __init__(self):
            super().__init__()
            self.cell = paddle.nn.GRUCell(4, 4)
            self.embed, self.score = paddle.nn.Embedding(6, 4), paddle.nn.Linear(4, 6)

        def forward(self, state):
            decoder = paddle.nn.BeamSearchDecoder(self.cell, 0, 1, 2, self.embed, self.score)
            return paddle.nn.dynamic_decode(decoder, state, max_step_num=4)[0]

    net, state = Net(), paddle.rand([3, 4])
    traced = paddle.jit.to_static(net, [InputSpec([None, 4], name="state")]).forward.concrete_program
    feed = {"state": state.numpy()}
    (found,) = paddle.static.Executor().run(traced.main_program, feed, [traced.outputs], scope=traced.scope)
    assert found.tolist() == net(state).tolist()


def test_a_test_for_tensors_without_source_is_refused(tmp_path):
    with pytest.raises(NotImplementedError, match="source cannot be had"):
        load(eval("lambda x: x * 2 if isinstance(x, paddle.Tensor) else x"), tmp_path)


def test_classes_get_their_members_back(tmp_path):
    before = dict(vars(Wrapped))
    load(operators_and_properties, tmp_path)
    assert dict(vars(Wrapped)) == before


def test_a_gradient_is_saved_in_a_pdmodel(tmp_path):
    def slope(x):
        x.stop_gradient = False
        return paddle.grad(x * x * x, x)[0]

    with paddle.pir_utils.DygraphOldIrGuard():
        assert load(slope, tmp_path)(paddle.to_tensor([1.0, 2.0])).tolist() == [3, 12]


def test_a_write_to_a_slice_is_lost_where_slices_are_copies(tmp_path):
    def model(x):
        y = x * 1
        y[1:][0] = 7
        y.reshape([1, -1])[0, 0] = 8
        return y

    paddle.set_flags({"FLAGS_use_stride_kernel": False})
    try:
        assert load(model, tmp_path)(paddle.ones([3])).tolist() == model(paddle.ones([3])).tolist() == [8, 1, 1]
    finally:
        paddle.set_flags({"FLAGS_use_stride_kernel": True})


def test_the_temporaries_of_a_pdmodel_have_names_of_their_own(tmp_path):
    with paddle.pir_utils.DygraphOldIrGuard():
        paddle.jit.save(
            lambda x: paddle.where(x > 1, paddle.zeros([]), x), str(tmp_path / "model"), [InputSpec([None, None])]
        )
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.to_tensor([[1.0, 2.0, 0.5]])).tolist() == [[1, 0, 0.5]]


class Settings(dict):
    __getattr__ = dict.__getitem__

    def __reduce_ex__(self, protocol):
        return Settings, (dict(self),)


def test_a_dict_of_settings_keeps_its_class(tmp_path):
    def scaled(x, settings):
        return x * settings.gain

    paddle.jit.save(scaled, str(tmp_path / "model"), [InputSpec([None]), Settings(gain=3)])
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.ones([1])).tolist() == [3]
