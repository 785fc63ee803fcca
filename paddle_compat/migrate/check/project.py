"""Reads the files of a project, and gives each Paddle name in them its status."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator, Sequence

from tqdm import tqdm

from ..._alias import collector
from ..._alias.namespaces import is_in_paddle
from ..._formats.reading import UnsupportedOps, read_program
from ..._releases import notebooks
from ..._releases.choice import NEWEST, Choice
from ..._releases.program import shown
from . import differences, sources
from .reach import Reach
from .report import Finding, Place, Report
from .uses import Scanner, Scope, Use


class _Project:
    def __init__(self, paths: Iterable[str], scripts: Sequence[str] = ()) -> None:
        self._scripts = scripts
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
            scanner = self.scanners[file] = Scanner(exports, file in self._scripts if self._scripts else None)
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


def _finding(use: Use, place: Place, patches: set[str], assigned: set[str]) -> Finding:
    name, _, failure, reason = use.verdict
    if failure is None:
        rows = () if use.is_import else differences.rows_about(use.verdict, use.call)
        return Finding(name, place, "different" if rows else "working", differences=rows)
    is_member = name.startswith("paddle.Tensor.") or not name.startswith("paddle.")
    if any(f"{name}.".startswith(f"{patch}.") for patch in patches) or (is_member and name.split(".")[-1] in assigned):
        return Finding(name, place, "working")
    is_known = use.verdict.exists or is_member or is_in_paddle(name)
    reason = reason or ("not implemented yet" if is_known else "absent here, and not public in Paddle 3.3")
    return Finding(name, place, "guarded" if use.is_guarded else "unsupported", reason)


def _for_scripts(finding: Finding, use: Use, reach: Reach) -> Finding:
    """The finding, with what is known of whether the scripts get there."""
    if finding.status != "unsupported":
        return finding
    if not (use.is_certain or reach.may_call(use.owner)):
        return finding._replace(status="unreached")
    return finding._replace(is_certain=use.is_certain and os.path.realpath(finding.place.file) in reach.certain)


@collector.paused()
def check(paths: Sequence[str], release: Choice = NEWEST) -> Report:
    """Check scripts with what they import, notebooks, saved models and folders. Each path has to exist."""
    scripts = [path for path in paths if os.path.isfile(path) and not sources.is_model(path)]
    reach = Reach(scripts) if len(scripts) == len(paths) else None
    reached = [*(module.path for module in reach.modules), *reach.open_folders()] if reach else []
    project = _Project([*paths, *map(shown, reached)], scripts if reach else ())
    files, report = list(project.files.values()), project.report
    scanners = {file: project.read(file) for file in tqdm(files, unit="file", disable=None, leave=False, delay=1)}
    patches = {name for scanner in scanners.values() for name in scanner.patches}
    assigned = {name for scanner in scanners.values() for name in scanner.assigned}
    for file, scanner in scanners.items():
        found = []
        for use in sorted(scanner.uses, key=lambda use: (use.cell or 0, use.line)):
            finding = _finding(use, Place(file, use.cell, use.line), patches, assigned)
            found.append(_for_scripts(finding, use, reach) if reach else finding)
        for use in scanner.imports if reach and os.path.realpath(file) in reach.certain else ():
            if use.is_certain and not use.is_guarded and reach and reach.lacks(use.verdict.name, os.path.abspath(file)):
                found.append(
                    Finding(use.verdict.name, Place(file, use.cell, use.line), "missing", "not installed", True)
                )
        report.findings += dict.fromkeys(found)
    report.files, report.release = [file for file in files if file not in project.unread], release
    return report
