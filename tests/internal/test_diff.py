"""`paddle-compat diff`, against a recording that real Paddle 3.3.1 made."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from paddle_compat.migrate.diff import errors, runs
from paddle_compat.migrate.diff._diff_probe.recording import Reader, Value, sketch
from paddle_compat.migrate.diff.controls import Controls
from paddle_compat.migrate.diff.history import COLUMNS, History
from paddle_compat.migrate.diff.page import page

SCRIPT = Path(__file__).with_name("recorded") / "train.py"
RECORDING = SCRIPT.with_name("on_paddle_3.3.1")


def command(*arguments, **variables):
    line = [sys.executable, "-m", "paddle_compat", *map(str, arguments)]
    return subprocess.run(line, env={**os.environ, **variables}, capture_output=True, text=True)


def line_of(text):
    return next(number for number, line in enumerate(SCRIPT.read_text().splitlines(), 1) if text in line)


def test_a_seeded_training_run_agrees_from_a_copy_with_other_line_ends(tmp_path):
    copy = tmp_path / "模型 one" / "train.py"
    copy.parent.mkdir()
    copy.write_bytes(b"\xef\xbb\xbf" + SCRIPT.read_text().replace("\n", "\r\n").encode())
    done = command("diff", "--against", RECORDING, "--html", tmp_path / "page.html", copy)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("agrees with Paddle 3.3.1")
    assert "the output of Conv2D conv2d_0" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("fault", "line", "says"),
    [
        ("op", "net(images)", "the result of * differs by 1.0e-03"),
        ("layer", "net(images)", "the output of BatchNorm2D"),
        ("gradient", "loss.backward", "the gradient of linear_0.b_0 differs by 5.0e-02"),
        ("rate", "optimizer.step", "conv2d_0.w_0 after Adam"),
        ("path", "scores.tanh", "different paths"),
        ("error", "cross_entropy", "it fails here with ValueError"),
        ("end", "large = ", "different paths"),
        ("element", "large[7", "the result of [...] = differs"),
    ],
)
def test_a_planted_difference_is_found_at_its_line(fault, line, says):
    done = command("diff", "--against", RECORDING, SCRIPT, FAULT=fault)
    assert done.returncode == 1, done.stderr
    found = done.stdout.splitlines()[1]
    assert found.startswith(f"train.py:{line_of(line)}: ") and says in found


def test_a_modules_ops_and_a_static_program_are_recorded_and_compared(tmp_path):
    (tmp_path / "helper.py").write_text(
        "from __future__ import annotations\nimport os, paddle\n"
        "def build(x: paddle.Tensor | None):\n"
        "    match 1:\n        case -1: pass\n"
        "    return paddle.static.nn.fc(x, 2).square().mean()\n"
        "shift = paddle.ones([1]) + float(os.environ['SHIFT'])\n"
    )
    (script := tmp_path / "main.py").write_text(
        "import numpy as np, paddle, helper\npaddle.enable_static()\n"
        "paddle.optimizer.SGD(0.1).minimize(loss := helper.build(paddle.static.data('x', [1, 2])))\n"
        "executor = paddle.static.Executor()\nexecutor.run(paddle.static.default_startup_program())\n"
        "while True:\n    executor.run(feed={'x': np.random.rand(1, 2).astype('float32')}, fetch_list=[loss])\n"
    )
    settings, recording = '{"steps": 3, "packages": []}', tmp_path / "recording"
    assert command("run", "--rng", "paddle", runs._PROBE, recording, settings, script, SHIFT="0").returncode == 0
    same, other = (command("diff", "--against", recording, script, SHIFT=shift).stdout for shift in "01")
    assert same.startswith("agrees with a recording of paddle_compat itself: 13 tensors, up to step 2")
    assert "helper.py:7: the result of + differs by 1.0e+00" in other


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--against", SCRIPT, SCRIPT], "is not a recording"),
        (["--against", "cut", SCRIPT], "is cut short"),
        (["--against", RECORDING, "absent.py"], "no such file"),
        (["--paddle-python", "absent", SCRIPT], "absent"),
        (["--paddle-python", sys.executable, "--record", "cut", SCRIPT], "exists"),
        (["--paddle-python", sys.executable, "plain.py"], "never imports paddle"),
        (["--paddle-python", sys.executable, "fails.py"], "ended with status 3"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(tmp_path, monkeypatch, arguments, says):
    monkeypatch.chdir(tmp_path)
    Path("cut").write_bytes(RECORDING.read_bytes()[:5000])
    Path("plain.py").write_text("print(1)")
    Path("fails.py").write_text("raise SystemExit(3)")
    done = command("diff", *arguments)
    assert done.returncode == 2 and says in done.stderr and len(done.stderr.strip().splitlines()) == 1


@pytest.mark.parametrize("wrong", [np.nan, np.inf, 5.0])
def test_one_wrong_element_anywhere_in_a_large_tensor_shows(wrong):
    right = np.random.randn(300, 1000).astype("float32")
    recorded = sketch(Value("", "float32", right), False)
    assert errors.error(sketch(Value("", "float32", right * np.float32(1 + 1e-6)), False), recorded) < 1e-5
    for at in np.random.randint(right.size, size=10):
        changed = right.copy()
        changed.flat[at] += wrong
        assert errors.error(sketch(Value("", "float32", changed), False), recorded) > 1e-2


def test_a_long_history_stays_small_keeps_its_worst_and_is_shown_as_text():
    history = History()
    for step in range(10_000):
        history.add("op", "<b>", step, 7.0 if step == 4321 else 0.1)
    (row,) = history.rows.values()
    assert len(row) <= COLUMNS and row[4321 // history.steps_per_column] == 7
    assert "<b>" not in page("<b>", "<b>", history)


def test_a_gradient_that_vanishes_is_measured_against_its_recent_size():
    scales = errors.GradientScales()
    steps = [[sketch(Value("w", "float64", np.full(3, size)), True)] for size in (1.0, 1e-4, 2.0)]
    assert [scales.after(step) for step in steps] == [[1.0], [0.99], [2.0]]


TOUCHY = """import os, random, time, numpy as np, paddle
random.seed(None)
first = paddle.full([1], random.random() + np.random.default_rng().random())
state = {number: first for number in range(70)}.copy()
layer = paddle.nn.Linear(8, 8)
out = layer(paddle.ones([1, 8]))
touchy = (out * 1e3).sin()
late = paddle.full([1], time.time_ns() % 1000003)
"""


def test_further_runs_tell_rounding_and_the_scripts_own_randomness_from_a_difference(tmp_path):
    (script := tmp_path / "main.py").write_text(TOUCHY)

    def record(path, **settings):
        given = json.dumps({"packages": [], "searches_all": True, **settings})
        assert command("run", runs._PROBE, path, given, script).returncode == 0

    record(path := str(tmp_path / "recording"), steps=None)
    with open(path, "rb") as file:
        events = [(event, len(sketches)) for event, sketches in Reader(file)]
    last_at = {event.place: event for event, _ in events}
    controls = Controls(path, record, 1e-4)
    assert (last_at["main.py:4"], 70) in events
    assert controls.is_rounding(last_at["main.py:7"], "", 5e-4, 1e-4)
    assert not controls.is_rounding(last_at["main.py:6"], "linear_0", 5e-4, 1e-4)
    assert controls.unrepeatable(len(events), 0).place == "main.py:8"
