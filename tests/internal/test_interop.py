"""The boundary with torch."""

import numpy as np
import pytest
import torch

import paddle
from paddle import nn
from paddle_compat import from_torch, load_paddle_weights, to_torch


def network():
    return nn.Sequential(nn.Linear(3, 3), nn.BatchNorm1D(3), nn.ReLU(), nn.Linear(3, 1))


def test_tensors_share_memory_and_graph():
    x = torch.tensor([1.0, 2.0], requires_grad=True)
    to_torch(paddle.square(from_torch(x))).sum().backward()
    assert x.grad.tolist() == [2, 4]
    assert to_torch(from_torch({"a": [x]}))["a"][0] is x


def test_a_torch_optimizer_trains_a_layer():
    layer, x = nn.Linear(3, 1), torch.ones(2, 3)
    before, module = layer.weight.numpy(), to_torch(layer)
    module(x).sum().backward()
    torch.optim.SGD(module.parameters(), 0.5).step()
    np.testing.assert_allclose(layer.weight.numpy(), before - 1, rtol=1e-6)
    assert layer.weight.grad.tolist() == [[2]] * 3


def test_a_module_has_the_layers_keys_and_mode():
    layer = network()
    module = to_torch(layer).eval()
    assert set(module.state_dict()) == set(layer.state_dict())
    assert not layer[1].training
    assert from_torch(module) is layer


def test_functional_call_differentiates_the_given_weights():
    module, x = to_torch(nn.Linear(3, 1)), torch.arange(3.0)[None]
    weights = {name: value.detach() for name, value in module.named_parameters()}
    found = torch.func.grad(lambda weights: torch.func.functional_call(module, weights, x).sum())(weights)
    assert found["weight"].tolist() == [[0], [1], [2]]


def test_a_layer_exports_with_a_dynamic_batch():
    module, x = to_torch(network()).eval(), torch.randn(5, 3)
    x[0] = torch.nan
    exported = torch.export.export(
        module, (torch.randn(2, 3),), dynamic_shapes={"args": ({0: torch.export.Dim.DYNAMIC},)}, strict=False
    )
    torch.testing.assert_close(exported.module()(x), module(x))


def test_a_paddle_optimizer_trains_a_module():
    module = torch.nn.Sequential(torch.nn.Linear(3, 1), torch.nn.Dropout(1.0))
    layer, before = from_torch(module), module[0].weight.detach().clone()
    layer.eval()
    layer.parameters()[1].stop_gradient = True
    layer(paddle.ones([2, 3])).sum().backward()
    paddle.optimizer.SGD(0.5, layer.parameters()).step()
    torch.testing.assert_close(module[0].weight.detach(), before - 1)
    assert module[0].bias.grad is None


PORTS = {
    "square linear": (
        network,
        lambda: torch.nn.Sequential(
            *[torch.nn.Linear(3, 3), torch.nn.BatchNorm1d(3), torch.nn.ReLU(), torch.nn.Linear(3, 1)]
        ),
        (4, 3),
    ),
    "lstm": (
        lambda: nn.LSTM(3, 4, 2, "bidirect"),
        lambda: torch.nn.LSTM(3, 4, 2, bidirectional=True, batch_first=True),
        (2, 5, 3),
    ),
    "gru": (lambda: nn.GRU(3, 3), lambda: torch.nn.GRU(3, 3, batch_first=True), (2, 5, 3)),
    "transformer": (
        lambda: nn.TransformerEncoderLayer(4, 2, 4),
        lambda: torch.nn.TransformerEncoderLayer(4, 2, 4, batch_first=True),
        (2, 5, 4),
    ),
    "layer norm": (lambda: nn.LayerNorm([2, 3]), lambda: torch.nn.LayerNorm([2, 3]), (4, 2, 3)),
    "instance norm": (lambda: nn.InstanceNorm1D(2), lambda: torch.nn.InstanceNorm1d(2, affine=True), (4, 2, 3)),
    "prelu": (lambda: nn.PReLU(2), lambda: torch.nn.PReLU(2), (4, 2, 3)),
}


@pytest.mark.parametrize("name", PORTS)
def test_a_ported_model_gives_the_same_output(name, tmp_path):
    make, make_port, shape = PORTS[name]
    layer, port, x = make(), make_port().eval(), paddle.randn(shape)
    layer.eval()
    for tensor in layer.state_dict().values():
        tensor.set_value(paddle.uniform(tensor.shape, min=0.2, max=1))
    paddle.save(layer.state_dict(), tmp_path / "net.pdparams")
    load_paddle_weights(port, tmp_path / "net.pdparams")
    found, expected = paddle.utils.flatten(from_torch(port(to_torch(x)))), paddle.utils.flatten(layer(x))
    np.testing.assert_allclose(found[0].numpy(), expected[0].numpy(), rtol=1e-4, atol=1e-5)


def test_every_unmatched_key_is_reported():
    port, state = (
        torch.nn.ModuleDict({"head": torch.nn.Linear(2, 2)}),
        nn.LayerDict({"fc": nn.Linear(2, 2)}).state_dict(),
    )
    with pytest.raises(ValueError, match=r"head\.weight.*head\.bias.*fc\.weight.*fc\.bias"):
        load_paddle_weights(port, state)
    assert load_paddle_weights(port, state, lambda key: key.replace("fc", "head")) == ([], [])
