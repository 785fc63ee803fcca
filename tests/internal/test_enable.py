"""`paddle-compat enable` and `disable`, in a virtual environment of their own."""

import os
import subprocess
import sys
import venv
from pathlib import Path

import packaging
import pytest

import paddle_compat

LIBRARIES = os.pathsep.join(str(Path(module.__file__).parents[1]) for module in (paddle_compat, packaging))


@pytest.fixture
def interpreter(tmp_path):
    venv.create(tmp_path / "虚拟 env")
    return next((tmp_path / "虚拟 env").glob("*/python" + ".exe" * (os.name == "nt")))


@pytest.fixture
def run(interpreter, tmp_path):
    def run(*arguments):
        environment = {"PYTHONPATH": LIBRARIES, "PYTHONUTF8": "1", "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
        command = [interpreter, *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, encoding="utf-8").stdout

    return run


@pytest.fixture
def site(interpreter):
    return next(interpreter.parents[1].rglob("site-packages"))


QUESTION = """import importlib.metadata as m, importlib.util as u, os
print(bool(u.find_spec('paddle')), m.version('paddlepaddle'), end=' ')
print(os.getenv('PADDLE_COMPAT_VERSION'), os.getenv('PADDLE_COMPAT_RNG'))"""


def test_enable_switches_an_environment_and_disable_leaves_no_trace(run, site):
    run("-m", "paddle_compat", "enable", "--paddle-version", "2.5")
    run("-m", "paddle_compat", "enable", "--paddle-version", "2.6.1", "--rng", "paddle")
    assert run("-c", QUESTION) == "True 2.6.1 2.6.1 paddle\n"
    assert (site / "paddle-stubs" / "nn" / "__init__.pyi").exists()
    run("-m", "paddle_compat", "disable")
    assert list(site.iterdir()) == []


def test_pip_takes_the_projects_requirement_as_met(run, interpreter, tmp_path):
    (tmp_path / "requirements.txt").write_text("paddlepaddle-gpu==2.4.1.post117\npaddlepaddle>=2\n")
    run("-m", "paddle_compat", "enable")
    command = [sys.executable, "-m", "pip", "--python", interpreter, "install", "--no-index", "-r", "requirements.txt"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert (done.returncode, done.stdout.count("already satisfied")) == (0, 2), done.stderr


def test_a_real_paddle_is_left_alone(run, site):
    real = site / "paddlepaddle-2.6.2.dist-info"
    real.mkdir()
    (real / "METADATA").write_text("Name: paddlepaddle\nVersion: 2.6.2\n")
    (real / "INSTALLER").write_text("pip\n")
    run("-m", "paddle_compat", "enable")
    assert run("-c", QUESTION) == "True 2.6.2 None None\n"
    run("-m", "paddle_compat", "disable")
    assert list(site.iterdir()) == [real] and len(list(real.iterdir())) == 2
