"""Pretend GPUs for a CPU-only torch on Linux: two named `cuda`, or one named `mps`. Needs g++ and PyYAML.

They check devices and dtypes as the real ones do, and compute with the CPU's kernels.
"""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import importlib.metadata
import importlib.util
import subprocess
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from ..oracle import cache_folder

KINDS = ("cuda", "mps")

_HERE = Path(__file__).parent
_Report = ctypes.CFUNCTYPE(None, ctypes.c_char_p)
_backend: ctypes.CDLL | None = None


def _build_folder() -> Path:
    sources = b"".join((_HERE / name).read_bytes() for name in ("backend.cpp", "operators.py"))
    digest = hashlib.sha256(sources + bytes(_torch_folder())).hexdigest()[:12]
    folder = cache_folder() / f"pretend-gpu-{importlib.metadata.version('torch')}-{digest}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _torch_folder() -> Path:
    return Path(importlib.util.find_spec("torch").origin).parent


def _built(folder: Path) -> Path:
    library, root = folder / "backend.so", _torch_folder()
    if not library.exists():
        includes = [f"-I{root}/include", f"-I{root}/include/torch/csrc/api/include"]
        links = [f"-L{root}/lib", f"-Wl,-rpath,{root}/lib", "-lc10", "-ltorch_cpu"]
        part = library.with_suffix(".part")
        source = _HERE / "backend.cpp"
        subprocess.run(["g++", "-std=c++20", "-shared", "-fPIC", *includes, source, "-o", part, *links], check=True)
        part.rename(library)
    return library


def start(kind: str = "cuda") -> None:
    """Give this process the devices. torch looks for them once, so this comes before it is imported."""
    global _backend
    if "torch" in sys.modules:
        raise RuntimeError("The pretend GPU must start before torch is imported.")
    folder = _build_folder()
    _backend = ctypes.CDLL(str(_built(folder)))
    _backend.pretend_is_bad_fork.restype = ctypes.c_bool
    _backend.pretend_start(kind == "mps")

    from . import operators, runtime

    operators.register(_backend, kind, folder)
    runtime.install(_backend, kind)


def is_running() -> bool:
    """Whether `start` was called."""
    return _backend is not None


@contextlib.contextmanager
def stalls() -> Iterator[list[str]]:
    """Collects each op inside the block for which the host would wait for the GPU, with the line that ran it."""
    found: list[str] = []

    @_Report
    def note(name: bytes) -> None:
        ours = [frame for frame in traceback.extract_stack() if "/paddle_compat/" in frame.filename]
        where = f" at {ours[-1].filename.rpartition('/paddle_compat/')[2]}:{ours[-1].lineno}" if ours else ""
        found.append(name.decode() + where)

    _backend.pretend_watch(note)
    try:
        yield found
    finally:
        _backend.pretend_watch(None)
