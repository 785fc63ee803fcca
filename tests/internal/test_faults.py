"""Full disks, kills, Ctrl-C, threads and long runs."""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
import torch

import paddle
from paddle import inference, nn, static

on_posix = pytest.mark.skipif(os.name != "posix", reason="it uses POSIX limits and signals")
SPEC = [static.InputSpec([None, 64])]


def save_model(path, layer):
    model = paddle.Model(layer)
    model.prepare(paddle.optimizer.Adam(parameters=layer.parameters()))
    model.save(path)


def save_static(path, _):
    paddle.enable_static()
    with static.program_guard(main := static.Program(), start := static.Program()):
        y = static.nn.fc(x := static.data("x", [None, 64]), 64)
    (executor := static.Executor()).run(start)
    static.save_inference_model(path, [x], [y], executor, program=main)
    static.save(main, path + "_training")
    paddle.disable_static()


SAVERS = {
    "pickle": lambda path, layer: paddle.save(layer.state_dict(), path),
    "record": lambda path, layer: paddle.save(layer.weight, path, use_binary_format=True),
    "safetensors": lambda path, layer: paddle.save(layer.state_dict(), path, safetensors=True),
    "jit": lambda path, layer: paddle.jit.save(layer, path, SPEC),
    "Model": save_model,
    "static": save_static,
    "distributed": lambda path, layer: paddle.distributed.save_state_dict(layer.state_dict(), path),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@on_posix
@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("room", [0, 9000])
def test_a_full_disk_leaves_the_old_files_and_no_others(tmp_path, saver, room):
    import resource

    SAVERS[saver](str(tmp_path / "saved"), nn.Linear(64, 64))
    before, limits = contents(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        with pytest.raises(OSError, match="saved"):
            SAVERS[saver](str(tmp_path / "saved"), nn.Linear(64, 64))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(tmp_path) == before


def start(tmp_path, source):
    (script := tmp_path / "script.py").write_text(source)
    command = [sys.executable, "-m", "paddle_compat", "run", str(script)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    return subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes)


@on_posix
def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file(tmp_path):
    paddle.save({"w": paddle.ones([3])}, str(tmp_path / "saved"))
    source = """import os, numpy, paddle
class Fatal:
    def __reduce__(self): os.kill(os.getpid(), 9)
paddle.save([numpy.zeros(10**6), Fatal()], "saved")"""
    with start(tmp_path, source) as process:
        assert process.wait(120) == -signal.SIGKILL
    assert paddle.load(str(tmp_path / "saved"))["w"].tolist() == [1, 1, 1]


@on_posix
def test_ctrl_c_stops_a_loader_and_its_workers(tmp_path):
    source = """import os, signal, time, paddle
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
class Slow(paddle.io.Dataset):
    def __len__(self): return 10**4
    def __getitem__(self, at): return time.sleep(0.05) or os.getpid()
if __name__ == "__main__":
    for pid in paddle.io.DataLoader(Slow(), num_workers=2): print(int(pid), flush=True)"""
    with start(tmp_path, source) as process:
        workers = {int(process.stdout.readline()) for _ in range(2)}
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT
    for _ in range(100):
        for worker in list(workers):
            with contextlib.suppress(ProcessLookupError):
                os.kill(worker, 0)
                continue
            workers.remove(worker)
        time.sleep(0.1 * len(workers))
    assert not workers


def test_a_thread_that_serves_does_not_disturb_one_that_trains(tmp_path):
    layer, x, inside, done = nn.Linear(64, 64), paddle.ones([1, 64]), threading.Event(), threading.Event()
    paddle.jit.save(layer, str(tmp_path / "model"), SPEC)
    predictor, served = inference.create_predictor(inference.Config(str(tmp_path), "model")), []

    def serve():
        with paddle.no_grad():
            while not done.is_set():
                served.append(predictor.run([x])[0].numpy())
                inside.set()

    (thread := threading.Thread(target=serve)).start()
    try:
        assert inside.wait(60)
        for _ in range(200):
            layer(x).sum().backward()
    finally:
        done.set()
        thread.join()
    np.testing.assert_array_equal(layer.bias.grad.numpy(), np.full(64, 200))
    np.testing.assert_allclose(served, [layer(x).numpy()] * len(served), atol=1e-5)


def test_repeated_loading_and_training_keep_no_tensors(tmp_path):
    prefix, x = str(tmp_path / "model"), paddle.ones([1, 64])
    paddle.jit.save(layer := nn.Linear(64, 64), prefix, SPEC)
    optimizer = paddle.optimizer.Adam(parameters=layer.parameters())

    def tensors_after(rounds):
        for _ in range(rounds):
            (paddle.jit.load(prefix)(x) + layer(x)).sum().backward()
            optimizer.step()
            optimizer.clear_grad()
            inference.create_predictor(inference.Config(str(tmp_path), "model")).run([x])
            paddle.save(optimizer.state_dict(), prefix + ".pdopt")
            optimizer.set_state_dict(paddle.load(prefix + ".pdopt"))
        gc.collect()
        return sum(type(one) is torch.Tensor for one in gc.get_objects())

    assert tensors_after(2) >= tensors_after(20)
