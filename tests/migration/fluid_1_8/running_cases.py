"""Feeding, executors, files, nets and metrics."""

import contextlib
import os
import tempfile

import numpy as np
from dygraph_cases import IMAGE
from fluid_recording import CPU, case, cases, given, rand, regression, started, stored, ten_steps

import paddle.fluid as fluid
from paddle.fluid import layers as L
from paddle.fluid import optimizer as O


@case
def feeder():
    words, nested = L.data("words", [1], dtype="int64", lod_level=1), L.data("nested", [2], lod_level=2)
    flat, label = L.data("flat", [2, 2]), fluid.data("label", [None], "int32")
    samples = [([1, 2], [[[1, 2]], [[3, 4], [5, 6]]], range(4), 1), ([3], [[[7, 8]]], range(4, 8), 0)]
    made = fluid.create_lod_tensor([[1, 2], [3]], [[2, 1]], CPU)
    return [fluid.DataFeeder([words, nested, "flat", label], CPU).feed(samples), made, flat.shape]


@case
def py_reader_passes():
    reader = L.py_reader(4, [[-1, 2], [-1, 1]], ["float32", "int64"])
    x, label = L.read_file(reader)
    total, executor, seen = x + L.cast(label, "float32"), started(), []
    reader.decorate_paddle_reader(fluid.io.batch(lambda: ((rand(2, seed=at), [at]) for at in range(3)), 2))
    for _ in range(2):
        reader.start()
        with contextlib.suppress(fluid.core.EOFException):
            while True:
                seen += executor.run(fetch_list=[total])
        reader.reset()
    return seen


@case
def parallel_executor():
    loss = regression()[1]
    O.SGD(0.1).minimize(loss)
    started()
    executor = fluid.ParallelExecutor(False, loss.name)
    return [executor.run([loss.name], {"x": rand(4, 2)}) for _ in range(3)]


def files_of(save):
    """The size of each saved file, and the state that loading brings back."""
    O.Momentum(0.1, 0.9).minimize(regression()[1])
    executor = started()
    ten_steps(executor)
    with tempfile.TemporaryDirectory() as folder:
        kind, filename = save
        getattr(fluid.io, f"save_{kind}")(executor, folder, filename=filename)
        executor.run(fluid.default_startup_program())
        getattr(fluid.io, f"load_{kind}")(executor, folder, filename=filename)
        return [{name: os.path.getsize(os.path.join(folder, name)) for name in os.listdir(folder)}, stored()]


cases("files", files_of, {"params": ("params", None), "persistables": ("persistables", "all")})


@case
def inference_folder():
    hidden, loss = regression()
    O.SGD(0.1).minimize(loss)
    executor = started()
    with tempfile.TemporaryDirectory() as folder:
        fluid.io.save_inference_model(folder, ["x"], [hidden], executor)
        with fluid.scope_guard(fluid.Scope()):
            program, feeds, fetches = fluid.io.load_inference_model(folder, executor)
            return [sorted(os.listdir(folder)), feeds, executor.run(program, {"x": rand(3, 2)}, fetches)]


@case
def save_and_load():
    O.Adam(0.1).minimize(regression()[1])
    executor, program = started(), fluid.default_main_program()
    ten_steps(executor)
    with tempfile.TemporaryDirectory() as folder:
        fluid.save(program, os.path.join(folder, "m"))
        executor.run(fluid.default_startup_program())
        fluid.load(program, os.path.join(folder, "m"))
    return stored()


def through_net(spec):
    build, *arrays = spec
    feed = {f"in{at}": array for at, array in enumerate(arrays)}
    shapes = [[None, *np.array(array).shape[1:]] for array in arrays]
    out = build(*(fluid.data(name, shape, lod_level=int(len(shape) == 2)) for name, shape in zip(feed, shapes)))
    executor = started()
    for seed, param in enumerate(fluid.default_main_program().all_parameters()):
        if param.trainable:
            fluid.global_scope().find_var(param.name).get_tensor().set(rand(*param.shape, seed=seed), CPU)
    return [sorted(stored()), executor.run(feed=feed, fetch_list=[out])]


