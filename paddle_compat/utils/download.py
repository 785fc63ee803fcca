"""Downloads into Paddle's own cache folders, so that what Paddle has fetched is found."""

from __future__ import annotations

import contextlib
import hashlib
import logging
import os
import uuid
from collections.abc import Iterable

from ._archives import is_archive
from ._archives import unpack as _decompress

__all__ = ["get_path_from_url", "get_weights_path_from_url", "is_url"]

WEIGHTS_HOME = os.path.expanduser("~/.cache/paddle/hapi/weights")
DOWNLOAD_RETRY_LIMIT = 3
_CHUNK_BYTES = 1 << 20
_SILENCE_SECONDS = 60

logger = logging.getLogger(__name__)


def is_url(path: str) -> bool:
    """Whether `path` is an HTTP or HTTPS address."""
    return path.lower().startswith(("http://", "https://"))


def get_weights_path_from_url(url: str, md5sum: str | None = None) -> str:
    """The local path of a file of weights, downloaded into `WEIGHTS_HOME` unless it is there."""
    return get_path_from_url(url, WEIGHTS_HOME, md5sum)


def get_path_from_url(
    url: str,
    root_dir: str | os.PathLike[str],
    md5sum: str | None = None,
    check_exist: bool = True,
    decompress: bool = True,
    method: str = "get",
) -> str:
    """The local path of a file, downloaded into `root_dir` unless it is there. For an archive, that of its content."""
    path = _download(url, root_dir, md5sum, method)  # As in Paddle, a good file is kept whatever check_exist says.
    return _decompress(path) if decompress and is_archive(path) else path


def _map_path(url: str, root_dir: str | os.PathLike[str]) -> str:
    if not is_url(url):
        raise AssertionError(f"Only http and https addresses can be downloaded, but received {url!r}")
    if (name := os.path.basename(url)) in ("", ".", ".."):
        raise ValueError(f"The address must end in a file name, but received {url!r}")
    return os.path.join(root_dir, name)


def _md5check(fullname: str, md5sum: str | None = None) -> bool:
    """Whether the file has this checksum. None accepts any file."""
    if md5sum is None:
        return True
    digest = hashlib.md5(usedforsecurity=False)
    with open(fullname, "rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest() == md5sum.lower()


def _download(url: str, path: str | os.PathLike[str], md5sum: str | None = None, method: str = "get") -> str:
    """Fetch `url` into the folder `path`, unless it is there. The file appears only once it is whole and checked."""
    if method not in ("get", "wget"):
        raise AssertionError(f"method must be 'get' or 'wget', but received {method!r}")
    target = _map_path(url, path)
    if os.path.exists(target) and _md5check(target, md5sum):
        return target
    os.makedirs(path, exist_ok=True)
    partial = f"{target}.{uuid.uuid4().hex[:8]}.part"  # Several processes may fetch the same file.
    problem = None
    try:
        for _ in range(DOWNLOAD_RETRY_LIMIT):
            try:
                _fetch(url, partial)
            except ConnectionError as error:
                problem = str(error)
                continue
            if _md5check(partial, md5sum):
                os.replace(partial, target)
                return target
            problem = f"the file's md5 is not {md5sum}"
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)
    raise RuntimeError(f"Download from {url} failed: {problem}. A file that is put at {target} will be used instead.")


def _fetch(url: str, path: str) -> None:
    import httpx  # Slow to import, and most programs download nothing.
    from tqdm import tqdm

    logger.info("Downloading %s", url)
    try:
        with httpx.stream("GET", url, timeout=_SILENCE_SECONDS, follow_redirects=True) as reply:
            if reply.status_code != httpx.codes.OK:  # The other codes of success bring a part of the file, or none.
                raise ConnectionError(f"the server answered {reply.status_code} {reply.reason_phrase}")
            total = int(reply.headers.get("Content-Length", 0))
            with open(path, "wb") as file, tqdm(total=total, unit="B", unit_scale=True, disable=None) as bar:
                for chunk in reply.iter_bytes():
                    file.write(chunk)
                    bar.update(reply.num_bytes_downloaded - bar.n)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ConnectionError(str(error)) from error


def _get_unique_endpoints(trainer_endpoints: Iterable[str]) -> set[str]:
    """One `host:port` for each host. Published packages use it to let one process on each machine download."""
    return set({endpoint.split(":")[0]: endpoint for endpoint in sorted(trainer_endpoints, reverse=True)}.values())
