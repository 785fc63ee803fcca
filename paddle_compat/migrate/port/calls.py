"""Translates one call of a Paddle function, method or class, by its entry in the mapping."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from typing import Any

import torch

from ..._core import dtype as dtypes
from ...nn import Layer
from . import library
from .inferring import Inference
from .inlining import Bound, inline, literal
from .kinds import DTYPE, TENSOR, Kind
from .mapping import Entry
from .printing import Hole, member, parsed, shifted
from .source import Untranslatable

# Paddle's parameters that change no result.
_HINTS = ("name", "name_scope", "sparse", "in_place", "do_model_average", "do_model_average_for_mean_and_var")
_NAMES = ("moving_mean_name", "moving_variance_name", "use_reentrant", "preserve_rng_state")
_SPREAD = ("permute", "reshape", "expand")
_SHORT = 64  # A list of fewer characters is put on one line.
_NOT_AS_METHODS = ("where", "cat", "stack", "normal", "split", "unique")


def _signature(definition: Any) -> tuple[inspect.Signature, dict[str, str]]:
    """An entry's parameters, with trees as their defaults, and their annotations."""
    while isinstance(definition, ast.ClassDef):
        own = [node for node in definition.body if getattr(node, "name", None) == "__init__"]
        if own:
            signature, annotations = _signature(own[0])
            return signature.replace(parameters=list(signature.parameters.values())[1:]), annotations
        definition = library.definitions()[definition.bases[0].id][0]  # type: ignore[attr-defined]
    given, P = definition.args, inspect.Parameter
    defaults = [P.empty] * (len(given.args) - len(given.defaults)) + given.defaults
    parameters = [P(one.arg, P.POSITIONAL_OR_KEYWORD, default=default) for one, default in zip(given.args, defaults)]
    parameters += [P(given.vararg.arg, P.VAR_POSITIONAL)] if given.vararg else []
    parameters += [P(one.arg, P.KEYWORD_ONLY, default=value) for one, value in zip(given.kwonlyargs, given.kw_defaults)]
    annotations = {one.arg: ast.unparse(one.annotation) for one in [*given.args, *given.kwonlyargs] if one.annotation}
    return inspect.Signature(parameters), annotations


def _is_default(node: ast.expr, parameter: inspect.Parameter | None) -> bool:
    try:
        return parameter is not None and ast.literal_eval(node) == parameter.default
    except ValueError:
        return False


def _bind(entry: Entry, callee: Any, args: list[Any], keywords: dict[str, Any], title: str) -> dict[str, Any]:
    """The user's node for each of the entry's parameters that is given."""
    signature = _signature(library.definitions()[entry.name][0])[0]
    aliases = getattr(getattr(callee, "parameters", None), "aliases", {})
    keywords = {aliases.get(name, name): node for name, node in keywords.items() if name not in (*_HINTS, *_NAMES)} | {
        name: keywords[name] for name in ("name",) if name in keywords and name in signature.parameters
    }
    filled_in = {"device", "rank", "is_statement"} & keywords.keys()
    try:
        if not filled_in:
            return dict(signature.bind(*args, **keywords).arguments)
    except TypeError:
        pass
    try:
        whole = inspect.signature(callee)
        given = whole.bind(*args, **keywords).arguments
    except TypeError:
        raise Untranslatable(f"{title} is called in a form that has no translation") from None
    for name, node in given.items():
        is_refused = name not in signature.parameters or name in filled_in
        if is_refused and name not in (*_HINTS, *_NAMES) and not _is_default(node, whole.parameters[name]):
            raise Untranslatable(f"the argument `{name}` of {title} has no translation")
    return {name: node for name, node in given.items() if name in signature.parameters and name not in filled_in}


def _as_method(tree: Any, receiver: ast.expr) -> Any:
    """`torch.f(x, ...)` as `x.f(...)`."""
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        function = call.func
        is_torchs = isinstance(function, ast.Attribute) and getattr(function.value, "id", None) == "torch"
        if not (is_torchs and call.args and call.args[0] is receiver):
            continue
        name = function.attr  # type: ignore[attr-defined]
        if hasattr(torch.Tensor, name) and name not in _NOT_AS_METHODS:
            call.func, call.args = ast.Attribute(receiver, name), call.args[1:]
            if name in _SPREAD and getattr(call.args[0], "elts", None):
                call.args = call.args[0].elts  # type: ignore[attr-defined]
    return tree


