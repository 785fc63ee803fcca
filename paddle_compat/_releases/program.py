"""Finds a program's source: what was started, the project around it, and the modules that it imports.

Imports are found by a search of the text. Parsing every file would take ten times as long as the start may.
"""

from __future__ import annotations

import functools
import os
import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import installed, notebooks

SETTING = ".paddle-version"
_MARKS_A_PROJECT = (SETTING, "requirements.txt", "setup.py", "pyproject.toml", "environment.yml")
# Modules are read in the order of their distance from the script, up to these limits.
MOST_FILES, MOST_CHARACTERS = 100, 750_000
_OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_IMPORT = re.compile(r"\n([ \t]*)(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]*(\([^)]*\)|[^\n#;\\]*(?:\\\n[^\n#;\\]*)*)")
_NO_NAME = re.compile(r"#.*|[()\\]")


class Import(NamedTuple):
    """One name of an import statement."""

    name: str  # With its module, and any leading dots.
    bound: str  # The variable that it is bound to. `import a.b` binds `a`, and not `a.b`: then this is empty.
    is_indented: bool


class Module(NamedTuple):
    """A file of the program."""

    path: str
    text: str  # Starts with a line break, so that one comes before every line.
    imports: list[Import]
    is_script: bool
    is_always_imported: bool


def _imports(text: str) -> Iterator[Import]:
    for indent, source, names in _IMPORT.findall(text):
        prefix = source if source.endswith(".") or not source else f"{source}."
        for words in map(str.split, _NO_NAME.sub(" ", names).split(",")):
            if len(words) == 1 or (len(words) == 3 and words[1] == "as"):
                yield Import(prefix + words[0], words[-1] if source or len(words) == 3 else "", bool(indent))


def read_text(path: str, most: int = -1) -> str:
    """A file's text, as far as it is UTF-8: what we look for is ASCII, in whatever encoding."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(most).replace("\0", "")  # The zeros are those of UTF-16.
    except OSError:
        return ""


def _ancestors(folder: str) -> list[str]:
    parent = os.path.dirname(folder)
    return [folder] if parent == folder else [folder, *_ancestors(parent)]


def _holding(folders: list[str], names: Sequence[str]) -> list[str]:
    return [folder for folder in folders if any(os.path.exists(os.path.join(folder, name)) for name in names)]


def project_folders(folder: str) -> list[str]:
    """From a folder up to its git checkout's root, or else to the working folder or the first with such as setup.py."""
    shared = {*_ancestors(os.path.realpath(os.path.expanduser("~"))), "/tmp"}  # Their files are no one project's.
    folders = [folder, *(above for above in _ancestors(folder)[1:] if above not in shared)]
    roots = _holding(folders, [".git"])[:1] or [*_holding(folders, _MARKS_A_PROJECT)[:1], os.path.realpath(os.curdir)]
    return folders[: 1 + max((folders.index(root) for root in roots if root in folders), default=0)]


def printable(text: str) -> str:
    """Users' text with its escape codes and line breaks spelled out, so that a terminal does not obey them."""
    return text if text.isprintable() else "".join(one if one.isprintable() else repr(one)[1:-1] for one in text)


def shown(path: str) -> str:
    """A path as the user would write it."""
    return path.removeprefix(os.path.realpath(os.curdir) + os.sep)


