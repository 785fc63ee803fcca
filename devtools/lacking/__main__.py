"""`python -m devtools.lacking`: count the names, keywords and members that code uses and only real Paddle has."""

from __future__ import annotations

import argparse
import ast
import importlib
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from .. import oracle
from ..public import PACKAGE
from . import resolve

# Any attribute of any object might be a member of one of these.
CLASSES = """fluid.Program fluid.framework.Block fluid.framework.Variable fluid.framework.Operator fluid.Executor
    fluid.CompiledProgram fluid.ParallelExecutor fluid.DataFeeder fluid.ParamAttr fluid.optimizer.Adam
    fluid.dygraph.Layer fluid.core.VarBase fluid.core.LoDTensor fluid.core._Scope fluid.core.AnalysisConfig
    fluid.layer_helper.LayerHelper Tensor nn.Layer optimizer.Adam static.Program static.Variable static.Executor
    io.DataLoader Model inference.Config inference.Predictor""".split()


def _imported(tree: ast.AST) -> Iterator[tuple[str, str, str]]:
    """For each import from Paddle: the local name, what it stands for, and what must exist."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                yield alias.asname or top, alias.name if alias.asname else top, alias.name
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            for alias in node.names:
                name = node.module if alias.name == "*" else f"{node.module}.{alias.name}"
                yield alias.asname or alias.name, name, name


def uses(tree: ast.AST) -> set[str]:
    """Each `paddle.a.b`, `paddle.a.b(keyword=)` and `.member` in a module, or none if it does not import Paddle."""
    imports = [one for one in _imported(tree) if one[1].partition(".")[0] == "paddle"]
    meanings, found = {local: name for local, name, _ in imports}, {needed for *_, needed in imports}

    def dotted(node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = dotted(node.value)
            return owner and f"{owner}.{node.attr}"
        return meanings.get(node.id) if isinstance(node, ast.Name) else None

    for node in ast.walk(tree) if imports else ():
        if isinstance(node, ast.Attribute):
            found.add(dotted(node) or f".{node.attr}")
        elif isinstance(node, ast.Call) and (name := dotted(node.func)):
            found.update(f"{name}({keyword.arg}=)" for keyword in node.keywords if keyword.arg)
    return found


def _files_by_use(folders: Sequence[Path]) -> dict[str, set[Path]]:
    files = defaultdict(set)
    for path in (path for folder in folders for path in folder.rglob("*.py") if path.is_file()):
        try:
            found = uses(ast.parse(source)) if b"paddle" in (source := path.read_bytes()) else ()
        except (SyntaxError, ValueError):  # Python 2.
            continue
        for use in found:
            for meant in [f"paddle.{owner}{use}" for owner in CLASSES] if use[0] == "." else [use]:
                files[meant].add(path)
    return files


def main(argv: Sequence[str] | None = None) -> int:
    """Print what is lacking, the most used first. Returns the exit status."""
    parser = argparse.ArgumentParser(prog="python -m devtools.lacking", description=__doc__)
    parser.add_argument("--paddle-python", required=True, type=oracle.interpreter, help="a Python with real Paddle")
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    options = parser.parse_args(argv)
    warnings.simplefilter("ignore")
    files = _files_by_use(options.folders)
    own = dict(zip(files, resolve.answer_all(importlib.import_module(PACKAGE), list(files))))
    parts = {use: re.findall(r"\(?\.?\w+=?\)?", use) for use in files}
    asked = [use for use in files if own[use] < len(parts[use])]
    lacking = defaultdict(set)
    for use, depth in zip(asked, oracle.ask(options.paddle_python, resolve, asked)):
        if depth > own[use]:
            names_lack = own[use] < len(parts[use]) - use.endswith(")")
            lacking["".join(parts[use][:depth]).partition("(")[0] if names_lack else use] |= files[use]
    for use, paths in sorted(lacking.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        print(f"{len(paths):4} {use}  {min(paths)}")
    return int(bool(lacking))


if __name__ == "__main__":
    sys.exit(main())
