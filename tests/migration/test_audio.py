"""paddle.audio."""

import sys
import wave

import numpy as np
import pytest

import paddle
from paddle import audio
from paddle.audio import functional


def write_wave(path, samples, width=2):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, width, 8000, 0, "NONE", ""))
        file.writeframes(np.array(samples, "<i2").tobytes())
    return str(path)


@pytest.mark.parametrize("length", [2, 7, 16])
@pytest.mark.parametrize(
    ("window", "formula"),
    [
        *[("hann", np.hanning), ("hamming", np.hamming), ("blackman", np.blackman), ("bartlett", np.bartlett)],
        (("kaiser", 5.0), lambda length: np.kaiser(length, 5)),
    ],
)
def test_windows_agree_with_numpy(window, formula, length):
    np.testing.assert_allclose(functional.get_window(window, length, False), formula(length), atol=1e-6)
    np.testing.assert_allclose(functional.get_window(window, length), formula(length + 1)[:-1], atol=1e-6)


@pytest.mark.parametrize(
    ("window", "start"),
    [
        *[("triang", [0.33333, 0.66667]), ("bohman", [0, 0.31831]), ("cosine", [0.30902, 0.80902])],
        *[("taylor", [0.3325, 0.77201]), (("tukey", 0.7), [0, 0.81174]), (("gaussian", 2), [0.60653, 0.8825])],
    ],
)
def test_other_windows(window, start):
    np.testing.assert_allclose(functional.get_window(window, 5, False), [*start, 1, *start[::-1]], atol=1e-5)


def test_top_level_windows():
    np.testing.assert_allclose(paddle.hamming_window(4, alpha=0.6, beta=0.3), [0.3, 0.6, 0.9, 0.6], atol=1e-6)
    window = paddle.kaiser_window(4, False, requires_grad=True)
    assert (window.dtype, window.stop_gradient) == (paddle.float32, False)


@pytest.mark.parametrize("htk", [False, True])
def test_mel_scale_goes_both_ways(htk):
    hertz = paddle.to_tensor(np.random.uniform(0, 8000, 20))
    np.testing.assert_allclose(functional.mel_to_hz(functional.hz_to_mel(hertz, htk), htk), hertz, rtol=1e-6)
    assert functional.hz_to_mel(3000.0, htk) == pytest.approx(2595 * np.log10(37 / 7) if htk else 30.979402)


def test_filter_bank():
    expected = [[0, 0.7825915, 0, 0, 0], [0, 0.2174084, 0.903677, 0.4518385, 0]]
    np.testing.assert_allclose(functional.compute_fbank_matrix(8000, 8, 2, norm=None), expected, atol=1e-6)


def test_decibels_are_cut_under_the_peak():
    got = functional.power_to_db(paddle.to_tensor([0.0, 1.0, 100.0]), ref_value=10.0, top_db=30.0)
    np.testing.assert_allclose(got, [-20, -10, 10], atol=1e-5)


def test_mfcc_is_the_chain_of_its_steps():
    signal = np.random.randn(1, 48)
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(signal[0], 8, "reflect"), 16)[::4]
    power = abs(np.fft.rfft(frames * np.hanning(17)[:-1])).T ** 2
    bands = functional.compute_fbank_matrix(8000, 16, 4, 50.0, dtype="float64").numpy() @ power
    dct = np.cos(np.pi / 4 * np.outer(range(3), np.arange(4) + 0.5)) * np.sqrt([[1 / 4], [2 / 4], [2 / 4]])
    layer = audio.features.MFCC(8000, 3, 16, n_mels=4, dtype="float64")
    np.testing.assert_allclose(layer(paddle.to_tensor(signal))[0], dct @ (10 * np.log10(bands)), atol=1e-5)
    assert [key.split(".")[-1] for key in layer.state_dict()] == ["dct_matrix", "fbank_matrix", "fft_window"]


def test_wave_files_keep_their_samples(tmp_path):
    path, samples = str(tmp_path / "声 音.wav"), np.random.randint(-32768, 32768, (2, 9)) / 32768
    audio.save(path, paddle.to_tensor(samples, "float32"), 16000)
    loaded, rate = audio.load(path)
    assert (loaded.numpy().tolist(), rate) == (samples.tolist(), 16000)
    assert audio.load(path, 1, 2, False, False)[0].numpy().tolist() == (samples.T[1:3] * 32768).tolist()
    assert (audio.info(path).num_samples, audio.info(path).num_channels) == (9, 2)


@pytest.mark.known_difference("Paddle wraps 1.0 around, ignores a lone offset, and misreads other sample widths")
def test_wave_edges(tmp_path):
    audio.save(tmp_path / "loud.wav", paddle.to_tensor([[0.0, 1.0, -2.0]], "float64"), 8000)
    assert audio.load(tmp_path / "loud.wav", 1, normalize=False)[0].numpy().tolist() == [[32767, -32768]]
    with pytest.raises(NotImplementedError, match="8 bits"):
        audio.load(write_wave(tmp_path / "narrow.wav", [1, 2], width=1))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    for dataset in (audio.datasets.ESC50, audio.datasets.TESS):
        monkeypatch.setattr(sys.modules[dataset.__module__], "DATA_HOME", str(tmp_path))
    return tmp_path


def test_esc50(cache):
    rows = ["filename,fold,target,category,esc10,src_file,take"]
    for fold in (1, 2, 3):
        write_wave(cache / f"ESC-50-master/audio/{fold}.wav", [fold * 1024] * 40)
        rows.append(f"{fold}.wav,{fold},{fold + 10},rain,False,1,A")
    (cache / "ESC-50-master/meta").mkdir()
    (cache / "ESC-50-master/meta/esc50.csv").write_bytes("\r\n".join(rows).encode())
    train = audio.datasets.ESC50(split=2)
    assert [(float(train[i][0][0]), train[i][1]) for i in range(len(train))] == [(1 / 32, 11), (3 / 32, 13)]
    features, label = audio.datasets.ESC50("dev", 2, "mfcc", n_mfcc=3, n_fft=16, n_mels=4)[0]
    assert (features.shape, label) == ([3, 11], 12)


def test_tess_folds_share_out_the_files(cache):
    for emotion in ("angry", "fear", "sad"):
        write_wave(cache / f"TESS_Toronto_emotional_speech_set/OAF_{emotion}/OAF_back_{emotion}.wav", [0] * 4)
    train, dev = (audio.datasets.TESS(mode, n_folds=3) for mode in ("train", "dev"))
    assert (len(dev), sorted(train.labels + dev.labels)) == (1, [0, 2, 6])


def test_a_transform_matrix_of_integers_is_refused():
    with pytest.raises(TypeError, match="InvalidType"):
        paddle.audio.functional.create_dct(2, 3, dtype="int32")
    with pytest.raises(TypeError, match="InvalidType"):
        paddle.audio.functional.compute_fbank_matrix(8000, 16, 3, dtype="int64")
