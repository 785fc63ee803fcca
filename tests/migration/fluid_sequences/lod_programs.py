"""Builds and runs small fluid programs on seeded inputs. It also runs on Paddle 1.8.5, with Python 3.7."""

import contextlib

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers


class Program:
    """Each input is declared and given its value in one call."""

    def __init__(self):
        self.rng, self.feed, self.trained = np.random.RandomState(1), {}, []

    def given(self, values, dtype="float32", *lengths, fixed=False):
        """An input without a gradient, with one list of lengths for each level of LoD."""
        values, name = np.array(values, dtype), f"input{len(self.feed)}"
        self.feed[name] = fluid.LoDTensor()
        self.feed[name].set(values, fluid.CPUPlace())
        self.feed[name].set_recursive_sequence_lengths([list(map(int, level)) for level in lengths])
        return layers.data(name, [len(values) if fixed else -1, *values.shape[1:]], False, dtype, len(lengths))

    def learnt(self, values, *lengths):
        self.trained.append(self.given(values, "float32", *lengths))
        self.trained[-1].stop_gradient = False
        return self.trained[-1]

    def dense(self, *shape):
        return self.learnt(self.rng.uniform(-1, 1, shape))

    def sequences(self, lengths, *shape):
        return self.learnt(self.rng.uniform(-1, 1, (sum(lengths), *shape)), lengths)

    def ids(self, lengths, high, low=0, dtype="int64"):
        return self.given(self.rng.randint(low, high, (sum(lengths), 1)), dtype, lengths)

    def start(self):
        """An executor whose parameters have seeded values."""
        executor = fluid.Executor(fluid.CPUPlace())
        executor.run(fluid.default_startup_program())
        for parameter in fluid.default_main_program().global_block().all_parameters():
            value = self.rng.uniform(-0.8, 0.8, tuple(parameter.shape)).astype("float32")
            fluid.global_scope().find_var(parameter.name).get_tensor().set(value, fluid.CPUPlace())
        return executor

    def run(self, *results):
        """The array and the sequence lengths of each result."""
        found = self.start().run(feed=self.feed, fetch_list=list(results), return_numpy=False)
        return [(np.array(one), one.recursive_sequence_lengths()) for one in found]


@contextlib.contextmanager
def program():
    main, startup, scope = fluid.Program(), fluid.Program(), fluid.Scope()
    with fluid.program_guard(main, startup), fluid.unique_name.guard(), fluid.scope_guard(scope):
        yield Program()


def flattened(nest):
    return [leaf for item in nest for leaf in flattened(item)] if isinstance(nest, (list, tuple)) else [nest]


def digest(values):
    """One number that depends on every element and on its place."""
    return round(float(np.cos(np.arange(values.size)) @ values.ravel()), 5)


def observe(build):
    """Each result's dtype, shape, lengths and digest, and the digest of each gradient, by name."""
    with program() as p:
        results = flattened(build(p))
        block = fluid.default_main_program().global_block()
        sources = p.trained + block.all_parameters()
        floats = [x for x in results if x.dtype == fluid.core.VarDesc.VarType.FP32]
        if sources and floats:
            fluid.backward.append_backward(sum(layers.reduce_sum(layers.sin(x + 0.2)) for x in floats))
        names = [x.name for x in sources if block.has_var(x.name + "@GRAD")]
        found = p.run(*results, *(name + "@GRAD" for name in names))
    outputs, gradients = found[: len(results)], found[len(results) :]
    return {
        "layout": [[str(values.dtype), list(values.shape), lengths] for values, lengths in outputs],
        "values": [digest(values) for values, _ in outputs],
        "gradients": {name: digest(values) for name, (values, _) in zip(names, gradients) if values.any()},
    }
