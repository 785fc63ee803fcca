"""Unpacks zip and tar archives without letting them write outside their folder."""

from __future__ import annotations

import os
import tarfile
import zipfile
from pathlib import PurePosixPath, PureWindowsPath


def is_archive(path: str) -> bool:
    """Whether the file's content is a zip or tar archive."""
    return tarfile.is_tarfile(path) or zipfile.is_zipfile(path)


def _destination(archive: str, names: list[str]) -> tuple[str, str]:
    """The folder to unpack into, and the path of what comes out."""
    for name in names:
        if (path := PureWindowsPath(name)).anchor or ".." in path.parts:  # Windows paths take both kinds of slash.
            raise ValueError(f"{archive} is not unpacked: its entry {name!r} would be written outside its folder.")
    folder = os.path.dirname(archive)
    tops = {top for name in names for top in PurePosixPath(name).parts[:1]}
    if len(tops) == 1:
        return folder, os.path.join(folder, tops.pop())
    stem, suffix = os.path.splitext(archive)
    own_folder = stem if suffix else f"{stem}_files"
    return own_folder, own_folder


def unpack(fname: str) -> str:
    """Unpack an archive beside itself, and return the path of its one top entry.

    Several top entries go into a folder that has the archive's name without its last suffix.
    """
    if tarfile.is_tarfile(fname):
        with tarfile.open(fname) as tar:
            folder, unpacked = _destination(fname, tar.getnames())
            try:
                tar.extractall(folder or ".", filter="data")
            except tarfile.FilterError as error:
                raise ValueError(f"{fname} is not safe to unpack: {error}") from error
    elif zipfile.is_zipfile(fname):
        with zipfile.ZipFile(fname) as archive:
            folder, unpacked = _destination(fname, archive.namelist())
            archive.extractall(folder or ".")
    else:
        raise TypeError(f"{fname} is neither a zip nor a tar archive")
    return unpacked
