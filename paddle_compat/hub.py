"""Models that a repository offers through the functions of its `hubconf.py`. Loading one runs that code."""

from __future__ import annotations

import builtins
import hashlib
import importlib.util
import os
import re
import shutil
import sys
import tempfile
import urllib.parse
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from . import framework
from ._alias.namespaces import resolver as _resolver
from ._core import nested, place
from ._core.tensor import Tensor
from .utils import download

__all__ = ["help", "list", "load", "load_state_dict_from_url"]

HUB_DIR = os.path.expanduser(os.path.join("~", ".cache", "paddle", "hub"))
# For each source, the address of a branch's archive and the default branch.
_SOURCES = {
    "github": ("https://github.com/{owner}/{name}/archive/{branch}.zip", "main"),
    "gitee": ("https://gitee.com/{owner}/{name}/repository/archive/{branch}.zip", "master"),
}


def _fetched(repo: str, source: str, force_reload: bool) -> str:
    """The cached folder of `owner/name[:branch]`. An old copy stays until the new one is whole."""
    if (parts := re.fullmatch(r"([\w.-]+)/([\w.-]+)(?::([^\\:]+))?", repo)) is None:
        raise ValueError(f"A repository on {source} is named 'owner/name' or 'owner/name:branch', but got {repo!r}")
    address, default_branch = _SOURCES[source]
    owner, name, branch = parts.groups(default_branch)
    folder = os.path.join(HUB_DIR, f"{owner}_{name}_{branch.replace('/', '_')}")
    if os.path.isdir(folder) and not force_reload:
        print(f"Using cache found in {folder}", file=sys.stderr)
        return folder
    os.makedirs(HUB_DIR, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=HUB_DIR) as scratch:
        unpacked = download.get_path_from_url(address.format(owner=owner, name=name, branch=branch), scratch)
        if not os.path.isdir(unpacked):
            raise RuntimeError(f"{source} did not answer with an archive of {repo}.")
        shutil.rmtree(folder, ignore_errors=True)
        os.replace(unpacked, folder)
    return folder


def _hubconf(repo_dir: str, source: str, force_reload: bool) -> ModuleType:
    if source != "local" and source not in _SOURCES:
        raise ValueError(f"source must be 'github', 'gitee' or 'local', but is {source!r}")
    folder = os.fspath(repo_dir) if source == "local" else _fetched(repo_dir, source, force_reload)
    path = os.path.join(folder, "hubconf.py")
    spec = importlib.util.spec_from_file_location("hubconf", path)
    if spec is None or spec.loader is None or not os.path.isfile(path):
        raise RuntimeError(f"There is no hubconf.py in {folder}")
    module = sys.modules["hubconf"] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, folder)
    try:
        spec.loader.exec_module(module)
    finally:
        sys.path.remove(folder)
    return module


def _entry(hubconf: ModuleType, model: str) -> Callable[..., Any]:
    if not isinstance(model, str):
        raise ValueError(f"model must be the name of a function, but is {model!r}")
    if not callable(entry := getattr(hubconf, model, None)):
        raise RuntimeError(f"Cannot find callable {model} in {hubconf.__file__}")
    return entry


def list(repo_dir: str, source: str = "github", force_reload: bool = False) -> builtins.list[str]:
    """The names of the models in `owner/name[:branch]`, or in a folder if `source` is "local"."""
    members = vars(_hubconf(repo_dir, source, force_reload))
    return sorted(name for name, member in members.items() if callable(member) and not name.startswith("_"))


def help(repo_dir: str, model: str, source: str = "github", force_reload: bool = False) -> str | None:
    """A model's docstring."""
    return _entry(_hubconf(repo_dir, source, force_reload), model).__doc__


def load(repo_dir: str, model: str, source: str = "github", force_reload: bool = False, **kwargs: Any) -> Any:
    """Build a model, by calling its function with `kwargs`."""
    hubconf = _hubconf(repo_dir, source, force_reload)
    needed = getattr(hubconf, "dependencies", None) or ()
    if missing := [name for name in needed if importlib.util.find_spec(name.partition(".")[0]) is None]:
        raise RuntimeError(f"Missing dependencies: {', '.join(missing)}")
    return _entry(hubconf, model)(**kwargs)


def _fetch_checked(url: str, target: Path, check_hash: bool) -> None:
    promised = re.search(r"-([0-9a-f]{8,})\.", target.name)
    if check_hash and promised is None:
        raise ValueError(f"check_hash needs a file name such as name-<start of its sha256>.ext, but got {target.name}")
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        fetched = Path(download.get_path_from_url(url, scratch, decompress=False))
        if check_hash and promised and not hashlib.sha256(fetched.read_bytes()).hexdigest().startswith(promised[1]):
            raise RuntimeError(f"The sha256 of {url} does not start with {promised[1]}.")
        fetched.replace(target)


def load_state_dict_from_url(
    url: str,
    model_dir: str | None = None,
    check_hash: bool = False,
    file_name: str | None = None,
    map_location: str | None = None,
) -> Any:
    """Load a checkpoint, or a zip of one, that is downloaded into `model_dir` unless it is there.

    `map_location` is a device, or "numpy" for arrays.
    """
    name = file_name or os.path.basename(urllib.parse.urlparse(url).path)
    path = Path(model_dir or os.path.join(HUB_DIR, "checkpoints"), name)
    if not path.exists():
        _fetch_checked(url, path, check_hash)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if len(members) != 1:
                raise RuntimeError(f"{path} must hold one file, but holds {len(members)}.")
            path = Path(archive.extract(members[0], path.parent))
    if map_location in (None, "numpy", "np"):
        return framework.load(os.fspath(path), return_numpy=map_location is not None)
    with place.using(place.to_torch(map_location)):
        return nested.replace(Tensor, lambda tensor: tensor.to(map_location), framework.load(os.fspath(path)))


__getattr__ = _resolver(__name__)
