"""Who tells malloc to keep freed pages. That cannot be undone, so each case has a process of its own."""

import os
import platform
import subprocess
import sys

import pytest

import paddle_compat

pytestmark = pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc's malloc is tuned")

ROOT = os.path.dirname(os.path.dirname(paddle_compat.__file__))
# Prints how many of 24 MB stay with the process after they are freed.
PROBE = """
def resident():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1]) * __import__("mmap").PAGESIZE
before, block = resident(), b"x" * (24 << 20)
del block
{then}
print((resident() - before) >> 20)
"""


@pytest.fixture
def keeps_pages(tmp_path):
    def probe(*command, first="", then="", **variables):
        (tmp_path / "probe.py").write_text(first + PROBE.format(then=then))
        tuning = ("MALLOC_", "GLIBC_TUNABLES", "LD_PRELOAD", "PADDLE_COMPAT_KEEP_MEMORY")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(tuning)}
        environment.update(variables, PYTHONPATH=ROOT)
        return int(subprocess.check_output([sys.executable, *command, "probe.py"], cwd=tmp_path, env=environment)) > 12

    return probe


RUNNER = ("-m", "paddle_compat", "run")


def test_the_runner_keeps_freed_pages(keeps_pages):
    assert keeps_pages(*RUNNER)


@pytest.mark.parametrize(
    ("given", "expected"), [({}, "1"), ({"THP_MEM_ALLOC_ENABLE": "0"}, "0"), ({"PADDLE_COMPAT_KEEP_MEMORY": "0"}, None)]
)
@pytest.mark.skipif(not os.path.exists("/sys/kernel/mm/transparent_hugepage"), reason="this kernel has no huge pages")
def test_the_runner_asks_for_huge_pages_before_torch_loads(given, expected, tmp_path):
    (tmp_path / "probe.py").write_text(
        "import os, sys; print(os.getenv('THP_MEM_ALLOC_ENABLE'), 'torch' in sys.modules)"
    )
    command = [sys.executable, *RUNNER, tmp_path / "probe.py"]
    assert subprocess.check_output(command, env={"PYTHONPATH": ROOT, **given}, text=True) == f"{expected} False\n"


def test_importing_does_not(keeps_pages):
    assert not keeps_pages(first="import paddle_compat; paddle_compat.install()")


@pytest.mark.parametrize(
    "variable",
    ["PADDLE_COMPAT_KEEP_MEMORY=0", "MALLOC_TRIM_THRESHOLD_=4096", "GLIBC_TUNABLES=glibc.malloc.mmap_threshold=4096"],
)
def test_users_can_opt_out(keeps_pages, variable):
    assert not keeps_pages(*RUNNER, **dict([variable.split("=", 1)]))


def test_kept_pages_can_be_returned(keeps_pages):
    assert not keeps_pages(
        *RUNNER, first="from paddle_compat._core import allocator", then="allocator.return_freed_memory()"
    )
