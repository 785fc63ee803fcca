"""Layer: members, names, hooks, state dicts, conversions and containers."""

import copy
import pickle
from collections import OrderedDict

import numpy as np
import pytest

import paddle
from paddle import nn
from paddle.nn.initializer import Constant


class Net(nn.Layer):
    def __init__(self):
        super().__init__()
        self.first = nn.Linear(2, 3)
        self.again = self.first
        self.register_buffer("steps", paddle.to_tensor([1]))
        self.register_buffer("scratch", paddle.ones([1]), persistable=False)
        self.cache = paddle.ones([1])
        self.scale = self.create_parameter([1], default_initializer=Constant(2.0))
        self.head = nn.Sequential(("act", nn.ReLU()), ("fc", nn.Linear(3, 1, bias_attr=False)))

    def forward(self, x):
        return self.head(self.first(x)) * self.scale


class Echo(nn.Layer):
    def forward(self, x, offset=0):
        return x + offset


def keys(pairs):
    return [key for key, _ in pairs]


def test_a_shared_layer_is_walked_once_and_saved_twice():
    net = Net()
    assert keys(net.named_parameters()) == ["scale", "first.weight", "first.bias", "head.fc.weight"]
    assert keys(net.named_buffers()) == ["steps", "scratch", "cache"]
    assert keys(net.named_sublayers()) == ["first", "head", "head.act", "head.fc"]
    assert keys(net.named_modules(remove_duplicate=False))[:3] == ["", "first", "again"]
    assert keys(net.named_children()) == ["first", "head"]
    assert keys(net.named_parameters(prefix="p", include_sublayers=False)) == ["p.scale"]
    shared = ["first.weight", "first.bias", "again.weight", "again.bias"]
    assert list(net.state_dict()) == ["scale", "steps", *shared, "head.fc.weight"]
    assert net.state_dict()["scale"] is net.scale


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ReLU6", "re_lu6"),
        ("Conv2DT", "conv2dt"),
        ("HTTPServer", "http_server"),
        ("X2Abc", "x2_abc"),
        ("_Foo", "__foo"),
    ],
)
def test_names_come_from_the_class(name, expected):
    with paddle.utils.unique_name.guard():
        layer = type(name, (nn.Layer,), {})()
        made = [layer.create_parameter([1], is_bias=is_bias).name for is_bias in (False, True, False)]
    assert made == [f"{expected}_0.w_0", f"{expected}_0.b_0", f"{expected}_0.w_1"]


def test_param_attr_reaches_the_parameter_and_its_name_is_unique():
    attr = paddle.ParamAttr("mine", Constant(3.0), 0.5, paddle.regularizer.L2Decay(0.1), False, need_clip=False)
    with paddle.utils.unique_name.guard():
        weight = nn.Linear(1, 1, attr).weight
        with pytest.raises(ValueError, match="mine"):
            nn.Linear(1, 1, attr)
    assert (weight.name, weight.item(), weight.stop_gradient, weight.need_clip) == ("mine", 3, True, False)
    assert weight.optimize_attr == {"learning_rate": 0.5}
    assert isinstance(weight.regularizer, paddle.regularizer.L2Decay)


@pytest.mark.parametrize("name", ["scale", "first", "steps"])
def test_a_member_can_only_be_replaced_by_its_kind_or_none(name):
    net = Net()
    with pytest.raises(TypeError, match=name):
        setattr(net, name, np.ones(1))
    setattr(net, name, None)
    assert getattr(net, name) is None
    assert not any(key.startswith(name) for key in net.state_dict())
    delattr(net, name)
    assert not hasattr(net, name)


def test_members_need_the_base_constructor():
    class Forgetful(nn.Layer):
        def __init__(self):
            self.inner = nn.ReLU()

    with pytest.raises(ValueError, match="__init__"):
        Forgetful()


def test_editing_the_tables_directly_takes_effect():
    net, replacement = Net(), nn.Identity()
    net._sub_layers["head"] = replacement
    assert net.head is replacement
    assert net(paddle.ones([1, 2])).shape == [1, 3]


