"""Draws programs: lists of one-line statements over a few small tensors, with the helpers of `observe.PRELUDE`."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Collection
from typing import TypeVar

import numpy as np

Shape = tuple[int, ...]
Program = tuple[str, ...]
Statement = TypeVar("Statement", bound=Callable[..., str | None])

MOST_STATEMENTS = 15
_SHAPES: list[Shape] = [(2, 2), (2, 2), (2, 2), (3, 2), (2,), (4,)]
_NUMBERS = [-2.0, -1.5, -0.5, 0.5, 1.0, 1.5, 2.0, 3.0]
_STATEMENTS: dict[Callable[[Writer], str | None], float] = {}


def program(seed: int) -> Program:
    """The program with this number."""
    writer = Writer(random.Random(seed))
    lines = [_new_tensor(writer) for _ in range(writer.rng.randint(1, 2))]
    length = writer.rng.randint(5, MOST_STATEMENTS)
    while len(lines) < length - 1:
        (statement,) = writer.rng.choices(list(_STATEMENTS), list(_STATEMENTS.values()))
        if (line := statement(writer)) is not None:
            lines.append(line)
    return (*lines, _backward(writer))


class Writer:
    """What the statements so far have defined."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.shapes: dict[str, Shape] = {}
        self.leaves: set[str] = set()  # Those made trainable, which refuse most writes while a graph is recorded.
        self.others: dict[str, list[str]] = {"layer": [], "optimizer": [], "hook": []}

    def one_of(self, *options: str) -> str:
        return self.rng.choice(options)

    def tensor(self, preferred: Collection[str] = ()) -> tuple[str, Shape]:
        """A tensor's name and shape. Recent ones are likelier, so that statements build on each other."""
        weights = [at * (20 if name in preferred else 1) for at, name in enumerate(self.shapes, 1)]
        return self.rng.choices(list(self.shapes.items()), weights)[0]

    def like(self, shape: Shape) -> str:
        """A tensor of this shape: mostly one that exists."""
        names = [name for name, known in self.shapes.items() if known == shape]
        return self.rng.choice(names) if names and self.rng.random() < 0.85 else f"tensor({self.values(shape)})"

    def values(self, shape: Shape) -> str:
        return str(np.reshape(self.rng.choices(_NUMBERS, k=math.prod(shape)), shape).tolist())

    def define(self, shape: Shape, expression: str) -> str:
        name = f"t{len(self.shapes)}"
        self.shapes[name] = shape
        if expression.startswith(("leaf", "parameter")):
            self.leaves.add(name)
        return f"{name} = {expression}"

    def new(self, kind: str) -> str:
        self.others[kind].append(f"{kind}{len(self.others[kind])}")
        return self.others[kind][-1]

    def existing(self, kind: str) -> str | None:
        return self.rng.choice(self.others[kind]) if self.others[kind] else None

    def index(self, shape: Shape, advanced: bool = False) -> tuple[str, Shape]:
        """The text between the brackets, and the shape that it picks."""
        options = ["..."]
        if shape:
            options += ["0", "-1", ":", ":1", "::-1", "::2", *(["[0]", "[-1]"] if advanced else [])]
        if len(shape) > 1:
            options += [":, 0", ":, ::-1", "0, -1", "::-1, -1", *([":, [0]"] if advanced else [])]
        text = self.rng.choice(options)
        return text, np.shape(eval(f"array[{text}]", {"array": np.zeros(shape)}))

    def maybe_without_graph(self, line: str, chance: float) -> str:
        return f"with paddle.no_grad(): {line}" if self.rng.random() < chance else line

    def write(self, target: str, line: str) -> str:
        return self.maybe_without_graph(line, 0.97 if target in self.leaves or "." in target else 0.12)


def _statement(weight: float) -> Callable[[Statement], Statement]:
    def register(function: Statement) -> Statement:
        _STATEMENTS[function] = weight
        return function

    return register


@_statement(3)
def _new_tensor(w: Writer) -> str:
    shape = w.rng.choice(_SHAPES)
    form = w.one_of("tensor({})", "leaf({})", "leaf({})", "leaf({})", "parameter({})")
    return w.define(shape, form.format(w.values(shape)))


