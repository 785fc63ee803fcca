"""`paddle.reader`."""

import random

import pytest

import paddle


def numbers(count):
    return lambda: iter(range(count))


def failing():
    yield 1
    raise KeyError("the third file")


def test_combining():
    reader = paddle.reader
    assert list(reader.compose(numbers(2), lambda: [(3, 4), (5, 6)])()) == [(0, 3, 4), (1, 5, 6)]
    assert list(reader.compose(numbers(2), numbers(1), check_alignment=False)()) == [(0, 0)]
    assert list(reader.firstn(reader.chain(numbers(2), numbers(3)), 4)()) == [0, 1, 0, 1]
    assert list(reader.map_readers(pow, numbers(3), numbers(3))()) == [1, 1, 4]
    with pytest.raises(reader.ComposeNotAligned):
        list(reader.compose(numbers(2), numbers(1))())


def test_cache_reads_once():
    once = iter(range(3))
    cached = paddle.reader.cache(lambda: once)
    assert list(cached()) == list(cached()) == [0, 1, 2]


def test_shuffle_follows_pythons_seed():
    random.seed(1)
    assert list(paddle.reader.shuffle(numbers(7), 4)()) == [3, 0, 2, 1, 6, 4, 5]


@pytest.mark.parametrize("size", [1, 3, 50])
def test_working_ahead_keeps_the_order(size):
    assert list(paddle.reader.buffered(numbers(20), size)()) == list(range(20))
    assert list(paddle.reader.xmap_readers(str, numbers(20), 3, size, order=True)()) == [str(at) for at in range(20)]


def test_processes_give_every_sample():
    assert sorted(paddle.reader.multiprocess_reader([numbers(3), numbers(2)], use_pipe=False)()) == [0, 0, 1, 1, 2]


@pytest.mark.known_difference("Paddle waits for ever")
def test_a_workers_error_is_raised():
    for reader in (paddle.reader.buffered(failing, 2), paddle.reader.xmap_readers(str, failing, 2, 2)):
        with pytest.raises(KeyError, match="third file"):
            list(reader())
    with pytest.raises(ValueError, match="third file"):
        list(paddle.reader.multiprocess_reader([failing])())
