"""The workloads of `training.py`, each written twice: as a Paddle script, and as one would write it in eager torch."""

from __future__ import annotations

import functools
import types
from collections.abc import Callable
from typing import Any

import numpy as np

Step = Callable[[], Any]


def framework(name: str, on_gpu: bool = False) -> Any:
    """The few things that the workloads spell differently in the two frameworks."""
    if name == "paddle":
        import paddle
        from paddle import nn

        paddle.set_device("gpu" if on_gpu else "cpu")
        return types.SimpleNamespace(
            core=paddle, nn=nn, Layer=nn.Layer, Conv=nn.Conv2D, Norm=nn.BatchNorm2D, Pool=nn.MaxPool2D,
            set_threads=paddle.base.core.set_num_threads, io=paddle.io, prepared=lambda model: model,
            Mean=nn.AdaptiveAvgPool2D, tensor=paddle.to_tensor, no_bias={"bias_attr": False}, batch_first={},
            adam=lambda model: paddle.optimizer.Adam(parameters=model.parameters()),
            clear=lambda optimizer: optimizer.clear_grad(),
            grad=lambda y, x: paddle.grad(y.sum(), x, create_graph=True)[0],
        )  # fmt: skip
    import torch
    from torch import nn

    device = torch.accelerator.current_accelerator() if on_gpu else "cpu"
    return types.SimpleNamespace(
        core=torch, nn=nn, Layer=nn.Module, Conv=nn.Conv2d, Norm=nn.BatchNorm2d, Pool=nn.MaxPool2d,
        set_threads=torch.set_num_threads, io=torch.utils.data, prepared=lambda model: model.to(device),
        Mean=nn.AdaptiveAvgPool2d, no_bias={"bias": False}, batch_first={"batch_first": True},
        tensor=lambda data, stop_gradient=True: torch.tensor(data, device=device, requires_grad=not stop_gradient),
        adam=lambda model: torch.optim.Adam(model.parameters(), fused=True),
        clear=lambda optimizer: optimizer.zero_grad(),
        grad=lambda y, x: torch.autograd.grad(y.sum(), x, create_graph=True)[0],
    )  # fmt: skip


def floats(f: Any, *shape: int, **options: bool) -> Any:
    return f.tensor(np.random.RandomState(0).standard_normal(shape).astype("float32"), **options)


def training(f: Any, model: Any, loss: Step) -> Step:
    optimizer = f.adam(f.prepared(model))

    def step() -> None:
        loss().backward()
        optimizer.step()
        f.clear(optimizer)

    return step


def classifying(f: Any, model: Any, *shape: int) -> Step:
    x, labels = floats(f, *shape), f.tensor(np.arange(shape[0], dtype="int64") % 10)
    return training(f, model, lambda: f.nn.functional.cross_entropy(model(x), labels))


def inferring(f: Any, model: Any, *shape: int) -> Step:
    x = floats(f, *shape)
    f.prepared(model).eval()
    return f.core.no_grad()(lambda: model(x))


