"""With no flag, a program gets the release that it was written for."""

import datetime
import os
import random
import subprocess
import sys

import pytest

from paddle_compat._releases import choice, installed, program, table

PLAIN = "import paddle\npaddle.nn.Linear(2, 2)\n"
FLUID = "import paddle.fluid as fluid\nfluid.layers.fc(x, 2)\n"
IMPORTS_MODEL = {"main.py": "import paddle\nimport model\npaddle.seed(0)\n", "model.py": PLAIN}


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PADDLE_COMPAT_VERSION")

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())

    return write


@pytest.fixture
def release(write):
    def release(files, script="main.py"):
        write(files)
        return choice.infer(program.started_as(script, [])).release

    return release


def git(*arguments, **variables):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
    subprocess.run(command, env={**os.environ, **variables}, check=True, capture_output=True)


@pytest.fixture
def commit(write):
    git("init")

    def commit(day, files):
        write(files)
        git("add", *files)
        git("commit", "-m", day, GIT_AUTHOR_DATE=f"{day}T12:00:00Z")

    return commit


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (PLAIN, "3.3"),
        (FLUID, "1.8"),
        ("from paddle.fluid.layers import *\nfc(x, 2)", "1.8"),
        ("import paddle_compat as pd\npd.fluid.dygraph.Linear(2, 2)", "1.8"),
        ("from paddle import (\n    batch,  # old\n    fluid,\n)\nfluid.layers.fc", "1.8"),
        (FLUID + "import paddle\npaddle.enable_static()", "2.4"),
        (PLAIN + "from paddle.fluid import core", "2.5"),
        (FLUID + "import paddle\nif hasattr(paddle, 'enable_static'):\n    paddle.enable_static()", "1.8"),
        (FLUID + "import paddle\ntry:\n    paddle.enable_static()\nexcept:\n    pass", "1.8"),
        (PLAIN + "try:\n    from paddle import fluid\nexcept ImportError:\n    from paddle import base", "3.3"),
        (PLAIN + "if paddle.__version__ < '2.6':\n    import paddle.fluid", "3.3"),
        (PLAIN + "# paddle.fluid.layers.fc\n'''\nimport paddle.fluid\n'''\nprint('paddle.fluid.core')", "3.3"),
        (FLUID + "import paddle\nif args.use_xpu:\n    paddle.enable_static()", "1.8"),
        (PLAIN + "if __name__ == '__main__':\n    paddle.fluid.layers.fc", "2.4"),
        (PLAIN + "def unused():\n    paddle.fluid.layers.fc", "3.3"),
        (PLAIN + "def used():\n    paddle.fluid.layers.fc\nused()", "2.4"),
        (PLAIN + "other.paddle.fluid.layers.fc", "3.3"),
    ],
)
def test_names(release, source, expected):
    assert release({"main.py": source}) == expected


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("import net", "net.py"),
        ("from nets.old import build", "nets/old.py"),
        ("from nets import old", "nets/old.py"),
        ("def main():\n    import nets.old\nmain()", "nets/old.py"),
        ("import nets", "nets/inner.py"),
    ],
)
def test_imports_are_followed(release, statement, file):
    assert release({"main.py": statement, "nets/__init__.py": "from . import inner", file: FLUID}) == "1.8"


def test_a_file_that_is_not_imported_says_nothing_and_nothing_runs(release):
    assert release({"main.py": PLAIN + "open('ran', 'w')", "old.py": FLUID, "setup.py": "open('ran', 'w')"}) == "3.3"
    assert not os.path.exists("ran")


def test_a_stray_name_in_a_large_project_is_passed_over(release):
    names = "".join(f"paddle.nn.layer_{number}\n" for number in range(80))
    files = {"main.py": "import model", "requirements.txt": "paddlepaddle==2.3.1"}
    assert release({**files, "model.py": f"import paddle\n{names}class Net:\n    def f(self): paddle.cat"}) == "2.3"
    assert release({**files, "model.py": f"import paddle\n{names}join = paddle.cat"}) == "3.3"


