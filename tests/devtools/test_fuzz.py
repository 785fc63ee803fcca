import importlib
import os
import re
import textwrap

import numpy as np
import pytest

from devtools import forks
from devtools.fuzz import ALL, Draw
from devtools.fuzz.__main__ import main
from devtools.fuzz.observe import Call, observe


@pytest.fixture
def fuzz(toy, tmp_path, capsys):
    def run(*arguments, **files):
        folder = tmp_path / "recipes"
        folder.mkdir(exist_ok=True)
        for family, source in files.items():
            (folder / f"{family}.py").write_text("from devtools.fuzz import *\n" + textwrap.dedent(source))
        listing = {"paddle": dir(importlib.import_module("faulty_toy")), "paddle.Tensor": ["flip"], "paddle.fft": ["a"]}
        status = main(["--paddle-python", str(toy), "--calls", "40", *arguments], "faulty_toy", listing, folder)
        return status, capsys.readouterr().out

    return run


def kinds(report):
    return set(re.findall(r"^paddle\.(\w+): ([a-z_]+)", report, re.MULTILINE))


def test_each_planted_fault_is_found_as_its_own_kind(fuzz):
    status, report = fuzz("--family", "faulty")
    same_name = [
        "value",
        "dtype",
        "shape",
        "gradient",
        "stop_gradient",
        "structure",
        "memory",
        "input",
        "write",
        "crash",
    ]
    others = {("bad_class", "exception"), ("bad_code", "exception"), ("bad_sign", "value")}
    assert kinds(report) == {(f"bad_{kind}", kind) for kind in same_name} | others
    assert status == 1


def test_sound_ops_match_despite_aborts_noise_and_missing_kernels(fuzz):
    status, report = fuzz("--family", "sound")
    matched, compared = re.fullmatch(r"(\d+)/(\d+) match", report.splitlines()[-1]).groups()
    assert (status, matched) == (0, compared)
    assert int(compared) > 100
    for reason in ("crashed or hung", "gave two different answers", "has no CPU kernel"):
        assert re.search(rf"not compared x\d+: Paddle {reason}", report)
    assert re.findall(r"warning: paddle\.(\w+): only 0 of", report) == ["never_valid", "noise"]


def test_the_example_can_be_pasted(fuzz):
    _, report = fuzz("-k", "bad_dtype")
    assert (
        eval(report.splitlines()[1], {"paddle": importlib.import_module("faulty_toy"), "np": np}).dtype
        == "paddle.int32"
    )


def test_a_rerun_starts_paddle_only_for_new_calls_or_a_new_install(fuzz, tmp_path):
    def starts():
        return len((tmp_path / "starts").read_text())

    assert fuzz("-k", "flip") == fuzz("-k", "flip")
    fuzz("-k", "flip", "--calls", "5")
    assert starts() == 1
    fuzz("-k", "flip", "--seed", "1")
    assert starts() == 2
    os.utime(tmp_path / "site packages" / "paddle.py", (0, 0))
    fuzz("-k", "flip")
    assert starts() == 3


def test_tolerance_post_random_and_known_differences(fuzz):
    source = """
        recipe("paddle.bad_value", tol=0.01)(lambda draw: {})
        recipe("paddle.bad_sign", post="abs(out.numpy())")(lambda draw: {})
        recipe("paddle.noise", random=True)(lambda draw: {})
        known("bad_shape", "0-D becomes 1-D", kind="shape", when=lambda found: found.args["x"].ndim == 0)
        known("bad_dtype", "only for bool", when=lambda found: found.dtypes == {"bool"})
        known("dtype", "a part of a name is not enough")
    """
    _, report = fuzz("-k", "bad_(value|sign|shape|dtype)|noise", mine=source)
    assert kinds(report) == {("bad_dtype", "dtype")}
    assert re.search(r"known x\d+: 0-D becomes 1-D", report)
    assert "two different answers" not in report


def test_snippets_run_on_both_sides(fuzz):
    source = """
        @snippet("paddle.chain", "y = x.flip(axis)\\nreturn paddle.bad_gradient(y)")
        @snippet("paddle.twice", "x.flip(axis).flip(axis)")
        def arguments(draw):
            x = draw.tensor(dtype=FULL_FLOATS, rank=(1, 3))
            return dict(x=x, axis=draw.axis(x))
    """
    _, report = fuzz("--family", "mine", mine=source)
    assert kinds(report) == {("chain", "gradient")}
    assert "def snippet(x, axis):" in report


def test_a_broken_recipe_file_fails_only_its_own_family(fuzz):
    status, report = fuzz("--family", "sound", "-k", "flip", faulty="def (")
    assert status == 0
    assert "warning: recipes/faulty.py is left out: SyntaxError" in report
    assert fuzz("-k", "flip", sound="1 / 0")[0] == 1


def test_a_run_that_checks_nothing_fails(fuzz):
    assert fuzz("-k", "no such op")[0] == 1
    status, report = fuzz("-k", "flip|aborts", mine='recipe("paddle.flip")(lambda draw: 1 / 0)')
    assert status == 1
    assert "error: drawing paddle.flip: ZeroDivisionError: division by zero (mine.py:2)" in report


@pytest.mark.parametrize(
    ("handler", "from_torch"),
    [
        ("raise", True),
        ("raise ValueError(f'(InvalidArgument) {error}') from error", True),
        ("raise ValueError('(InvalidArgument) the shapes differ') from error", False),
        ("raise RuntimeError('the shapes differ') from None", False),
    ],
)
def test_raw_torch_messages_are_recognised(handler, from_torch):
    definition = f"""def snippet():
        import torch
        try:
            torch.ones(2, 3) @ torch.ones(2, 3)
        except RuntimeError as error:
            {handler}"""
    assert observe(None, Call("snippet()", (), definition)).error.from_torch is from_torch


def test_a_hang_loses_one_call(monkeypatch):
    def work(item):
        while item == 2:
            pass
        return item * 10

    monkeypatch.setattr(forks, "CPU_SECONDS", 0.2)
    assert forks.map_forked(work, [1, 2, 3, 4, 5], batch=2) == [10, None, 30, 40, 50]


def test_draws_cover_every_form_and_keep_their_promises():
    draws = [Draw(str(seed)) for seed in range(400)]
    tensors = [draw.tensor() for draw in draws]
    assert {tensor.dtype for tensor in tensors} == set(ALL)
    assert {tensor.ndim for tensor in tensors} == {0, 1, 2, 3, 4}
    assert any(tensor.size == 0 for tensor in tensors)
    assert any(np.isnan(tensor.values).any() for tensor in tensors)
    for draw, tensor in zip(draws, tensors):
        assert list(np.broadcast_shapes(tensor.shape, draw.broadcastable(tensor.shape, grow=False))) == tensor.shape
        bounded = draw.tensor(dtype=("float32", "int64"), low=1, high=2).values
        assert ((bounded >= 1) & (bounded <= 2)).all()
        positions = draw.indices(3, negative=True, unique=True).values
        assert len(set(positions % 3)) == positions.size
        assert ((positions >= -3) & (positions < 3)).all()
