"""paddle.device, paddle.cuda and paddle.version."""

import pytest

import paddle

HAS_GPU = paddle.device.cuda.device_count() > 0
needs_gpu = pytest.mark.skipif(not HAS_GPU, reason="there is no GPU")
needs_no_gpu = pytest.mark.skipif(HAS_GPU, reason="there is a GPU")


@pytest.mark.parametrize(
    "spelling, name, kind, index",
    [
        (["CPU"], "cpu", "cpu", None),
        (["cuda", 1], "cuda:1", "cuda", 1),
        (["gpu"], "gpu:0", "gpu", 0),
        ([2], "cuda:2", "cuda", 2),
    ],
)
def test_device_names(spelling, name, kind, index):
    device = paddle.device(*spelling)
    assert (device, device.type, device.index) == (name, kind, index)


def test_guards_restore_the_device():
    before = paddle.device.get_device()
    for guard in (paddle.device("cpu"), paddle.device.device_guard("cpu"), paddle.device.device("cpu")):
        with guard:
            x = paddle.ones([1])
        assert (x.device, x.is_cuda, x.get_device(), paddle.device.get_device()) == ("cpu", False, -1, before)


def test_the_state_of_one_device():
    paddle.device.manual_seed(3)
    state, expected = paddle.device.get_rng_state(), paddle.rand([3]).tolist()
    paddle.device.set_rng_state(state)
    assert paddle.rand([3]).tolist() == expected and state.current_seed() == 3


def test_the_version_is_consistent():
    version = paddle.version
    assert paddle.__version__ == version.full_version == f"{version.major}.{version.minor}.{version.patch}"
    assert version.cuda() == version.cuda


@needs_no_gpu
def test_without_a_gpu():
    assert not (paddle.cuda.is_available() or paddle.is_compiled_with_rocm())
    assert paddle.device.get_available_device() == paddle.get_cuda_rng_state() == []
    assert paddle.get_default_device() == "cpu"
    for call in (paddle.device.max_memory_allocated, paddle.ones([1]).cuda, lambda: paddle.XPUPlace(0)):
        with pytest.raises(ValueError):
            call()
    with pytest.raises(RuntimeError, match="Pinning memory"):
        paddle.zeros([1], pin_memory=True)


@needs_gpu
def test_streams_events_and_memory():
    paddle.set_device("gpu")
    used, usual, stream = paddle.device.memory_allocated(), paddle.device.current_stream(), paddle.device.Stream()
    start, end = paddle.device.Event(enable_timing=True), paddle.device.Event(enable_timing=True)
    with paddle.device.stream_guard(stream):
        assert paddle.device.current_stream() == stream
        start.record()
        x = paddle.ones([1 << 20])
        end.record()
    assert paddle.device.current_stream() == usual
    assert start.elapsed_time(end) >= 0
    assert paddle.device.max_memory_allocated() >= paddle.device.memory_allocated() >= used + 4 * x.size