@_statement(16)
def _computed(w: Writer) -> str:
    x, shape = w.tensor()
    y = w.like(shape)
    options = [
        (shape, text)
        for text in (
            *(f"{x} * 2", f"{x} * 2", f"{x} + 1", f"{x} * {y}", f"{x} + {y}", f"{x} - {y}", f"{x}.tanh()"),
            *(f"{x}.clone()", f"paddle.assign({x})", f"{x}.astype('float32')", f"F.relu({x})", f"{x}.square()"),
            *(f"paddle.to_tensor({x})", f"copy.deepcopy({x})", f"paddle.where({x} > 0, {x}, {y})"),
        )
    ]
    if shape:
        options += [(shape[1:], f"{x}.sum(0)"), ((1, *shape[1:]), f"{x}[[0]]"), (shape, f"{x}.split(1)[0]")]
        options += [((2 * shape[0], *shape[1:]), f"paddle.concat([{x}, {y}])")] * (shape[0] < 3)
    if len(shape) == 2:
        options.append((shape, f"{x} @ {w.like((shape[1], shape[1]))}"))
    return w.maybe_without_graph(w.define(*w.rng.choice(options)), 0.05)


@_statement(14)
def _view(w: Writer) -> str:
    x, shape = w.tensor()
    size = (math.prod(shape),)
    options = [(picked, f"{x}[{index}]") for index, picked in (w.index(shape) for _ in range(5))]
    options += [(size, f"{x}.reshape([-1])"), (size, f"{x}.flatten()")]
    options += [((1, *shape), f"{x}.unsqueeze(0)")] * (len(shape) < 2)
    if shape:
        options.append((shape[1:], f"{x}.unbind()[-1]"))
    if len(shape) == 2:
        options += [(shape[::-1], f"{x}.transpose([1, 0])"), ((min(shape),), f"{x}.diagonal()")]
    return w.maybe_without_graph(w.define(*w.rng.choice(options)), 0.07)


@_statement(4)
def _alias(w: Writer) -> str:
    x, shape = w.tensor()
    return w.define(shape, w.one_of(f"{x}.detach()", f"{x}.detach()", f"{x}.data", f"paddle.Tensor({x})"))


@_statement(9)
def _in_place(w: Writer) -> str:
    x, shape = w.tensor()
    y = w.like(shape)
    calls = ["scale_(3.0)", f"add_({y})", f"subtract_({y})", f"multiply_({y})", "tanh_()", "clip_(-0.75, 1.25)"]
    line = w.one_of(*(f"{x}.{call}" for call in [*calls, "zero_()", "fill_(2.0)"]), f"{x} += {y}", f"F.relu_({x})")
    return w.write(x, line)


@_statement(1)
def _new_layout(w: Writer) -> str | None:
    x, shape = w.tensor()
    if "." in x or not shape or w.rng.random() < 0.5:
        return f"{x}.contiguous()"
    w.shapes[x] = (math.prod(shape),)
    return w.write(x, f"{x}.{w.one_of('reshape_([-1])', 'flatten_()')}")


@_statement(9)
def _item_assignment(w: Writer) -> str | None:
    x, shape = w.tensor()
    index, picked = w.index(shape, advanced=True)
    y = w.like(picked)
    options = [f"{x}[{index}] = 5.0", f"{x}[{index}] = {y}", f"{x}[{index}] = {y}", f"{x}[{index}] += 1"]
    return w.write(x, w.one_of(*options, f"{x}[{x} > 1] = 0.25")) if shape else None


@_statement(7)
def _replacement(w: Writer) -> str:
    x, shape = w.tensor()
    y, array = w.like(shape), f"array({w.values(shape)})"
    options = [f"{x}.set_value({y})", f"{x}.set_value({array})", f"{x}.copy_({y}, True)", f"{x}.data = {y}"]
    return w.maybe_without_graph(w.one_of(*options, f"paddle.assign({y}, {x})", f"paddle.assign({array}, {x})"), 0.2)


@_statement(6)
def _stop_gradient(w: Writer) -> str:
    x, _ = w.tensor()
    return w.one_of(*[f"{x}.stop_gradient = True", f"{x}.stop_gradient = False"] * 3, f"{x}.detach_()")


