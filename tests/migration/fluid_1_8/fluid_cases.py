"""Small fluid programs whose results are recorded in `recorded.json`.

To record them again, run this file with real Paddle 1.8.5. It has to stay valid Python 3.7.
"""

import contextlib
import json
import os
import runpy
import tempfile

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import dygraph as D
from paddle.fluid import layers as L
from paddle.fluid import optimizer as O

HERE = os.path.dirname(os.path.abspath(__file__))
RECORDED = os.path.join(HERE, "recorded.json")
CPU = fluid.CPUPlace()
CASES = {}


def rand(*shape, seed=0):
    return np.random.RandomState(seed).randn(*shape).astype("float32")


def given(*shape, seed=0, **options):
    return fluid.ParamAttr(initializer=fluid.initializer.NumpyArrayInitializer(rand(*shape, seed=seed)), **options)


def plain(value):
    """JSON data. An array becomes its dtype, its shape, and up to 12 elements from all over it."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if isinstance(value, fluid.LoDTensor):
        return [plain(np.array(value)), value.lod()]
    value = value.numpy() if isinstance(value, fluid.core.VarBase) else value
    if isinstance(value, np.ndarray):
        picked = value.ravel()[np.linspace(0, value.size - 1, min(value.size, 12)).astype(int)]
        return [f"{value.dtype}{list(value.shape)}", *plain(picked.tolist())]
    value = value.item() if isinstance(value, np.generic) else value
    return float(f"{value:.6g}") if isinstance(value, float) else value


def result_of(name):
    programs = fluid.program_guard(fluid.Program(), fluid.Program())
    mode = D.guard(CPU) if name.startswith("dygraph") else contextlib.nullcontext()
    with programs, fluid.scope_guard(fluid.Scope()), fluid.unique_name.guard(), mode:
        return plain(CASES[name]())


def case(function):
    CASES[function.__name__] = function
    return function


def cases(prefix, run, table):
    CASES.update({f"{prefix} {name}": (lambda one=one: run(one)) for name, one in table.items()})


def started():
    executor = fluid.Executor(CPU)
    executor.run(fluid.default_startup_program())
    return executor


def stored():
    variables = [one.name for one in fluid.default_main_program().list_vars() if one.persistable]
    return {name: fluid.executor._fetch_var(name) for name in sorted(variables) if name not in ("feed", "fetch")}


def regression():
    hidden = L.fc(fluid.data("x", [None, 2]), 2, param_attr=given(2, 2), bias_attr=given(2, seed=1, learning_rate=0.5))
    return hidden, L.mean(L.square(hidden))


def ten_steps(executor=None):
    executor = executor or started()
    for step in range(10):
        executor.run(feed={"x": rand(3, 2, seed=step)})
    return stored()


def example(name):
    return list(runpy.run_path(os.path.join(HERE, "..", "..", "..", "examples", "fluid", name))["train"]())


cases("curve", example, {name: f"{name}.py" for name in ("linear_regression", "digits_cnn", "word2vec", "dqn")})

is_weight = lambda param: ".w" in param.name  # noqa: E731
OPTIMIZERS = {
    "sgd": lambda **given: O.SGD(0.1, **given),
    "nesterov": lambda **given: O.Momentum(0.1, 0.9, use_nesterov=True, **given),
    "adam": lambda **given: O.Adam(0.1, epsilon=0.01, **given),
    "adamax": lambda **given: O.Adamax(0.1, epsilon=0.01, **given),
    "adagrad": lambda **given: O.Adagrad(0.1, 0.01, initial_accumulator_value=0.5, **given),
    "adadelta": lambda **given: O.Adadelta(0.1, 0.01, **given),
    "rmsprop": lambda **given: O.RMSPropOptimizer(0.01, momentum=0.5, centered=True, **given),
    "decayed_adagrad": lambda **given: O.DecayedAdagrad(0.1, 0.9, 0.01, **given),
    "lars": lambda **given: O.LarsMomentum(0.5, 0.9, 0.1, 0.01, **given),
    "ftrl": lambda **given: O.Ftrl(0.5, 0.1, 0.3, **given),
    "ftrl_power": lambda **given: O.Ftrl(0.5, lr_power=-0.7, **given),
    "lamb": lambda **given: O.LambOptimizer(0.1, 0.2, exclude_from_weight_decay_fn=is_weight, **given),
    "dpsgd": lambda **given: O.Dpsgd(0.1, 0.5, 4.0, 1e-9, **given),
    "l1": lambda **given: O.Momentum(0.1, 0.5, regularization=fluid.regularizer.L1Decay(0.1), **given),
    "clip_value": lambda **given: O.SGD(0.1, grad_clip=fluid.clip.GradientClipByValue(0.2, -0.1), **given),
    "clip_some": lambda **given: O.SGD(
        0.1, grad_clip=fluid.clip.GradientClipByGlobalNorm(0.3, "g", is_weight), **given
    ),
    "piecewise": lambda **given: O.SGD(L.piecewise_decay([2, 5], [0.3, 0.1, 0.01]), **given),
    "warmup": lambda **given: O.SGD(L.linear_lr_warmup(L.cosine_decay(0.2, 2, 6), 4, 0.05, 0.2), **given),
}


def static_training(make):
    make().minimize(regression()[1])
    return ten_steps()


def dygraph_training(make):
    layer = D.Linear(2, 2, given(2, 2), given(2, seed=1, learning_rate=0.5))
    optimizer = make(parameter_list=layer.parameters())
    for step in range(10):
        loss = L.mean(L.square(layer(D.to_variable(rand(3, 2, seed=step)))))
        loss.backward()
        optimizer.minimize(loss)
        layer.clear_gradients()
    return [layer.parameters(), optimizer.current_step_lr(), sorted(optimizer.state_dict())]


cases("static", static_training, {**OPTIMIZERS, "lookahead": lambda: O.LookaheadOptimizer(O.SGD(0.1), 0.3, 4)})
cases("dygraph", dygraph_training, OPTIMIZERS)


def sparse_training(make):
    vectors = fluid.embedding(fluid.data("ids", [None], "int64"), [4, 1], True, param_attr=given(4, 1))
    make().minimize(L.mean(L.square(vectors)))
    executor = started()
    for ids in ([0, 1], [1, 1], [0, 2], [0, 0]):
        executor.run(feed={"ids": np.array(ids, "int64")})
    return stored()["embedding_0.w_0"]


SPARSE = {name: OPTIMIZERS[name] for name in ("nesterov", "adam", "adagrad", "rmsprop", "l1", "lamb")}
cases("sparse", sparse_training, {**SPARSE, "lazy_adam": lambda: O.Adam(0.1, lazy_mode=True)})


@case
def clipping_set_beforehand():
    hidden, loss = regression()
    hidden._set_error_clip(fluid.clip.ErrorClipByValue(0.3))
    fluid.clip.set_gradient_clip(fluid.clip.GradientClipByNorm(0.1))
    O.SGD(0.1).minimize(loss)
    return ten_steps()


def averaging(make):
    O.SGD(0.1).minimize(regression()[1])
    average = make()
    getattr(average, "update", list)()
    executor = started()
    ten_steps(executor)
    with average.apply(executor):
        inside = stored()["fc_0.w_0"]
    return [inside, stored()["fc_0.w_0"]]


cases(
    "average", averaging, {"model": lambda: O.ModelAverage(0.5, 2, 3), "ema": lambda: O.ExponentialMovingAverage(0.7)}
)

DECAYS = {
    "exponential": lambda: L.exponential_decay(1.0, 3, 0.5),
    "natural_exp": lambda: L.natural_exp_decay(1.0, 3, 0.5, True),
    "inverse_time": lambda: L.inverse_time_decay(1.0, 3, 0.5, True),
    "polynomial": lambda: L.polynomial_decay(1.0, 3, 0.1, 2.0),
    "polynomial_cycle": lambda: L.polynomial_decay(1.0, 3, 0.1, 2.0, True),
    "noam": lambda: L.noam_decay(4, 3, 2.0),
}


def static_rates(make):
    rate, executor = make(), started()
    return np.concatenate([executor.run(fetch_list=[rate])[0] for _ in range(9)])


def dygraph_rates(make):
    schedule, rates = make(), []
    for loss in (3, 2, 2, 2, 2, 2, 2, 1, 1):
        rates.append(schedule().numpy())
        getattr(schedule, "epoch", list)()
        if isinstance(schedule, D.ReduceLROnPlateau):
            schedule.step(D.to_variable(np.array([loss], "float32")))
    return [np.concatenate(rates), schedule.state_dict()]


cases("rates", static_rates, DECAYS)
cases("dygraph rates", dygraph_rates, {
    **DECAYS,
    "step": lambda: D.StepDecay(1.0, 2, 0.5),
    "multi_step": lambda: D.MultiStepDecay(1.0, [2, 3]),
    "lambda": lambda: D.LambdaDecay(0.5, lambda epoch: epoch + 2.0),
    "plateau": lambda: D.ReduceLROnPlateau(1.0, patience=1, cooldown=1, min_lr=0.05),
})  # fmt: skip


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


def words(width, lengths, name="x", seed=0):
    variable = L.data(name, [width], lod_level=len(lengths), stop_gradient=False)
    return variable, {name: fluid.create_lod_tensor(rand(sum(lengths[-1]), width, seed=seed), lengths, CPU)}


def with_gradient(result, x, feed):
    fluid.backward.append_backward(L.reduce_sum(L.square(result)))
    out, gradient = started().run(feed=feed, fetch_list=[result, x.name + "@GRAD"], return_numpy=False)
    return out, np.array(gradient)


@case
def concat_keeps_sequences():
    x, feed = words(2, [[1, 2]])
    return with_gradient(L.concat([x, x * 2]), x, feed)


@case
def a_batch_of_sequences_counts_them():
    x, feed = words(2, [[1, 2]])
    return started().run(feed=feed, fetch_list=[L.fill_constant_batch_size_like(x, [3, -1], "float32", 1, 0, 1)])


@case
def dygraph_tensors_are_variables():
    return [isinstance(one, fluid.Variable) for one in (D.to_variable(rand(2)), D.Linear(1, 1).weight, rand(2))]


@case
def gradient_op_of_an_op():
    x, y = fluid.data("x", [2]), fluid.data("y", [2])
    (op,), sources = fluid.core.get_grad_op_desc(L.elementwise_mul(x, y).op.desc, {"y@GRAD"}, [])
    return [op.type(), sorted(op.input_arg_names()), op.output_arg_names(), sources]


def quadrilaterals(count, seed=0):
    """Askew, and some not convex. Those that follow each other lie near each other."""
    square = np.float32([0, 0, 4, 0, 4, 3, 0, 3])
    return square + rand(count, 8, seed=seed) * 0.6 + np.arange(count, dtype="float32")[:, None] // 2


def suppress_polygons(layer):
    boxes, scores = fluid.data("boxes", [1, 9, 8]), fluid.data("scores", [1, 1, 9])
    found = layer(boxes, scores, 0.1, 20, 20, 0.35, background_label=-1)
    feed = {"boxes": quadrilaterals(9)[None], "scores": abs(rand(1, 1, 9))}
    return started().run(feed=feed, fetch_list=[found], return_numpy=False)


cases("polygons", suppress_polygons, {name: getattr(L, name) for name in ("multiclass_nms", "locality_aware_nms")})


@case
def straightened_regions():
    x, quads = L.data("x", [2, 5, 6], stop_gradient=False), fluid.data("quads", [None, 8], lod_level=1)
    out, mask, maps = L.roi_perspective_transform(x, quads, 3, 6, 0.9)
    fluid.backward.append_backward(L.reduce_sum(L.square(out)))
    feed = {"x": rand(2, 2, 5, 6), "quads": fluid.create_lod_tensor(quadrilaterals(5), [[2, 3]], CPU)}
    sums = [L.reduce_sum(L.cast(one, "float32"), [1, 2, 3]) for one in (out, mask)]
    return list(map(np.array, started().run(feed=feed, fetch_list=[*sums, maps, "x@GRAD"], return_numpy=False)))


def mean_with_padding(options):
    out = L.pool2d(fluid.data("x", [None, 1, None, 4]), 3, "avg", 2, exclusive=False, **options)
    return started().run(feed={"x": rand(1, 1, 6, 4)}, fetch_list=[out])


cases("whole windows", mean_with_padding, {
    "same": {"pool_padding": "SAME"}, "uneven": {"pool_padding": [0, 1, 1, 2]}, "even": {"pool_padding": 1},
    "ceil": {"pool_padding": 1, "ceil_mode": True},
})  # fmt: skip


@case
def decay_by_hand():
    weight = given(2, 1, regularizer=fluid.regularizer.L1Decay(0.5))
    pairs = fluid.backward.append_backward(
        L.mean(L.fc(fluid.data("x", [3, 2]), 1, param_attr=weight, bias_attr=given(1)))
    )
    decayed = fluid.regularizer.append_regularization_ops(pairs, fluid.regularizer.L2Decay(0.1))
    return started().run(feed={"x": rand(3, 2)}, fetch_list=[gradient for _, gradient in decayed])


@case
def conditional_block():
    x, out = fluid.data("x", [1]), L.zeros([1], "float32")
    for step, test, is_scalar in ((1, x > 0, True), (10, x, False)):
        with L.control_flow.ConditionalBlock([test], is_scalar).block():
            L.assign(out + step, out)
    executor = started()
    return [executor.run(feed={"x": np.float32([value])}, fetch_list=[out]) for value in (1, -1)]


@case
def generated_layer():
    layer = L.layer_function_generator.generate_layer_fn("smooth_l1_loss")
    x, y = fluid.data("x", [2, 3]), fluid.data("y", [2, 3])
    out = layer(x, y, inside_weight=y, outside_weight=x, sigma=2.0, act="tanh")
    return started().run(feed={"x": rand(2, 3), "y": rand(2, 3, seed=1) / 4}, fetch_list=[out])


def through_an_array(level):
    x, feed = words(2, [[1, 2], [2, 1, 3]])
    table = L.control_flow.lod_rank_table(x, level)
    steps = L.control_flow.lod_tensor_to_array(x, table)
    first, whole = L.array_read(steps, L.zeros([1], "int64")), L.control_flow.array_to_lod_tensor(steps, table)
    return started().run(
        feed=feed, fetch_list=[first, whole, L.control_flow.max_sequence_len(table)], return_numpy=False
    )


cases("ranked", through_an_array, {"outer": 0, "inner": 1})


@case
def text_matching():
    (x, feed), (y, other), layers = words(2, [[2, 3]]), words(2, [[3, 1]], "y", 1), fluid.contrib.layers
    scores = layers.match_matrix_tensor(x, y, 2, "tanh", given(2, 2, 2))[0]
    image = layers.var_conv_2d(scores, x, y, 2, 3, [2, 3], param_attr=given(3, 12))
    return with_gradient(layers.sequence_topk_avg_pooling(image, x, y, [1, 2], 3), x, {**feed, **other})


@case
def dygraph_tree_conv():
    layer = D.TreeConv(2, 3, 2, param_attr=given(2, 3, 3, 2))
    return layer(D.to_variable(rand(1, 4, 2)), D.to_variable(np.int32([[[1, 2], [1, 3], [3, 4]]])))


@case
def data_norm_by_slots():
    x, values = L.data("x", [4], stop_gradient=False), rand(3, 4)
    values[1, 2] = 0
    out = L.data_norm(x, slot_dim=2, enable_scale_and_shift=True, param_attr={"bias": 0.5}, name="dn")
    fluid.backward.append_backward(L.reduce_sum(L.square(out)))
    names = ["x", "dn.batch_size", "dn.batch_sum", "dn.batch_square_sum", "dn.bias"]
    return started().run(feed={"x": values}, fetch_list=[out] + [name + "@GRAD" for name in names])


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(result_of(name), sort_keys=True)}" for name in CASES]
    with open(RECORDED, "w") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")
