"""The processor time that choosing the release takes, in a made-up project whose script imports its 2,000 files."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MODULE = (
    "import os\nimport paddle\nimport paddle.nn.functional as F\n\n"
    + "def f(x):\n    return F.relu(paddle.abs(x))\n" * 150
)
TIMED = """
import os, torch
start = os.times()
from paddle_compat._releases import choice, program
release = choice.infer(program.started_as("train.py", [])).release
print(f"{sum(os.times()[:4]) - sum(start[:4]):.2f} s for {release}, beside {sum(start[:4]):.2f} s for Python and torch")
"""

with tempfile.TemporaryDirectory() as folder:
    for number in range(2000):
        Path(folder, f"module_{number}.py").write_text(MODULE)
    Path(folder, "train.py").write_text("".join(f"import module_{number}\n" for number in range(2000)))
    dated = {**os.environ, "GIT_AUTHOR_DATE": "2023-01-01T12:00:00Z"}
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a@example.org commit -qm first"):
        subprocess.run(["git", *command.split()], cwd=folder, env=dated, check=True)
    subprocess.run([sys.executable, "-c", TIMED], cwd=folder, check=True)
