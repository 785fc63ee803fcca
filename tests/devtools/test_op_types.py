"""Op types and saved files against what real Paddle answered, as the devtools kept it with `--record`."""

import os
import subprocess
import sys

import pytest

from devtools.public import ROOT


@pytest.mark.parametrize("release", ["1.8", "2.6", "3.3"])
@pytest.mark.parametrize("tool", ["optypes", "exports"])
def test_paddles_answers_are_replayed(tool, release):
    command, environment = [sys.executable, "-m", f"devtools.{tool}.replay"], {"PADDLE_COMPAT_VERSION": release}
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