class Calls:
    """`text` translates any expression, and `name` gives the spelling of `torch`, `nn`, `F` or a helper."""

    def __init__(
        self, inference: Inference, text: Callable[[Any], str], name: Callable[[str], str], may_merge_norms: bool
    ) -> None:
        self.may_merge_norms = may_merge_norms
        self.inference, self.source, self.text, self.name = inference, inference.source, text, name

    def hole(self, node: Any) -> Hole:
        """An expression as it stands in the ported call."""
        kinds = self.inference.kinds(node.value if isinstance(node, ast.Starred) else node)
        if isinstance(node, ast.Starred) and all(kind.ndim == 1 for kind in kinds):  # It stands for its items.
            kinds = {Kind(leaf) for kind in kinds for leaf in kind.leaves}
        if not kinds and isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
            kinds = {Kind(int)}  # torch raises if it is an array after all.
        return Hole(shifted(self.text(node), self.source.indent(node), ""), kinds)

    def argument(self, node: Any, annotation: str = "") -> Any:
        """The tree for an argument, converted as the annotation of its parameter asks."""
        if isinstance(node, tuple):
            return ast.Tuple([self.argument(item, annotation) for item in node])
        is_display = isinstance(node, (ast.List, ast.Tuple)) and (
            node.lineno == node.end_lineno or len("".join(self.source.segment(node).split())) < _SHORT
        )
        if is_display and not any(isinstance(item, ast.Starred) for item in node.elts):
            return type(node)([self.argument(item, "Tensor" * (annotation == "Tensors")) for item in node.elts])
        if isinstance(node, ast.Constant) or isinstance(getattr(node, "operand", None), ast.Constant):
            if annotation == "DType" and isinstance(name := getattr(node, "value", None), str):
                return Hole(f"{self.name('torch')}.{dtypes.name_of(dtypes.to_torch(name))}", {Kind(torch.dtype)}, True)
            tree = parsed(ast.unparse(node))
            tree.spelled = shifted(self.source.segment(node), self.source.indent(node), "")
            return tree
        hole = self.hole(node)
        kinds = [kind for kind in hole.kinds if kind.type is not type(None)]
        if annotation == "Tensor" and any(kind.is_size for kind in kinds):
            device = self.device(node)
            where = f", device={device.text}" if device else ""
            return Hole(f"{self.name('torch')}.as_tensor({hole.text}{where})", {TENSOR})
        if annotation == "Sizes" and kinds and all(kind.is_tensor for kind in kinds):
            sizes = {Kind(int) if kind.ndim == 0 else Kind(list, 1) for kind in kinds}
            return Hole(member(hole.text, "tolist()"), sizes)
        is_torchs = hole.text == "torch.get_default_dtype()"  # Paddle's gives a string.
        if annotation == "DType" and not (is_torchs or (kinds and all(kind.is_a(DTYPE.type) for kind in kinds))):
            return Hole(f"{self.name('as_dtype')}({hole.text})", hole.kinds)
        return hole

    def device(self, node: Any) -> Hole | None:
        """The device of a tensor that is at hand where a new one is made. In a constructor, `to` moves it later."""
        function = self.source.function(node)
        if function is None or function.name == "__init__":
            return None
        required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
        measured = [
            part.value
            for part in ast.walk(node)
            if isinstance(part, ast.Attribute) and part.attr in ("shape", "dtype") and isinstance(part.value, ast.Name)
        ]
        assigned = (one.targets[0] for one in self.source.statements_above(node) if isinstance(one, ast.Assign))
        above = [target for target in assigned if isinstance(target, ast.Name)]
        uses = {part.id: part for part in ast.walk(function) if isinstance(part, ast.Name)}
        candidates = [*measured, *(uses[one.arg] for one in required if one.arg in uses), *above]
        for form in ("{}.device", "{}[0].device"):
            for name in candidates:
                kinds = self.inference.elsewhere(name, function) or self.inference.kinds(name)
                if form == "{}.device":
                    fits = all(kind.is_tensor for kind in kinds)
                else:
                    fits = name not in above and all(
                        kind.leaves and all(Kind(leaf).is_tensor for leaf in kind.leaves) and kind.ndim == 1
                        for kind in kinds
                    )
                if kinds and fits:
                    return Hole(form.format(name.id), {Kind(torch.device)}, is_optional=True)
        for one in getattr(node, "keywords", ()):  # What lends its dtype is a tensor, though it never ran.
            lender = getattr(one.value, "value", None) if getattr(one.value, "attr", "") == "dtype" else None
            if isinstance(lender, ast.Name) and not self.inference.kinds(lender):
                return Hole(f"{lender.id}.device", {Kind(torch.device)}, is_optional=True)
        owner = self.source.owner(node)
        is_layer = owner is not None and issubclass(self.source.live_class(owner) or object, Layer)
        if is_layer and required and required[0].arg == "self" and "init" not in function.name:
            return Hole(f"{self.name('device_of')}(self)", {Kind(torch.device)}, is_optional=True)
        return None

    def _filled_in(self, node: ast.Call, names: Any) -> Bound:
        found: Bound = {}
        if "device" in names and (device := self.device(node)):
            found["device"] = device
        if "is_statement" in names:
            found["is_statement"] = literal(isinstance(self.source.parents[node], ast.Expr))
        if "rank" in names:
            ranks = {rank for layer in self.source.examples(node) for rank in self.source.notes.input_ranks[id(layer)]}
            found["rank"] = literal(ranks.pop() if len(ranks) == 1 and self.may_merge_norms else None)
        return found

    def translate(self, node: ast.Call, entry: Entry, callee: Any, title: str, receiver: Any = None) -> ast.expr:
        """The tree that takes the place of a call. `receiver` is the first argument of a method."""
        definition = library.definitions()[entry.name][0]
        signature, annotations = _signature(definition)
        args, keywords = [*filter(None, [receiver]), *node.args], {one.arg: one.value for one in node.keywords}
        if receiver is not None and callee.__name__ in ("reshape", "expand", "transpose", "tile") and len(args) > 2:
            if callee.__name__ == "transpose" and len(args) == 3:
                return ast.Call(ast.Attribute(self.hole(receiver), "transpose"), list(map(self.argument, args[1:])), [])
            if any(isinstance(one, ast.Starred) for one in args):
                raise Untranslatable(f"{title} is called in a form that has no translation")
            args = [receiver, tuple(node.args)]  # As in torch: x.reshape(2, 1).
        takes_any = any(one.kind is one.VAR_POSITIONAL for one in signature.parameters.values())
        if None in keywords or (any(isinstance(one, ast.Starred) for one in args) and not takes_any):
            passed = [
                ast.keyword(name, self.argument(value, annotations.get(name or "", "")))
                for name, value in keywords.items()
                if name not in _HINTS[1:]
            ]
            function = parsed(entry.same) if entry.source and entry.same else ast.Name(entry.name)
            return ast.Call(function, [self.argument(one) for one in args], passed)
        given = _bind(entry, callee, args, keywords, title)  # type: ignore[arg-type]
        trees = {name: self.argument(value, annotations.get(name, "")) for name, value in given.items()}
        if "self" in trees:
            trees["self"].is_optional = True
        extras = self._filled_in(node, signature.parameters)
        defaults = {
            name: ast.Tuple([]) if one.kind is one.VAR_POSITIONAL else one.default
            for name, one in signature.parameters.items()
        }
        if missing := [name for name in defaults if name not in trees and defaults[name] is inspect.Parameter.empty]:
            raise Untranslatable(f"{title} is called without `{missing[0]}`")
        result = inline(definition, {**defaults, **trees, **extras})
        if result is None:
            return self._call_of_entry(
                entry, signature, trees | {name: extras[name] for name in extras.keys() & {"device"}}, keywords
            )
        while entry.same and getattr(result, "args", None) and any(result.args[-1] is one for one in defaults.values()):  # type: ignore[attr-defined]
            result.args.pop()  # type: ignore[attr-defined]
        if getattr(getattr(result, "func", None), "id", None) == "list" and self._is_only_read(node):
            result = result.args[0]  # type: ignore[attr-defined]
        return _as_method(result, next(iter(trees.values()))) if receiver is not None else result

    def _is_only_read(self, node: ast.Call) -> bool:
        """Whether a result is unpacked or looped over at once, for which it need not be a list."""
        parent = self.source.parents[node]
        if isinstance(parent, ast.Assign):
            return all(isinstance(target, (ast.Tuple, ast.List)) for target in parent.targets)
        return isinstance(parent, (ast.Starred, ast.comprehension)) and node is getattr(parent, "iter", node)

    def _call_of_entry(self, entry: Entry, signature: inspect.Signature, trees: Bound, keywords: Any) -> ast.Call:
        call, by_position = ast.Call(ast.Name(entry.name), [], []), True
        for name, parameter in signature.parameters.items():
            by_position &= name in trees and name not in keywords and parameter.kind is not parameter.KEYWORD_ONLY
            if name in trees and parameter.kind is parameter.VAR_POSITIONAL:
                call.args += trees[name].elts
            elif by_position:
                call.args.append(trees[name])
            elif name in trees:
                call.keywords.append(ast.keyword(name, trees[name]))
        return call
