"""Random functions with branches, loops, lists, aliases, Python state and arithmetic on unknown sizes.

A template's holes are `{kind}`, filled from the table of that kind. Each name keeps one type, so most functions run.
"""

from __future__ import annotations

import dataclasses
import re
import textwrap
from random import Random

# The inputs: two vectors and a matrix, whose four sizes are independent.
SHAPES = {"x": [None], "y": [None], "m": [None, None]}

HEAD = """
import contextlib, dataclasses, math
import numpy as np

class Halve(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, v):
        return v / 2 if v.sum() > 0 else v

    @staticmethod
    def backward(ctx, gradient):
        return gradient

@dataclasses.dataclass
class Box:
    t: object
    k: object

    @property
    def scaled(self):
        return self.t * self.k if isinstance(self.k, int) else self.t

    def __getitem__(self, count):
        return self.t[:count] if type(count) is int and count > 1 else self.t

def doubled(v):
    return v * 2 if isinstance(v, paddle.Tensor) else v

@paddle.no_grad()
def shrunk(v):
    while v.abs().sum() > 40:
        v = v / 4
    return v

def first_large(v, limit):
    for at in range(min(len(v), 3)):
        if v[at] > limit:
            return at
    return -1

def mark(v, k):
    v[:1] = k

def pairs(v):
    yield v[:1]
    yield v[1:] if len(v) > 2 else v

twice_if_long = lambda v: v * 2 if len(v) > 2 else v
COUNTS = {"calls": 0}
"""

# What a function starts with, if it mentions the name.
_STARTS = {
    "a": "a = x * 1",
    "b": "b = y + 1",
    "c": "c = paddle.concat([y, x])",
    "p": "p = m * 1",
    "s": "s = x.sum()",
    "i": "i = len(x)",
    "j": "j = 2",
    "u": "u = 0.5",
    "items": "items = [y]",
    "found": "found = []",
    "pair": "pair = [x + 2, y * 2]",
    "other": "other = [x + 3, y * 3]",
    "state": 'state = {"gain": [1.0], "t": y}',
    "box": "box = Box(x, 1)",
    "maybe": "maybe = None",
    "table": "table = np.array([1.0, 2.0, 3.0])",
    "seen": "seen = {1}",
    "steps": "steps = iter(range(1, 500))",
    "COUNTS": 'COUNTS["calls"] = 0',
    "self.k": "self.k = 1",
    "bump": "count = 0\ndef bump():\n    nonlocal count\n    count += 1\n    return count",
}


def _options(text: str) -> list[str]:
    """Templates are separated by `;`. One that is there twice is drawn twice as often."""
    return [option.strip().replace("\\n", "\n") for option in text.split(";")]


