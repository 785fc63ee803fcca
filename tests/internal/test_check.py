"""`paddle-compat check`."""

import json
from pathlib import Path

import pytest

import paddle
from paddle_compat import cli


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    """Writes files into an empty folder, and gives the exit status and the JSON report on that folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PADDLE_COMPAT_VERSION")

    def run(files):
        for name, content in files.items():
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with pytest.raises(SystemExit) as ended:
            cli.main(["check", "--json", "."])
        return ended.value.code, json.loads(capsys.readouterr().out or "null")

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
