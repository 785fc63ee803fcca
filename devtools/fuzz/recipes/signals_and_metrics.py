"""Arguments for paddle.audio, paddle.metric and the Viterbi decoder."""

from __future__ import annotations

from devtools.fuzz import DEFAULT, FULL_FLOATS, Draw, recipe, snippet

_PLAIN_WINDOWS = "hamming hann triang bohman blackman cosine tukey taylor bartlett nuttall".split()
_F = "paddle.audio.functional"


def _window(draw: Draw) -> object:
    size = draw.choice([0.3, 0.8, 2.0, 7.0])
    tuned = [("gaussian", size), ("kaiser", size), ("tukey", size), ("exponential", None, size)]
    tuned += [("general_gaussian", 1.5, size), ("taylor", draw.int(2, 5), 40, draw.choice([True, False]))]
    return draw.choice(_PLAIN_WINDOWS + tuned)


@recipe(f"{_F}.get_window", tol=1e-5, invalid=0)
def window(draw: Draw) -> dict:
    return {"window": _window(draw), "win_length": draw.int(1, 17), "dtype": draw.dtype(FULL_FLOATS)}


def _bins(draw: Draw) -> dict:
    return {"sr": draw.choice([8000, 11025, 22050]), "n_fft": draw.choice([16, 31, 64])}


@recipe(f"{_F}.mel_frequencies", invalid=0)
def bands(draw: Draw) -> dict:
    limits = {"f_min": draw.choice([0.0, 50.0, 1200.0]), "f_max": draw.choice([DEFAULT, 3000.0])}
    return {"n_mels": draw.int(3, 8), **limits, "dtype": draw.dtype(FULL_FLOATS)}


@recipe(f"{_F}.compute_fbank_matrix", tol=1e-4, invalid=0)
def filters(draw: Draw) -> dict:
    return _bins(draw) | bands(draw) | {"norm": draw.choice(["slaney", 1.0, 2.0, None])}


@recipe(f"{_F}.create_dct", invalid=0)
def dct(draw: Draw) -> dict:
    sizes = {"n_mfcc": draw.int(1, 4), "n_mels": draw.int(3, 8)}
    return {**sizes, "norm": draw.choice(["ortho", None]), "dtype": draw.dtype(FULL_FLOATS)}


@snippet("audio.hz_to_mel", f"{_F}.hz_to_mel(x * 100, htk)", tol=1e-4, invalid=0)
@snippet("audio.mel_to_hz", f"{_F}.mel_to_hz(x, htk)", tol=1e-4, invalid=0)
def scales(draw: Draw) -> dict:
    x = draw.tensor(dtype=FULL_FLOATS, low=0.1, high=40, finite=True, empty=False)
    return {"x": x, "htk": draw.choice([True, False])}


@recipe(f"{_F}.power_to_db", invalid=0)
def decibels(draw: Draw) -> dict:
    settings = {"ref_value": draw.float(0.5, 2), "amin": draw.float(0.1, 1), "top_db": draw.choice([10.0, None])}
    return {"spect": scales(draw)["x"], **settings}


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
