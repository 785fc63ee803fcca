"""The kinds of expressions that did not run, as far as the text and the rest of the run tell."""

from __future__ import annotations

import ast
import builtins
import functools
import itertools
import types
from typing import Any

import numpy as np
import torch

from ..._core.tensor import Tensor
from ...nn import Layer
from .kinds import DTYPE, PARAMETER, TENSOR, Kind, SizeNumber, SizeVector, kind_of
from .source import MISSING, Source, bound_by, is_paddles, walk_scope

_INT, _ARRAY, _MASK = Kind(int), Kind(np.ndarray), Kind(Tensor, dtype=torch.bool)
_SIZES = Kind(list, 1, leaves=frozenset({int}))
_TENSORS = Kind(list, 1, leaves=frozenset({Tensor}))
_RESULTS = {
    **dict.fromkeys(("split", "chunk", "unbind", "unstack", "meshgrid", "topk"), _TENSORS),
    "shape": Kind(SizeVector),
    "numpy": _ARRAY,
    "dim": _INT,
    "create_parameter": PARAMETER,
    "tolist": Kind(list),
    "item": Kind(float),
    "to_tensor": TENSOR,
    "get_default_dtype": DTYPE,
}
_BUILTINS = {"len": int, "int": int, "float": float, "str": str, "list": list, "tuple": tuple, "dict": dict}
_DISPLAYS = {ast.List: list, ast.ListComp: list, ast.Tuple: tuple, ast.Dict: dict, ast.JoinedStr: str, ast.Set: set}


def _loosened(kind: Kind) -> Kind:
    """What one use of a name says of another: no more than its type."""
    return Kind(kind.type, leaves=kind.leaves, marked=kind.marked, callable=kind.callable)


