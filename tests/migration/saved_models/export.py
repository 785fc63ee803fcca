"""Exports the test models with the real Paddle that runs this script, into `paddle-<version>.tar.xz`.

Each model's folder also holds `expected.npz`, with its inputs and Paddle's results. Keep to Python 3.7, for Paddle 1.8.
"""

import os
import re
import tarfile
import tempfile
from pathlib import Path

import numpy as np

import paddle

HERE = Path(__file__).resolve().parent
IS_FLUID = paddle.__version__.startswith("1.")
random = np.random.RandomState(0)


def floats(*shape):
    return random.standard_normal(shape).astype("float32")


# The first axis of each, except for `v`, is saved as unknown.
INPUTS = {
    "x": floats(2, 4, 4, 5),
    "s": floats(2, 3, 4),
    "m": floats(3, 6),
    "n": floats(3, 6),
    "v": floats(6),
    "p": random.uniform(0.1, 0.9, (3, 6)).astype("float32"),
    "k": random.randint(-9, 9, (3, 6)).astype("int32"),
    "b": floats(3, 6) > 0,
    "i": np.array([2, 0, 1], "int64"),
    "boxes": np.array([[0, 0, 6, 5], [1, 1, 7, 6], [5, 2, 8, 4]], "float32"),
    "counts": np.array([2, 1], "int32"),
}


def put(x, index, value):
    return paddle.static.setitem(x + 0, index, value)


def collected(m):
    """A loop that fills a tensor array."""
    array = paddle.tensor.array_write(m, paddle.zeros([1], "int64"))

    def step(at):
        paddle.tensor.array_write(paddle.tensor.array_read(array, at - 1) * 2, at, array)
        return [at + 1]

    paddle.static.nn.while_loop(lambda at: at < 3, step, [paddle.ones([1], "int64")])
    joined = paddle.tensor.manipulation.tensor_array_to_tensor(array, 0)[0]
    return joined, paddle.tensor.array_length(array)


def multiclass_nms(boxes, scores):
    if paddle.__version__.startswith("3."):
        return paddle._C_ops.multiclass_nms3(boxes, scores, None, 0.3, 10, 8, 0.3, False, 1.0, -1)
    block = paddle.static.default_main_program().current_block()
    kinds = {"Out": "float32", "Index": "int32", "NmsRoisNum": "int32"}
    outputs = {slot: block.create_var(name=slot, dtype=kind) for slot, kind in kinds.items()}
    settings = {"score_threshold": 0.3, "nms_top_k": 10, "keep_top_k": 8, "normalized": False, "background_label": -1}
    block.append_op(type="multiclass_nms3", inputs={"BBoxes": boxes, "Scores": scores}, outputs=outputs, attrs=settings)
    return list(outputs.values())


def sequences(x):
    return paddle.fluid.layers.lod_reset(x, target_lod=[0, 2, 3])


def stepped(x):
    layers, rnn = paddle.fluid.layers, paddle.fluid.layers.StaticRNN()
    with rnn.step():
        step = rnn.step_input(x)
        memory = rnn.memory(shape=[-1, 3], batch_ref=step, init_value=0.5, ref_batch_dim_idx=1)
        following = layers.fc([step, memory], 3, act="sin")
        rnn.update_memory(memory, following)
        rnn.output(following, memory)
    return rnn()


def stepped_by_sequence(x):
    layers, rnn = paddle.fluid.layers, paddle.fluid.layers.DynamicRNN()
    with rnn.block():
        step = rnn.step_input(x)
        memory = rnn.memory(shape=[3], value=0.5)
        following = layers.fc([step, memory], 3, act="sin")
        rnn.update_memory(memory, following)
        rnn.output(following)
    return rnn(), layers.sequence_last_step(rnn())


def quantized(m, scales):
    """The ops that quantization-aware training leaves in a model."""
    block = paddle.static.default_main_program().current_block()

    def add(op_type, inputs, slots, **attributes):
        outputs = {
            slot: block.create_var(name=paddle.utils.unique_name.generate(slot), dtype="float32") for slot in slots
        }
        block.append_op(type=op_type, inputs=inputs, outputs=outputs, attrs=attributes)
        return outputs[slots[0]]

    one, results = {"X": m, "InScale": scales[:1]}, []
    for scale, axis, rounding in ((scales[:1], -1, 0), (scales, 1, 1)):
        settings = {"Scale": scale, "ZeroPoint": paddle.zeros_like(scale, "int32")}
        results.append(add("quantize_linear", {"X": m, **settings}, ["Y"], quant_axis=axis, round_type=rounding))
        results.append(add("dequantize_linear", {"X": results[-1], **settings}, ["Y"], quant_axis=axis))
    return results + [
        add("fake_quantize_dequantize_abs_max", {"X": m}, ["Out", "OutScale"], bit_length=4),
        add("fake_channel_wise_quantize_dequantize_abs_max", {"X": m}, ["Out", "OutScale"], quant_axis=1),
        add("fake_quantize_dequantize_moving_average_abs_max", one, ["Out", "OutScale"], is_test=True),
        add("moving_average_abs_max_scale", {"X": m}, ["Out", "OutScale"], is_test=True),
    ]


