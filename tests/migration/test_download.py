"""paddle.utils.download, against a server on the loopback interface."""

import gzip
import hashlib
import http.server
import io
import os
import tarfile
import threading
import urllib.parse
import zipfile
from pathlib import Path

import pytest

from paddle.utils import download


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        name = urllib.parse.unquote(self.path[1:])
        self.server.requests.append(name)
        if name not in self.server.files:
            return self.send_error(404)
        body = self.server.files[name]
        self.send_response(self.server.status)
        for header in self.server.headers.items():
            self.send_header(*header)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1] if len(self.server.requests) <= self.server.broken_replies else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.broken_replies = {}, [], 0
        server.status, server.headers = 200, {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def publish(server, name, body):
    server.files[name] = body
    return f"http://127.0.0.1:{server.server_port}/{name}"


def md5(body):
    return hashlib.md5(body).hexdigest()


def archive(suffix, names):
    buffer = io.BytesIO()
    if suffix == ".zip":
        with zipfile.ZipFile(buffer, "w") as packed:
            for name in names:
                packed.writestr(name, b"")
    else:
        with tarfile.open(fileobj=buffer, mode="w") as packed:
            for name in names:
                entry = tarfile.TarInfo(name)
                entry.type, entry.mode = tarfile.DIRTYPE if name.endswith("/") else tarfile.REGTYPE, 0o755
                packed.addfile(entry)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["net.pdparams", "模型 v2.pdparams"])
def test_weights_are_fetched_once(server, tmp_path, monkeypatch, name):
    monkeypatch.setattr(download, "WEIGHTS_HOME", str(tmp_path / "weights"))
    url = publish(server, name, b"weights")
    for _ in range(2):
        assert download.get_weights_path_from_url(url, md5(b"weights")) == str(tmp_path / "weights" / name)
    assert (tmp_path / "weights" / name).read_bytes() == b"weights"
    assert server.requests == [name] and os.listdir(tmp_path / "weights") == [name]


def test_a_stale_file_is_replaced(server, tmp_path):
    (tmp_path / "net").write_bytes(b"old")
    assert (
        Path(download.get_path_from_url(publish(server, "net", b"new"), str(tmp_path), md5(b"new"))).read_bytes()
        == b"new"
    )


@pytest.mark.known_difference("Paddle leaves the wrong file in the cache")
def test_a_wrong_checksum_loses_nothing(server, tmp_path):
    (tmp_path / "net").write_bytes(b"old")
    with pytest.raises(RuntimeError, match="md5"):
        download.get_path_from_url(publish(server, "net", b"wrong"), tmp_path, md5(b"new"))
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"net": b"old"}
    assert len(server.requests) == download.DOWNLOAD_RETRY_LIMIT


def test_a_cut_connection_is_retried(server, tmp_path):
    server.broken_replies = 1
    assert Path(download.get_path_from_url(publish(server, "net", b"whole"), str(tmp_path))).read_bytes() == b"whole"
    assert len(server.requests) == 2


@pytest.mark.parametrize("status, body", [(202, b"wait"), (204, b""), (206, b"half")])
def test_a_reply_that_is_not_the_whole_file_is_not_kept(server, tmp_path, status, body):
    server.status = status
    with pytest.raises(RuntimeError, match="failed"):
        download.get_path_from_url(publish(server, "net", body), str(tmp_path))
    assert not (tmp_path / "net").exists()


def test_a_reply_that_was_compressed_on_the_way_is_decoded(server, tmp_path):
    server.headers = {"Content-Encoding": "gzip"}
    path = download.get_path_from_url(publish(server, "net", gzip.compress(b"weights")), str(tmp_path))
    assert Path(path).read_bytes() == b"weights"


def test_a_missing_file_and_a_path_are_refused(server, tmp_path):
    with pytest.raises(RuntimeError, match="failed"):
        download.get_path_from_url(publish(server, "net", b"") + "2", str(tmp_path))
    with pytest.raises(AssertionError):
        download.get_path_from_url("net.pdparams", str(tmp_path))


@pytest.mark.parametrize("suffix", [".zip", ".tar"])
@pytest.mark.parametrize(
    "names, returned, inside", [(["a"], "a", "a"), (["a", "b"], "data", "data/b"), (["top/", "top/a"], "top", "top/a")]
)
def test_where_an_archive_is_unpacked(server, tmp_path, suffix, names, returned, inside):
    url = publish(server, f"data{suffix}", archive(suffix, names))
    assert download.get_path_from_url(url, str(tmp_path)) == str(tmp_path / returned)
    assert (tmp_path / inside).is_file()
    assert download.get_path_from_url(url, str(tmp_path), decompress=False) == str(tmp_path / f"data{suffix}")


@pytest.mark.known_difference("Paddle skips or follows such entries, depending on its release")
@pytest.mark.parametrize("suffix", [".zip", ".tar"])
def test_an_archive_cannot_write_outside_its_folder(server, tmp_path, suffix):
    for name in ("../escaped", str(tmp_path / "escaped")):
        body = archive(suffix, [name])
        with pytest.raises(ValueError, match="outside its folder"):
            download.get_path_from_url(publish(server, f"data{suffix}", body), tmp_path / "cache", md5(body))
    assert os.listdir(tmp_path) == ["cache"]


@pytest.mark.known_difference("Paddle skips or follows such entries, depending on its release")
def test_an_archive_cannot_link_outside_its_folder(tmp_path):
    (tmp_path / "cache").mkdir()
    with tarfile.open(tmp_path / "cache" / "data.tar", "w") as packed:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, ".."
        packed.addfile(link)
        packed.addfile(tarfile.TarInfo("link/escaped"))
    with pytest.raises(ValueError, match="not safe"):
        download._decompress(str(tmp_path / "cache" / "data.tar"))
    assert os.listdir(tmp_path) == ["cache"]