class Inference:
    """Answers `kinds` for one file."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._open: set[ast.AST] = set()
        self.kinds = functools.cache(self._kinds)
        self._evidence = functools.cache(self._gather)

    def _kinds(self, node: Any) -> set[Kind]:
        """Every way in which an expression was or would be seen. Empty if that is not known."""
        if seen := self.source.seen(node):
            return seen
        if node in self._open:
            return set()
        self._open.add(node)
        try:
            return self._infer(node)
        finally:
            self._open.remove(node)

    def all_are(self, node: Any, kinds: Any) -> bool:
        return bool(found := self.kinds(node)) and all(kind.is_a(kinds) for kind in found)

    def may_be_tensor(self, node: Any) -> bool:
        """Whether it is known to be a tensor at times."""
        return any(kind.is_tensor for kind in self.kinds(node))

    def _gather(self, scope: ast.AST) -> dict[str, set[Kind]]:
        found: dict[str, set[Kind]] = {}
        for node in ast.walk(scope):
            if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) and (seen := self.source.seen(node)):
                found.setdefault(self.source.segment(node), set()).update(map(_loosened, seen))
        return found

    def elsewhere(self, node: Any, scope: Any) -> set[Kind]:
        """The kinds of the same text wherever it ran in a scope."""
        return self._evidence(scope).get(self.source.segment(node), set()) if scope else set()

    def _infer(self, node: Any) -> set[Kind]:
        if isinstance(node, ast.Constant):
            return {kind_of(node.value)}
        if type(node) in _DISPLAYS:
            items = getattr(node, "elts", None)
            is_fixed = items is not None and not any(isinstance(item, ast.Starred) for item in items)
            return {
                Kind(_DISPLAYS[type(node)], length=len(items or ()) if is_fixed else None, leaves=frozenset({object}))
            }
        if named := self.source.paddle_name(node):
            return set() if named[1] is MISSING else {kind_of(named[1])}
        if isinstance(node, ast.Name) and (found := self._narrowed(node) or self._just_assigned(node)):
            return found
        if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
            on_self = self.source.segment(node).startswith("self.")
            found = self.elsewhere(node, self.source.owner(node) if on_self else self.source.function(node))
            found = {kind for kind in found if kind.type is not type(None)}
            return found | self._name(node) if isinstance(node, ast.Name) else found or self._part(node)
        if isinstance(node, ast.Call):
            return self._result(node)
        if isinstance(node, ast.IfExp):
            first, second = self.kinds(node.body), self.kinds(node.orelse)
            return first | second if first and second else set()
        if isinstance(node, (ast.BinOp, ast.UnaryOp, ast.Compare)):
            operands = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
            if any(map(self.may_be_tensor, operands)):
                is_mask = isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Is, ast.IsNot))
                return {_MASK if is_mask else TENSOR}
            for kind in (np.ndarray, list, tuple, str):
                if any(self.all_are(operand, kind) for operand in operands):
                    return {Kind(kind, leaves=frozenset({object}))}
            if all(self.all_are(operand, (int, float, SizeNumber)) for operand in operands):
                is_whole = not isinstance(getattr(node, "op", None), ast.Div)
                is_whole &= not any(kind.is_a(float) for operand in operands for kind in self.kinds(operand))
                from_shape = any(kind.is_size for operand in operands for kind in self.kinds(operand))
                return {Kind(SizeNumber if from_shape else int if is_whole else float)}
        return set()

    def _narrowed(self, node: ast.Name) -> set[Kind]:
        """The classes of layers that an `if` or an `assert` above has tested the name for."""
        places = [node, *self.source.ancestors(node)]
        tests = [
            *(one for one in self.source.statements_above(node) if isinstance(one, ast.Assert)),
            *(one for place, one in itertools.pairwise(places) if isinstance(one, ast.If) and place in one.body),
        ]
        for statement in tests:
            test = statement.test
            if getattr(getattr(test, "func", None), "id", None) != "isinstance":
                continue
            subject, classes = test.args  # type: ignore[attr-defined]
            since = (one for one in ast.walk(self.source.scope_of(node)) if bound_by(one) == node.id)
            if getattr(subject, "id", None) != node.id or any(one.lineno >= statement.lineno for one in since):  # type: ignore[attr-defined]
                continue
            each = [[kind.callable for kind in self.kinds(one)] for one in getattr(classes, "elts", [classes])]
            named = [one for found in each for one in found or [None]]
            if all(isinstance(one, type) and issubclass(one, Layer) and one is not Layer for one in named):
                return set(map(Kind, named))
        return set()

    def _just_assigned(self, node: ast.Name) -> set[Kind]:
        """What the nearest statement above gave the name, if every way to here leads through it."""
        for earlier in self.source.statements_above(node):
            stores = [part for part in ast.walk(earlier) if bound_by(part) == node.id]
            if stores:
                found = self._stored(stores[0]) if isinstance(earlier, ast.Assign) else set()
                return {_loosened(kind) for kind in found if kind.type is not type(None)}
        return set()

    def _name(self, node: ast.Name) -> set[Kind]:
        scope = self.source.scope_of(node)
        if scope is self.source.tree:
            value = vars(self.source.module).get(node.id, getattr(builtins, node.id, MISSING))
            return set() if value is MISSING else {kind_of(value)}
        if node.id == "self" and (owner := self.source.owner(node)):
            return {Kind(self.source.live_class(owner) or object)}
        found: set[Kind] = set()
        for place in walk_scope(scope):
            if isinstance(place, ast.arg) and place.arg == node.id:
                named = place.annotation and self.source.paddle_name(place.annotation)
                if not (named and named[1] is Tensor):
                    return {kind for kind in self._assigned(node, scope) if kind.is_tensor}
                found.add(TENSOR)
        return found | self._assigned(node, scope, must_know_all=True)

    def _assigned(self, node: ast.Name, scope: Any, must_know_all: bool = False) -> set[Kind]:
        """What is assigned to a name above its use. One tensor among unknowns counts, but one number does not."""
        stores = [
            place
            for place in walk_scope(scope)
            if isinstance(place, ast.Name) and place.id == node.id and isinstance(place.ctx, ast.Store)
            if place.lineno < node.lineno or not isinstance(self.source.parents[place], ast.Assign)
        ]
        each = [self._stored(place) for place in stores]
        found = {_loosened(kind) for kinds in each for kind in kinds if kind.type is not type(None)}
        return found if all(each) and must_know_all else {kind for kind in found if kind.is_a((Tensor, list))}

    def _stored(self, target: Any) -> set[Kind]:
        parent = self.source.parents[target]
        if isinstance(parent, (ast.Assign, ast.AnnAssign, ast.AugAssign)) and parent.value:
            return self.kinds(parent.value)
        if isinstance(parent, (ast.Tuple, ast.List)):
            whole = getattr(self.source.parents[parent], "value", None)
            if isinstance(whole, ast.Tuple) and len(whole.elts) == len(parent.elts):
                return self.kinds(whole.elts[parent.elts.index(target)])
            return self._items(whole) if whole else set()
        if isinstance(parent, (ast.For, ast.comprehension)):
            callee = getattr(parent.iter, "func", None)
            name = getattr(callee, "attr", getattr(callee, "id", None))
            return {_INT} if name == "range" else {PARAMETER} if name == "parameters" else self._items(parent.iter)
        return set()

    def _items(self, node: Any) -> set[Kind]:
        found = set()
        for kind in self.kinds(node):
            if kind.is_a(SizeVector):
                found.add(Kind(SizeNumber))
            elif kind.is_a((Tensor, np.ndarray)):
                found.add(TENSOR if kind.is_tensor else _ARRAY)
            elif kind.ndim == 1 and kind.leaves and object not in kind.leaves:
                found.update(map(Kind, kind.leaves))
            else:
                return set()
        return found

    def _part(self, node: Any) -> set[Kind]:
        kinds = self.kinds(node.value)
        if isinstance(node, ast.Subscript):
            return {_loosened(kind) for kind in kinds} if isinstance(node.slice, ast.Slice) else self._items(node.value)
        if node.attr == "shape":
            return {_SIZES}
        if node.attr == "dtype" and not self.all_are(node.value, np.ndarray):
            return {DTYPE}
        if node.attr in ("T", "data", "grad") and self.may_be_tensor(node.value):
            return {TENSOR}
        owners = [kind.callable for kind in kinds if isinstance(kind.callable, types.ModuleType)]
        owners += self._instances(node.value)
        values = [getattr(owner, node.attr, None) for owner in owners]
        if found := {_loosened(kind_of(value)) for value in values if value is not None}:
            return found
        if node.attr in ("weight", "bias") and self.all_are(node.value, Layer):
            return {PARAMETER}
        owner = self.source.owner(node) if getattr(node.value, "id", None) == "self" else None
        text = self.source.segment(node)
        stores = [part for part in ast.walk(owner or ast.Pass()) if isinstance(getattr(part, "ctx", 0), ast.Store)]
        each = [self._stored(part) for part in stores if self.source.segment(part) == text]
        return {kind for kinds in each for kind in kinds if kind.type is not type(None)} if all(each) else set()

    def _instances(self, node: Any) -> list[Any]:
        """Layers that an expression on `self`, or on a name of a known class, stands for."""
        if isinstance(node, ast.Attribute):
            found = (getattr(layer, node.attr, None) for layer in self._instances(node.value))
            return [layer for layer in found if isinstance(layer, Layer)]
        if isinstance(node, ast.Name) and (classes := {kind.type for kind in self._narrowed(node)}):
            seen = (layer for found in self.source.notes.examples.values() for layer in found.values())
            layers = {id(layer): layer for layer in seen if isinstance(layer, tuple(classes))}.values()
            return list(layers) if classes <= set(map(type, layers)) else []
        owner = self.source.owner(node) if getattr(node, "id", None) == "self" else None
        uses = (part for part in ast.walk(owner or ast.Pass()) if getattr(part, "id", None) == "self")
        return next(filter(None, map(self.source.examples, uses)), [])

    def _result(self, node: ast.Call) -> set[Kind]:
        callee, name = node.func, getattr(node.func, "attr", getattr(node.func, "id", ""))
        if name == "super" and (owner := self.source.owner(node)):
            return {Kind(self.source.live_class(owner) or object)}
        if name == "create_parameter":
            return {PARAMETER}
        if isinstance(callee, ast.Name) and name in _BUILTINS:
            return {Kind(_BUILTINS[name], leaves=frozenset({object}))}
        if isinstance(callee, ast.Attribute):
            if self.all_are(callee.value, np.ndarray) or name == "numpy":
                return {_ARRAY}
            if any(kind.callable is np or kind.callable is np.random for kind in self.kinds(callee.value)):
                return {_ARRAY}
            if self.may_be_tensor(callee.value):
                return {_RESULTS.get(name, TENSOR)}
        found = set()
        for kind in self.kinds(callee):
            if isinstance(kind.callable, type):
                found.add(Kind(kind.callable))
            elif is_paddles(kind.callable) and (hasattr(kind.callable, "kernel") or name in _RESULTS):
                found.add(_RESULTS.get(kind.callable.__name__, TENSOR))
            elif is_paddles(kind.type) and kind.is_a(Layer) and not hasattr(kind.type, "__len__"):
                found.add(TENSOR)
            else:
                return set()
        return found