# For each kind: the templates that hold no expression of their own, and the others.
_TABLES: dict[str, tuple[list[str], list[str]]] = {
    "own": (_options("a; a; b; b; c"), []),
    "small": (_options("0; 1; 1; 2; 2; 3"), []),
    "large": (_options("300; 840; 1680; 2000; 4096"), []),
    "order": (_options("<; <=; >; >=; ==; !="), []),
    "size": (_options("len(x); y.shape[0]; m.shape[0]; m.shape[1]; len({own}); {own}.shape[0]; m.size; i"), []),
    "count": (_options("{size} % 4; min({size}, 3); min(len(x), len(y), 2); abs({size} - {size}) % 3"), []),
    "int": (
        _options("{size}; {size}; {size}; {small}; i; j; {large}"),
        _options(
            """{int} + {int}; {int} - {int}; {size} - {size}; {int} * {small}; {int} // 2; ({int}) // -3; ({int}) % 3;
            min({int}, {int}); max({int}, {int}); abs({int}); -{size}; int({float}); round({float}); math.ceil({float});
            math.floor({float}); len({vector}); int(np.prod(m.shape)); ({int} if {test} else {int}); ({size} or {int});
            ({size} and {int}); 2 ** ({count}); first_large({vector}, {small}); int(({vector} > 0).sum()); len(items);
            divmod({int}, 3)[1]; sum(m.shape); [4, 5, 6, 7][{count}]; {1: 5, 2: 6, 0: 7}[{size} % 3]; box.k; self.k;
            bump(); COUNTS["calls"]; len(seen); next(steps); int({size} > {size}); len(range({int}, {int}, 2))"""
        ),
    ),
    "float": (
        _options("u; 0.5; {size} / 2; {size} * 0.1; {size} * 0.7"),
        _options(
            """({int}) / 4; {float} + {int}; math.sqrt({size}); float({scalar}); {scalar}.item(); state["gain"][0];
            float(table[0]); ({float}) // 2; max({float}, {float})"""
        ),
    ),
    "scalar": (
        _options("s; {own}.sum(); y.sum(); p.sum()"),
        _options("{vector}.sum(); ({scalar} * {small} - {scalar}); {own}[0]; {own}[-1]; ({scalar} + ({int}))"),
    ),
    "vector": (
        _options("{own}; {own}; {own}; x; y"),
        _options(
            """{vector}[{int}:]; {vector}[:{int}]; {own}[{int}:{int}]; {vector}[::2]; {vector}[::-1]; ({vector} * 2);
            ({vector} + ({int})); ({vector} * ({float})); ({vector} - {scalar}); paddle.concat([{vector}, y]);
            paddle.concat([x[{int}:], {vector}]); paddle.zeros([abs({int}) % 5000]); paddle.full([{count}], 2.0);
            paddle.arange(abs({int}) % 5000).astype("float32"); {matrix}.reshape([-1]); {matrix}.flatten();
            {matrix}.sum(0); {matrix}[0]; {matrix}[:, 0]; {vector}.clone(); {vector}.detach();
            {vector}.astype("float32"); ({vector} if {test} else {vector}); a[a > 0]; Halve.apply({vector});
            shrunk({vector}); twice_if_long({vector}); paddle.concat(items); items[-1]; pair[0]; other[0]; state["t"];
            box.t; paddle.concat(list(pairs({vector}))); (y if maybe is None else maybe);
            box.scaled; box[{size}]; list(map(doubled, [{vector}, 1]))[0]; paddle.to_tensor({vector}.numpy() * 2);
            {vector}.unsqueeze(0).squeeze(0); {matrix}.squeeze().flatten();
            ({vector}.astype("int32") * ({count})).astype("float32"); paddle.concat([y, *found]);
            paddle.static.nn.cond({scalar} > 0, lambda: {vector}, lambda: {vector})"""
        ),
    ),
    "matrix": (
        _options("p; p; m"),
        _options("{matrix}.T; {matrix}[{int}:]; {matrix}[:, :{int}]; ({matrix} + 1); {vector}.unsqueeze(1)"),
    ),
    "test": (
        _options("{scalar} > {small}; {size} {order} {size}; {size} {order} {small}; {size} > {large}; {size} % 2"),
        _options(
            """{int} {order} {int}; {scalar} {order} {scalar}; {float} < {int}; ({test} and {test}); ({test} or {test});
            (not {test}); {int} < {int} <= {int}; (len(a) > 0 and a[0] > 0); (len(b) < 2 or b[1] < 0); {scalar};
            {size} - {size}; {size} in {1, 3}; {size} not in (0, 2); x.shape == y.shape; (len(x), 1) in {(2, 1): 0};
            ({vector} > 0).any(); any(n > 2 for n in m.shape); isinstance({size}, int); maybe is None; found;
            {own}.sum().numpy() > {small}"""
        ),
    ),
    "statement": (
        _options(
            """{own} = {vector}; {own} = {vector}; {own} = {vector}; {own} = {vector}; i = {int}; j = {int};
            j += {count}; u = {float}; s = {scalar}; s += {scalar}; p = {matrix}; a, b = b, a; {own} += {small}"""
        ),
        _options(
            """{own}[{int}:] = {small}; {own}[:{int}] = {scalar}; {own}[0] = {int}; {own}[1:][:1] = 9;
            p[0][0] = {small}; p.reshape([-1])[:2] = 8; p.T[:1] = 7; p[:, :1] = {scalar}; p[p > 1] = 0; {own}[::2] += 1;
            {own}.scale_(2.0); {own}.clip_(-1, 1); {own}[1:].zero_(); {own}.add_(paddle.ones([])); mark({own}, {small});
            paddle.assign(b * 2, b); r = {own}[1:]\\n{statement}\\nr[:1] = 5;
            r = p.flatten()\\n{statement}\\ns = r.sum(); r = {vector} * 1\\nr.unsqueeze_(0)\\np = r;
            items.append({vector}); items += [{vector}]; found.append({vector}); items[0] = {vector};
            pair[0] = {vector}; pair = [{vector}, pair[0]]; pair, other = other, pair; state["gain"][0] = {float};
            state["t"] = {vector}; box.t = {vector}; box.k += {count}; self.k = {int}; box = Box({vector}, {int});
            maybe = {vector}; bump(); COUNTS["calls"] += 1; table[0] += 1; seen.add({small});
            for part in items:\\n    s = s + part.sum(); assert {size} != 3; shown = f"{{size}} rows";
            j = len(str({small} + 9)); try:\\n    j = {1: 3}[{size}]\\nexcept KeyError:\\n    j = 4;
            try:\\n    {statement}\\nexcept ZeroDivisionError:\\n    pass"""
        ),
    ),
    "loop": (
        _options(
            """for k in range({count}):; for k in range({count}):; for k in range({count}, 0, -1):; for k in range(2):;
            for s in {own}[:3]:; for k, s in enumerate(y[:{count}]):; for s, k in zip(x[:3], range(2)):;
            for k in (1, 2):"""
        ),
        [],
    ),
}
_HOLE = re.compile(r"\{(" + "|".join(_TABLES) + r")\}")


