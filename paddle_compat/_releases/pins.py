"""What a project's files, and the installed packages that it imports, require of `paddlepaddle`."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator

from . import table
from .program import Program, listing, read_text, shown
from .table import Evidence

# In any letter case. Within a folder, the first kind is the strongest.
_FILES = (r"(.*requirements.*|constraints.*)\.(txt|in)", r"setup\.(py|cfg)", r"pyproject\.toml|pipfile",
          r".*(environment|conda|env).*\.ya?ml")  # fmt: skip
_READMES = (r"(readme|install).*",)
_CLAUSE = r"(?:[<>=!~]=|[<>^~=]) *\d[\w.*+]*"
# pip's form; conda's `=2.4`; Poetry's `= "^2.4"` and `= {version = "2.4"}`; the name of a wheel.
_REQUIREMENT = (
    r"(?i)(?<![\w-])paddlepaddle(?:[-_]gpu)?"
    rf"""(?:(?:\[[\w, ]*\])?["']? *\(?(?:= *(?:{{.*version *= *)?["'])?(?P<clauses>{_CLAUSE}(?: *, *{_CLAUSE})*)"""
    r"""|(?:["']? *= *(?:{.*version *= *)?["']|-)(?P<version>\d\.\d[\w.*]*))"""
)
# In a README, only a command or an item of a list counts: prose also names the versions that do not work.
_INSTRUCTS = r"(?i).*\binstall\b.*|[\W\d_]*"


def _specifier(clause: str) -> str:
    """A clause in pip's own form."""
    operator, version = re.split(r" *(?=\d)", clause, maxsplit=1)
    numbers = re.findall(r"\d+", re.split(r"[a-zA-Z+*]", version)[0])
    if operator in ("", "=", "==", "~"):  # A pin means its release, also for 2.0.0rc1 and 2.6.1.post117.
        return f"=={'.'.join(numbers[:2])}.*"
    if operator == "^":
        return f">={'.'.join(numbers)},=={numbers[0]}.*"
    return operator + ".".join(numbers) + ".*" * (operator == "!=" and version.endswith("*"))


def _admitted(clauses: str) -> frozenset[str]:
    # Here, since few programs get this far and the import takes a tenth of the time that we have.
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    if clauses.endswith("0.0.0") or "0.0.0." in clauses:  # What a development build calls itself.
        return frozenset()
    with contextlib.suppress(InvalidSpecifier):
        wanted = SpecifierSet(",".join(_specifier(clause.strip()) for clause in clauses.split(",")))
        versions = {release: [f"{release}.{patch}" for patch in range(6)] for release in table.RELEASES}
        versions[table.OLDEST] += [f"1.{minor}.{patch}" for minor in range(8) for patch in range(4)]
        return frozenset(release for release in table.RELEASES if any(wanted.filter(versions[release])))
    return frozenset()


def _requirements(text: str, is_prose: bool = False) -> Iterator[str]:
    """The clauses of each requirement on Paddle."""
    for match in re.finditer(_REQUIREMENT, text) if "paddlepaddle" in text.lower() else ():
        before = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if re.fullmatch(_INSTRUCTS, before) if is_prose else "#" not in before:
            yield (match["clauses"] or f"=={match['version']}").rstrip(".").replace(" ", "")


def _required_in(text: str, source: str, is_prose: bool = False) -> Iterator[Evidence]:
    """One file may give several choices, such as for the CPU and the GPU. Pins then go before lower bounds.

    A README that also allows every later release shows its pin as an example, which often stays for years.
    """
    found = {clauses: releases for clauses in _requirements(text, is_prose) if (releases := _admitted(clauses))}
    bounded = [clauses for clauses in found if table.LATEST not in found[clauses] or "==" in clauses]
    if chosen := bounded or list(found):
        words = " or ".join(f"paddlepaddle{clauses}" for clauses in chosen)
        releases = frozenset().union(*(found[clauses] for clauses in chosen))
        is_example = is_prose and len(chosen) < len(found)
        yield Evidence(releases, f"{source} asks for {words}", is_example)


def _files(program: Program, kinds: tuple[str, ...]) -> Iterator[str]:
    for folder in program.folders:
        inner = [f"requirements{os.sep}{name}" for name in listing(os.path.join(folder, "requirements"))]
        names = [name for name in (*listing(folder), *inner) if not name.endswith(".py") or name == "setup.py"]
        for kind in kinds:
            matching = (name for name in names if re.fullmatch(kind, name, re.IGNORECASE))
            yield from (os.path.join(folder, name) for name in sorted(matching, key=lambda name: (len(name), name)))


def evidence(program: Program) -> Iterator[Evidence]:
    """From the strongest to the weakest. Files near the script go before those near the project's root."""
    for path in _files(program, _FILES):
        yield from _required_in(read_text(path), shown(path))
    for package in dict.fromkeys(program.packages.values()):
        yield from _required_in(package.requirements, f"the package {package.name}")
    for path in _files(program, _READMES):
        yield from _required_in(read_text(path), shown(path), is_prose=True)


def pinned_version(program: Program) -> str | None:
    """The very version that the project's requirements name, such as "2.6.1.post117"."""
    required = (clauses for path in _files(program, _FILES) for clauses in _requirements(read_text(path)))
    return next((one[2:] for one in required if re.fullmatch(r"==\d\.\d(\.\d+(rc\d+)?(\.post\d+)?)?", one)), None)
