"""`paddle.fft` and `paddle.signal`, against NumPy."""

import numpy as np
import pytest

import paddle
from paddle import fft, signal, to_tensor


def rand(*shape):
    return np.random.standard_normal(shape)


def check(tensor, expected):
    assert list(tensor.shape) == list(np.shape(expected))
    np.testing.assert_allclose(tensor.numpy(), expected, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("norm", ["backward", "forward", "ortho"])
@pytest.mark.parametrize("name", ["fft", "ifft", "rfft", "irfft", "hfft", "ihfft"])
def test_like_numpy(name, norm):
    a = rand(3, 4, 5) if name in ("rfft", "ihfft") else rand(3, 4, 5) + 1j * rand(3, 4, 5)
    calls = [("", (None, -1)), ("", (7, 0)), ("2", (None, (-2, -1))), ("n", ((2, 6), (2, 0)))]
    for suffix, arguments in calls[:2] if "h" in name else calls:
        expected = getattr(np.fft, name + suffix)(a, *arguments, norm)
        check(getattr(fft, name + suffix)(to_tensor(a), *arguments, norm), expected)


def test_hermitian_transforms_undo_each_other():
    a = rand(3, 4, 5)
    check(fft.hfftn(fft.ihfftn(to_tensor(a)), a.shape), a)
    check(fft.hfft2(fft.ihfft2(to_tensor(a)), a.shape[1:]), a)


def test_integers_and_empty_batches():
    assert fft.fft(to_tensor([1, 2])).dtype == paddle.complex64
    assert fft.rfft(paddle.ones([0, 6])).shape == [0, 4]


@pytest.mark.parametrize("wrong", [{"n": 0}, {"n": 2.0}, {"axis": 1}, {"norm": None}])
def test_wrong_arguments(wrong):
    with pytest.raises(ValueError):
        fft.fft(paddle.ones([4]), **wrong)


def test_frequencies_and_shifts():
    check(fft.fftfreq(5, 0.5), np.fft.fftfreq(5, 0.5))
    check(fft.rfftfreq(6, dtype="float64"), np.fft.rfftfreq(6))
    assert not fft.fftfreq(2, requires_grad=True).stop_gradient
    a = rand(3, 5)
    check(fft.fftshift(to_tensor(a)), np.fft.fftshift(a))
    check(fft.ifftshift(to_tensor(a), [1]), np.fft.ifftshift(a, 1))


def test_gradient_of_the_energy_survives_a_write_to_the_input():
    a = rand(6)
    leaf = to_tensor(a, stop_gradient=False)
    x = leaf * 1
    energy = fft.rfft(x)[0].abs().square()
    x.add_(paddle.ones_like(x))
    energy.backward()
    check(leaf.grad, np.full(6, 2 * a.sum()))


def test_frames_along_either_end():
    x = paddle.arange(5.0)
    check(signal.frame(x, 3, 2), [[0, 2], [1, 3], [2, 4]])
    check(signal.frame(x, 3, 2, axis=0), [[0, 1, 2], [2, 3, 4]])
    for axis in (0, -1):
        check(signal.overlap_add(signal.frame(x, 3, 2, axis), 2, axis), [0, 1, 4, 3, 4])


def test_stft_is_the_spectrum_of_each_padded_frame():
    a, window = rand(2, 16), np.hamming(6)
    padded = np.pad(a, [(0, 0), (4, 4)], "reflect")
    frames = np.stack([padded[:, start : start + 8] * np.pad(window, 1) for start in range(0, 17, 2)], -1)
    check(signal.stft(to_tensor(a), 8, win_length=6, window=to_tensor(window)), np.fft.rfft(frames, axis=1))


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize("onesided", [False, True])
def test_istft_restores_the_signal(onesided, normalized):
    a = rand(30)
    options = {"hop_length": 3, "window": to_tensor(np.hamming(8)), "onesided": onesided, "normalized": normalized}
    check(signal.istft(signal.stft(to_tensor(a), 8, **options), 8, length=30, **options), a)


def test_istft_refuses_windows_that_leave_gaps():
    with pytest.raises(ValueError, match="NOLA"):
        signal.istft(signal.stft(paddle.ones([16]), 4), 4, window=paddle.zeros([4]))
