"""Writes one small file in each format: `paddle-compat run --paddle-version V write.py VERSION_OF_OURS/V`.

The folders beside this script are what released versions wrote. They are never written again: when a format changes,
add a folder, with its SHA256SUMS.
Every model computes `relu(x @ W + B)`. That of `jit.save` then doubles it until its sum reaches 100.
"""

import argparse
import os
import sys

import numpy as np

import paddle

W, B = np.arange(6, dtype="float32").reshape(3, 2) / 4 - 0.5, np.array([0.5, -0.25], "float32")


class Doubling(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.linear = paddle.nn.Linear(3, 2)
        self.linear.set_state_dict({"weight": W, "bias": B})

    def forward(self, x):
        y = paddle.nn.functional.relu(self.linear(x))
        while y.sum() < 100:
            y = y * 2
        return y


def write_dynamic(folder):
    layer = Doubling()
    paddle.jit.save(layer, f"{folder}/jit", [paddle.static.InputSpec([None, 3], "float32", "x")])
    for protocol in (2, 4):
        paddle.save(layer.state_dict(), f"{folder}/protocol{protocol}.pdparams", protocol)
    paddle.save(layer.state_dict(), f"{folder}/weights.safetensors", safetensors=True)
    paddle.save(layer.linear.weight, f"{folder}/weight.record", use_binary_format=True)
    kinds = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128".split()
    nested = {
        "tensors": {kind: paddle.to_tensor([0, 1, 3]).astype(kind) for kind in kinds},
        "plain": [7, 0.5, "模型", None, (1, 2), {3}, b"\xff", np.float32(0.25), argparse.Namespace(rate=0.5)],
        "edges": (paddle.to_tensor(2.5), paddle.zeros([0, 2]), np.array(["a", "bc"])),
        "dtype": paddle.bfloat16,
    }
    paddle.save(nested, f"{folder}/nested.pdstate")
    schedule = paddle.optimizer.lr.StepDecay(0.5, 1, gamma=0.5)
    optimizer = paddle.optimizer.Adam(schedule, parameters=layer.parameters())
    layer.linear(paddle.full([1, 3], 2.0)).sum().backward()
    optimizer.step()
    schedule.step()
    paddle.save(optimizer.state_dict(), f"{folder}/adam.pdopt")


def write_fluid(folder):
    from paddle import fluid

    x = fluid.data("x", [None, 3])
    weight, bias = (
        fluid.ParamAttr(name, fluid.initializer.NumpyArrayInitializer(value)) for name, value in (("w", W), ("b", B))
    )
    y = fluid.layers.fc(x, 2, param_attr=weight, bias_attr=bias, act="relu")
    executor = fluid.Executor(fluid.CPUPlace())
    executor.run(fluid.default_startup_program())
    fluid.io.save_inference_model(f"{folder}/separate", ["x"], [y], executor)
    fluid.io.save_inference_model(f"{folder}/combined", ["x"], [y], executor, params_filename="__params__")
    fluid.io.save_params(executor, f"{folder}/params")
    with fluid.dygraph.guard():
        layer = fluid.dygraph.Linear(3, 2)
        layer.set_dict({"weight": W, "bias": B})
        fluid.save_dygraph(layer.state_dict(), f"{folder}/dygraph")


def write_static(folder):
    paddle.enable_static()
    x = paddle.static.data("x", [None, 3])
    weight, bias = (paddle.ParamAttr(name, paddle.nn.initializer.Assign(value)) for name, value in (("w", W), ("b", B)))
    y = paddle.static.nn.fc(x, 2, weight_attr=weight, bias_attr=bias, activation="relu")
    paddle.optimizer.Momentum(0.0, 0.5).minimize(y.sum())
    executor = paddle.static.Executor()
    executor.run(paddle.static.default_startup_program())
    executor.run(feed={"x": np.full([1, 3], 2, "float32")})
    paddle.static.save(paddle.static.default_main_program(), f"{folder}/training")
    paddle.static.save_inference_model(f"{folder}/inference", [x], [y], executor)


if __name__ == "__main__":
    os.makedirs(sys.argv[1])
    for write in [write_fluid] if paddle.__version__.startswith("1.") else [write_dynamic, write_static]:
        write(sys.argv[1])
