"""A quick, seeded run of the file fuzzer, and a proof that it can fail."""

import re
import subprocess
import sys

import pytest

from devtools.public import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the fuzzer forks, and caps memory as Linux does")


def fuzz(*arguments, first=""):
    code = f"import sys; from devtools.fuzz_files.__main__ import *\n{first}\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_damaged_files_load_or_are_refused_by_name():
    done = fuzz("--inputs", "200")
    assert done.returncode == 0, done.stdout + done.stderr
    assert len(re.findall(r"200 inputs, [1-9]\d* loaded, [1-9]\d* refused", done.stdout)) == 6


def test_a_reader_that_believes_sizes_is_caught():
    careless = "from paddle_compat._formats import records; records._check_left = lambda file, size: size"
    done = fuzz("--inputs", "200", "--format", "records", first=careless)
    assert done.returncode == 1 and re.search("MemoryError|allocate", done.stdout), done.stdout + done.stderr
