"""Small models, one for each line of exported_calls.txt, whose inputs have unknown sizes."""

from pathlib import Path

import numpy as np
import paddle
import paddle.nn.functional as F

LINES = Path(__file__).with_suffix(".txt").read_text().splitlines()[1:]
SPECS = [("x", [None, 4, None, 6], "float32"), ("m", [None, 5], "float32"), ("i", [None, 3], "int64")]


def inputs(batch, height):
    random = np.random.RandomState(batch)
    x, m = (random.standard_normal(shape).astype("float32") for shape in ([batch, 4, height, 6], [batch, 5]))
    return [x, m, random.randint(0, 3, [batch, 3]).astype("int64")]


def put(x, index, value):
    x = x.clone()
    x[index] = value
    return x


def doubled_until_large(x):
    other = x + 1
    while x.abs().sum() < 100:
        x, other = other * 2, x
    return x


def by_sign(x):
    if x.mean() > -0.5:
        return x * 3
    return x[:1] - 1


def rows_in_reverse(x):
    rows = []
    for at in range(x.shape[0]):
        rows.append(x[-1 - at] * 2)
    return paddle.stack(rows)


class Net(paddle.nn.Layer):
    """Its weights and sublayers are made in the first call, and reused in their order in later ones."""

    def __init__(self, line):
        super().__init__()
        self.code, self.parts = compile(f"[{line}]", "<model>", "eval"), []

    def part(self, make):
        self.used += 1
        name = f"part_{self.used}"
        if self.used > len(self.parts):
            self.parts.append(name)
            setattr(self, name, make())
        return getattr(self, name)

    def forward(self, x, m, i):
        self.used = 0
        names = {"paddle": paddle, "F": F, "put": put, "x": x, "m": m, "i": i, "__name__": __name__}
        names["w"] = lambda *shape: self.part(
            lambda: self.create_parameter(list(shape), default_initializer=paddle.nn.initializer.Normal())
        )
        names["layer"] = lambda kind, *args, **kwargs: self.part(lambda: getattr(paddle.nn, kind)(*args, **kwargs))
        names.update(
            {one.__name__: paddle.jit.to_static(one) for one in (doubled_until_large, by_sign, rows_in_reverse)}
        )
        return eval(self.code, names)


def save(line, path):
    """Save the line's model, and return its inputs and results for two sizes."""
    net, feeds = Net(line), [inputs(2, 5), inputs(3, 8)]
    net(*map(paddle.to_tensor, feeds[0]))
    net.eval()
    results = [[result.numpy() for result in net(*map(paddle.to_tensor, feed))] for feed in feeds]
    paddle.jit.save(net, path, [paddle.static.InputSpec(shape, dtype, name) for name, shape, dtype in SPECS])
    return list(zip(feeds, results))
