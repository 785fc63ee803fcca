"""Reads the files of a project, and gives each Paddle name in them its status."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator

from tqdm import tqdm

from ..._alias import collector
from ..._alias.namespaces import is_in_paddle
from ..._formats.reading import UnsupportedOps, read_program
from ..._releases import choice, notebooks
from ..._releases.program import Program
from . import differences, sources
from .report import Finding, Place, Report
from .uses import Scanner, Scope, Use


class _Project:
    def __init__(self, paths: Iterable[str]) -> None:
        self.report = Report()
        files = sources.find_files(paths, lambda error: self._note_error(Place(error.filename), error))
        self.files = {os.path.abspath(file): file for file in files}
        self.scanners: dict[str, Scanner] = {}
        self.unread: set[str] = set()

    def _note_error(self, place: Place, error: Exception) -> None:
        if isinstance(error, SyntaxError):
            place, message = place._replace(line=error.lineno), f"does not parse: {error.msg}"
        elif isinstance(error, UnicodeDecodeError):
            line = error.object.count(b"\n", 0, error.start) + 1
            place, message = place._replace(line=line), f"is not {error.encoding}, and declares no other encoding"
        elif isinstance(error, (RecursionError, MemoryError)):  # The parser's stack overflows as a MemoryError.
            message = "is nested too deeply"
        else:
            message = f"cannot be read: {getattr(error, 'strerror', None) or error}"
        self.report.errors.append((place, message))

    @contextlib.contextmanager
    def _going_on(self, place: Place) -> Iterator[None]:
        try:
            yield
        except (SyntaxError, ValueError, LookupError, OSError, RecursionError, MemoryError) as error:
            self._note_error(place, error)
            self.unread.update([] if place.cell else [place.file])

    def read(self, file: str) -> Scanner:
        """Read a file, unless that has begun."""
        if file not in self.scanners:
            exports = functools.partial(self._exports, os.path.dirname(os.path.abspath(file)))
            scanner = self.scanners[file] = Scanner(exports)
            with self._going_on(Place(file)):
                self._read_model(file) if sources.is_model(file) else self._read_code(file, scanner)
        return self.scanners[file]

    def _read_model(self, file: str) -> None:
        try:
            read_program(file)
        except UnsupportedOps as error:
            self.report.findings += [Finding(op, Place(file), "unsupported", why) for op, why in error.causes.items()]

    def _read_code(self, file: str, scanner: Scanner) -> None:
        with open(file, "rb") as source:
            content = source.read()
        if notebooks.is_notebook(file):
            for number, text in notebooks.code_cells(content):
                with self._going_on(Place(file, number)):
                    scanner.read(notebooks.parse_cell(text), number)
        else:
            scanner.read(sources.parse_script(content))
        scanner.finish()

    def _exports(self, folder: str, module: str, dots: int) -> Scope:
        """The aliases in the module that a file in `folder` imports from. An absolute name starts at any ancestor."""
        folders = [folder]
        while (parent := os.path.dirname(folders[-1])) != folders[-1]:
            folders.append(parent)
        for root in folders[dots - 1 : dots] if dots else folders:
            stem = os.sep.join([root, *filter(None, module.split("."))])
            if file := self.files.get(f"{stem}{os.sep}__init__.py") or self.files.get(f"{stem}.py"):
                return self.read(file).scope
        return {}


def _finding(use: Use, place: Place, patches: set[str]) -> Finding:
    name, _, failure, reason = use.verdict
    if failure is None:
        rows = () if use.is_import else differences.rows_about(use.verdict, use.call)
        return Finding(name, place, "different" if rows else "working", differences=rows)
    if any(f"{name}.".startswith(f"{patch}.") for patch in patches):
        return Finding(name, place, "working")
    is_known = use.verdict.exists or is_in_paddle(name)
    reason = reason or ("not implemented yet" if is_known else "not implemented, and no public name of Paddle 3.3")
    return Finding(name, place, "guarded" if use.is_guarded else "unsupported", reason)


@collector.paused()
def check(paths: Iterable[str]) -> Report:
    """Check scripts, notebooks, saved models and folders of them. A path that does not exist is a FileNotFoundError."""
    project = _Project(paths)
    files, report = list(project.files.values()), project.report
    scanners = {file: project.read(file) for file in tqdm(files, unit="file", disable=None, leave=False, delay=1)}
    patches = {name for scanner in scanners.values() for name in scanner.patches}
    for file, scanner in scanners.items():
        uses = sorted(scanner.uses, key=lambda use: (use.cell or 0, use.line))
        report.findings += dict.fromkeys(_finding(use, Place(file, use.cell, use.line), patches) for use in uses)
    report.files = [file for file in files if file not in project.unread]
    scripts = sorted((file for file in report.files if not sources.is_model(file)), key=lambda file: file.count(os.sep))
    report.release = choice.given() or choice.infer(Program(scripts))
    return report
