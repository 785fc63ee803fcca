"""The branches for macOS, Windows, Python 3.14 and older torch, taken here by pretending."""

import json
import multiprocessing
import os
import subprocess
import sys

import numpy as np
import pytest
import torch

import paddle
from paddle_compat._core import torch_versions
from paddle_compat.distributed.launch import _worker


def numbers():
    class Local(paddle.io.Dataset):  # It cannot be pickled, so only a fork can hand it to a worker.
        def __len__(self):
            return 2

        def __getitem__(self, index):
            return np.int64([index, os.getpid()])

    return Local()


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_a_loader_has_no_workers_on_macos_and_windows(monkeypatch, platform):
    with monkeypatch.context() as patch, pytest.warns(UserWarning, match="no workers"):
        patch.setattr(sys, "platform", platform)
        loader = paddle.io.DataLoader(numbers(), batch_size=2, num_workers=2)
    assert loader.num_workers == 0 and next(iter(loader)).tolist() == [[0, os.getpid()], [1, os.getpid()]]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has workers")
def test_workers_are_forked_where_python_would_use_a_server():
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("forkserver", force=True)
    try:
        (batch,) = paddle.io.DataLoader(numbers(), batch_size=2, num_workers=1)
    finally:
        multiprocessing.set_start_method(before, force=True)
    assert batch[:, 0].tolist() == [0, 1] and os.getpid() not in batch[:, 1].tolist()


def test_without_exec_a_launched_worker_keeps_its_log_and_status(tmp_path):
    start = "import os, runpy, subprocess, sys; sys.platform = 'win32'; del os.execvp, sys.argv[0]; "
    start += "runpy.run_path(sys.argv[0], run_name='__main__')"
    work = "import os; print(os.environ['PADDLE_TRAINER_ID']); raise SystemExit(3)"
    variables = {"LOCAL_RANK": "0", "PADDLE_LOG_DIR": str(tmp_path)}
    variables["PADDLE_COMPAT_WORKERS"] = json.dumps([{"PADDLE_TRAINER_ID": "7"}])
    command = [sys.executable, "-c", start, _worker.__file__, sys.executable, "-c", work]
    assert subprocess.run(command, env={**os.environ, **variables}).returncode == 3
    assert (tmp_path / "workerlog.0").read_text().split() == ["7"]


def test_a_feature_says_which_torch_it_needs(monkeypatch):
    monkeypatch.setattr(torch, "__version__", "2.9.1+cu126")
    torch_versions.require("2.9", "That")
    with pytest.raises(NotImplementedError, match=r"This needs torch 2\.10 or later, but this is 2\.9\.1"):
        torch_versions.require("2.10", "This")


@pytest.mark.parametrize(("release", "expected"), [("2.6", "True"), ("3.3", "False")])
def test_the_runner_gives_products_the_tf32_of_their_release(tmp_path, release, expected):
    script = tmp_path / "on_cuda.py"
    script.write_text(
        "import torch; torch.version.cuda = '12.8'; import paddle; print(paddle.base.core.get_cublas_switch())"
    )
    command = [sys.executable, "-m", "paddle_compat", "run", "--paddle-version", release, script]
    assert subprocess.run(command, capture_output=True, text=True).stdout.split() == [expected]


def test_results_that_changed_between_releases_of_torch():
    x = paddle.to_tensor([-3.0, 3.0], stop_gradient=False)
    paddle.nn.functional.hardswish(x).backward()
    assert x.grad.tolist() == [0, 1]
    assert paddle.nn.functional.temporal_shift(paddle.ones([1, 2, 1, 1]), 1).flatten().tolist() == [0, 1]
