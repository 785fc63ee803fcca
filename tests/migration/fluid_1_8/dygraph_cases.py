"""Layers, tensors and checkpoints in dygraph."""

import os
import tempfile

import numpy as np
from fluid_recording import case, cases, given, rand

import paddle.fluid as fluid
from paddle.fluid import dygraph as D
from paddle.fluid import layers as L
from paddle.fluid import optimizer as O


def through_layer(spec):
    """The layer's names, and with fixed weights its results and gradients in training, then its results in eval."""
    make, *arrays = spec
    layer, inputs = make(), [D.to_variable(array) for array in arrays]
    for seed, value in enumerate(layer.state_dict().values()):
        value.set_value(np.abs(rand(*value.shape, seed=seed)) if value.stop_gradient else rand(*value.shape, seed=seed))
    inputs[0].stop_gradient = arrays[0].dtype != "float32"
    trained = layer(*inputs)
    first = trained[0] if isinstance(trained, tuple) else trained
    L.reduce_sum(first * D.to_variable(rand(*first.shape, seed=9))).backward()
    gradients = [one.gradient() for one in [inputs[0], *layer.parameters()] if not one.stop_gradient]
    layer.eval()
    return [[[key, one.name] for key, one in layer.state_dict().items()], trained, gradients, layer(*inputs)]


IMAGE, VOLUME, ROWS = rand(2, 4, 5, 5), rand(1, 2, 3, 3, 3), rand(3, 4)
CHANCES, LABELS = 1 / (1 + np.exp(ROWS)), np.array([0, 3, 1], "int64")
cases("dygraph layer", through_layer, {
    "linear": (lambda: D.Linear(5, 2, act="leaky_relu"), IMAGE),
    "conv2d": (lambda: D.Conv2D(4, 2, [3, 2], 2, [1, 0], 1, 2, act="tanh"), IMAGE),
    "conv3d": (lambda: D.Conv3D(2, 2, 2, padding=1, bias_attr=False), VOLUME),
    "conv2d_transpose": (lambda: D.Conv2DTranspose(4, 2, 3, 10, 1, 2, groups=2), IMAGE),
    "conv3d_transpose": (lambda: D.Conv3DTranspose(2, 1, 2, 1, 2, act="relu"), VOLUME),
    "pool": (lambda: D.Pool2D(2, "avg", 2, 1, exclusive=False), IMAGE),
    "pool_ceil": (lambda: D.Pool2D(2, pool_stride=2, ceil_mode=True), IMAGE),
    "pool_global": (lambda: D.Pool2D(pool_type="avg", global_pooling=True), IMAGE),
    "batch_norm": (lambda: D.BatchNorm(4, "relu", is_test=True, momentum=0.5), IMAGE),
    "batch_norm_rows": (lambda: D.BatchNorm(4, trainable_statistics=True), ROWS),
    "batch_norm_global": (lambda: D.BatchNorm(5, param_attr=given(5), data_layout="NHWC", use_global_stats=True), IMAGE),  # noqa: E501
    "layer_norm": (lambda: D.LayerNorm([5, 5], shift=False, act="tanh"), IMAGE),
    "group_norm": (lambda: D.GroupNorm(4, 2, param_attr="scale"), IMAGE),
    "instance_norm": (lambda: D.InstanceNorm(4), IMAGE),
    "embedding": (lambda: D.Embedding([4, 2], padding_idx=-1), LABELS[:, None]),
    "prelu_channel": (lambda: D.PRelu("channel", 4), IMAGE),
    "prelu_element": (lambda: D.PRelu("element", input_shape=[3, 4]), ROWS),
    "bilinear": (lambda: D.BilinearTensorProduct(4, 2, 3, act="sigmoid"), ROWS, rand(3, 2)),
    "gru": (lambda: D.GRUUnit(6), rand(3, 6), rand(3, 2, seed=1)),
    "gru_origin": (lambda: D.GRUUnit(6, None, False, "identity", "tanh", True), rand(3, 6), rand(3, 2, seed=1)),
    "sequential": (lambda: D.Sequential(("a", D.Linear(4, 3)), ("b", D.Linear(3, 1))), ROWS),
    "bce": (D.BCELoss, CHANCES, CHANCES[::-1].copy()),
    "l1": (lambda: D.L1Loss("sum"), ROWS, CHANCES),
    "mse": (D.MSELoss, ROWS, CHANCES),
    "nll": (lambda: D.NLLLoss(ignore_index=1), ROWS, LABELS),
})  # fmt: skip


@case
def dygraph_spectral_norm():
    layer = D.SpectralNorm([3, 4], 1, 2)
    layer.set_dict({"weight_u": rand(4), "weight_v": rand(3)})
    return layer(D.to_variable(ROWS))


@case
def dygraph_tensor_rules():
    x = D.to_variable(rand(3))
    x.stop_gradient = False
    doubled = x * 2
    loss = L.reduce_sum(doubled * doubled)
    (slope,) = D.grad([x * x], [x])
    loss.backward(D.BackwardStrategy())
    return [loss.numpy()[0], x[1], x.gradient(), doubled.gradient(), slope]


@case
def dygraph_eval_is_global():
    layer, dropout, ones = D.Linear(2, 2), D.Dropout(0.25), D.to_variable(np.ones((1, 2), "float32"))
    dropout.eval()
    in_eval = [layer(ones).stop_gradient, dropout(ones), L.dropout(ones, 0.5)]
    dropout.train()
    return [in_eval, layer(ones).stop_gradient]


@case
def dygraph_resumes():
    def run(steps, prefix, resume):
        with fluid.unique_name.guard():
            layer = D.Linear(2, 1, given(2, 1))
            optimizer = O.Adam(D.ExponentialDecay(0.1, 2, 0.5), parameter_list=layer.parameters())
            if resume:
                params, state = fluid.load_dygraph(prefix)
                layer.set_dict(params)
                optimizer.set_dict(state)
            for _ in range(steps):
                loss = L.mean(L.square(layer(D.to_variable(rand(3, 2)))))
                loss.backward()
                optimizer.minimize(loss)
                optimizer.clear_gradients()
            fluid.save_dygraph(layer.state_dict(), prefix)
            fluid.save_dygraph(optimizer.state_dict(), prefix)

    with tempfile.TemporaryDirectory() as folder:
        run(3, os.path.join(folder, "m"), False)
        run(2, os.path.join(folder, "m"), True)
        return [sorted(os.listdir(folder)), fluid.load_dygraph(os.path.join(folder, "m"), keep_name_table=True)]


@case
def dygraph_loader():
    loader = fluid.io.DataLoader.from_generator(capacity=2, return_list=True)
    loader.set_sample_generator(lambda: ((rand(2, seed=at), at) for at in range(5)), 2, drop_last=False)
    return list(loader())