cases("net", through_net, {
    "conv_group": (lambda x: fluid.nets.img_conv_group(x, [2, 3], 2, [1, 0], 3, "relu", None, [True, False]), IMAGE),
    "glu": (lambda x: fluid.nets.glu(x, 1), IMAGE),
    "attention": (lambda q, k: fluid.nets.scaled_dot_product_attention(q, k, k), rand(2, 3, 4), rand(2, 5, 4)),
    "heads": (lambda q, k: fluid.nets.scaled_dot_product_attention(q, k, k, 2), rand(2, 3, 4), rand(2, 5, 4)),
    "sequence": (lambda x: fluid.nets.sequence_conv_pool(x, 2, 3), fluid.create_lod_tensor(rand(5, 2), [[2, 3]], CPU)),
})  # fmt: skip


@case
def metrics():
    M, scores = fluid.metrics, np.random.RandomState(0).rand(40, 1)
    labels = (scores + rand(40, 1) * 0.4 > 0.5).astype("int64")
    both, auc, accuracy = M.CompositeMetric(), M.Auc("auc", num_thresholds=20), M.Accuracy()
    chunks, distance = M.ChunkEvaluator(), M.EditDistance("distance")
    both.add_metric(M.Precision())
    both.add_metric(M.Recall())
    for part in (slice(0, 10), slice(10, 40)):
        both.update(scores[part], labels[part])
        auc.update(np.hstack([1 - scores, scores])[part], labels[part])
        accuracy.update(scores[part.start], part.stop)
        chunks.update(part.stop, part.stop + 3, part.start + 1)
        distance.update(labels[part] * 2.0, part.stop - part.start)
    return [one.eval() for one in (both, auc, accuracy, chunks, distance)]


def over_places(feed):
    """A summed loss and batch norm, which both tell the places' parts from one joined batch."""
    x = fluid.data("x", [None, 2])
    loader = fluid.io.DataLoader.from_generator([x], 2, iterable=False) if feed is None else None
    loss = L.reduce_sum(L.square(L.fc(L.batch_norm(x * 2), 1, param_attr=given(2, 1)) + 1))
    O.Momentum(0.01, 0.9).minimize(loss)
    program = fluid.CompiledProgram(fluid.default_main_program())
    program.with_data_parallel(loss.name, places=fluid.cpu_places(2))
    executor = started()
    if loader is not None:
        loader.set_batch_generator(lambda: ([rand(3, 2, seed=seed)] for seed in range(4))).start()
    losses = [executor.run(program, feed, [loss]) for _ in range(2)]
    return losses, [fluid.executor._fetch_var(one.name) for one in fluid.default_main_program().all_parameters()]


cases("places", over_places, {
    "one_feed": {"x": rand(7, 2)}, "a_feed_each": [{"x": rand(3, 2)}, {"x": rand(4, 2, seed=1)}], "loader": None,
})  # fmt: skip


@case
def optimizer_in_a_branch():
    x, turn = fluid.data("x", [2, 2]), fluid.data("turn", [1])
    hidden = L.fc(x, 2, param_attr=given(2, 2), act="tanh")
    outer = L.mean(hidden)

    def train(loss):
        O.SGD(0.5).minimize(loss)
        return loss

    loss = L.cond(turn > 0, lambda: train(L.mean(L.square(hidden))), lambda: train(outer))
    executor = started()
    losses = [executor.run(feed={"x": rand(2, 2), "turn": np.float32([one])}, fetch_list=[loss]) for one in (1, 0, 1)]
    return losses, stored()


@case
def random_seed_reaches_each_op():
    fluid.default_main_program().random_seed = fluid.default_startup_program().random_seed = 3
    pairs = [L.create_parameter([4], "float32") for _ in "ab"] + [L.dropout(L.ones([32], "float32"), 0.5) for _ in "ab"]
    found = started().run(fetch_list=pairs)
    return [np.array_equal(*found[:2]), np.array_equal(*found[2:])]
