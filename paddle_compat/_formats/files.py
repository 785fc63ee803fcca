"""Opens what users name as a file: a path, or a binary file object."""

from __future__ import annotations

import contextlib
import contextvars
import io
import os
import pathlib
import re
import secrets
import shutil
from collections.abc import Iterator
from typing import IO, Any

_LONGEST_CAUSE = 1000
# A zip archive that starts with `NAME/data.pkl`, or the pickled magic number of torch's older format.
_TORCH_FILE = re.compile(rb"PK\x03\x04.{26}[^/]*/data\.pkl|\x80.(\x95.{8})?\x8a\nl\xfc\x9cF\xf9 j\xa8P\x19", re.DOTALL)

# Inside `together`: the path that each finished draft is to replace.
_drafts: contextvars.ContextVar[dict[str, str] | None] = contextvars.ContextVar("drafts", default=None)


class BadFile(ValueError):
    """A file does not hold what it should. `reading` adds the file's name."""


class EmptyFile(EOFError, BadFile):
    """Paddle raises EOFError for this one."""


def is_path(target: Any) -> bool:
    """Whether `target` names a file, and is not an open one."""
    return isinstance(target, (str, bytes, os.PathLike))


def inside(folder: Any, name: str) -> str:
    """The path of a variable's own file. The name may come from a model's file, so it must stay in the folder."""
    as_path = pathlib.PureWindowsPath(name)  # This kind takes both slashes.
    if as_path.root or os.path.splitdrive(name)[0] or os.pardir in as_path.parts:
        raise BadFile(f"The file of the variable {name!r} would lie outside the folder {os.fsdecode(folder)!r}.")
    return os.path.join(os.fsdecode(folder), name)


def _remove(path: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        os.remove(path)


def _put_in_place(drafts: dict[str, str]) -> None:
    for draft, path in drafts.items():
        if os.path.exists(draft):
            os.replace(draft, path)


@contextlib.contextmanager
def together() -> Iterator[dict[str, str]]:
    """No path that is written inside the block changes until all are whole and on disk."""
    if (drafts := _drafts.get()) is not None:
        yield drafts
        return
    token = _drafts.set(drafts := {})
    try:
        yield drafts
        try:
            _put_in_place(drafts)
        except (KeyboardInterrupt, SystemExit):  # Stopping half-way would pair old files with new ones.
            _put_in_place(drafts)
            raise
    finally:
        _drafts.reset(token)
        for draft in drafts:
            _remove(draft)


@contextlib.contextmanager
def writing(target: Any) -> Iterator[IO[bytes]]:
    """A file to write. A path keeps its old content until the new is whole and on disk. Folders are created."""
    if not is_path(target):
        if not hasattr(target, "write") or isinstance(target, io.TextIOBase):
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
    with together() as drafts:
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if os.path.exists(path):
                shutil.copymode(path, draft)
            drafts[draft] = path
        except BaseException as error:
            _remove(draft)
            if isinstance(error, OSError) and error.errno and error.filename in (None, draft):
                error.filename = path
            raise


def peek(file: IO[bytes], count: int) -> bytes:
    """The next bytes, which stay unread."""
    start = file.read(count)
    file.seek(-len(start), os.SEEK_CUR)
    return start


def remaining(file: IO[bytes]) -> int:
    """How many bytes are left to read."""
    position, end = file.tell(), file.seek(0, os.SEEK_END)
    return end - file.seek(position)


def _refuse_other_kinds(start: bytes, takes_torch: bool) -> None:
    if start.startswith(b"version https://git-lfs"):
        raise BadFile("it is a Git LFS pointer, not the file itself. Fetch that with `git lfs pull`")
    if start.removeprefix(b"\xef\xbb\xbf").lstrip().lower().startswith((b"<!doctype", b"<html", b"<?xml")):
        raise BadFile("it is a web page, which a failed download leaves behind")
    if not takes_torch and _TORCH_FILE.match(start):
        raise BadFile("torch.save wrote it. Read it with torch.load, or rewrite it with `paddle-compat convert`")
    if not start:
        raise EmptyFile("it is empty")


def _opened(source: Any) -> contextlib.AbstractContextManager[Any]:
    if is_path(source):
        if not os.path.isfile(source):
            raise BadFile(f"Cannot load {os.fsdecode(source)!r}: there is no such file.")
        return open(source, "rb")
    if not hasattr(source, "read") or isinstance(source, io.TextIOBase):
        raise ValueError(f"Only a path or a binary file can be loaded, but received {type(source).__name__}")
    can_seek = hasattr(source, "seekable") and source.seekable()
    return contextlib.nullcontext(source if can_seek else io.BytesIO(source.read()))


@contextlib.contextmanager
def reading(source: Any, takes_torch: bool = False) -> Iterator[IO[bytes]]:
    """A file to read. A BadFile that is raised inside the block comes out with the file's name."""
    with _opened(source) as file:
        try:
            _refuse_other_kinds(peek(file, 512), takes_torch)
            yield file
        except BadFile as error:
            if str(error).startswith("Cannot load "):  # A reader inside this one has named it.
                raise
            name = os.fsdecode(source) if is_path(source) else getattr(source, "name", "the buffer")
            raise type(error)(f"Cannot load {name!r}: {str(error)[:_LONGEST_CAUSE]}.") from error.__cause__
