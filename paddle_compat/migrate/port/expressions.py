"""Rewrites the expressions of one file. Text that needs no change is kept as it is."""

from __future__ import annotations

import ast
import functools
import inspect
import itertools
import json
import types
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch

from ... import nn
from ..._core import era
from ..._core.tensor import Tensor
from ...nn import Layer
from . import library
from .calls import Calls
from .inferring import Inference
from .kinds import SizeVector
from .mapping import Entry, members
from .printing import Hole, fitted, member, parsed, printed, shifted
from .selecting import Item, Selection
from .source import MISSING, Source, Untranslatable, bound_by, is_paddles, look_up, paddle_class

TORCH_IMPORTS = {
    "contextlib": "import contextlib",
    "torch": "import torch",
    "F": "import torch.nn.functional as F",
    "nn": "from torch import nn",
}
_LONG_NAMES = {"torch": "torch", "F": "torch.nn.functional", "nn": "torch.nn"}
_PYTHONS = (str, list, dict, set, bytes)
# What is the same for a Linear's weight and its transpose.
_WITHOUT_LAYOUT = ("dtype", "stop_gradient", "trainable", "place", "requires_grad", "ndim")
_ALIKE_EVERYWHERE = tuple(
    getattr(nn.initializer, name) for name in ("Constant", "Normal", "Uniform", "TruncatedNormal")
)


@functools.cache
def _constants() -> dict[int, tuple[str, Any]]:
    return {
        id(value): (text, value) for name, text in members.CONSTANTS.items() if (value := look_up(name)) is not MISSING
    }


@functools.cache
def _given_by(kind: type) -> set[str]:
    """The attributes that the constructors of one of Paddle's classes name."""
    starts = (inspect.unwrap(vars(base)["__init__"]) for base in kind.__mro__[:-1] if "__init__" in vars(base))
    return {name for start in starts for name in start.__code__.co_names}


def children_of(node: ast.AST) -> Iterator[Any]:
    """The nodes below this one that have a place in the text."""
    for child in ast.iter_child_nodes(node):
        yield from [child] if hasattr(child, "lineno") else children_of(child)


