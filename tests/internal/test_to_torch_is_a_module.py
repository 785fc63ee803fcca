"""What PyTorch users do to a module has the same effect on `to_torch(layer)` as on the same network in torch."""

import copy
import io

import pytest
import torch
from torch.nn.utils import parametrizations, prune
from torch.optim import swa_utils

import paddle
from paddle import nn
from paddle_compat import from_torch, to_torch

X = torch.tensor([[1.0, -2, 3], [0, 5, -1], [2, 2, 7], [-3, 1, 0]])
WEIGHT = torch.tensor([[0.5, 0.1, -0.3], [0.1, -0.7, 0.2], [-0.3, 0.2, 0.9]])  # Symmetric: both layouts are alike.


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.bn, self.drop = nn.BatchNorm1D(3), nn.Dropout(0.0)
        self.body, self.head = nn.Sequential(nn.Linear(3, 3), nn.ReLU()), nn.Linear(3, 3, bias_attr=False)
        self.register_buffer("calls", paddle.zeros([]))

    def forward(self, x):
        self.calls = self.calls + 1
        return self.head(self.drop(self.body(self.bn(x)))) + self.calls


class Twin(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.bn, self.drop = torch.nn.BatchNorm1d(3), torch.nn.Dropout(0.0)
        self.body = torch.nn.Sequential(torch.nn.Linear(3, 3), torch.nn.ReLU())
        self.head = torch.nn.Linear(3, 3, bias=False)
        self.register_buffer("calls", torch.zeros([]))

    forward = Net.forward


def filled(module):
    with torch.no_grad():
        module.body[0].weight.copy_(WEIGHT), module.head.weight.copy_(WEIGHT), module.body[0].bias.fill_(0.1)
    return module.eval()


def linear(outputs):
    torch.manual_seed(0)
    return torch.nn.Linear(3, outputs)


def saved_and_loaded(module):
    torch.save(module, file := io.BytesIO())
    return torch.load(io.BytesIO(file.getvalue()), weights_only=False)


def averaged(m):
    average = swa_utils.AveragedModel(m)
    m.head.weight.data.mul_(5)
    average.update_parameters(m)
    return average(X)


def edited_copy(m, duplicate):
    other = duplicate(m)
    other.load_state_dict({key: 2 * value for key, value in m.state_dict().items()})
    other(X).sum().backward()
    return other(X), m(X), other.body[0].bias.grad


def new_head(m):
    m.head = linear(7)
    m(X).sum().backward()
    return m(X), m.head.weight.grad


def new_item(m):
    m.body[-1] = torch.nn.Tanh()
    m.body.add_module("extra", linear(3))
    return m(X), len(m.body)


def hooks(m):
    seen = []
    m.body[0].register_forward_pre_hook(lambda _, inputs: 2 * inputs[0])
    handle = m.body.register_forward_hook(lambda _, inputs, out: seen.append(out) or -out)
    m.head.register_full_backward_hook(lambda _, into, out_of: seen.append(into[0]))
    m(X).sum().backward()
    handle.remove()
    return seen, m(X)


def global_hook(m):
    seen = []
    with torch.nn.modules.module.register_module_forward_hook(lambda _, inputs, out: seen.append(out)):
        m(X)
    return seen


def new_parameters(m):
    m.head.weight, m.head.bias = torch.nn.Parameter(2 * WEIGHT), torch.nn.Parameter(torch.ones(3))
    m.body[0].bias = None
    return m(X), dict(m.named_parameters())


def untied(m):
    m.head.weight = m.body[0].weight
    tied = len(list(m.parameters()))
    m = copy.deepcopy(m)
    m.head.weight = torch.nn.Parameter(3 * WEIGHT)
    return m(X), tied


def setting(m):
    m.drop.p = 1.0
    m.drop.train()
    return m(X), m.drop.p


def pruned(m):
    prune.custom_from_mask(m.head, "weight", torch.eye(3))
    m(X).sum().backward()
    during = m(X), m.head.weight_orig.grad
    prune.remove(m.head, "weight")
    return during, m(X)


def parametrized(m):
    parametrizations.weight_norm(m.head, dim=None)
    m.head.parametrizations.weight.original0.data.mul_(3)
    return m(X), copy.deepcopy(m)(X)


def unfrozen(m):
    m.requires_grad_(True)
    m(X).sum().backward()
    torch.optim.SGD(m.parameters(), 0.1).step()
    return m.bn.running_mean, m.bn.weight.detach(), len(list(m.parameters()))


def functional(m):
    state = {key: value + 1 for key, value in m.state_dict().items()}
    return torch.func.functional_call(m, state, X), state["calls"], m(X)


def assigned(m):
    m.load_state_dict({key: value + 1 for key, value in m.state_dict().items()}, assign=True)
    return m(X)


def recalibrated(m):
    swa_utils.update_bn([X, 2 * X, X + 1], m)
    return m.bn.running_mean, m.bn.momentum


def synchronized(m):
    m = torch.nn.SyncBatchNorm.convert_sync_batchnorm(m).eval()
    return m(X), isinstance(m.bn, torch.nn.SyncBatchNorm)


def patched(m):
    m.head.forward = lambda x: 3 * x
    return m(X)


USES = [
    *(averaged, new_head, new_item, hooks, global_hook, new_parameters, untied, setting, pruned, parametrized),
    *(unfrozen, functional, assigned, recalibrated, synchronized, patched),
    pytest.param(lambda m: edited_copy(m, copy.deepcopy), id="deepcopy"),
    pytest.param(lambda m: edited_copy(m, saved_and_loaded), id="pickle"),
    pytest.param(lambda m: (m.double()(X.double()), m(X.double()), m.calls), id="double"),
    pytest.param(lambda m: torch.export.export(m, (X,), strict=False).module()(X), id="export"),
    pytest.param(lambda m: torch.compile(m, backend="eager")(X), id="compile"),
]


@pytest.mark.parametrize("use", USES)
def test_it_acts_as_the_same_network_in_torch(use):
    torch.testing.assert_close(use(filled(to_torch(Net()))), use(filled(Twin())))


def test_edits_of_the_module_reach_the_layer():
    layer = Net()
    module = filled(to_torch(layer))
    module.head = linear(7)
    module.double()
    assert layer(from_torch(X.double())).shape == [4, 7]
    assert layer.state_dict()["head.bias"].dtype == paddle.float64


def test_edits_of_the_layer_reach_the_module():
    layer = Net()
    module = to_torch(layer)
    weight = module.body[0].weight
    layer.head = nn.Linear(3, 7)
    layer.body[0].weight.stop_gradient = True
    assert module.state_dict()["head.weight"].shape == (3, 7)
    assert not module.body[0].weight.requires_grad
    layer.body[0].weight.stop_gradient = False
    module(X).square().sum().backward()
    assert module.body[0].weight is weight and weight.grad is not None


def test_a_recurrent_layer_computes_with_a_replaced_weight():
    module = to_torch(nn.SimpleRNN(3, 2))
    for name in ("weight_ih_l0", "weight_hh_l0", "bias_ih_l0", "bias_hh_l0"):
        setattr(module, name, torch.nn.Parameter(torch.zeros_like(getattr(module, name))))
    assert not module(X[None])[0].any()


def test_replacing_one_of_two_tied_weights_unties_them():
    layer = Net()
    layer.head.weight = layer.body[0].weight
    module = filled(to_torch(layer))
    module.head.weight = torch.nn.Parameter(torch.zeros(3, 3))
    assert module(X).tolist() == [[1] * 3] * 4
    torch.testing.assert_close(module.body[0].weight.detach(), WEIGHT)


def test_groups_carry_each_parameters_rate_and_decay():
    attr = paddle.ParamAttr(learning_rate=0.5, regularizer=paddle.regularizer.L2Decay(0.25))
    module = to_torch(nn.Linear(3, 1, attr))
    groups = module.parameter_groups(lr=2.0, weight_decay=0.125)
    assert [(group["lr"], group["weight_decay"]) for group in groups] == [(1, 0.25), (2, 0.125)]
    assert groups[0]["params"][0] is module.weight


def test_a_batch_norm_that_torch_lacks_is_not_converted():
    with pytest.raises(NotImplementedError, match="act"):
        torch.nn.SyncBatchNorm.convert_sync_batchnorm(to_torch(nn.BatchNorm(3, act="relu")))


def test_a_module_as_a_layer_takes_edits_and_hooks():
    module = filled(Twin())
    layer, seen = from_torch(module), []
    layer.head = nn.Linear(3, 7)
    layer.body.register_forward_post_hook(lambda _, inputs, out: seen.append(out.shape))
    assert layer(from_torch(X)).shape == [4, 7] and seen == [[4, 3]]
    module.head = linear(2)
    assert layer.state_dict()["head.weight"].shape == [2, 3]
    other = copy.deepcopy(layer)
    other.head.bias.set_value(other.head.bias + 1)
    torch.testing.assert_close(to_torch(other)(X), module(X) + 1)
