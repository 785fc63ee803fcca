"""Draws ops to compare. The schema gives each op its slots and attributes, and a recipe what must suit each other."""

from __future__ import annotations

import dataclasses
import importlib
import pkgutil
import zlib
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from paddle_compat._core.dtype import VarType
from paddle_compat._optypes import schema

from . import cases
from .observe import array

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]

_CODES = {
    "bool": VarType.BOOL, "int32": VarType.INT32, "int64": VarType.INT64, "float32": VarType.FP32,
    "float64": VarType.FP64, "uint8": VarType.UINT8,
}  # fmt: skip


class Draw:
    """Seeded choices. Its tensors are NumPy arrays."""

    def __init__(self, row: schema.Row, release: str, number: int) -> None:
        self.rng = np.random.RandomState(zlib.crc32(f"{row.name} {number}".encode()))
        self.op_type, self.is_pir, self.release = row.name, row.is_pir, release

    def choice(self, *options: T) -> T:
        """One of these."""
        return options[self.rng.randint(len(options))]

    def floats(self, *shape: int, low: float = -2, high: float = 2, dtype: str = "float32") -> np.ndarray:
        """Numbers with few digits, which are short to print."""
        return np.asarray(self.rng.uniform(low, high, shape)).round(3).astype(dtype)

    def positive(self, *shape: int) -> np.ndarray:
        """Numbers between 0 and 1, not close to either."""
        return self.floats(*shape, low=0.1, high=0.9)

    def ints(self, high: int, *shape: int, low: int = 0, dtype: str = "int64") -> np.ndarray:
        """Integers below `high`."""
        return np.asarray(self.rng.randint(low, high, shape)).astype(dtype)


@dataclasses.dataclass
class Sequences:
    """A tensor with LoD. Each level lists its sequences' lengths."""

    values: np.ndarray
    lengths: Sequence[Sequence[int]]


@dataclasses.dataclass
class Sparse:
    """A sparse tensor with the nonzero elements of these, as "coo" or "csr"."""

    values: np.ndarray
    layout: str = "coo"
    dense_axes: int = 0


@dataclasses.dataclass
class Recipe:
    """How to draw an op type, and how to judge it."""

    drawer: Callable[[Draw], Json] = lambda draw: {}
    tolerance: float = 1e-4
    # Only shapes and dtypes are compared.
    random: bool = False
    # Outputs that are not compared, and "gradient". Say why in a comment.
    skip: Sequence[str] = ()
    # Attributes that keep their defaults. Other flags and floats that the drawer leaves out are varied.
    fixed: Sequence[str] = ()
    # The releases whose ProgramDesc op is known to differ, and is not drawn. Say why in a comment.
    unlike: str = ""
    # How many of the first results the gradient is taken of. Some of Paddle's ops crash unless all have one.
    differentiated: int = 1


RECIPES: dict[str, Recipe] = {}


def recipe(names: str, skip: str = "", fixed: str = "", **options: Any) -> Callable[[T], T]:
    """Register a drawer for these op types, whose twins in the other vocabulary share it.

    It returns inputs and attributes by name, in either vocabulary. A name that an op type lacks is left out for it.
    """

    def register(drawer: Any) -> Any:
        RECIPES.update(dict.fromkeys(names.split(), Recipe(drawer, skip=skip.split(), fixed=fixed.split(), **options)))
        return drawer

    return register


def load() -> None:
    """Read every file of recipes."""
    for module in pkgutil.iter_modules(cases.__path__):
        importlib.import_module(f"{cases.__name__}.{module.name}")


def _twins(row: schema.Row) -> list[tuple[str, dict[str, str]]]:
    """The same op's other types, each with this type's names for its arguments and outputs."""
    if row.is_pir:
        pairs = ((name, schema.PROGRAM_DESC[name].pir[row.name]) for name in row.program_desc)
        return [(name, {**one.outputs, **one.arguments}) for name, one in pairs]
    return [
        (name, {other: own for own, other in [*one.outputs.items(), *one.arguments.items()]})
        for name, one in row.pir.items()
    ]


