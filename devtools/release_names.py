"""Writes the table of which releases have each of Paddle's names, from their Python sources, without running them.

    python -m devtools.release_names 1.8=DIR/paddle 2.0=DIR/paddle ... 3.3=DIR/paddle

Where the source leaves it in doubt, a release counts as having the name, so that the name proves less, never more.
"""

from __future__ import annotations

import argparse
import ast
import collections
import functools
import itertools
import re
from collections.abc import Iterator
from pathlib import Path

from paddle_compat._alias.namespaces import public_names
from paddle_compat._releases.names import TABLE
from paddle_compat._releases.table import RELEASES

_DEEPEST = 4  # paddle.fluid.contrib.slim
_LEFT_OUT = re.compile(r"\._|^paddle\.version|\.(proto|libs|core_\w*avx)\b")  # Private, or made by the build.
_OLD_NAMESPACES = re.compile(r"paddle\.fluid(\.(layers|dygraph|io|optimizer|initializer|clip|regularizer|framework))?")


def _top_level(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (ast.FunctionDef, ast.ClassDef, ast.Lambda)):
            yield from _top_level(child)


class Source:
    """The `paddle` package of one release."""

    def __init__(self, folder: Path) -> None:
        paths = {file.relative_to(folder).with_suffix("").parts: file for file in folder.rglob("*.py")}
        self.files = {".".join(["paddle", *parts]).removesuffix(".__init__"): file for parts, file in paths.items()}
        self.members = functools.cache(self._members)

    def _members(self, module: str, exported: bool = False) -> set[str]:
        """What a module binds, or with `exported` what a star import takes from it."""
        if module not in self.files:
            return set()
        package = module if self.files[module].name == "__init__.py" else module.rpartition(".")[0]
        bound, listed, is_computed = set(), set(), False
        for node in _top_level(ast.parse(self.files[module].read_bytes())):
            match node:
                case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(id=name, ctx=ast.Store()):
                    bound.add(name)
                case ast.ImportFrom(names=[ast.alias(name="*")], level=level, module=source):
                    start = package.rsplit(".", level - 1)[0] if level else None
                    bound |= self.members(".".join(filter(None, [start, source])), True)
                case ast.ImportFrom(names=aliases):
                    bound |= {alias.asname or alias.name for alias in aliases}
                case ast.Import(names=aliases):
                    bound |= {alias.asname for alias in aliases if alias.asname}
                case ast.Assign(targets=[ast.Name(id=name)], value=value) | ast.AugAssign(ast.Name(id=name), _, value):
                    if name.startswith("__"):  # Generated functions are only ever named in such lists.
                        listed |= {one.value for one in ast.walk(value) if isinstance(one, ast.Constant)}
                        is_computed |= name == "__all__" and not isinstance(value, ast.List)
        takes_list = exported and "__all__" in bound and not is_computed
        return {name for name in (listed if takes_list else bound | listed) if str(name).isidentifier()}

    def names(self) -> set[str]:
        """Modules, and the members of those that scripts take names from."""
        namespaces = [module for module in self.files if module in public_names() or _OLD_NAMESPACES.fullmatch(module)]
        members = {f"{module}.{name}" for module in namespaces for name in self.members(module)}
        modules = {module.rsplit(".", up)[0] for module in self.files for up in range(module.count(".") + 1)}
        return {name for name in members | modules if not _LEFT_OUT.search(name) and name.count(".") < _DEEPEST}

    def may_have(self, name: str) -> bool:
        """Whether the name is below something that is no file here, such as an alias of another module."""
        owner = name.rpartition(".")[0]
        above, _, last = owner.rpartition(".")
        if owner in self.files:
            return name.rpartition(".")[2] in self.members(owner)
        return bool(above) and (last in self.members(above) or self.may_have(owner))


def _spans(having: tuple[str, ...]) -> str:
    runs = [list(run) for has, run in itertools.groupby(RELEASES, having.__contains__) if has]
    return ",".join(f"{run[0]}-{run[-1]}" for run in runs)


def table(sources: dict[str, Source]) -> str:
    """A line is a module, spans of releases, and the module's names that just those have, unlike the module itself."""
    names = {release: source.names() for release, source in sources.items()}
    having = {
        name: tuple(release for release in RELEASES if name in names[release] or sources[release].may_have(name))
        for name in set().union(*names.values())
    }
    rows = collections.defaultdict(list)
    for name, releases in sorted(having.items()):
        module, _, member = name.rpartition(".")
        if module and releases != having[module]:
            rows[module, _spans(releases)].append(member)
    return "".join(f"{module} {spans} {' '.join(members)}\n" for (module, spans), members in sorted(rows.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs=len(RELEASES), metavar="RELEASE=FOLDER")
    folders = dict(given.split("=", 1) for given in parser.parse_args().folders)
    Path(TABLE).write_text(table({release: Source(Path(folders[release])) for release in RELEASES}), encoding="utf-8")
