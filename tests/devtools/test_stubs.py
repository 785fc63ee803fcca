"""What editors and type checkers are told."""

import ast
import inspect
import os
import shutil
import subprocess
import sys

import pytest

import paddle
from devtools import public, stubs


@pytest.mark.parametrize("module", ["paddle", "paddle.nn.functional", "paddle.linalg"])
def test_the_stubs_have_the_signatures_of_the_functions(module):
    tree = ast.parse(stubs.FOLDER.joinpath(*module.split(".")[1:], "__init__.pyi").read_bytes())
    functions = {node.name: node.args for node in reversed(tree.body) if isinstance(node, ast.FunctionDef)}
    assert len(functions) > 10
    for name, written in functions.items():
        parameters = inspect.signature(getattr(public.namespace(paddle.__name__, module), name)).parameters.values()
        by_position = [one.name for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD]
        assert [one.arg for one in written.posonlyargs + written.args] == by_position, name


def test_mypy_accepts_the_examples_and_rejects_a_misspelt_method(tmp_path):
    pytest.importorskip("mypy")
    shutil.copytree(stubs.FOLDER, tmp_path / "stubs" / "paddle")
    (tmp_path / "typo.py").write_text("import paddle\n(paddle.ones([2]) + 1).reshape([1, 2]).sume()")
    command = [sys.executable, "-m", "mypy", "--check-untyped-defs", public.ROOT / "examples", "typo.py"]
    environment = {**os.environ, "MYPYPATH": "stubs"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    assert len(errors) == 1 and errors[0].startswith('typo.py:2: error: "Tensor" has no attribute "sume"'), done.stdout