class Program:
    """The scripts that were started, or code that has no file, and what they import."""

    def __init__(self, scripts: Sequence[str] = (), code: str = "", is_whole: bool = False) -> None:
        self.scripts = [os.path.realpath(script) for script in scripts]
        self._code = code
        self._is_whole = is_whole  # Reads the whole project, however long that takes, and no installed package.
        self._here = os.path.realpath(os.curdir)
        own = [script for script in self.scripts if not installed.holds(script)]
        # An installed tool, such as pytest, works on the project in which it is started.
        self.folders = project_folders(os.path.dirname(own[0]) if own else self._here)
        self._above = os.path.dirname(self.folders[0])
        self._listing, self._roots_with = functools.cache(listing), functools.cache(self._find_roots_with)
        self.packages: dict[str, installed.Package] = {}

    @functools.cached_property
    def modules(self) -> list[Module]:
        """The scripts, then the modules of the project, and of installed packages that use Paddle, that they reach."""
        scripts = self.scripts + ["<string>"] * bool(self._code)
        found: dict[str, Module] = {}
        size = 0
        for path, is_certain in self._reached(scripts, found):
            if path not in found and not path.startswith(_OURS + os.sep):
                text = "\n" + (self._code if path == "<string>" else _source(path))
                found[path] = Module(path, text, list(_imports(text)), path in scripts, is_certain)
                size += len(text)
            if not self._is_whole and (len(found) >= MOST_FILES or size >= MOST_CHARACTERS):
                break
        return list(found.values())

    def _reached(self, scripts: list[str], found: dict[str, Module]) -> Iterator[tuple[str, bool]]:
        """Each file that a module in `found` imports, as that grows: first those that are always imported."""
        yield from ((script, True) for script in scripts)
        for is_certain in (True, False):
            done = 0
            while pending := list(found.values())[done:]:
                done += len(pending)
                for module in pending:
                    folder = os.path.dirname(module.path) or self._here
                    names = (one.name for one in module.imports if not (is_certain and one.is_indented))
                    yield from ((path, is_certain) for name in names for path in self.files_of(name, folder))

    def files_of(self, name: str, folder: str) -> list[str]:
        """The files that run when a module in `folder` imports a dotted name."""
        first, *_ = parts = name.lstrip(".").split(".")
        if dots := len(name) - len(name.lstrip(".")):
            return self._below(folder.rsplit(os.sep, dots - 1)[0], parts)
        if first in ("paddle", "paddle_compat"):
            return []
        for root in self._roots_with(first):
            if files := self._below(root, parts):
                return files
        if first in sys.stdlib_module_names:
            return []
        if not self._is_whole and (package := installed.package_of(first)):
            self.packages[first] = package
            return self._below(package.folder, parts)
        # Scripts also put their own folder on the path, or the one above.
        return [] if installed.holds(folder) else self._below(folder, parts) or self._below(self._above, parts)

    def _find_roots_with(self, name: str) -> list[str]:
        return [root for root in self._roots if name in (entries := self._listing(root)) or f"{name}.py" in entries]

    @functools.cached_property
    def _roots(self) -> list[str]:
        """Scripts put their project's folders on the path by themselves, in too many ways to follow."""
        on_path = [os.path.realpath(entry) for entry in sys.path if not installed.holds(entry)]
        return list(dict.fromkeys([*self.folders, self._here, os.path.join(self.folders[-1], "src"), *on_path]))

    def _below(self, folder: str, parts: list[str]) -> list[str]:
        files = []
        for part in parts:
            entries, below = self._listing(folder), f"{folder}{os.sep}{part}"
            inner = self._listing(below) if part in entries else frozenset()
            if "__init__.py" in inner:
                files.append(f"{below}{os.sep}__init__.py")
            elif f"{part}.py" in entries:
                return [*files, f"{below}.py"]
            elif not inner:
                break
            folder = below
        return files


def listing(folder: str) -> frozenset[str]:
    """The names in a folder, if there is one."""
    try:
        return frozenset(os.listdir(folder))
    except OSError:
        return frozenset()


def _source(path: str) -> str:
    return notebooks.as_script(path) if notebooks.is_notebook(path) else read_text(path)


def started_as(target: str, arguments: Sequence[str], is_module: bool = False) -> Program:
    """The program of `python TARGET ARGUMENTS`, or of `python -m`."""
    if is_module:
        scripts = Program().files_of(f"{target}.__main__", os.curdir)[::-1]
    else:
        scripts = [os.path.join(target, "__main__.py") if os.path.isdir(target) else target]
    if all(map(installed.holds, scripts)):  # A launcher or a test runner, which is told what to run.
        named = [argument.partition("::")[0] for argument in arguments]
        scripts += [path for path in named if path.endswith((".py", ".ipynb")) and os.path.isfile(path)]
    return Program(scripts)


def of_paths(paths: Sequence[str], pattern: str = r".*\.(py|ipynb)") -> Program:
    """The program made of these files, and of those in these folders whose names match, the outermost first."""
    files = [path for path in paths if os.path.isfile(path) and path.lower().endswith((".py", ".ipynb"))]
    found = []
    for folder, inner, names in (entry for path in paths for entry in os.walk(path)):
        inner[:] = sorted(name for name in inner if name[0] != "." and name != "site-packages")
        found += [os.path.join(folder, name) for name in sorted(names) if re.fullmatch(pattern, name, re.IGNORECASE)]
    return Program(files + sorted(found, key=lambda path: path.count(os.sep)))


def of_this_process() -> Program:
    """The program that this Python was started with, or the notebook that it serves."""
    main = vars(sys.modules["__main__"])
    notebook = main.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    if "ipykernel" in sys.modules:
        found = [path for path in (notebook, os.path.basename(notebook)) if os.path.isfile(path)]
        return Program(found[:1], "\n".join(main.get("In", ())) if not found else "")
    first, *arguments = sys.argv or [""]
    if first in ("-c", "-m"):  # With -m, this is while the module's package is imported.
        given = sys.orig_argv[-len(sys.argv) :][0]
        return Program(code=given) if first == "-c" else started_as(given.removeprefix("-m"), arguments, True)
    return started_as(main["__file__"], arguments) if main.get("__file__") else Program()