class Expressions:
    """The translation of each expression, and the names that the translations need."""

    def __init__(self, source: Source, selection: Selection) -> None:
        self.source, self.selection = source, selection
        self.inference = Inference(source)
        self.kinds = self.inference.kinds
        self.calls = Calls(self.inference, self.text, self.name, not selection.tells_norms_apart)
        self.named: set[str] = set()  # torch's and the helpers', as they are spelled here.
        self.by_name: set[Any] = set()  # Paddle's objects that are looked up by a string.
        self.deferred: set[str] = set()
        self.faults: list[tuple[Any, str]] = []  # Parts of the current statement that raise, where the rest need not.
        nodes = list(ast.walk(source.tree))
        imports = {name for node in nodes for name, found in source.imports(node) if not found.is_paddle}
        from_paddle = {name for name, value in vars(source.module).items() if is_paddles(value)}
        starred = set(vars(source.module)) if "*" in imports else set()
        self._users_names = {*map(bound_by, nodes), *((imports | starred) - from_paddle)}
        self._attributes = {
            name for kind in source.notes.layer_classes if not is_paddles(kind) for name in vars(kind)
        } | {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}

    def name(self, name: str) -> str:
        """How this file spells `torch`, `nn`, `F` or a helper, without hiding a name of its own."""
        if name not in ("torch", "contextlib") and name in self._users_names:
            name = _LONG_NAMES.get(name, f"{library.MODULE}.{name}")
        self.named.add(name)
        return name

    def ours(self, tree: Any, node: Any) -> str:
        """The text of an expression from the mapping, at the place of a node."""
        tree = parsed(tree) if isinstance(tree, str) else tree

        def renamed(part: Any) -> Any:
            if isinstance(part, ast.Name) and (
                part.id in (*_LONG_NAMES, "contextlib") or part.id in library.definitions()
            ):
                return ast.Name(self.name(part.id))
            if isinstance(part, list):
                return [renamed(item) for item in part]
            if not isinstance(part, ast.AST) or isinstance(part, Hole) or hasattr(part, "spelled"):
                return part
            return type(part)(**{field: renamed(value) for field, value in ast.iter_fields(part)})

        indent = self.source.indent(node)
        return shifted(printed(renamed(tree), node.col_offset, len(indent)), "", indent)

    def helper(self, name: str, node: Any, *arguments: Any) -> str:
        trees = [self.calls.hole(one) if isinstance(one, ast.AST) else ast.Constant(one) for one in arguments]
        return self.ours(ast.Call(ast.Name(name), trees, []), node)

    def text(self, node: Any) -> str:
        """The translation of a node."""
        method = getattr(self, f"_{type(node).__name__}", self.spliced)
        return method(node)

    def spliced(self, node: Any) -> str:
        """A node's own text around the translations of its children."""
        start, end = self.source.span(node)
        pieces = []
        for child in sorted(children_of(node), key=self.source.span):
            first, last = self.source.span(child)
            pieces += [self.source.text[start:first], self.child(child)]
            start = last
        return "".join([*pieces, self.source.text[start:end]])

    def child(self, node: Any) -> str:
        """The translation of a node, in brackets if it has come to need them."""
        parent = self.source.parents[node]
        try:
            text = self.text(node)
        except Untranslatable as error:
            is_optional = isinstance(parent, (ast.IfExp, ast.BoolOp)) and node is not next(children_of(parent))
            if not is_optional or self.source.seen(node):
                raise
            self.faults.append((node, str(error)))
            return self.helper("not_ported", node, str(error))
        if not isinstance(node, (ast.Call, ast.Attribute, ast.Name)) or text == self.source.segment(node):
            return text
        start, end = self.source.span(node)
        is_bracketed = self.source.text[start - 1] + self.source.text[end : end + 1] == "()"
        return text if is_bracketed else fitted(text, parent, node)

    def _JoinedStr(self, node: ast.JoinedStr) -> str:
        for part in ast.walk(node):
            if isinstance(part, ast.Name) and (self.source.paddle_name(part) or self._left_out(part)):
                raise Untranslatable(f"`{part.id}` is used inside an f-string")
        return self.source.segment(node)

    # Names

    def _left_out(self, node: ast.Name) -> Item | None:
        for item in self.selection.references(self.source, node) if isinstance(node.ctx, ast.Load) else ():
            if item in self.selection.deferred and self.source.function(node):
                self.deferred.update([item.name] if item.module == self.source.key else [])
            elif item not in self.selection.taken:
                return item
        return None

    def _Name(self, node: ast.Name) -> str:
        if isinstance(node.ctx, ast.Load) and (named := self.source.paddle_name(node)):
            return self._paddle_value(node, *named)
        if item := self._left_out(node):
            raise Untranslatable(f"`{item.name or item.module}` is left out, because {self.selection.why_not(item)}")
        return node.id

    def _is_type_test(self, node: Any) -> bool:
        """Whether a class is named here as a type, and not to be called later."""
        parent = self.source.parents[node]
        if isinstance(parent, (ast.Tuple, ast.List)):
            return self._is_type_test(parent)
        if isinstance(parent, ast.Call):
            return getattr(parent.func, "id", None) in ("isinstance", "issubclass") and node in parent.args[1:]
        if isinstance(parent, ast.Compare):
            return any(
                getattr(getattr(side, "func", None), "id", None) == "type" for side in ast.iter_child_nodes(parent)
            )
        return isinstance(parent, ast.ClassDef) or self.annotation_around(node) is not None

    def annotation_around(self, node: Any) -> Any:
        places = [node, *self.source.ancestors(node)]
        found = (
            one
            for one, parent in itertools.pairwise(places)
            for field in ("annotation", "returns")
            if getattr(parent, field, None) is one
        )
        return next(found, None)

    def _paddle_value(self, node: Any, dotted: str, value: Any) -> str:
        """One of Paddle's names, where it is not called."""
        if id(value) in _constants() or dotted in members.CONSTANTS:
            return self.ours(members.CONSTANTS.get(dotted) or _constants()[id(value)][0], node)
        if entry := library.entry_of(value, dotted):
            if not self._is_type_test(node):
                return self.ours(entry.same or entry.name, node)
            if entry.instance_of:
                return self.ours(entry.instance_of, node)
        elif isinstance(value, types.ModuleType):
            return self._namespace(node, dotted)
        elif isinstance(value, (str, int)):  # The version, mostly.
            return json.dumps(value) if isinstance(value, str) else repr(value)
        elif isinstance(node, ast.Attribute):
            owner = (self.source.paddle_name(node.value) or ("", None))[1]
            own = library.entry_of(owner)
            if isinstance(owner, (dict, str)) or (node.attr == "__dict__" and isinstance(owner, types.ModuleType)):
                return self.spliced(node)
            if own and own.same == own.name:  # A class of the helpers has Paddle's members.
                return f"{self.name(own.name)}.{node.attr}"
        is_tested = isinstance(self.source.parents[node], (ast.Call, ast.Tuple)) and self._is_type_test(node)
        if (
            is_tested
            and isinstance(value, type)
            and not any(issubclass(kind, value) for kind in self.source.notes.layer_classes)
        ):
            return self.helper("missing", node, f"paddle.{dotted}")  # Nothing in the port is one of these.
        raise Untranslatable(f"paddle.{dotted} has no translation".replace(". ", " "))

    def _namespace(self, node: Any, dotted: str) -> str:
        """A module of Paddle's that is searched by a string."""
        if dotted.partition(".")[0] not in ("", "nn"):
            raise Untranslatable(f"the module paddle.{dotted} is used as a value")
        self.by_name.add(dotted)
        self.by_name.update(self._found_by(self.source.parents[node]))
        return ".".join(filter(None, [self.name("BY_NAME"), dotted]))

    def _found_by(self, call: Any) -> list[Any]:
        found = [kind.callable or kind.type for kind in self.source.seen(call)] if isinstance(call, ast.Call) else []
        return list(filter(is_paddles, found))

    # Attributes

    def layer_classes(self, node: Any) -> set[type | None]:
        """For each kind of an expression, Paddle's nearest class if it is a Layer, or else None."""
        kinds = [kind for kind in self.kinds(node) if kind.type is not type(None)]
        return {paddle_class(kind.type) if kind.is_a(Layer) else None for kind in kinds}

    def _Attribute(self, node: ast.Attribute) -> str:
        if named := self.source.paddle_name(node):
            if not isinstance(node.ctx, ast.Load):
                own = library.entry_of((self.source.paddle_name(node.value) or ("", None))[1])
                if not (own and own.same == own.name):
                    raise Untranslatable(f"it changes paddle.{named[0]}")
                return f"{self.name(own.name)}.{node.attr}"
            return self._paddle_value(node, *named)
        kinds, beside = self.kinds(node.value), getattr(self.source.parents[node], "args", None)
        if (
            node.attr == "block"
            and isinstance(beside, list)
            and list(map(ast.dump, beside[:-1])) == [ast.dump(node.value)]
        ):
            return "None"  # As in `initializer(x, x.block)`.
        if any(kind.is_a(Tensor) for kind in kinds):
            return self._tensor_attribute(node)
        if (
            not kinds
            and node.attr in ("shape", "stop_gradient", "place")
            and node.attr not in self._attributes - {"stop_gradient"}
        ):
            return self._tensor_attribute(node)
        if not kinds or any(self.layer_classes(node.value)):
            return self._layer_attribute(node)
        return self.spliced(node)

    def _needs_list(self, node: Any) -> bool:
        """Whether a shape is used in a way that a tuple would not bear."""
        parent = self.source.parents[node]
        if isinstance(parent, ast.Subscript):
            return isinstance(parent.slice, ast.Slice) and self._needs_list(parent)
        if isinstance(parent, ast.Assign):
            if len(parent.targets) == 1 and isinstance(target := parent.targets[0], ast.Name):
                function = self.source.function(node)
                uses = [one for one in ast.walk(function or ast.Pass()) if getattr(one, "id", None) == target.id]
                return not function or not all(self._is_indexed(one) for one in uses if one is not target)
            return not all(isinstance(target, (ast.Tuple, ast.List)) for target in parent.targets)
        call = self.source.parents[parent] if isinstance(parent, ast.keyword) else parent
        if isinstance(call, ast.Call):
            is_method = isinstance(call.func, ast.Attribute) and self.inference.may_be_tensor(call.func.value)
            is_builtin = getattr(call.func, "id", getattr(call.func, "attr", "")) in ("len", "list", "tuple", "format")
            return not (is_method or is_builtin or self.source.paddle_name(call.func))
        if isinstance(parent, ast.Compare):
            return not all(self._is_shape(side) for side in [parent.left, *parent.comparators])
        return not isinstance(parent, (ast.Starred, ast.For, ast.comprehension))

    def _is_indexed(self, use: Any) -> bool:
        parent = self.source.parents[use]
        is_read = isinstance(use.ctx, ast.Load) and isinstance(getattr(parent, "ctx", use.ctx), ast.Load)
        return is_read and not isinstance(parent, (ast.Assign, ast.Compare)) and not self._needs_list(use)

    def _is_shape(self, node: Any) -> bool:
        return getattr(node.value if isinstance(node, ast.Subscript) else node, "attr", None) == "shape"

    def _as_tensor(self, node: Any) -> str:
        tree = self.calls.argument(node, "Tensor")
        return shifted(printed(tree), "", self.source.indent(node))

    def _tensor_attribute(self, node: ast.Attribute) -> str:
        is_only = all(kind.is_a((Tensor, type(None))) for kind in self.kinds(node.value))
        from_shape = any(kind.is_size for kind in self.kinds(node.value))
        is_called = getattr(self.source.parents[node], "func", None) is node
        value = self._as_tensor(node.value) if from_shape else self.child(node.value)
        if node.attr == "shape":
            is_whole = not isinstance(self.source.parents[node], ast.Subscript)
            text = member(value, "shape")
            return f"list({text})" if is_whole and self._needs_list(node) else text
        if node.attr in members.SHARED_TENSOR_MEMBERS.split() or (node.attr == "size" and is_called):
            return member(value, node.attr)
        if node.attr == "T" and {kind.ndim for kind in self.kinds(node.value)} <= {2, None}:
            return member(value, "T")
        renamed = {"size": "numel()", "place": "device", "trainable": "requires_grad", "stop_gradient": "requires_grad"}
        if node.attr in renamed and is_only and (isinstance(node.ctx, ast.Load) or node.attr == "trainable"):
            return "not " * (node.attr == "stop_gradient") + member(value, renamed[node.attr])
        if hasattr(Tensor, node.attr) or node.attr in ("optimize_attr", "regularizer", "need_clip"):
            raise Untranslatable(f"Tensor.{node.attr} has no translation")
        return self.spliced(node)

    def _Subscript(self, node: ast.Subscript) -> str:
        text = self.spliced(node)
        if getattr(node.value, "attr", None) == "shape" and isinstance(node.slice, ast.Slice):
            is_paddles_shape = not self.kinds(node.value.value) or self.inference.may_be_tensor(node.value.value)  # type: ignore[attr-defined]
            return f"list({text})" if is_paddles_shape and self._needs_list(node) else text
        if self.inference.may_be_tensor(node.value):
            steps = [part.step for part in getattr(node.slice, "elts", [node.slice]) if isinstance(part, ast.Slice)]
            if any(isinstance(step, ast.UnaryOp) for step in steps):
                return self._reversed(node)
        return text

    def _reversed(self, node: ast.Subscript) -> str:
        parts = getattr(node.slice, "elts", [node.slice])
        texts = [ast.unparse(part) for part in parts]
        if set(texts) - {":", "...", "::-1"} or not isinstance(node.ctx, ast.Load):
            raise Untranslatable("torch has no slices that step backwards")
        axes = [at - len(texts) * ("..." in texts[:at]) for at, text in enumerate(texts) if text == "::-1"]
        return member(self.text(node.value), f"flip({', '.join(map(str, axes))})")

    def _weight(self, node: ast.Attribute, classes: set[type | None]) -> str:
        """A layer's `weight`. Code expects a Linear's as [in, out], which is a view of torch's."""
        parent = self.source.parents[node]
        callee = self.kinds(parent.func) if isinstance(parent, ast.Call) else set()
        is_alike = callee and all(kind.is_a(_ALIKE_EVERYWHERE) for kind in callee)
        is_tested = isinstance(parent, ast.Compare) or getattr(getattr(parent, "func", None), "id", "") == "isinstance"
        if (
            (classes and nn.Linear not in classes)
            or is_alike
            or is_tested
            or getattr(parent, "attr", "") in _WITHOUT_LAYOUT
        ):
            return self.spliced(node)
        if not isinstance(node.ctx, ast.Load):
            if not classes and getattr(node.value, "id", None) == "self":
                return self.spliced(node)
            raise Untranslatable("it replaces a weight that may be a Linear's, which torch stores transposed")
        is_fixed = classes == {nn.Linear} and self.source.segment(node).startswith("self.")
        return f"{self.spliced(node)}.T" if is_fixed else self.helper("weight_of", node, node.value)

    def _layer_attribute(self, node: ast.Attribute) -> str:
        classes, name = self.layer_classes(node.value), node.attr
        if name == "weight":
            return self._weight(node, classes)
        # Those of Paddle's layers that became torch's, and so lost their own attributes.
        replaced = {kind for kind in classes if kind not in (None, Layer) and not self._is_helper(kind)}
        is_unknown = not classes and not (name in self._attributes and getattr(node.value, "id", "") == "self")
        if name in members.LAYER_ATTRIBUTES and (replaced or is_unknown or name == "_sub_layers"):
            return member(self.child(node.value), members.LAYER_ATTRIBUTES[name])
        if name in members.LAYER_SETTINGS and classes and name not in self._attributes:
            return self.ours(members.LAYER_SETTINGS[name].format("_"), node).replace(
                "(_)", f"({self.text(node.value)})"
            )
        if name not in members.SHARED_MEMBERS.split() and not name.startswith("__") and self._is_lost(node, replaced):
            raise Untranslatable(f"Layer.{name} has no translation")
        return self.spliced(node)

    def _is_lost(self, node: ast.Attribute, replaced: set[Any]) -> bool:
        """Whether an attribute of a layer is one that Paddle gave it."""
        layers = [kind.type for kind in self.kinds(node.value) if kind.is_a(Layer)]
        owners = [next((base for base in kind.__mro__ if node.attr in vars(base)), None) for kind in layers]
        if any(is_paddles(owner) and not self._is_helper(owner) for owner in owners):
            return isinstance(node.ctx, ast.Load) and node.attr not in self._attributes
        given = {name for kind in replaced for name in _given_by(kind)}
        return node.attr in given and (node.attr.startswith("_") or not isinstance(node.ctx, ast.Load))

    def _is_helper(self, kind: Any) -> bool:
        entry = library.entry_of(kind)
        return entry is not None and entry.same == entry.name

    # Operators

    def _BinOp(self, node: ast.BinOp) -> str:
        left, right, result = self.kinds(node.left), self.kinds(node.right), self.source.seen(node)
        is_vector = any(kind.is_a(SizeVector) for kind in left | right)
        if is_vector:  # Arithmetic on `paddle.shape(x)` is by element, and on a tuple it is not.
            sides = [self.calls.argument(side, "Tensor") for side in (node.left, node.right)]
            return self.ours(ast.BinOp(sides[0], node.op, sides[1]), node)
        dtypes = {kind.dtype for kind in result if kind.is_tensor}
        both = {kind.dtype for kind in right if kind.is_tensor}
        if era.MIXED_KINDS_TAKE_LEFT and dtypes == {kind.dtype for kind in left} and len(dtypes) == 1 and both:
            (dtype,) = dtypes
            if (
                dtype
                and not dtype.is_floating_point
                and any(torch.promote_types(dtype, one) != dtype for one in both if one)
            ):
                converted = Hole(member(self.calls.hole(node.right).text, f"to({self.name('torch')}.{str(dtype)[6:]})"))
                return self.ours(ast.BinOp(self.calls.hole(node.left), node.op, converted), node)
        return self.spliced(node)

    def _IfExp(self, node: ast.IfExp) -> str:
        verdict = self.constant(node.test)
        return self.spliced(node) if verdict is None else self.text(node.body if verdict else node.orelse)

    def constant(self, test: Any) -> bool | None:
        """The value of a condition on Paddle's mode or build, which the port has no choice of."""
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            return None if (verdict := self.constant(test.operand)) is None else not verdict
        if isinstance(test, ast.BoolOp):
            first = self.constant(test.values[0])
            return first if first is isinstance(test.op, ast.Or) else None
        if not isinstance(test, ast.Call):
            return None
        if getattr(test.func, "id", None) == "hasattr" and isinstance(test.args[1], ast.Constant):
            named = self.source.paddle_name(test.args[0])
            return None if named is None else hasattr(named[1], str(test.args[1].value))
        named = self.source.paddle_name(test.func)
        entry = named and library.entry_of(named[1], named[0])
        returned = library.definitions()[entry.name][0].body[-1] if entry else None
        value = getattr(getattr(returned, "value", None), "value", None)
        return value if isinstance(value, bool) else None

    # Calls

    def _entry_call(self, node: ast.Call, entry: Entry, callee: Any, title: str, receiver: Any = None) -> str:
        return self.ours(self.calls.translate(node, entry, callee, title, receiver), node)

    def _Call(self, node: ast.Call) -> str:
        function = node.func
        if (verdict := self.constant(node)) is not None:
            return str(verdict)
        if (named := self.source.paddle_name(function)) and (entry := library.entry_of(named[1], named[0])):
            return self._entry_call(node, entry, named[1], f"paddle.{named[0]}")
        if named:
            if named[1] is Tensor:
                raise Untranslatable("calling paddle.Tensor has no translation")
            return self.spliced(node)
        name = getattr(function, "id", None)
        if name == "eval" and len(node.args) == 1:
            return self._eval(node)
        asked = getattr(node.args[1], "value", None) if name in ("hasattr", "getattr") and node.args[1:] else None
        if asked in members.LAYER_ATTRIBUTES and self.layer_classes(node.args[0]) - {None, Layer}:
            return self.spliced(node).replace(self.source.segment(node.args[1]), f'"{members.LAYER_ATTRIBUTES[asked]}"')
        classes = self.layer_classes(function)
        if classes and all(kind in (nn.LSTM, nn.GRU, nn.SimpleRNN) for kind in classes):
            forward = nn.LSTM.forward
            return self._entry_call(node, library.entry_of(forward), forward, "an RNN", function)  # type: ignore[arg-type]
        if isinstance(function, ast.Attribute) and (text := self._method_call(node, function)) is not None:
            return text
        return self.spliced(node)

    def _eval(self, node: ast.Call) -> str:
        """A string may name Paddle's modules as this file does."""
        seen, aliases = self.source.seen(node), {}
        for alias, value in vars(self.source.module).items():
            dotted = (
                value.__name__.partition(".")[2] if isinstance(value, types.ModuleType) and is_paddles(value) else "?"
            )
            if dotted in ("", "nn", "nn.functional"):
                aliases[alias] = dotted
        is_layer_name = seen and all(isinstance(kind.callable, type) and not is_paddles(kind.callable) for kind in seen)
        if not aliases or is_layer_name:
            return self.spliced(node)
        self.by_name.update([*aliases.values(), *self._found_by(node)])
        others = "".join(
            f", {alias}={'.'.join(filter(None, [self.name('BY_NAME'), dotted]))}"
            for alias, dotted in aliases.items()
            if (alias, dotted) not in (("paddle", ""), ("nn", "nn"), ("F", "nn.functional"))
        )
        return f"eval({self.text(node.args[0])}, {self.name('BY_NAME')}.over(globals(){others}), locals())"

    def _method_call(self, node: ast.Call, function: ast.Attribute) -> str | None:
        receiver, name = function.value, function.attr
        kinds = {kind for kind in self.kinds(receiver) if kind.type is not type(None)}
        if getattr(getattr(receiver, "func", None), "id", None) == "super":
            return self._super_init(node) if name == "__init__" else None
        owners: set[Any] = {kind.type for kind in kinds if kind.is_a((Tensor, Layer))}
        if not kinds:
            owners = (
                {Layer}
                if library.entry_of(getattr(Layer, name, None)) or name in ("set_state_dict", "set_dict")
                else self._guess(node, function)
            )
        methods = {getattr(owner, name, None) for owner in owners}
        entries = {library.entry_of(method) for method in methods}
        if not kinds and owners == {Layer} and entries == {None}:
            raise Untranslatable(f"Layer.{name} has no translation")
        if len(entries) != 1 or (entry := entries.pop()) is None:
            if not kinds and owners:
                raise Untranslatable(f"Tensor.{name} has no translation")
            return None
        owner = "Layer" if issubclass(next(iter(owners)), Layer) else "Tensor"
        text = self._entry_call(node, entry, methods.pop(), f"{owner}.{name}", receiver)
        is_mixed = any(not kind.is_a((Tensor, Layer)) for kind in kinds) or (not kinds and self._may_be_other(function))
        if is_mixed and ast.dump(parsed(text)) != ast.dump(parsed(self.source.segment(node))):
            raise Untranslatable(f"`{name}` is called on what may or may not be a tensor")
        return text

    def _guess(self, node: ast.Call, function: ast.Attribute) -> set[type]:
        """Whether a method of an unknown object is Tensor's. If it is not after all, its translation raises."""
        name = function.attr
        if name == "split":
            counts = node.args and self.inference.all_are(node.args[0], (int, list, tuple))
            return {Tensor} if counts or any(one.arg in ("axis", "num_or_sections") for one in node.keywords) else set()
        if name == "sort":
            return set() if isinstance(self.source.parents[node], ast.Expr) else {Tensor}
        method = getattr(Tensor, name, None)
        if not callable(method) or name.startswith("__") or any(hasattr(kind, name) for kind in _PYTHONS):
            return set()
        if not library.entry_of(method) and (
            name in self._attributes or hasattr(Layer, name) or not hasattr(method, "kernel")
        ):
            return set()
        return {Tensor}

    def _may_be_other(self, function: ast.Attribute) -> bool:
        """Whether an array or a layer could as well have this method here."""
        scope = self.source.function(function) or self.source.tree
        uses_numpy = any(
            getattr(part, "attr", None) == "numpy"
            or (isinstance(part, ast.Name) and vars(self.source.module).get(part.id) is np)
            for part in ast.walk(scope)
        )
        is_forward = getattr(scope, "name", "") == "forward"
        is_member = function.attr in self._attributes and isinstance(function.value, ast.Attribute)
        return is_member or (uses_numpy and not is_forward and hasattr(np.ndarray, function.attr))

    def _super_init(self, node: ast.Call) -> str | None:
        owner = self.source.owner(node)
        kind = self.source.live_class(owner) if owner else None
        if owner is None or kind is None or not issubclass(kind, Layer):
            return None
        bases = kind.__mro__[kind.__name__ == owner.name and not is_paddles(kind) :]
        base = paddle_class(kind)
        if not is_paddles(next(one for one in bases if "__init__" in vars(one))):
            return None
        if base is Layer:
            return f"{self.text(node.func)}()"
        if (entry := library.entry_of(base)) is None or not entry.instance_of:
            raise Untranslatable(f"paddle.nn.{base.__name__} has no translation as a base class")  # type: ignore[union-attr]
        made: Any = self.calls.translate(node, entry, base, f"paddle.nn.{base.__name__}")  # type: ignore[union-attr]
        if (
            isinstance(made, ast.Call)
            and not any(isinstance(one, Hole) for one in ast.walk(made.func))
            and ast.unparse(made.func) == entry.instance_of
        ):
            return self.ours(ast.Call(self.calls.hole(node.func), made.args, made.keywords), node)
        return self.ours(ast.Call(ast.Name("init_as"), [Hole("self"), made], []), node)
