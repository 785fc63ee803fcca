"""`paddle-compat check`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import paddle
from paddle_compat import cli


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes files into an empty folder, and gives the exit status and the JSON report on that folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PADDLE_COMPAT_VERSION")

    def run(files, *arguments):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit) as ended:
            cli.main(["check", *(arguments or ["--json", "."])])
        printed = capsys.readouterr().out
        return ended.value.code, printed.splitlines() if arguments else json.loads(printed or "null")

    return run


def places(report, status="unsupported"):
    return [(one["name"], Path(one["file"]).name, one["line"]) for one in report[status]]


@pytest.mark.parametrize(
    "source",
    [
        "import paddle\npaddle.nn.functional.foo(1)",
        "import paddle.nn.functional as F\nF.foo(1)",
        "from paddle import nn as layers\nlayers.functional.foo",
        "import os\nfrom paddle.nn.functional import foo",
        "import paddle as P; F = P.nn.functional\ndef f(): return F.foo(1)",
    ],
)
def test_aliases_are_followed(check, source):
    status, report = check({"a.py": source})
    assert (status, places(report)) == (1, [("paddle.nn.functional.foo", "a.py", 2)])


def test_other_names_and_text_are_left_alone_and_nothing_runs(check):
    source = "import paddle.nn.functional as F\nopen('ran', 'w')\nF.relu(1)  # F.foo\ndef f(F): return F.foo, 'F.foo'"
    status, report = check({"a.py": source})
    assert (status, report["unsupported"], Path("ran").exists()) == (0, [], False)


def test_a_name_that_the_script_tests_for_is_guarded(check):
    status, report = check({"a.py": "import paddle\nif hasattr(paddle, 'foo'):\n    paddle.foo()"})
    assert status == 0 and ("paddle.foo", "a.py", 3) in places(report, "guarded")


def test_a_function_that_only_refuses_is_unsupported(check):
    status, report = check({"a.py": "from paddle.utils import cpp_extension\ncpp_extension.load('a', [])"})
    assert status == 1 and "C++" in report["reasons"]["paddle.utils.cpp_extension.load"]


def test_a_difference_links_to_its_row_in_the_guide(check):
    _, report = check({"a.py": "import paddle\npaddle.prod(x)"})
    row = report["differences"]["paddle.prod"][0]
    assert "prod" in Path(row["page"]).read_text("utf-8").splitlines()[row["line"] - 1]


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffimport paddle  # 飞桨\r\n\r\npaddle.foo\r\n".encode(),
        "# coding: gbk\nimport paddle  # 飞桨\npaddle.foo".encode("gbk"),
        b"import paddle\r\rpaddle.foo\r",
    ],
)
def test_encodings_and_line_ends(check, content):
    assert places(check({"模型 a.PY": content})[1]) == [("paddle.foo", "模型 a.PY", 3)]


def test_a_notebook_with_magics(check):
    sources = ["%matplotlib inline\n!pip install x\nimport paddle", "%%bash\npaddle.bar", "%%time\npaddle.foo()"]
    cells = [{"cell_type": "code", "source": source.splitlines(True)} for source in sources]
    _, report = check({"a.ipynb": json.dumps({"cells": cells, "nbformat": 4, "metadata": {}})})
    assert [(one["name"], one["cell"], one["line"]) for one in report["unsupported"]] == [("paddle.foo", 3, 2)]


def test_the_scan_goes_on_past_a_file_that_does_not_parse(check):
    _, report = check({"a.py": "print 'old'", "b.py": "import paddle\npaddle.foo"})
    assert [Path(one["file"]).name for one in report["errors"]] == ["a.py"] and len(report["unsupported"]) == 1


@pytest.mark.parametrize(
    ("source", "flag"), [("import paddle.fluid as fluid\nfluid.layers.fc", "1.8"), ("import paddle\npaddle.nn", None)]
)
def test_the_era(check, source, flag):
    assert check({"a.py": source})[1]["era"]["flag"] == flag


def test_a_saved_model_is_judged_by_its_ops(check):
    paddle.jit.save(
        paddle.nn.Sequential(paddle.nn.Linear(2, 2), paddle.nn.Tanh()), "model", [paddle.static.InputSpec([2])]
    )
    assert check({})[0] == 0
    status, report = check({"model.json": Path("model.json").read_text().replace("1.tanh", "1.novel")})
    assert status == 1 and "novel" in report["unsupported"][0]["name"]


def test_an_empty_folder_is_bad_input(check):
    assert check({}) == (2, None)


def test_a_script_is_judged_by_what_it_reaches(check):
    files = {
        "main.py": "import paddle, net\nif __name__ == '__main__':\n    net.build()\n    paddle.first()",
        "net.py": "import paddle\ndef build(): paddle.second()\ndef spare(): paddle.third()\n"
        "if __name__ == '__main__': paddle.fourth()",
        "other.py": "import paddle\npaddle.fifth()",
        "requirements.txt": "paddlepaddle==2.4.2",
    }
    status, lines = check(files, "main.py")
    assert status == 1 and lines[0].startswith("It will stop: main.py:4: paddle.first:")
    assert lines[1] == "It runs as Paddle 2.4, because requirements.txt asks for paddlepaddle==2.4.2."
    assert lines[lines.index("Stops it, if that line runs:") + 1].startswith("net.py:2: paddle.second:")
    assert not any(name in line for line in lines for name in ("third", "fourth", "fifth"))


@pytest.mark.parametrize("call", ["getattr(net, name)()", "importlib.import_module(name)"])
def test_what_is_looked_up_at_run_time_may_be_reached(check, call):
    source = "import paddle\ndef spare(): paddle.foo()"
    files = {"main.py": f"import importlib, net\n{call}", "net.py": source * ("net" in call), "plugin.py": source}
    assert check(files, "main.py")[1][0].startswith("It may stop")


def test_a_package_that_is_not_installed(check):
    status, lines = check(
        {"a.py": "import os, numpy\ntry: import gone\nexcept ImportError: pass\nimport absent"}, "a.py"
    )
    assert (status, lines[0]) == (1, "It will stop: a.py:4: absent: not installed.")


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("main = paddle.static.default_main_program()\nmain._foo()", "Program._foo"),
        ("paddle.static.Program().clone().global_block().foo", "Block.foo"),
        ("x = paddle.ones([1]).sum()\nx.foo", "paddle.Tensor.foo"),
        ("class A:\n def f(self): self.o = paddle.optimizer.SGD()\n def g(self): self.o._foo", "SGD._foo"),
        ("paddle.nn.Linear(1, 1, foo=1)", "paddle.nn.Linear(foo=)"),
        ("x = paddle.ones([1])\nx.foo = 1\nx.foo, x.block, x.grad, paddle.sum(input=x, dim=0)", None),
        ("x = paddle.ones([1])\nif x: x = x.numpy()\nx.tobytes()", None),
        ("o = paddle.optimizer.SGD()\no._learning_rate, paddle.nn.Linear(1, 1).weight", None),
    ],
)
def test_members_of_objects_whose_class_is_evident(check, source, name):
    assert [one[0] for one in places(check({"a.py": f"import paddle\n{source}"})[1])] == [name] * bool(name)


def test_escape_codes_reach_the_terminal_as_text(check):
    _, lines = check({"a\x1b[2J.py": "import paddle\ngetattr(paddle, 'b\\x1b[2J\\n')"}, ".")
    assert "\x1b" not in "".join(lines) and r"a\x1b[2J.py:2: paddle.b\x1b[2J\n" in lines[0]


REMOVES_EACH = """
import contextlib, io, runpy, sys
import paddle_compat
paddle_compat.install("3.3+")
import paddle
from paddle_compat.migrate.check import check, members, uses

assert not check([sys.argv[1]]).obstacles()
for owner, name in [(paddle.nn, "Linear"), (paddle.optimizer, "Adam"), (paddle.optimizer.Optimizer, "clear_grad")]:
    kept = vars(owner)[name]
    delattr(owner, name)
    uses._judge.cache_clear(), members.failure_of.cache_clear()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            runpy.run_path(sys.argv[1], run_name="__main__")
    except (AttributeError, ImportError):
        print(name in check([sys.argv[1]]).obstacles()[0].name)
    setattr(owner, name, kept)
"""


def test_no_all_clear_for_a_script_that_stops_once_a_name_is_removed():
    script = Path(__file__).parents[2] / "examples" / "train_spirals.py"
    done = subprocess.run([sys.executable, "-c", REMOVES_EACH, script], capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 3, done.stderr
