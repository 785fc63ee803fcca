"""Sizes, which are Python numbers: a saved function equals the dynamic one, or is refused."""

import functools
import math

import numpy as np

import paddle
from paddle.static import InputSpec
from tests.internal.tracing.meaning import Cases

cases = Cases()


@cases.saved
def arithmetic_on_sizes(x):
    n = x.shape[0]
    numbers = [int(n * 0.7 * 10), round(n / 2), (3 - n) // 2, (3 - n) % 4, 2**n, math.ceil(n / 3), np.prod(x.shape)]
    return paddle.stack([paddle.full([], one, "int64") for one in numbers]), x.astype("int32") * n, x * (n / 2)


@cases.saved
def sizes_where_a_tensor_could_be(x):
    n = len(x)
    made = paddle.to_tensor([n, 0.5]), paddle.full([1], n > 2), paddle.assign(n), paddle.assign(n / 3)
    return made, x.masked_fill(x > 0, n), paddle.arange(n / 2)


@cases.saved
def numbers_whose_type_depends_on_a_condition(x):
    factor, count, total = 1, 0, 0
    if len(x) > 2:
        factor = 2.5
    if x[0] > 0:
        count = x.sum()
    for value in x[1:]:
        total = total + paddle.ones([2]) * value
    return (x.astype("int64") * factor // 2).astype("float32"), x + (1 if count - 9 else 0), total + x.sum()


@cases.saved
def comprehensions(x):
    rows = [x[at] * at for at in range(len(x))]
    return paddle.stack(rows), sum(value * 2 for value in x), paddle.to_tensor([at / 2 for at in range(len(x))])


@cases.saved
def truth_of_sizes_and_tensors(x):
    return x + (1 if len(x) - 3 else 0) + (10 if x[0] else 0) + (100 if isinstance(len(x), int) else 0)


@cases.saved
def sizes_as_members_and_keys(x):
    n = len(x)
    return x * (n in {2, 3}) + {0: 5, 1: 6, 2: 7}[n % 3] + [10, 20][n % 2] + ((n, 1) in {(5, 1): None})


@functools.cache
def scale_for(size):
    return 2 if size > 2 else 3


@cases.saved
def size_given_to_a_cache(x):
    return x * scale_for(len(x))


@cases.saved
def size_that_is_only_shown(x):
    print(f"{len(x)} rows", x.shape, str(len(x)), "%d" % len(x), f"{x.sum():.1f}")  # noqa: UP031
    return x * 2


@cases.saved
def short_circuits_and_chains(x):
    return x + (1 if len(x) > 2 and x[2] > 3 else 0) + (10 if len(x) < 2 or x[1] < 0 else 0) + (1 < len(x) <= 3)


@cases.saved
def conditions_in_code_that_is_not_rewritten(x):
    return x * eval("2 if any(value > 0 for value in [x.sum(), x[0]]) else 3", {"x": x})


@cases.refused
def size_as_text(x):
    return x * (f"{len(x)}" == "3")


@cases.refused
def length_of_a_size_as_text(x):
    return x * len(str(x.shape[0]))


@cases.refused
def size_stored_as_a_key(x):
    return x * len({len(x), 2})


@cases.refused
def size_as_text_in_a_list(x):
    return x * [f"{len(x)}"].count("2")


@cases.refused
def identity_of_a_size(x):
    one = 1
    return x * 2 if len(x) is one else x


@cases.saved
def split_into_an_unknown_number(x):
    sizes = [2 if at else 1 for at in range(len(x))]
    return paddle.stack([piece.sum() for piece in paddle.concat([x, x[1:]]).split(sizes)])


@cases.saved
def size_as_a_count_and_a_method(x):
    return x * x.size + x.size(0) + (type(x.size) is int) + paddle.ones([2, 3]).size(1)


@cases.saved
def powers_of_sizes(x):
    return x[: 2 ** min(len(x), 2)], x[: 2 ** (abs(3 - len(x)) % 3)]


def test_a_shape_is_the_same_whoever_asks():
    seen = []

    def function(x):
        ours = eval("x.shape[0]", {"__name__": "paddle_compat.nn", "x": x})
        seen.append(ours is x.shape[0])
        return x * ours

    assert paddle.jit.to_static(function, [InputSpec([None])]).outputs[0].shape == [-1]
    assert seen == [True]


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