@dataclasses.dataclass(frozen=True)
class Statement:
    """Source lines. Each of `parts` is a head, such as `else:`, with the statements under it."""

    text: str = ""
    parts: tuple[tuple[str, tuple[Statement, ...]], ...] = ()

    def __str__(self) -> str:
        bodies = (f"{head}\n{textwrap.indent(_lines(body), '    ')}" for head, body in self.parts)
        return "\n".join(filter(None, [self.text, *bodies]))


def _lines(statements: tuple[Statement, ...]) -> str:
    return "\n".join(map(str, statements)) or "pass"


def _drawn(kind: str, random: Random, depth: int) -> str:
    simple, compound = _TABLES[kind]
    template = random.choice(compound if compound and random.random() < (0.6, 0.25, 0.1, 0)[min(depth, 3)] else simple)

    def filled(line: str) -> str:
        indent = "\n" + line[: len(line) - len(line.lstrip())]
        deeper = depth + (kind != "statement")
        return _HOLE.sub(
            lambda hole: _drawn(hole[1], random, deeper + (hole[1] == "statement")).replace("\n", indent), line
        )

    return "\n".join(map(filled, template.split("\n")))


def _block(random: Random, depth: int, in_loop: bool) -> tuple[Statement, ...]:
    return tuple(
        _statement(random, depth, in_loop) for _ in range(random.randint(1, 2) if depth else random.randint(2, 4))
    )


def _statement(random: Random, depth: int, in_loop: bool) -> Statement:
    roll = random.random() * (1, 2, 100)[min(depth, 2)]
    test = _drawn("test", random, 0)
    if roll < 0.25:
        sides = [f"if {test}:", "else:"][: random.randint(1, 2)]
        return Statement(parts=tuple((head, _block(random, depth + 1, in_loop)) for head in sides))
    if roll < 0.37:
        return Statement(parts=((_drawn("loop", random, 0), _block(random, depth + 1, True)),))
    if roll < 0.42:
        head = f"while rounds{depth} < 3 and {test}:\n    rounds{depth} += 1"
        return Statement(f"rounds{depth} = 0", ((head, _block(random, depth + 1, True)),))
    if roll < (0.62 if in_loop else 0.45):
        jumps = ["return RESULT", "return RESULT", "raise ValueError", *["break", "continue"] * 4 * in_loop]
        return Statement(f"if {test}:\n    {random.choice(jumps)}")
    return Statement(_drawn("statement", random, 0))


def draw(random: Random) -> tuple[Statement, ...]:
    """The statements of one function."""
    return _block(random, 0, False)


# What a function returns about each name that it mentions. Every result is a tensor of a fixed dtype and rank.
_RESULTS = {
    **{name: name for name in "abcps"},
    **{name: f'paddle.full([1], {name}, "float64")' for name in ("i", "j", "u", "self.k")},
    "items": "paddle.concat(items)",
    "found": "paddle.concat(found) if found else y",
    "pair": "paddle.concat(pair)",
    "other": "paddle.concat(other)",
    "state": 'state["t"] * state["gain"][0]',
    "box": "box.t + box.k",
    "maybe": "x if maybe is None else maybe",
    "table": "y * float(table[0])",
    "seen": "y * len(seen)",
    "COUNTS": 'y * COUNTS["calls"]',
    "bump": "y * bump()",
}


def source(statements: tuple[Statement, ...], random: Random) -> str:
    """A Layer that runs the statements. It returns most of what they mention, so that some values are dead."""
    body = _lines(statements)
    names = [name for name in _STARTS if re.search(rf"(?<![\w.]){re.escape(name)}\b", body)]
    kept = {name: random.random() < 0.85 for name in _RESULTS}
    result = ", ".join([*(f"({_RESULTS[name]})" for name in names if kept.get(name)), "x.sum() + y.sum() + m.sum()"])
    lines = "\n".join([*(_STARTS[name] for name in names), body, "return RESULT"]).replace("RESULT", f"[{result}]")
    return f"class Net(paddle.nn.Layer):\n    def forward(self, x, y, m):\n{textwrap.indent(lines, ' ' * 8)}\n"


def smaller(statements: tuple[Statement, ...]) -> list[tuple[Statement, ...]]:
    """The same statements with one left out, or with one replaced by its body."""
    found = []
    for at, statement in enumerate(statements):
        before, after = statements[:at], statements[at + 1 :]
        found += [before + after, *(before + body + after for _, body in statement.parts)]
        for position, (head, body) in enumerate(statement.parts):
            for shorter in smaller(body):
                parts = (*statement.parts[:position], (head, shorter), *statement.parts[position + 1 :])
                found.append((*before, dataclasses.replace(statement, parts=parts), *after))
    return found
