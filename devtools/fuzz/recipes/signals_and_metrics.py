"""Arguments for paddle.audio, paddle.metric and the Viterbi decoder."""

from __future__ import annotations

from devtools.fuzz import Draw, snippet

_PLAIN_WINDOWS = "hamming hann triang bohman blackman cosine tukey taylor bartlett nuttall".split()
_F = "paddle.audio.functional"


def _window(draw: Draw) -> object:
    size = draw.choice([0.3, 0.8, 2.0, 7.0])
    tuned = [("gaussian", size), ("kaiser", size), ("tukey", size), ("exponential", None, size)]
    tuned += [("general_gaussian", 1.5, size), ("taylor", draw.int(2, 5), 40, draw.choice([True, False]))]
    return draw.choice(_PLAIN_WINDOWS + tuned)


@snippet("audio.get_window", f"{_F}.get_window(window, length, fftbins, dtype)", tol=1e-5, invalid=0)
def window(draw: Draw) -> dict:
    periodic, dtype = draw.choice([True, False]), draw.choice(["float32", "float64"])
    return {"window": _window(draw), "length": draw.int(1, 17), "fftbins": periodic, "dtype": dtype}


@snippet("audio.mel_frequencies", f"{_F}.mel_frequencies(n_mels, f_min, sr / 2, htk)", invalid=0)
@snippet("audio.create_dct", f"{_F}.create_dct(3, n_mels, 'ortho' if htk else None)", invalid=0)
@snippet("audio.fbank", f"{_F}.compute_fbank_matrix(sr, n_fft, n_mels, f_min, None, htk, norm)", tol=1e-4, invalid=0)
def bands(draw: Draw) -> dict:
    return {
        "sr": draw.choice([8000, 11025, 22050]),
        "n_fft": draw.choice([16, 31, 64]),
        "n_mels": draw.int(3, 8),
        "f_min": draw.choice([0.0, 50.0, 1200.0]),
        "htk": draw.choice([True, False]),
        "norm": draw.choice(["slaney", 1.0, 2.0, None]),
    }


@snippet("audio.hz_to_mel", f"{_F}.hz_to_mel(x * 100, htk)", tol=1e-4, invalid=0)
@snippet("audio.mel_to_hz", f"{_F}.mel_to_hz(x, htk)", tol=1e-4, invalid=0)
@snippet("audio.power_to_db", f"{_F}.power_to_db(x, 2.0, 0.5, 10.0 if htk else None)", invalid=0)
def scales(draw: Draw) -> dict:
    x = draw.tensor(dtype=("float32", "float64"), low=0.1, high=40, finite=True, empty=False)
    return {"x": x, "htk": draw.choice([True, False])}


_FRAMING = "n_fft=16, hop_length=hop, win_length=width, window=window, power=power, center=center, dtype='float64'"


@snippet("audio.Spectrogram", f"paddle.audio.features.Spectrogram({_FRAMING})(x)", tol=1e-4, invalid=0)
@snippet("audio.MFCC", f"paddle.audio.features.MFCC(8001, 3, n_mels=4, top_db=20., {_FRAMING})(x)", tol=1e-3, invalid=0)
def features(draw: Draw) -> dict:
    return {
        "x": draw.tensor(shape=[draw.int(1, 2), draw.int(17, 40)], dtype="float64", finite=True),
        "hop": draw.choice([None, 3, 8]),
        "width": draw.choice([None, 11]),
        "window": draw.choice(_PLAIN_WINDOWS),
        "power": draw.choice([1.0, 2.0]),
        "center": draw.choice([True, False]),
    }


@snippet("metric.accuracy", "paddle.metric.accuracy(x, paddle.to_tensor(label), k)", invalid=0)
@snippet(
    "metric.Accuracy",
    "m = paddle.metric.Accuracy((1, k))\nc = m.compute(x, paddle.to_tensor(label))\nreturn c, m.update(c)",
    invalid=0,
)
@snippet(
    "metric.Auc",
    "m = paddle.metric.Auc(num_thresholds=k * 5)\nm.update(x, np.array(label) % 2)\nreturn float(m.accumulate())",
    invalid=0,
)
def scores(draw: Draw) -> dict:
    rows, classes = draw.int(1, 9), draw.int(2, 5)
    x = draw.tensor(shape=[rows, classes], dtype="float32", low=0, high=1, finite=True, grad=False)
    return {"x": x, "label": [[draw.int(0, classes - 1)] for _ in range(rows)], "k": draw.int(1, classes)}


@snippet("text.viterbi_decode", "paddle.text.viterbi_decode(x, moves, paddle.to_tensor(lengths), marks)", invalid=0)
def viterbi(draw: Draw) -> dict:
    batch, steps, tags = draw.int(1, 4), draw.int(1, 5), draw.int(3, 5)
    x, moves = (
        draw.tensor(shape=s, dtype="float32", finite=True, grad=False) for s in ([batch, steps, tags], [tags] * 2)
    )
    lengths = [draw.int(1, steps) for _ in range(batch)]
    return {"x": x, "moves": moves, "lengths": lengths, "marks": draw.choice([True, False])}