@_statement(7)
def _observer(w: Writer) -> str:
    x, _ = w.tensor()
    if w.rng.random() < 0.4:
        return f"{x}.retain_grads()"
    if (hook := w.existing("hook")) and w.rng.random() < 0.2:
        return f"{hook}.remove()"
    hook = w.new("hook")
    return f"{hook} = trained({x}).register_hook({w.one_of('watch', 'triple', 'shift')}({hook!r}))"


@_statement(6)
def _gradient(w: Writer) -> str:
    x, shape = w.tensor(w.leaves)
    x, y = f"trained({x})", w.like(shape)
    if w.rng.random() < 0.3:
        return w.define(shape, f"present({x}.grad).detach()")
    return w.one_of(
        *(f"{x}.grad = {y}", f"{x}.grad = present({y}.grad)", f"{x}.clear_grad()", f"{x}.clear_gradient(False)"),
        f"with paddle.no_grad(): present({x}.grad).scale_(0.5)",
    )


def _loss(w: Writer) -> str:
    terms = []
    for _ in range(w.rng.randint(1, 3)):
        x, shape = w.tensor()
        terms.append(w.one_of(f"weigh({x})", f"weigh({x})", f"({x} * {w.like(shape)}).sum()"))
    return " + ".join(terms)


@_statement(8)
def _backward(w: Writer) -> str:
    keep = w.one_of("", "retain_graph=True", "retain_graph=True")
    return f"({_loss(w)}).backward({keep})" if w.rng.random() < 0.9 else f"{w.tensor()[0]}.backward({keep})"


@_statement(3)
def _functional_gradient(w: Writer) -> str:
    x, shape = w.tensor(w.leaves if w.rng.random() < 0.5 else ())
    option = w.one_of("retain_graph=True", "create_graph=True")
    return w.define(shape, f"present(paddle.grad({_loss(w)}, trained({x}), {option}, allow_unused=True)[0])")


@_statement(3)
def _py_layer(w: Writer) -> str:
    x, shape = w.tensor()
    calls = [f"Cube.apply({x})", f"Reverse.apply({x})", f"Pair.apply({x})[{w.rng.randint(0, 1)}]"]
    calls += [f"Halve.apply({x})"] * (x not in w.leaves)
    return w.define(shape, w.one_of(*calls))


@_statement(6)
def _layer(w: Writer) -> str | None:
    layer, other = w.existing("layer"), w.existing("layer")
    if layer is None or w.rng.random() < 0.2:
        name = w.new("layer")
        w.shapes[f"{name}.weight"] = (2, 2)
        return f"{name} = " + (f"linear({w.values((2, 2))})" if layer is None else f"copy.deepcopy({layer})")
    if w.rng.random() < 0.55:
        shape = w.rng.choice([(2, 2), (2,)])
        return w.define(shape, f"{layer}({w.like(shape)})")
    if w.rng.random() < 0.25:
        vector = (6,), f"nn.utils.parameters_to_vector({layer}.parameters())"
        return w.define(*w.rng.choice([((2, 2), f"{layer}.state_dict()['weight']"), vector]))
    return w.one_of(
        *(f"{layer}.weight = {other}.weight", f"{layer}.set_state_dict({other}.state_dict())"),
        *(f"{layer}.clear_gradients()", f"nn.utils.vector_to_parameters({w.like((6,))}, {layer}.parameters())"),
        f"nn.initializer.Constant(0.5)({layer}.weight)",
        f"nn.utils.clip_grad_norm_({layer}.parameters(), 1.0)",
    )


@_statement(6)
def _optimizer(w: Writer) -> str:
    if optimizer := w.existing("optimizer"):
        return f"{optimizer}.{w.one_of('step()', 'step()', 'step()', 'clear_grad()', 'clear_grad(False)')}"
    trained = ", ".join(dict.fromkeys([next(iter(w.shapes)), w.tensor()[0]]))
    option = w.one_of("", "", ", weight_decay=0.25", ", grad_clip=nn.ClipGradByGlobalNorm(1.0)")
    rule = w.one_of("SGD", "Momentum", "Adam", "AdamW")
    return f"{w.new('optimizer')} = paddle.optimizer.{rule}(0.25, parameters=[{trained}]{option})"
