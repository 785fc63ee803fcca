"""Datasets and weights are fetched into Paddle's cache folders, here from a server on loopback."""

import functools
import gzip
import hashlib
import http.server
import threading

import pytest

import paddle
from paddle_compat.utils import download
from paddle_compat.vision.datasets import _base
from paddle_compat.vision.models import _weights


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Gives the address and the md5 of a file in `tmp_path`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(_base, "DATA_HOME", str(tmp_path / "dataset"))
    monkeypatch.setattr(download, "WEIGHTS_HOME", str(tmp_path / "weights"))
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        yield lambda name: (address + name, hashlib.md5((tmp_path / name).read_bytes()).hexdigest())
        server.shutdown()


def test_a_dataset_is_fetched_once(tmp_path, publish, monkeypatch):
    contents = {"IMAGE": "00000803 00000001 0000001c 0000001c" + "05" * 784, "LABEL": "00000801 00000001 07"}
    for part, content in contents.items():
        (tmp_path / part).write_bytes(gzip.compress(bytes.fromhex(content)))
        for what, value in zip(["URL", "MD5"], publish(part)):
            monkeypatch.setattr(paddle.vision.MNIST, f"TEST_{part}_{what}", value)
    assert paddle.vision.MNIST(mode="test").label_path == str(tmp_path / "dataset" / "mnist" / "LABEL")
    (tmp_path / "LABEL").unlink()
    assert paddle.vision.MNIST(mode="test")[0][1].tolist() == [7]


def test_pretrained_weights_are_loaded(tmp_path, publish, monkeypatch):
    saved = paddle.vision.squeezenet1_1()
    paddle.save(saved.state_dict(), str(tmp_path / "net.pdparams"))
    monkeypatch.setitem(_weights.PUBLISHED, "squeezenet1_1", publish("net.pdparams"))
    assert paddle.vision.squeezenet1_1(pretrained=True)._conv.weight.tolist() == saved._conv.weight.tolist()
    assert (tmp_path / "weights" / "net.pdparams").exists()