def flat(value):
    return [one for item in value for one in flat(item)] if isinstance(value, (list, tuple)) else [value]


def keep(folder, feed, results):
    np.savez(str(folder / "expected.npz"), *map(np.array, results), **feed)


def export_expression(line, folder):
    static = paddle.fluid if IS_FLUID else paddle.static
    main, startup, executor = (
        static.Program(),
        static.Program(),
        static.Executor(paddle.fluid.CPUPlace() if IS_FLUID else "cpu"),
    )
    with static.program_guard(main, startup):
        shapes = {name: [6] if name == "v" else [-1, *value.shape[1:]] for name, value in INPUTS.items()}
        data = {name: static.data(name, shapes[name], value.dtype.name) for name, value in INPUTS.items()}
        if IS_FLUID:
            names = {"fluid": static, "L": static.layers}
        else:
            names = {"nn": paddle.nn, "F": paddle.nn.functional, "ops": paddle.vision.ops}
        outputs = flat(eval(line, {**globals(), **names, **data}))
        executor.run(startup)
        for parameter in main.global_block().all_parameters():  # A bias of 0 or a scale of 1 would hide a mix-up.
            slot = static.global_scope().find_var(parameter.name).get_tensor()
            slot.set(random.uniform(0.1, 1, slot.shape()).astype("float32"), executor.place)
        used = [name for name in INPUTS if name in re.findall(r"\w+", line)]
        if IS_FLUID:
            static.io.save_inference_model(str(folder), used, outputs, executor)
            program, feeds, fetches = static.io.load_inference_model(str(folder), executor)
        else:
            static.save_inference_model(str(folder / "model"), [data[name] for name in used], outputs, executor)
            program, feeds, fetches = static.load_inference_model(str(folder / "model"), executor)
    feed = {name: INPUTS[name] for name in feeds}
    keep(folder, feed, executor.run(program, feed, fetches, return_numpy=False))
    (folder / "source.txt").write_text(line)


def export_layer(folder):
    """A model for jit.load, with the losses of three steps of fine-tuning after its result."""
    nn = paddle.nn

    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.conv, self.norm, self.old_norm = nn.Conv2D(4, 3, 3), nn.BatchNorm2D(3), nn.BatchNorm(3)
            self.head = nn.Linear(3, 2)
            self.register_buffer("offset", paddle.to_tensor([0.5, -1.0]))

        def forward(self, x):
            x = self.conv(x)
            x = paddle.tanh(self.norm(x) + self.old_norm(x) * x.detach()).mean([2, 3])
            return self.head(x) + self.offset

    paddle.disable_static()
    paddle.seed(0)
    net, x = Net(), paddle.to_tensor(INPUTS["x"])
    net(x)
    net.eval()
    paddle.jit.save(net, str(folder / "model"), [paddle.static.InputSpec([None, 4, None, None], "float32", "x")])
    loaded = paddle.jit.load(str(folder / "model"))
    results = [loaded(x)]
    loaded.train()
    optimizer = paddle.optimizer.SGD(0.1, parameters=loaded.parameters())
    for _ in range(3):
        results.append(loaded(x).square().mean())
        results[-1].backward()
        optimizer.step()
        optimizer.clear_grad()
    keep(folder, {"x": INPUTS["x"]}, results)


def export_methods(folder):
    """A layer with a second method, whose Python loop and list became ops."""
    spec = [paddle.static.InputSpec([None, 6], "float32", "m")]

    class Net(paddle.nn.Layer):
        def __init__(self):
            super().__init__()
            self.linear = paddle.nn.Linear(6, 2)

        @paddle.jit.to_static(input_spec=spec, full_graph=True)
        def forward(self, m):
            return self.linear(m)

        @paddle.jit.to_static(input_spec=spec, full_graph=True)
        def rows(self, m):
            kept = []
            for at in range(paddle.shape(m)[0]):
                kept.append(self.linear(m[at]) * at)
            last = kept.pop()
            return last, kept[1], paddle.stack(kept)

    net, m = Net(), paddle.to_tensor(INPUTS["m"])
    paddle.jit.save(net, str(folder / "model"))
    loaded = paddle.jit.load(str(folder / "model"))
    keep(folder, {"m": INPUTS["m"]}, [loaded(m), *loaded.rows(m)])


def main():
    lines = (HERE / ("fluid_cases.txt" if IS_FLUID else "cases.txt")).read_text().splitlines()
    with tempfile.TemporaryDirectory() as root:
        getattr(paddle, "enable_static", int)()
        for number, line in enumerate(lines[1:], 2):
            if "#" not in line or line.endswith(f"# Paddle {paddle.__version__[0]}"):
                export_expression(line, Path(root, f"line{number}"))
        if not IS_FLUID:
            export_layer(Path(root, "layer"))
            export_methods(Path(root, "methods"))
        with tarfile.open(str(HERE / f"paddle-{paddle.__version__}.tar.xz"), "w:xz") as archive:
            for file in sorted(Path(root).glob("*/*")):
                entry = tarfile.TarInfo(os.path.relpath(str(file), root))
                entry.size = file.stat().st_size
                with file.open("rb") as content:
                    archive.addfile(entry, content)


if __name__ == "__main__":
    main()
