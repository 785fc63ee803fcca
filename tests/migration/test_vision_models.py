"""Image models. The checksums and outputs are Paddle's."""

import pickle
import zlib

import numpy as np
import pytest

import paddle
from paddle.vision import models

LAYOUTS = {
    "LeNet": 3124175454,
    "alexnet": 3476826194,
    "vgg11": 2286516041,
    "vgg19": 1841823317,
    "resnet18": 2340613308,
    "resnext50_32x4d": 757009779,
    "wide_resnet50_2": 2871593226,
    "mobilenet_v1": 3513557386,
    "mobilenet_v2": 3378235924,
    "mobilenet_v3_small": 1817383697,
    "mobilenet_v3_large": 758339015,
    "densenet121": 2803303674,
    "squeezenet1_0": 2160516150,
    "googlenet": 2796776303,
    "inception_v3": 1358097391,
    "shufflenet_v2_x2_0": 1278044959,
}
OUTPUTS = [
    ("LeNet", {}, 28, [1.31342, 3.06896]),
    ("alexnet", {"num_classes": 0}, 64, [1.18424, 0.973294]),
    ("resnet18", {"num_classes": 5}, 33, [2.44431, 3.6041]),
    ("mobilenet_v1", {"scale": 0.25}, 33, [0.199828, 0.449595]),
    ("mobilenet_v2", {"scale": 0.35}, 33, [0.276367, 0.984571]),
    ("mobilenet_v3_small", {"scale": 0.5}, 33, [0.415625, 0.42904]),
    ("densenet121", {"num_classes": 0}, 33, [2.05663, 0.274776]),
    ("squeezenet1_1", {}, 64, [0.00887099, 0.139]),
    ("googlenet", {}, 224, [0.93177, 0.616606, 0.748581]),
    ("inception_v3", {"num_classes": 0}, 107, [0.566616, 0.276344]),
    ("shufflenet_v2_x0_25", {}, 33, [0.624368, 0.663282]),
]


def layout(name):
    """A checksum of the keys, their order, the shapes and the generated names."""
    with paddle.utils.unique_name.guard(), paddle.LazyGuard():
        state = getattr(models, name)().state_dict()
    return zlib.crc32(repr([(key, list(value.shape), value.name) for key, value in state.items()]).encode())


def output(name, settings, side):
    """Mean sizes of the model's outputs, with seeded weights that keep the signal alive."""
    model, rng = getattr(models, name)(**settings), np.random.default_rng(0)
    model.eval()
    for key, value in model.state_dict().items():
        noise = rng.random(value.shape, "float32") - 0.5
        if noise.ndim > 1:
            noise *= (16 / (noise[:1].size or 1 if noise.ndim == 4 else len(noise))) ** 0.5
        value.set_value(noise + 1 if noise.ndim == 1 and key.endswith(("weight", "variance")) else noise)
    with paddle.no_grad():
        out = model(paddle.to_tensor(rng.normal(size=(1, 1 if name == "LeNet" else 3, side, side)), "float32"))
    return [float(part.abs().mean()) for part in (out if isinstance(out, tuple) else [out[:, :2], out])]


@pytest.mark.parametrize("name", LAYOUTS)
def test_state_dict(name):
    assert layout(name) == LAYOUTS[name]


@pytest.mark.parametrize(("name", "settings", "side", "wanted"), OUTPUTS)
def test_output(name, settings, side, wanted):
    assert output(name, settings, side) == pytest.approx(wanted, rel=2e-4)


def test_a_builder_is_a_plain_function():
    assert pickle.loads(pickle.dumps(models.resnet18)) is paddle.vision.resnet18


def test_weights_that_are_not_published_are_refused():
    with pytest.raises(AssertionError, match=r"mobilenetv1_0\.25"):
        models.mobilenet_v1(pretrained=True, scale=0.25)