def test_members_by_path():
    net, tanh = Net(), nn.Tanh()
    net.set_submodule("head.act", tanh)
    assert net.get_sublayer("head.act") is tanh
    assert net.get_parameter("head.fc.weight") is net.head.fc.weight
    assert net.get_buffer("steps") is net.steps
    with pytest.raises(AttributeError):
        net.set_sublayer("absent", tanh, strict=True)


def test_modes_reach_every_sublayer_and_apply_goes_children_first():
    net, seen = Net(), []
    assert not any(layer.training for layer in net.eval().sublayers(include_self=True))
    assert all(layer.training for layer in net.train().sublayers(include_self=True))
    net.apply(lambda layer: seen.append(type(layer).__name__))
    assert seen == ["Linear", "ReLU", "Linear", "Sequential", "Net"]


def test_hooks_change_inputs_and_outputs_in_order():
    layer = Echo()
    doubling = layer.register_forward_pre_hook(lambda _, inputs: inputs[0] * 2)
    layer.register_forward_pre_hook(
        lambda _, inputs, kwargs: ((inputs[0] + 1,), {"offset": 100}), with_kwargs=True, prepend=True
    )
    layer.register_forward_post_hook(lambda _, inputs, output: (inputs, output))
    assert layer(1) == ((4,), 104)
    doubling.remove()
    assert layer(1) == ((2,), 102)


def test_a_hook_can_ask_to_run_after_a_failure():
    layer, seen = Echo(), []
    layer.register_forward_post_hook(lambda *_: seen.append("usual"))
    layer.register_forward_post_hook(lambda *_: seen.append("always"), always_call=True)
    with pytest.raises(TypeError):
        layer("text")
    assert seen == ["always"]


def test_state_dict_hooks_and_prefixes():
    layer = nn.Linear(1, 1)
    assert (
        list(layer.state_dict(structured_name_prefix="a."))
        == list(layer.state_dict(prefix="a."))
        == ["a.weight", "a.bias"]
    )
    layer.register_state_dict_hook(lambda state: {key.upper(): value for key, value in state.items()})
    assert list(layer.state_dict()) == ["WEIGHT", "BIAS"]


def test_loading_skips_what_does_not_fit():
    layer = nn.Linear(1, 2)
    state = {"weight": np.ones([3, 3], "float32"), "bias": np.array([1, 2], "float32"), "extra": paddle.ones([1])}
    with pytest.warns(UserWarning, match="Skip loading for weight"):
        assert layer.set_state_dict(state) == (["weight"], ["weight", "extra"])
    assert layer.bias.tolist() == [1, 2]
    with pytest.warns(UserWarning), pytest.raises(RuntimeError, match='Missing key.*"weight"'):
        layer.load_state_dict({"bias": layer.bias})
    assert repr(layer.load_state_dict(layer.state_dict())) == "<All keys matched successfully>"


@pytest.mark.known_difference("a refused dict changes nothing")
def test_a_wrong_dtype_loads_nothing():
    layer = nn.Linear(1, 1, Constant(5.0))
    with pytest.raises(AssertionError, match="dtype not match"):
        layer.set_state_dict({"weight": np.ones([1, 1], "float32"), "bias": np.ones([1])})
    assert layer.weight.item() == 5


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_copies_are_equal_and_independent(duplicate):
    net, x = Net(), paddle.rand([4, 2])
    twin = duplicate(net)
    np.testing.assert_array_equal(twin(x).numpy(), net(x).numpy())
    assert twin.again is twin.first
    twin.scale.set_value(np.zeros([1], "float32"))
    assert net.scale.item() == 2


def test_to_keeps_the_objects_and_casts_gradients_and_integer_buffers():
    net = Net()
    weight = net.first.weight
    net(paddle.ones([1, 2])).backward()
    assert net.to(dtype="float64") is net
    assert net.first.weight is weight
    assert weight.dtype == weight.grad.dtype == net.steps.dtype == paddle.float64
    assert not weight.stop_gradient
    net.float(excluded_layers=nn.Linear)
    assert (net.scale.dtype, weight.dtype) == (paddle.float32, paddle.float64)


