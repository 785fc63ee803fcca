"""With no release chosen, a script whose first fluid call makes a tensor from nothing gets the mode that it expects."""

import subprocess
import sys

import pytest

START = "import paddle.fluid as fluid\ntwo = fluid.layers.fill_constant([1], 'int32', 2)\n"


@pytest.mark.parametrize("value", ["fluid.Executor().run(fetch_list=[two])[0]", "two.numpy()"])
def test_the_first_call_follows_the_script(value, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"{START}print({value})\n")
    done = subprocess.run([sys.executable, "-m", "paddle_compat", "run", script], capture_output=True, text=True)
    assert done.stdout == "[2]\n", done.stderr
