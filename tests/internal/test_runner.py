"""The three ways in: `run`, `test`, and importing the package."""

import os
import signal
import subprocess
import sys

import pytest

import paddle_compat

ROOT = os.path.dirname(os.path.dirname(paddle_compat.__file__))


@pytest.fixture
def python(tmp_path):
    """Runs Python in an empty folder that has a decoy `paddle` installed, as real Paddle would be."""
    decoy = tmp_path / "installed" / "paddle"
    decoy.mkdir(parents=True)
    (decoy / "__init__.py").write_text("raise SystemExit('the installed Paddle was imported')")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(decoy.parent), ROOT]), "PYTHONUTF8": "1"}
    environment.pop("PADDLE_COMPAT_VERSION", None)

    def run(*arguments):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")

    return run


@pytest.fixture
def command(python):
    return lambda *arguments: python("-m", "paddle_compat", *arguments)


def test_a_script_sees_what_python_would_show(python, command, tmp_path):
    script = tmp_path / "我的 scripts" / "show.py"
    script.parent.mkdir()
    script.write_text("import sys\nprint(sys.argv, sys.path[0], __name__, __file__, __package__)\nsys.exit(7)")
    arguments = (script, "-m", "--paddle-version", "a b", "-h")
    ours, plain = command("run", *arguments), python(*arguments)
    assert (ours.returncode, ours.stdout) == (7, plain.stdout)


def test_a_module_sees_what_python_would_show(python, command, tmp_path):
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / "__main__.py").write_text("import sys\nprint(sys.argv, sys.path[0], __name__, __package__)")
    assert command("run", "-m", "tool", "x").stdout == python("-m", "tool", "x").stdout != ""


@pytest.mark.parametrize(
    "source",
    [
        "\ufeffprint('飞桨')\r\n".encode(),
        "# coding: gbk\nprint('飞桨')".encode("gbk"),
        "x = 1\rprint('飞桨')\r".encode(),
    ],
)
def test_sources_are_read_as_python_reads_them(command, tmp_path, source):
    (tmp_path / "script.py").write_bytes(source)
    assert command("run", "script.py").stdout == "飞桨\n"


@pytest.mark.parametrize(
    "arguments",
    [("run", "absent.py"), ("run", "-m", "absent"), ("run", "--paddle-version", "9", "x.py"), ("test", "absent.py")],
)
def test_bad_input_gets_one_line(command, arguments):
    done = command(*arguments)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1


def test_a_traceback_is_the_scripts_own(python, command, tmp_path):
    (tmp_path / "script.py").write_text("def f():\n    1 / 0\nf()")
    done = command("run", "script.py")
    assert (done.returncode, done.stderr) == (1, python("script.py").stderr)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_ctrl_c_ends_the_process_by_its_signal(command, tmp_path):
    (tmp_path / "script.py").write_text("raise KeyboardInterrupt")
    assert command("run", "script.py").returncode == -signal.SIGINT


def test_children_get_the_same_paddle_and_release(command, tmp_path):
    (tmp_path / "script.py").write_text(
        """
import multiprocessing, subprocess, sys
import numpy as np
import paddle.nn.layer.common

def show():
    print(paddle.__name__, paddle.__version__, int(paddle.ones([3]).sum()), flush=True)

if __name__ == "__main__":
    assert np.NINF < 0 and np.float is float
    show()
    subprocess.run([sys.executable, "-c", "import script; script.show()"], check=True)
    for method in {"spawn", "fork"}.intersection(multiprocessing.get_all_start_methods()):
        worker = multiprocessing.get_context(method).Process(target=show)
        worker.start()
        worker.join()
        assert worker.exitcode == 0
"""
    )
    done = command("run", "--paddle-version", "2.6", "script.py")
    assert done.returncode == 0, done.stderr
    assert set(done.stdout.splitlines()) == {"paddle_compat 2.6.2 3"}
    assert len(done.stdout.splitlines()) >= 3


def test_importing_the_package_leaves_paddle_and_numpy_alone(python):
    done = python(
        "-c",
        "import sys, numpy, paddle_compat\n"
        "print(paddle_compat.ones([2]).tolist(), 'paddle' in sys.modules, 'float' in vars(numpy))\n"
        "paddle_compat.install()\n"
        "import paddle.nn\n"
        "print(paddle.nn is paddle_compat.nn)",
    )
    assert done.stdout == "[1.0, 1.0] False False\nTrue\n", done.stderr


def test_the_test_command_reports_each_file(command, tmp_path):
    case = "import unittest\nclass Case(unittest.TestCase):\n    def test(self): self.assertEqual({}, 1)\n"
    (tmp_path / "good.py").write_text("from utils import ONE\n" + case.format("ONE"))
    (tmp_path / "utils.py").write_text("ONE = 1")
    (tmp_path / "op_test.py").write_text("import the_engine\ndef _append_ops(): ...")  # As in a checkout of Paddle.
    (tmp_path / "bad.py").write_text("from op_test import OpTest\n" + case.format(2))
    done = command("test", "good.py", "bad.py")
    assert done.returncode == 1
    assert "\nOK\n" in done.stderr
    assert "FAILED (failures=1)" in done.stderr
    assert done.stderr.endswith("1 of 2 files passed\nfailed: bad.py\n")


def test_the_test_command_runs_what_any_pattern_matches(command, tmp_path):
    tests = "".join(f"    def test_{name}(self): print('{name}')\n" for name in ("one", "two", "three"))
    (tmp_path / "cases.py").write_text(f"import unittest\nclass Case(unittest.TestCase):\n{tests}")
    assert command("test", "-k", "one", "-k", "two", "cases.py").stdout == "one\ntwo\n"


def test_packages_find_the_distribution(command, tmp_path):
    (tmp_path / "script.py").write_text("import importlib.metadata as m\nprint(m.version('paddlepaddle'))")
    assert command("run", "--paddle-version", "2.6", "script.py").stdout == "2.6.2\n"


def test_the_pytest_plugin_acts_only_with_its_flag(python, tmp_path):
    (tmp_path / "conftest.py").write_text("import paddle")
    (tmp_path / "test_it.py").write_text("import paddle\ndef test(): assert paddle.__version__ == '2.6.2'")
    arguments = ("-m", "pytest", "-p", "no:paddle_compat", "-p", "paddle_compat.cli.pytest_plugin", "test_it.py")
    assert python(*arguments, "--paddle-compat", "--paddle-version", "2.6").returncode == 0
    assert "the installed Paddle was imported" in python(*arguments).stderr
