"""What the package assumes of torch, and that it leaves torch and NumPy as they were."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import paddle
from paddle_compat._core import torch_private
from paddle_compat._core.torch_private import foreach, fused, one_by_one

OPTIMIZERS = "SGD Momentum Adam AdamW Adamax Adagrad Adadelta RMSProp Lamb NAdam RAdam ASGD Rprop".split()


def test_private_names_of_torch_stay_in_one_module():
    sources = {path.name: path.read_text("utf-8") for path in Path(paddle.__file__).parent.rglob("*.py")}
    private = re.compile(r"\btorch(\.\w+)*\._[a-zA-Z]|from torch[\w.]* import _")
    assert [name for name, source in sources.items() if private.search(source)] == ["torch_private.py"]


def test_versions_and_bases():
    base = torch.zeros(4)
    view = base[1:]
    view.add_(1)
    assert torch_private.version(base) == torch_private.version(base.detach()) == 1
    assert torch_private.view_base(view) is base and torch_private.view_base(base) is None


def trained(name):
    paddle.seed(0)
    layer, options = paddle.nn.Linear(3, 2), {"amsgrad": True} if name == "Adam" else {}
    clip = paddle.nn.ClipGradByGlobalNorm(0.5)
    optimizer = getattr(paddle.optimizer, name)(0.1, parameters=layer.parameters(), grad_clip=clip, **options)
    for _ in range(7):
        layer(paddle.randn([4, 3])).square().mean().backward()
        optimizer.step()
        optimizer.clear_grad()
    return layer.weight.numpy()


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_optimizers_give_the_same_weights_on_public_kernels_alone(name, monkeypatch):
    expected = trained(name)
    monkeypatch.setattr(fused, "DEVICES", ())
    for member in (member for member in list(vars(foreach)) if not member.startswith("_")):
        monkeypatch.setattr(foreach, member, one_by_one(member))
    np.testing.assert_allclose(trained(name), expected, atol=1e-5)


def test_importing_everything_changes_nothing_in_torch_or_numpy():
    script = """
import os, numpy, torch
def state():
    owners = [torch, torch.Tensor, torch.nn, torch.nn.Module, torch.nn.functional, torch.autograd, numpy, numpy.random]
    members = [{name: id(one) for name, one in vars(owner).items() if type(one) is not type(os)} for owner in owners]
    modes = torch.get_default_dtype(), torch.get_num_threads(), torch.is_grad_enabled(), torch.backends.mkldnn.enabled
    streams = torch.get_rng_state().tolist(), numpy.random.get_state()[1].tolist()
    return members, modes, streams, numpy.geterr(), numpy.get_printoptions(), dict(os.environ)
before = state()
import paddle_compat
from paddle_compat import amp, distributed, fluid, inference, io, jit, nn, optimizer, sparse, static, vision
assert state() == before
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
