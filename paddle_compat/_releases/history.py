"""When a project's Paddle code was written, by its git history.

Commits fall into spells of work, with long pauses between. The code dates from the end of the last spell that wrote
most of it: a user's fix or new script, years on, does not make it new.
"""

from __future__ import annotations

import contextlib
import datetime
import itertools
import os
import re
import subprocess
from collections.abc import Generator, Iterator

from . import installed, table
from .program import Program, read_text
from .table import Evidence

_PAUSE = datetime.timedelta(days=183)
# The project is dated by a sample of its Paddle files, found among a larger one of its Python files.
_SAMPLE, _SEARCHED, _HEAD = 24, 100, 8192
_FEWEST_REWRITTEN = 3
_IMPORTS_PADDLE = r"(?:import|from) +paddle\b"


def _git(root: str, *arguments: str) -> Generator[str, None, None]:
    """The lines that a command prints, as they come. None of these commands runs a hook, a filter or a fetch."""
    settings = ["-c", "protocol.allow=never", "-c", "core.quotePath=false", "--literal-pathspecs"]
    # With its folder named, git also reads a checkout that another user owns, as one mounted in a container is.
    command = ["git", "--git-dir=.git", *settings, *arguments]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=root, **pipes) as process:  # type: ignore[call-overload]
        try:
            yield from (os.fsdecode(line).rstrip("\r\n") for line in process.stdout)
        finally:
            process.kill()


def _published(root: str) -> str:
    """The last commit that came with the clone, or else the last of all."""
    lines = list(_git(root, "rev-list", "--boundary", "--max-count=200", "HEAD", "--not", "--remotes"))
    boundary = [line[1:] for line in lines if line.startswith("-")]
    return boundary[0] if boundary and len(lines) - len(boundary) < 200 else "HEAD"


def _paddle_files(program: Program, commit: str) -> list[str]:
    """Those that the script imports, and those of the nearest folder. The script itself may be the user's."""
    root = program.folders[-1]
    scripts: list[str] = []
    imported = [
        module.path.removeprefix(root + os.sep).replace(os.sep, "/")
        for module in program.modules
        if module.path.startswith(root + os.sep) and not (module.is_script or installed.holds(module.path))
        if any(one.name.partition(".")[0] == "paddle" for one in module.imports)
    ]
    for folder in program.folders:
        listed = _git(root, "ls-tree", "-r", "--name-only", commit, "--", os.path.relpath(folder, root))
        names = [name for name in listed if name.endswith((".py", ".ipynb"))]
        paths = {name: os.path.normpath(os.path.join(root, name)) for name in names[:: len(names) // _SEARCHED + 1]}
        using = [name for name, path in paths.items() if re.search(_IMPORTS_PADDLE, read_text(path, _HEAD))]
        if others := [name for name in using if paths[name] not in program.scripts]:
            others = sorted({*others, *imported})
            return others[:: len(others) // _SAMPLE + 1]
        scripts = scripts or using
    return scripts


def _spells(root: str, commit: str, files: list[str]) -> Iterator[tuple[datetime.date, bool]]:
    """From the newest to the oldest: the day on which each ended, and whether it wrote most of the files."""
    options = ["--no-show-signature", "--no-renames", "--no-follow", "--root", "--name-only", "--format=/%at"]
    end = start = None
    touched: set[str] = set()
    is_told = False
    with contextlib.closing(_git(root, "log", *options, commit, "--", *files)) as lines:
        for line in filter(None, lines):
            if not line.startswith("/"):
                touched.add(line)
                if end and not is_told and len(touched) >= max(_FEWEST_REWRITTEN, len(files) // 2 + 1):
                    is_told = True
                    yield end, True  # At once, so that the older history need not be read.
                continue
            day = datetime.datetime.fromtimestamp(int(line[1:]), datetime.timezone.utc).date()
            if end and start and start - day > _PAUSE:
                yield from [] if is_told else [(end, False)]
                end, start, touched, is_told = None, None, set(), False
            end, start = max(end or day, day), min(start or day, day)
    yield from [(end, True)] if end and not is_told else []


def evidence(program: Program, open_releases: frozenset[str]) -> list[Evidence]:
    """The newest of these releases that was out when the code was written, or else the first that came after."""
    root = program.folders[-1]
    if len(open_releases) == 1 or not os.path.exists(os.path.join(root, ".git")):
        return []
    commit = _published(root)
    if not (files := _paddle_files(program, commit)):
        return []
    candidates = table.in_order(open_releases)
    found = None
    for day, wrote_most in _spells(root, commit, files):
        out = list(itertools.takewhile(lambda one: table.RELEASES[one].date <= str(day), candidates))  # noqa: B023
        if out or not found:  # A spell from before all of them cannot have written what the program needs.
            found = Evidence(frozenset(out[-1:] or candidates[:1]), f"git dates its Paddle code to {day}")
        if wrote_most or not out:
            break
    return [found] if found else []
