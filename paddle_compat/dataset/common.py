"""Downloads, and what the readers share."""

from __future__ import annotations

import hashlib
import itertools
import os
from collections.abc import Callable, Iterable
from typing import Any

from ..reader._combining import Reader
from ..utils.download import _download, _md5check
from ..vision.datasets._base import DATA_HOME

__all__ = ["DATA_HOME", "download", "md5file"]


def md5file(fname: Any) -> str:
    """A file's MD5 checksum."""
    digest = hashlib.md5(usedforsecurity=False)
    with open(fname, "rb") as file:
        while chunk := file.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


def download(url: str, module_name: str, md5sum: str | None, save_name: str | None = None) -> str:
    """The path of a file in `DATA_HOME/module_name`, which is downloaded unless it is there with this checksum."""
    folder = os.path.join(DATA_HOME, module_name)
    path = os.path.join(folder, save_name or os.path.basename(url))
    if not (os.path.exists(path) and _md5check(path, md5sum)):
        os.replace(_download(url, folder, md5sum), path)
    return path


def _repeated(samples: Callable[[], Iterable[Any]], cycle: bool) -> Reader:
    return lambda: itertools.chain.from_iterable(samples() for _ in (itertools.count() if cycle else range(1)))
