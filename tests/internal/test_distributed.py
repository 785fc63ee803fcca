"""Jobs of two real processes on Gloo, over loopback."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

JOBS = Path(__file__).parent / "jobs"
RUN = [sys.executable, "-m", "paddle_compat", "run"]
LAUNCH = [*RUN, "-m", "paddle.distributed.launch"]
ON_CPU = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}


def run(*command):
    return subprocess.run(list(map(str, command)), env=ON_CPU, capture_output=True, text=True, timeout=180)


def test_each_mode_ends_at_the_weights_of_one_process(tmp_path):
    logs = tmp_path / "my logs"
    done = run(*LAUNCH, "--nproc_per_node=2", "--log_dir", logs, JOBS / "every_mode.py", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "holds: overflow" in (logs / "workerlog.1").read_text()
    assert done.stdout == (logs / "workerlog.0").read_text()


def test_tensors_on_a_mesh_act_as_whole_ones(tmp_path):
    done = run(*LAUNCH, "--nproc_per_node=2", "--log_dir", tmp_path, JOBS / "on_a_mesh.py", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "holds: resuming_under_another_layout" in (tmp_path / "workerlog.1").read_text()


def test_two_machines_give_the_numbers_of_real_paddle(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        master = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [*LAUNCH, "--nnodes", "2", "--master", master, "--log_dir"]
    launchers = [
        subprocess.Popen([*command, tmp_path / name, JOBS / "data_parallel.py"], env=ON_CPU, stdout=subprocess.PIPE)
        for name in "ab"
    ]
    try:
        results = [json.loads(launcher.communicate(timeout=180)[0].splitlines()[-1]) for launcher in launchers]
    finally:
        for launcher in launchers:
            launcher.terminate()
    assert sorted(result["place"] for result in results) == [[0, 2, 0, 2], [1, 2, 0, 2]]
    for result in results:  # The values are those of the same script on Paddle 3.3.1.
        assert result["keys"] == [
            f"{name}.{kind}" for name in ("first", "last", "unused") for kind in ("weight", "bias")
        ]
        np.testing.assert_allclose(
            result["loop"], [1.790207, 0.274706, 0.864597, 2.269866, 1.914441, -0.968922], atol=1e-5
        )
        np.testing.assert_allclose(
            result["fit"], [1.757865, 0.462036, 0.958567, 2.215064, 1.874286, -0.983319], atol=1e-5
        )
        assert result["accuracy"] == pytest.approx(5 / 11)


def test_a_failed_worker_ends_the_job_with_its_error(tmp_path):
    script = tmp_path / "fail.py"
    script.write_text(
        "import os, pathlib, time\n"
        "pid = pathlib.Path(__file__).with_name('pid')\n"
        "if os.environ['PADDLE_TRAINER_ID'] == '0':\n"
        "    pid.write_text(str(os.getpid()))\n"
        "    time.sleep(600)\n"
        "while not (pid.exists() and pid.read_text()):\n"
        "    time.sleep(0.05)\n"
        "raise KeyError('on GPU ' + os.environ['FLAGS_selected_gpus'])\n"
    )
    done = run(*LAUNCH, "--gpus", "4,6", "--log_dir", tmp_path, script)
    assert done.returncode == 1
    assert "worker 1 failed" in done.stderr and "KeyError: 'on GPU 6'" in done.stderr
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_spawn_returns_each_workers_result(tmp_path):
    script = tmp_path / "spawning.py"
    script.write_text(
        "import paddle, paddle.distributed as dist\n"
        "def work(start):\n"
        "    dist.init_parallel_env()\n"
        "    dist.all_reduce(total := paddle.to_tensor(start + dist.get_rank()))\n"
        "    return dist.get_rank(), total.item()\n"
        "if __name__ == '__main__':\n"
        "    print([queue.get() for queue in dist.spawn(work, (10,), nprocs=2).return_queues])\n"
    )
    done = run(*RUN, script)
    assert done.stdout.splitlines()[-1:] == ["[(0, 21), (1, 21)]"], done.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--server_num", "2"], "no parameter-server mode"),
        (["--nnodes", "2:4"], "elastic jobs are not supported"),
        (["--nnodes", "2"], "need --master"),
    ],
)
def test_the_launcher_refuses_what_it_cannot_run(flags, message, monkeypatch, capsys):
    import paddle

    monkeypatch.setattr(sys, "argv", ["launch", *flags, __file__])
    with pytest.raises(SystemExit):
        paddle.distributed.launch()
    assert message in capsys.readouterr().err
