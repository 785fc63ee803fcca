"""paddle.hub, with a server on the loopback interface in the place of GitHub and Gitee."""

import functools
import hashlib
import http.server
import threading
import zipfile

import numpy as np
import pytest

import paddle
from paddle import hub

HUBCONF = '''
import paddle
def _hidden(): pass
def tiny(width=2):
    """A tiny model."""
    return paddle.nn.Linear(width, 1)
'''


@pytest.fixture
def site(tmp_path, monkeypatch):
    """The folder that is served, and its address."""
    (folder := tmp_path / "site").mkdir()
    server = http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(hub, "HUB_DIR", str(tmp_path / "cache"))
    for source, (_, branch) in list(hub._SOURCES.items()):
        monkeypatch.setitem(hub._SOURCES, source, (address + "/{owner}-{name}-{branch}.zip", branch))
    yield folder, address
    server.shutdown()
    server.server_close()


def test_local_folder(tmp_path):
    (tmp_path / "hubconf.py").write_text(HUBCONF)
    assert hub.list(str(tmp_path), source="local") == ["tiny"]
    assert hub.help(str(tmp_path), "tiny", source="local") == "A tiny model."
    assert hub.load(str(tmp_path), "tiny", source="local", width=5).weight.shape == [5, 1]
    with pytest.raises(RuntimeError, match="Cannot find callable huge"):
        hub.load(str(tmp_path), "huge", source="local")


def test_missing_dependencies(tmp_path):
    (tmp_path / "hubconf.py").write_text(HUBCONF + "dependencies = ['numpy', 'not_installed']")
    with pytest.raises(RuntimeError, match="Missing dependencies: not_installed"):
        hub.load(str(tmp_path), "tiny", source="local")


@pytest.mark.parametrize(
    ("source", "repo", "branch"), [("github", "o/r", "main"), ("gitee", "o/r", "master"), ("github", "o/r:v1", "v1")]
)
def test_a_repository_is_cached_until_a_reload_succeeds(site, source, repo, branch):
    def publish(code):
        with zipfile.ZipFile(site[0] / f"o-r-{branch}.zip", "w") as archive:
            archive.writestr(f"r-{branch}/hubconf.py", code)

    publish(HUBCONF)
    assert hub.list(repo, source) == ["tiny"]
    publish("def newer(): pass")
    assert hub.list(repo, source) == ["tiny"]
    assert hub.list(repo, source, force_reload=True) == ["newer"]
    (site[0] / f"o-r-{branch}.zip").unlink()
    with pytest.raises(RuntimeError, match="404"):
        hub.list(repo, source, force_reload=True)
    assert hub.list(repo, source) == ["newer"]


def test_state_dict_from_url(site):
    folder, address = site
    paddle.save({"w": paddle.to_tensor([1.0, 2.0])}, str(folder / "w.pdparams"))
    with zipfile.ZipFile(folder / "w.zip", "w") as archive:
        archive.write(folder / "w.pdparams", "inner.pdparams")
    digest = hashlib.sha256((folder / "w.pdparams").read_bytes()).hexdigest()[:8]
    load = functools.partial(hub.load_state_dict_from_url, f"{address}/w.pdparams", check_hash=True)
    assert load(file_name=f"w-{digest}.pdparams", map_location="cpu")["w"].tolist() == [1, 2]
    with pytest.raises(RuntimeError, match="sha256"):
        load(file_name="w-00000000.pdparams")
    arrays = hub.load_state_dict_from_url(f"{address}/w.zip", map_location="numpy")
    assert (type(arrays["w"]), arrays["w"].tolist()) == (np.ndarray, [1, 2])