def test_a_name_that_the_project_adds_itself(release):
    source = PLAIN + "paddle.cat = paddle.concat\npaddle.cat(x)"
    assert release({"main.py": source, "requirements.txt": "paddlepaddle==2.3.1"}) == "2.3"


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("requirements.txt", "numpy\nPaddlePaddle_GPU == 2.2.1.post112  # CUDA 11.2\n", "2.2"),
        ("Requirements.TXT", "paddlepaddle==2.0.0rc1\r\n".encode("utf-16"), "2.0"),
        ("requirements-gpu.txt", "\ufeffpaddlepaddle-gpu>=2.1,<=2.3.0", "2.3"),
        ("requirements/train.txt", "paddlepaddle~=2.4.1", "2.4"),
        ("requirements.txt", "paddlepaddle~=2.4", "2.6"),
        ("requirements.txt", "paddlepaddle>=2.4", "3.3"),
        ("requirements.txt", "# paddlepaddle==2.2\npaddlepaddle-extras==2.1\npaddlepaddle==0.0.0.post112", "3.3"),
        ("requirements.txt", "wheels/paddlepaddle_gpu-2.5.2.post117-cp39-cp39-linux_x86_64.whl", "2.5"),
        ("setup.py", "setup(install_requires=['paddlepaddle>=2.5, <3'])", "2.6"),
        ("pyproject.toml", '[project]\ndependencies = ["paddlepaddle<2.5"]', "2.4"),
        ("pyproject.toml", '[tool.poetry.dependencies]\npaddlepaddle = "^2.3"', "2.6"),
        ("pyproject.toml", '[tool.poetry.dependencies]\npaddlepaddle = { version = "2.3.2" }', "2.3"),
        ("Pipfile", '[packages]\npaddlepaddle = "==2.1.2"', "2.1"),
        ("environment.yml", "dependencies:\n  - paddlepaddle-gpu=2.2.2=py37_0", "2.2"),
        ("README.md", "安装\n\n    pip install paddlepaddle==2.5.1 -i URL".encode("gbk"), "2.5"),
        ("README_cn.md", "## 环境\n- PaddlePaddle == 2.1.0.\n", "2.1"),
        ("README.md", "It is slow on paddlepaddle==2.5.0, and was first made with PaddlePaddle 2.0.", "3.3"),
        (".paddle-version", "2.2\r\n".encode("utf-16"), "2.2"),
    ],
)
def test_pins(release, file, text, expected):
    assert release({"main.py": PLAIN, file: text}) == expected


def test_the_order_of_the_evidence(release):
    readme, pin = "pip install paddlepaddle==2.1.0", "paddlepaddle==2.3.0"
    assert release({"tools/main.py": PLAIN, "README.md": readme}, "tools/main.py") == "2.1"
    assert release({"requirements.txt": pin}, "tools/main.py") == "2.3"
    assert release({"tools/requirements.txt": "paddlepaddle==2.5.0"}, "tools/main.py") == "2.5"
    assert release({"tools/main.py": PLAIN + "paddle.cat"}, "tools/main.py") == "3.3"
    assert release({".paddle-version": "2.0"}, "tools/main.py") == "2.0"


def test_fluid_under_a_later_pin(release):
    assert release({"main.py": FLUID, "requirements.txt": "paddlepaddle==2.1.0"}) == "2.1"
    assert release({"main.py": FLUID + "fluid.Executor()"}) == "1.8"  # 2.1 would need enable_static().


def test_a_bad_setting_is_named(release):
    with pytest.raises(ValueError, match=r"\.paddle-version: unknown Paddle version 'two'"):
        release({"main.py": PLAIN, ".paddle-version": "two"})


def test_an_installed_package(release, tmp_path, monkeypatch, request):
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    request.addfinalizer(installed._distributions.cache_clear)
    installed._distributions.cache_clear()
    files = {
        "site-packages/tagger-1.0.dist-info/METADATA": "Name: tagger\nRequires-Dist: paddlepaddle (<2.4,>=2.1)\n",
        "site-packages/tagger-1.0.dist-info/RECORD": "tags/__init__.py,,\n",
        "site-packages/tags/__init__.py": PLAIN,
    }
    assert release({**files, "main.py": PLAIN}) == "3.3"
    assert release({"main.py": "import tags"}) == "2.3"


def test_a_notebook(release):
    notebook = '{"cells": [{"cell_type": "code", "source": ["!ls\\n", "from paddle import fluid"]}]}'
    assert release({"a.ipynb": notebook}, "a.ipynb") == "1.8"


def test_a_launcher_goes_by_the_script_that_it_is_given(write):
    write({"train.py": FLUID})
    assert choice.infer(program.started_as("paddle.distributed.launch", ["train.py"], True)).release == "1.8"


def test_history_dates_the_code_and_a_users_later_work_does_not(release, commit):
    commit("2021-12-01", {"README.md": "Begun."})
    commit("2022-04-01", IMPORTS_MODEL)
    commit("2022-06-01", {"model.py": PLAIN * 2})
    assert release({}) == "2.3"
    commit("2026-06-01", {"model.py": PLAIN * 3, "mine.py": PLAIN})
    assert release({}) == release({}, "mine.py") == release({"new/draft.py": PLAIN}, "new/draft.py") == "2.3"