def normed_conv(f: Any, channels: int, out: int, size: int, stride: int = 1, groups: int = 1) -> list[Any]:
    return [f.Conv(channels, out, size, stride, size // 2, groups=groups, **f.no_bias), f.Norm(out)]


def resnet(f: Any, depths: list[int], bottleneck: bool) -> Any:
    conv = functools.partial(normed_conv, f)

    class Block(f.Layer):
        def __init__(self, channels: int, width: int, stride: int) -> None:
            super().__init__()
            self.out, relu = width * 4 if bottleneck else width, f.nn.ReLU()
            if bottleneck:
                body = [
                    *conv(channels, width, 1),
                    relu,
                    *conv(width, width, 3, stride),
                    relu,
                    *conv(width, self.out, 1),
                ]
            else:
                body = [*conv(channels, width, 3, stride), relu, *conv(width, width, 3)]
            self.body = f.nn.Sequential(*body)
            is_same = (channels, stride) == (self.out, 1)
            self.skip = f.nn.Identity() if is_same else f.nn.Sequential(*conv(channels, self.out, 1, stride))

        def forward(self, x: Any) -> Any:
            return f.nn.functional.relu(self.body(x) + self.skip(x))

    layers, channels = [*conv(3, 64, 7, 2), f.nn.ReLU(), f.Pool(3, 2, 1)], 64
    for stage, depth in enumerate(depths):
        for number in range(depth):
            layers.append(Block(channels, 64 << stage, 2 if stage and not number else 1))
            channels = layers[-1].out
    return f.nn.Sequential(*layers, f.Mean(1), f.nn.Flatten(), f.nn.Linear(channels, 1000))


def mobilenet_v3_small(f: Any) -> Any:
    conv, relu, swish = functools.partial(normed_conv, f), f.nn.ReLU(), f.nn.Hardswish()

    class Excite(f.Layer):
        def __init__(self, width: int) -> None:
            super().__init__()
            narrow = [f.Conv(width, width // 4, 1), relu, f.Conv(width // 4, width, 1)]
            self.gate = f.nn.Sequential(f.Mean(1), *narrow, f.nn.Hardsigmoid())

        def forward(self, x: Any) -> Any:
            return x * self.gate(x)

    class Block(f.Layer):
        def __init__(
            self, channels: int, size: int, width: int, out: int, excites: bool, act: Any, stride: int
        ) -> None:
            super().__init__()
            body = [*conv(channels, width, 1), act] if width != channels else []
            body += [*conv(width, width, size, stride, width), act] + [Excite(width)] * excites
            self.body, self.is_same = f.nn.Sequential(*body, *conv(width, out, 1)), (channels, stride) == (out, 1)

        def forward(self, x: Any) -> Any:
            return x + self.body(x) if self.is_same else self.body(x)

    blocks = [
        (16, 3, 16, 16, True, relu, 2), (16, 3, 72, 24, False, relu, 2), (24, 3, 88, 24, False, relu, 1),
        (24, 5, 96, 40, True, swish, 2), *[(40, 5, 240, 40, True, swish, 1)] * 2, (40, 5, 120, 48, True, swish, 1),
        (48, 5, 144, 48, True, swish, 1), (48, 5, 288, 96, True, swish, 2), *[(96, 5, 576, 96, True, swish, 1)] * 2,
    ]  # fmt: skip
    head = [f.Mean(1), f.nn.Flatten(), f.nn.Linear(576, 1024), swish, f.nn.Linear(1024, 1000)]
    return f.nn.Sequential(*conv(3, 16, 3, 2), swish, *(Block(*b) for b in blocks), *conv(96, 576, 1), swish, *head)


def small_ops(f: Any) -> Step:
    x, y = floats(f, 8, 8), floats(f, 8, 8)

    def step() -> None:
        for _ in range(50):
            f.core.tanh(f.core.matmul(x + y, y) * 0.5).reshape([4, 16]).sum()

    return step


def three_layers(f: Any) -> Any:
    return f.nn.Sequential(f.nn.Linear(64, 128), f.nn.ReLU(), f.nn.Linear(128, 128), f.nn.ReLU(), f.nn.Linear(128, 10))


def mlp(f: Any) -> Step:
    return classifying(f, three_layers(f), 32, 64)


def static_mlp(f: Any) -> Step:
    if not hasattr(f.core, "static"):  # torch has no static graph, so it runs the eager step.
        return mlp(f)
    f.core.enable_static()
    static = f.core.static
    loss = f.nn.functional.cross_entropy(
        three_layers(f)(static.data("x", [None, 64])), static.data("y", [None], "int64")
    )
    f.core.optimizer.Adam().minimize(loss)
    executor = static.Executor()
    executor.run(static.default_startup_program())
    feed = {"x": np.random.RandomState(0).rand(32, 64).astype("float32"), "y": np.arange(32, dtype="int64") % 10}
    return lambda: executor.run(feed=feed, fetch_list=[loss])


def lenet(f: Any) -> Step:
    features = [f.Conv(1, 6, 3, 1, 1), f.nn.ReLU(), f.Pool(2, 2), f.Conv(6, 16, 5), f.nn.ReLU(), f.Pool(2, 2)]
    head = [f.nn.Flatten(), f.nn.Linear(400, 120), f.nn.Linear(120, 84), f.nn.Linear(84, 10)]
    return classifying(f, f.nn.Sequential(*features, *head), 64, 1, 28, 28)


def transformer(f: Any) -> Step:
    model = f.nn.TransformerEncoder(f.nn.TransformerEncoderLayer(256, 4, 1024, **f.batch_first), 4)
    x = floats(f, 8, 64, 256)
    return training(f, model, lambda: model(x).square().mean())


def lstm(f: Any) -> Step:
    model, x = f.nn.LSTM(256, 256, 2, **f.batch_first), floats(f, 16, 32, 256)
    return training(f, model, lambda: model(x)[0].square().mean())


def second_derivative(f: Any) -> Step:
    model = f.nn.Sequential(f.nn.Linear(1, 32), f.nn.Tanh(), f.nn.Linear(32, 32), f.nn.Tanh(), f.nn.Linear(32, 1))
    x = floats(f, 256, 1, stop_gradient=False)
    return training(f, model, lambda: (f.grad(f.grad(model(x), x), x) + x).square().mean())


def loading(f: Any) -> Step:
    """One pass over 2,048 small images, each cropped, flipped and scaled in NumPy."""
    images = np.random.RandomState(0).randint(0, 256, (2048, 3, 40, 40), dtype="uint8")

    class Images(f.io.Dataset):
        def __len__(self) -> int:
            return len(images)

        def __getitem__(self, index: int) -> tuple[np.ndarray, int]:
            return images[index, :, 4:36, 35:3:-1].astype("float32") / 255, index % 10

    loader = f.io.DataLoader(Images(), batch_size=64, shuffle=True)
    return lambda: sum(1 for _ in loader)


WORKLOADS: dict[str, Callable[[Any], Step]] = {
    "50 rounds of 8x8 ops": small_ops,
    "MLP training": mlp,
    "second-derivative training": second_derivative,
    "LeNet training": lenet,
    "ResNet-18 training": lambda f: classifying(f, resnet(f, [2, 2, 2, 2], False), 8, 3, 96, 96),
    "ResNet-50 inference": lambda f: inferring(f, resnet(f, [3, 4, 6, 3], True), 1, 3, 224, 224),
    "MobileNetV3 inference": lambda f: inferring(f, mobilenet_v3_small(f), 1, 3, 224, 224),
    "Transformer training": transformer,
    "LSTM training": lstm,
    "static MLP training": static_mlp,
}
# Measured in the same way, but left out of the mean.
PIPELINES: dict[str, Callable[[Any], Step]] = {"DataLoader": loading}