@pytest.mark.known_difference("Paddle 3.3's astype forgets the tensors")
def test_astype_casts():
    assert nn.Linear(1, 1).astype("float64").weight.dtype == paddle.float64


def test_clearing_and_freezing():
    layer = nn.Linear(1, 1)
    layer(paddle.ones([1])).backward()
    layer.clear_gradients()
    assert layer.bias.grad.item() == 0
    layer.zero_grad()
    assert layer.bias.grad is None
    assert layer.requires_grad_(False)(paddle.ones([1])).stop_gradient


def test_repr_nests():
    assert repr(nn.Sequential(nn.LayerList([nn.Dropout(0.1)]), nn.Embedding(4, 2, 0))) == (
        "Sequential(\n"
        "  (0): LayerList(\n"
        "    (0): Dropout(p=0.1, axis=None, mode=upscale_in_train, inplace=False)\n"
        "  )\n"
        "  (1): Embedding(4, 2, padding_idx=0, sparse=False, scale_grad_by_freq=False)\n"
        ")"
    )


def test_sequential_indexing():
    relu, tanh, elu = nn.ReLU(), nn.Tanh(), nn.ELU()
    named = nn.Sequential(OrderedDict(a=relu, b=tanh))
    assert (named[0], named["b"], named[-1], list(named[1:])) == (relu, tanh, tanh, [tanh])
    assert list(nn.Sequential(relu).append(tanh).insert(-1, elu)) == [relu, elu, tanh]
    with pytest.raises(IndexError):
        named[2]


@pytest.mark.parametrize("seed", range(5))
def test_layer_list_behaves_as_a_list(seed):
    rng, layers, plain = np.random.default_rng(seed), nn.LayerList(), []
    for _ in range(30):
        new = nn.ReLU()
        action = rng.choice(["append", "insert", "__setitem__", "pop"]) if plain else "append"
        at = int(rng.integers(-len(plain), len(plain))) if plain else 0
        for target in (layers, plain):
            getattr(target, action)(*{"append": [new], "pop": [at]}.get(action, [at, new]))
        assert list(layers.named_children()) == [(str(index), layer) for index, layer in enumerate(plain)]


def test_dicts_and_parameter_containers_register_their_contents():
    first, second = (paddle.create_parameter([1], "float32") for _ in range(2))
    layers = nn.LayerDict({"b": nn.ParameterList([first]), "gone": nn.ReLU()})
    layers.update([("a", nn.ParameterDict({"w": second}))])
    layers.pop("gone")
    assert list(layers.state_dict()) == ["b.0", "a.w"]
    assert layers["b"][0] is first
    assert layers["a"]["w"] is second


def test_parameter_from_data_shares_memory():
    data = paddle.ones([2])
    layer = nn.Module()
    layer.weight = nn.Parameter(data)
    data[0] = 5
    assert [parameter.tolist() for parameter in layer.parameters()] == [[5, 1]]


def test_layers_in_a_static_graph_share_parameters_by_name():
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        x = paddle.static.data("x", [None, 2])
        layer = nn.Linear(2, 2, paddle.ParamAttr("tied", Constant(1.0)))
        y = nn.Dropout(0.0)(nn.ReLU()(nn.Linear(2, 2, paddle.ParamAttr("tied", Constant(1.0)))(layer(x))))
    executor, feed = paddle.static.Executor(), {"x": np.ones([1, 2], "float32")}
    executor.run(startup)
    assert executor.run(main, feed, [y])[0].tolist() == [[4, 4]]
    layer.set_state_dict({"weight": np.eye(2, dtype="float32") * 3, "bias": np.zeros(2, "float32")})
    assert executor.run(main, feed, [y])[0].tolist() == [[9, 9]]