def test_history_goes_before_a_readme_that_pins_only_as_an_example(release, commit):
    pin = "pip install paddlepaddle-gpu==2.1.0\n"
    assert release({"main.py": PLAIN, "README.md": pin + "* PaddlePaddle >=2.0"}) == "2.1"
    commit("2023-02-01", IMPORTS_MODEL)
    assert release({}) == "2.4"
    assert release({"README.md": pin}) == "2.1"


def test_a_rewrite_dates_the_code_anew_unless_it_is_the_users_own(release, commit):
    commit("2021-06-01", {f"{name}.py": PLAIN for name in ("main", "a", "b", "c")})
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    commit("2024-02-01", {f"{name}.py": PLAIN * 2 for name in "abc"})
    assert release({}) == "2.1"
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert release({}) == "2.6"


def test_history_keeps_within_what_the_names_and_bounds_allow(release, commit):
    commit("2021-06-01", IMPORTS_MODEL)
    assert release({"requirements.txt": "paddlepaddle>=2.2"}) == "2.2"
    assert release({"main.py": PLAIN + "paddle.nn.functional.scaled_dot_product_attention"}) == "2.5"


def test_any_day_gives_the_release_that_was_out(release, commit):
    commit("2021-01-01", IMPORTS_MODEL)
    draw = random.Random(0)
    for _ in range(8):
        day = str(datetime.date(2021, 2, 1) + datetime.timedelta(draw.randrange(2000)))
        git("commit", "--amend", "--no-edit", f"--date={day}T12:00:00Z")
        assert release({}) == max((one.date, name) for name, one in table.RELEASES.items() if one.date <= day)[1]


SHOWS = "import paddle\nprint(paddle.__version__)\n"


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({"a.py": SHOWS}, "-m paddle_compat run a.py"),
        ({"a/__init__.py": SHOWS, "a/__main__.py": ""}, "-m paddle_compat run -m a"),
        ({"a.py": SHOWS + "import unittest\nclass T(unittest.TestCase): test = id"}, "-m paddle_compat test a.py"),
        ({"a/__init__.py": "import paddle_compat as paddle\nprint(paddle.__version__)", "a/b.py": ""}, "-m a.b"),
        ({"test_a.py": SHOWS}, "-m pytest -s -p no:paddle_compat -p paddle_compat.cli.pytest_plugin --paddle-compat"),
    ],
)
def test_every_way_in(write, files, arguments):
    first = next(iter(files))
    write({**files, first: files[first] + "\npaddle.fluid.layers.fc, paddle.nn"})
    done = subprocess.run([sys.executable, *arguments.split()], capture_output=True, text=True)
    assert "2.4.2" in done.stdout, done.stderr


def test_the_program_and_its_children_get_the_meanings_and_every_name(write):
    child = "import paddle; print(paddle.__version__, paddle.cat([paddle.ones([1])], dim=0).sum().shape)"
    script = f"""import subprocess, sys, paddle_compat
paddle_compat.install()
import paddle
print(paddle.round(paddle.to_tensor([2.5])).tolist(), flush=True)
subprocess.run([sys.executable, "-c", {child!r}], cwd="/")
"""
    write({"main.py": script, "requirements.txt": "paddlepaddle==2.3.2"})
    done = subprocess.run([sys.executable, "main.py"], capture_output=True, text=True)
    assert done.stdout == "[3.0]\n2.3.2 [1]\n"
    assert (
        done.stderr == "paddle_compat: behaving as Paddle 2.3, because requirements.txt asks for paddlepaddle==2.3.2\n"
    )


def test_a_paddle_1_script_starts_in_static_mode(write):
    source = "two = fluid.layers.fill_constant([1], 'int32', 2)\nprint(fluid.Executor().run(fetch_list=[two])[0])"
    done = subprocess.run([sys.executable, "-c", f"from paddle_compat import fluid\n{source}"], capture_output=True)
    assert done.stdout.strip() == b"[2]", done.stderr


@pytest.mark.parametrize(
    ("numbers", "names"), [([5], ["float32"]), ([3, 0], ["int64", "bool"]), ([5, 10], ["int16", "float32"])]
)
@pytest.mark.filterwarnings("ignore:The file holds a dtype")
def test_a_pickled_dtype_is_that_of_the_release_that_wrote_it(tmp_path, numbers, names):
    import paddle

    # As Python's pickler writes them for either Paddle, with the class in its memo.
    dtypes = b"".join(b"cpaddle\ndtype\nq\x00)\x81K" + bytes([number]) + b"b" for number in numbers)
    (tmp_path / "config").write_bytes(b"\x80\x02(" + dtypes + b"l.")
    assert paddle.load(str(tmp_path / "config")) == [getattr(paddle, name) for name in names]
    paddle.save([paddle.int16], str(tmp_path / "config"))
    assert paddle.load(str(tmp_path / "config")) == [paddle.int16]