def recipe_for(row: schema.Row) -> tuple[Recipe, dict[str, str]]:
    """The recipe, and the op type's names for what the recipe may call otherwise.

    Where the vocabularies mean different ops by one name, a recipe can be for `pir.NAME` or `program_desc.NAME`.
    """
    own, other = ("pir", "program_desc") if row.is_pir else ("program_desc", "pir")
    twins = _twins(row)
    names = {spelt: name for _, spellings in reversed(twins) for spelt, name in spellings.items()}
    keys = [f"{own}.{row.name}", row.name, *(key for name, _ in twins for key in (f"{other}.{name}", name))]
    return next((RECIPES[key] for key in keys if key in RECIPES), Recipe()), names


def _tensor(value: Any) -> Json:
    if isinstance(value, Sparse):
        return array(value.values) | {value.layout: value.values.ndim - value.dense_axes}
    return array(value.values, value.lengths) if isinstance(value, Sequences) else array(value)


def _varied(draw: Draw, field: schema.Field) -> Any:
    if field.kind == "bool":
        return draw.choice(True, False)
    if field.kind in ("float", "double") and field.default is not None:
        return float(np.float32(field.default * draw.choice(1, 0.5, 0.75) or draw.choice(0, 0.25)))
    return None


def draw_op(row: schema.Row, release: str, number: int) -> Json:
    """One op, as a question for `observe`. The first of a type has the defaults, where the recipe leaves them."""
    draw, (recipe, names) = Draw(row, release, number), recipe_for(row)
    fields = {name: one for name, one in {**row.attributes, **row.inputs}.items() if release in one.releases}
    drawn = recipe.drawer(draw)
    given = {names[name]: value for name, value in drawn.items() if name in names and name not in fields} | drawn
    inputs, attributes = {}, {}
    for name, field in fields.items():
        if name in row.inputs:
            if name not in given and not field.optional:
                given[name] = [draw.floats(2, 3), draw.floats(2, 3)] if field.is_list else draw.floats(2, 3)
            if (value := given.get(name)) is not None:
                inputs[name] = [_tensor(one) for one in (value if isinstance(value, list) else [value])]
            continue
        is_free = not (field.hint or name.startswith("fuse") or name in recipe.fixed)
        value = given[name] if name in given else _varied(draw, field) if number and is_free else None
        if isinstance(value, str) and field.kind == "int":
            value = _CODES[value].value
        if value is None and row.is_pir:
            value = field.default if field.default is not None else _varied(draw, field)
        if value is not None or row.is_pir:
            attributes[name] = field.kind, array(value) if isinstance(value, np.ndarray) else value
    op = {"type": row.name, "inputs": inputs, "attributes": attributes}
    if row.is_pir:
        order = row.c_arguments.get(release, [*row.inputs, *row.attributes])
        lists = [name for name, field in row.inputs.items() if field.is_list]
        shown = [name for name, field in row.outputs.items() if not field.intermediate]
        return op | {
            "arguments": list(order),
            "lists": lists,
            "outputs": shown,
            "differentiated": recipe.differentiated,
        }
    written = {name: name.removesuffix("Out") for name in row.outputs if name.removesuffix("Out") in inputs}
    for pir_name, spelling in list(row.pir.items())[:1]:
        slots = {other: own for own, other in spelling.arguments.items() if own in inputs}
        inplace = schema.PIR[pir_name].inplace
        written.update({own: slots[inplace[one]] for own, one in spelling.outputs.items() if inplace.get(one) in slots})
    outputs = {
        name: 1
        for name, field in row.outputs.items()
        if release in field.releases and (name in inputs or given.get(name, 1) is not None)
    }
    return op | {"outputs": outputs, "written": written}
