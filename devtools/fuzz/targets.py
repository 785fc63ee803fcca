"""Finds what to fuzz: the ops under Paddle's public names, and whatever else has a recipe."""

from __future__ import annotations

import inspect
from dataclasses import dataclass
from typing import Any

from ..public import MISSING, TENSOR, Listing, look_up
from .registry import Book, Recipe, explain

_ARITHMETIC = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "pow": "**"}
_ARITHMETIC |= {"matmul": "@", "and": "&", "or": "|", "xor": "^", "lshift": "<<", "rshift": ">>"}
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
OPERATORS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in (_ARITHMETIC | _COMPARISONS).items()},
    **{f"__r{name}__": f"({{1}}) {sign} {{0}}" for name, sign in _ARITHMETIC.items()},
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
}


@dataclass
class Target:
    """An op with all its spellings (`paddle.sum`, `paddle.Tensor.sum`), or a snippet."""

    names: list[str]
    families: set[str]
    recipe: Recipe
    parameters: list[inspect.Parameter]
    is_property: bool = False

    @property
    def name(self) -> str:
        """The spelling that reports use."""
        return self.names[0]

    @property
    def inplace(self) -> bool:
        """Whether it writes into its first tensor."""
        twin = self.name.endswith("_") and not self.name.endswith("__")
        return self.recipe.inplace or twin or self.name.endswith(".__setitem__")


def find_targets(package: str, listing: Listing, book: Book) -> tuple[list[Target], list[str]]:
    """Every target, and a warning for each module or recipe that could not be used."""
    by_name = {name: recipe for name, recipe in book.recipes.items() if not recipe.source}
    listed = [f"{module}.{name}" for module in sorted(listing, key=TENSOR.__eq__) for name in listing[module]]
    found: dict[str, Any] = {}
    broken: dict[str, str] = {}
    look_up(package, TENSOR)  # If this fails, nothing can run.
    for name in dict.fromkeys([*listed, *by_name]):
        module = name.rpartition(".")[0]
        if module not in broken or module == "paddle":  # There, a lazily loaded name may fail alone.
            try:
                found[name] = look_up(package, name)
            except Exception as error:
                broken[module] = f"{name} does not import: {explain(error)}"
    warnings = list(broken.values())
    if absent := [name for name in by_name if found.get(name) is MISSING]:
        warnings.append(f"recipes for names that do not exist: {', '.join(absent)}")

    spellings: dict[tuple[int, str], list[str]] = {}
    by_kernel: dict[int, Recipe] = {}
    for name, member in found.items():
        short = name.rpartition(".")[2]
        is_op = hasattr(_function(member), "kernel") or (short in OPERATORS and inspect.isfunction(member))
        if member is not MISSING and (is_op or name in by_name):
            spellings.setdefault((id(_kernel(member)), short), []).append(name)
            if name in by_name:
                by_kernel.setdefault(id(_kernel(member)), by_name[name])

    targets = []
    for (kernel, _), names in spellings.items():
        member = found[names[0]]
        recipe = next((by_name[name] for name in names if name in by_name), by_kernel.get(kernel, Recipe()))
        families = {recipe.family, *getattr(_kernel(member), "__module__", "").split(".")[1:]} - {"", "_ops"}
        parameters = list(inspect.signature(_function(member)).parameters.values())
        targets.append(Target(names, families, recipe, parameters, isinstance(member, property)))
    snippets = [Target([name], {each.family}, each, []) for name, each in book.recipes.items() if each.source]
    return targets + snippets, warnings


def _function(member: Any) -> Any:
    return member.fget if isinstance(member, property) else member


def _kernel(member: Any) -> Any:
    return getattr(_function(member), "kernel", member)
