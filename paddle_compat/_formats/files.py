"""Opens what users name as a file: a path, or a binary file object."""

from __future__ import annotations

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from typing import IO, Any


class BadFile(ValueError):
    """A file does not hold what it should. `reading` adds the file's name."""


class EmptyFile(EOFError, BadFile):
    """Paddle raises EOFError for this one."""


def is_path(target: Any) -> bool:
    """Whether `target` names a file, and is not an open one."""
    return isinstance(target, (str, bytes, os.PathLike))


@contextlib.contextmanager
def writing(target: Any) -> Iterator[IO[bytes]]:
    """A file to write. A path keeps its old content until the new is whole and on disk. Folders are created."""
    if not is_path(target):
        if not hasattr(target, "write"):
            raise ValueError(f"Only a path or a binary file can be saved to, but received {type(target).__name__}")
        yield target
        return
    if not os.path.basename(path := os.fsdecode(target)):
        raise ValueError(f"The path must end in a file name, but is {path!r}")
    if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe cannot be replaced.
        with open(path, "wb") as file:
            yield file
        return
    path = os.path.realpath(path)
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = os.path.join(os.path.dirname(path), f".{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if os.path.exists(path):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(draft)


def peek(file: IO[bytes], count: int) -> bytes:
    """The next bytes, which stay unread."""
    start = file.read(count)
    file.seek(-len(start), os.SEEK_CUR)
    return start


def remaining(file: IO[bytes]) -> int:
    """How many bytes are left to read."""
    position, end = file.tell(), file.seek(0, os.SEEK_END)
    return end - file.seek(position)


def _refuse_failed_download(start: bytes) -> None:
    if start.startswith(b"version https://git-lfs"):
        raise BadFile("it is a Git LFS pointer, not the file itself. Fetch that with `git lfs pull`")
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml")):
        raise BadFile("it is a web page, which a failed download leaves behind")
    if not start:
        raise EmptyFile("it is empty")


@contextlib.contextmanager
def reading(source: Any) -> Iterator[IO[bytes]]:
    """A file to read. A BadFile that is raised inside the block comes out with the file's name."""
    if is_path(source) and not os.path.isfile(source):
        raise BadFile(f"Cannot load {os.fsdecode(source)!r}: there is no such file.")
    with open(source, "rb") if is_path(source) else contextlib.nullcontext(source) as file:
        try:
            _refuse_failed_download(peek(file, 64))
            yield file
        except BadFile as error:
            name = os.fsdecode(source) if is_path(source) else getattr(source, "name", "the buffer")
            raise type(error)(f"Cannot load {name!r}: {error}.") from error.__cause__
