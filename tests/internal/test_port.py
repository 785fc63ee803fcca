"""`paddle-compat port` on a small project, and its result in the hands of a torch user."""

import importlib
import subprocess
import sys

import numpy as np
import pytest
import torch

from paddle_compat.cli import main

PROJECT = {
    "nets/__init__.py": "from .blocks import *\nfrom .model import Net\nfrom .unused import Unused\n",
    "nets/unused.py": "import paddle\n\n\nclass Unused(paddle.nn.Layer):\n    pass\n",
    "nets/blocks.py": '''
import paddle.nn as nn
import paddle.nn.functional as F
from paddle import ParamAttr
from paddle.regularizer import L2Decay

__all__ = ["ConvBN"]


class ConvBN(nn.Layer):
    """A convolution, a norm and an activation."""

    def __init__(self, inputs, outputs, act, rate=1.0):
        super().__init__()
        self.conv = nn.Conv2D(inputs, outputs, 3, 2, "SAME", weight_attr=ParamAttr(learning_rate=rate), bias_attr=False)
        self.norm = nn.BatchNorm2D(outputs, momentum=0.7, bias_attr=ParamAttr(regularizer=L2Decay(0.0)))
        self.act = getattr(F, act)  # As the configuration names it.

    def forward(self, x):
        return self.act(self.norm(self.conv(x)))
''',
    "nets/model.py": """
import paddle
from paddle import nn

from .blocks import ConvBN


class Pooled(nn.AdaptiveAvgPool2D):
    def __init__(self, width):
        super().__init__([1, width])


class Attention(nn.MultiHeadAttention):
    pass


def halved(self, x):
    return self.out_proj(x) / 2


nn.MultiHeadAttention.forward = halved


class Net(nn.Layer):
    def __init__(self, stem, classes):
        super().__init__()
        self.stem, self.pool, self.attention = stem, Pooled(3), Attention(6, 2)
        self.block = self.add_sublayer("stage.1", ConvBN(4, 6, "hardswish", rate=0.1))
        self.rnn = nn.GRU(6, 3, direction="bidirect")
        self.drop, self.head = nn.Dropout(0.2), nn.Linear(6, 6)
        self.scale = self.create_parameter([6], default_initializer=nn.initializer.Constant(0.5))
        self.offsets = paddle.arange(6, dtype="float32")

    def forward(self, x):
        size = paddle.shape(x)[2:]
        x = self.block(self.stem(x))
        x = nn.functional.interpolate(x, size * 2, mode="bilinear", align_mode=1)
        steps, _ = self.rnn(self.pool(x).squeeze(2).transpose([0, 2, 1]))
        if self.training:
            steps = self.drop(steps.tile([1, 500, 1]))[:, :3]  # So many that the kernel has a shortcut.
        return {"logits": self.head(self.attention(steps).mean(axis=1)) * self.scale + self.offsets}
""",
    "train.py": """
import sys

import numpy as np
import paddle

import nets

paddle.seed(0)
net = nets.Net(nets.ConvBN(3, 4, "relu"), 6)
optimizer = paddle.optimizer.Adam(0.01, parameters=net.parameters(), weight_decay=0.1)
images, labels = paddle.rand([4, 3, 9, 8]), paddle.to_tensor([0, 5, 2, 1])
for _ in range(int(sys.argv[1])):
    paddle.nn.functional.cross_entropy(net(images)["logits"], labels).backward()
    optimizer.step()
    optimizer.clear_grad()

# What the tests expect at another size, and after one more step. The weights are then put back.
net.eval()
other = paddle.rand([3, 3, 14, 5])
logits = paddle.nn.Layer._dygraph_call_func(net, other)["logits"]
kept = [{key: value.clone() for key, value in part.state_dict().items()} for part in (net, optimizer)]
logits.square().sum().backward()
optimizer.step()
stepped = [net.head.weight.numpy().T, net.block.conv.weight.numpy(), net.block.norm.bias.numpy()]
np.savez("expected.npz", *stepped, other=other.numpy(), logits=logits.numpy())
net.set_state_dict(kept[0]), optimizer.set_state_dict(kept[1])
""",
}


@pytest.fixture(scope="module")
def ported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my 项目")
    for name, text in PROJECT.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.lstrip(), encoding="utf-8")
    command = [sys.executable, *"-m paddle_compat port --paddle-version 3.3 --out out train.py 3".split()]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder, done.stdout


@pytest.fixture
def owned(ported, monkeypatch):
    """Imports a module of the port. That none needs Paddle, the command has tested itself."""
    monkeypatch.syspath_prepend(ported[0] / "out")
    names = ("nets", "nets.blocks", "nets.model", "port_helpers", "port_models", "test_port")
    for name in names:  # The guide's snippets import a port too.
        sys.modules.pop(name, None)
    yield importlib.import_module
    for name in names:
        sys.modules.pop(name, None)


def test_it_writes_the_models_modules_and_no_others(ported):
    folder, said = ported
    files = [path.relative_to(folder / "out") for path in (folder / "out").rglob("*.*") if path.suffix != ".pyc"]
    assert sorted(path.as_posix() for path in files) == [
        *("Net.optimizer.pt", "Net.pt", "nets/__init__.py", "nets/blocks.py", "nets/model.py"),
        *("port_helpers.py", "port_models.py", "port_recording.pt", "pytest.ini", "test_port.py"),
    ]
    assert "marked lines: 0" in said and "tests: 15 passed in" in said


def test_the_code_is_torchs_with_the_users_words(ported):
    blocks = (ported[0] / "out/nets/blocks.py").read_text(encoding="utf-8")
    for text in (
        "class ConvBN(nn.Module):",
        "nn.BatchNorm2d(outputs, momentum=0.3)",
        "# As the configuration names it.",
    ):
        assert text in blocks
    assert "super().__init__([1, width])" in (ported[0] / "out/nets/model.py").read_text(encoding="utf-8")


def test_it_works_at_another_size_and_training_goes_on(ported, owned):
    expected, helpers = np.load(ported[0] / "expected.npz"), owned("port_helpers")
    net = owned("port_models").build_Net().eval()
    net.load_state_dict(torch.load(ported[0] / "out/Net.pt"))
    optimizer = torch.optim.Adam(helpers.parameter_groups(net, lr=0.01, weight_decay=0.1))
    helpers.load_optimizer_state(optimizer, net, ported[0] / "out/Net.optimizer.pt")
    logits = net(torch.from_numpy(expected["other"]))["logits"]
    logits.square().sum().backward()
    optimizer.step()
    np.testing.assert_allclose(logits.detach(), expected["logits"], rtol=1e-5, atol=1e-5)
    for number, weight in enumerate([net.head.weight, net.block.conv.weight, net.block.norm.bias]):
        np.testing.assert_allclose(weight.detach(), expected[f"arr_{number}"], atol=2e-6)
    assert "offsets" in dict(net.named_buffers())


def test_its_tests_name_the_first_layer_that_differs(owned):
    owned("nets").ConvBN.forward = lambda self, x: self.norm(self.conv(x))
    with pytest.raises(AssertionError, match="Net: the output of stem is off by"):
        owned("test_port").test_outputs_and_gradients("Net", 0)


def test_nothing_is_overwritten_unasked(ported, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["port", "--out", str(ported[0] / "out"), str(ported[0] / "train.py")])
    assert "--force" in capsys.readouterr().err
