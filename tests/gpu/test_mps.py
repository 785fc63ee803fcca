"""On a Mac, Paddle uses the CPU. MPS is there for the asking, though it has no float64 and lacks some kernels."""

import os
import subprocess
import sys

import pytest

from devtools import pretend_gpu
from devtools.public import ROOT

SCRIPT = """
import sys, numpy as np, paddle
assert (paddle.get_device(), paddle.is_compiled_with_cuda()) == (sys.argv[1], sys.argv[1] != "cpu")
paddle.set_device("mps")
assert paddle.is_compiled_with_cuda() and paddle.ones([1]).place.is_gpu_place()

wide = paddle.to_tensor(np.array([1 + 2**-40, 2.0]), stop_gradient=False)
narrow = paddle.to_tensor([3.0, 4.0], stop_gradient=False)
total = (wide * narrow + paddle.ones([2], "float64")).sum()
total.backward()
assert total.dtype == paddle.float64 and total.item() == 13 + 3 * 2**-40
assert wide.grad.tolist() == [3, 4] and narrow.grad.tolist() == [1, 2] and narrow.grad.place.is_gpu_place()
assert narrow.astype("float64").place.is_cpu_place() and paddle.nn.Linear(2, 1).to(dtype="float64")(wide).shape == [1]

roots = paddle.linalg.eigvals(paddle.to_tensor([[2.0, 1.0], [0.0, 3.0]]))
assert roots.place.is_gpu_place() and sorted(roots.real().tolist()) == [2, 3]

model = paddle.nn.Linear(2, 1, paddle.nn.initializer.Constant(1.0), False)
optimizer = paddle.optimizer.Adam(0.5, parameters=model.parameters())
for (batch,) in paddle.io.DataLoader(paddle.io.TensorDataset([np.ones((2, 2))]), batch_size=2):
    model(batch.astype("float32")).sum().backward()
    optimizer.step()
np.testing.assert_allclose(model.weight.numpy(), 0.5, rtol=1e-5)
"""


@pytest.mark.skipif(not pretend_gpu.is_running(), reason="starts a pretend GPU of another kind")
@pytest.mark.parametrize(("variable", "first_device"), [("", "cpu"), ("1", "gpu:0")])
def test_mps_is_asked_for_and_falls_back_to_the_cpu(tmp_path, variable, first_device):
    (tmp_path / "mac.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "devtools.pretend_gpu", "--kind", "mps", "paddle_compat", "run"]
    environment = {**os.environ, "PADDLE_COMPAT_USE_MPS": variable}
    done = subprocess.run([*command, tmp_path / "mac.py", first_device], cwd=ROOT, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
