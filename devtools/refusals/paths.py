"""Follows every path through a function of real Paddle, knowing only what kind of value one argument is.

Where a condition cannot be told, both branches are followed, and whatever is not understood is taken to succeed. So a
refusal that is found holds for every call with such an argument. This runs in Paddle's own Python, which may be 3.7.
"""

from __future__ import annotations

import ast
import builtins
import collections
import functools
import inspect
import math
import operator
import textwrap
import types
from typing import Any

UNKNOWN: Any = type("Unknown", (), {})()
# These are really called, if their arguments are known.
_PURE = """convert_dtype convert_np_dtype_to_dtype_ in_dygraph_mode in_dynamic_mode in_dynamic_or_pir_mode in_pir_mode
    in_to_static_mode use_pir_api""".split()
_COMPARISONS = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Is: operator.is_, ast.IsNot: operator.is_not,
    ast.In: lambda one, many: one in many, ast.NotIn: lambda one, many: one not in many,
}  # fmt: skip
_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_DEEPEST = 6


class Sample:
    """The argument, or something that follows from it. Unless it `is_exact`, only its type, dtype and bounds count.

    A list stands for all those whose first item is like its own.
    """

    def __init__(self, value: Any, is_exact: bool = False, bounds: tuple[float, float] | None = None) -> None:
        self.value, self.is_exact, self.bounds = value, is_exact or value is None, bounds


class _Helper:
    """A LayerHelper, in which a function hands its arguments on."""

    def __init__(self, layer_type: Any, kwargs: dict[str, Any]) -> None:
        self.layer_type, self.kwargs = layer_type, kwargs


class _Local:
    """A function that is defined inside another."""

    def __init__(self, node: ast.FunctionDef, frame: _Frame) -> None:
        self.node, self.frame = node, frame


class _Raised(Exception):
    """No path goes on from here."""


def _parts(value: Any) -> list[Any]:
    if isinstance(value, (_Helper, dict)):
        value = list(getattr(value, "kwargs", value).values())
    return [part for item in value for part in _parts(item)] if isinstance(value, (list, tuple)) else [value]


def _follows(value: Any) -> bool:
    return any(isinstance(part, Sample) for part in _parts(value))


def _plain(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    return value.value if isinstance(value, Sample) else value


def _is_exact(value: Any) -> bool:
    return all(part is not UNKNOWN and (not isinstance(part, Sample) or part.is_exact) for part in _parts(value))


def _derived(result: Any, *sources: Any) -> Any:
    return Sample(result, True) if _follows(sources) else result


def _truth(value: Any) -> bool | None:
    return bool(_plain(value)) if _is_exact(value) and not isinstance(value, (list, dict)) else None


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Sample) and isinstance(value.value, (list, tuple))


def _same(values: list[Any]) -> Any:
    return values[0] if all(value is values[0] for value in values) else UNKNOWN


@functools.lru_cache(None)
def _tree(code: types.CodeType) -> ast.FunctionDef | None:
    try:
        node = ast.parse(textwrap.dedent(inspect.getsource(code))).body[0]
    except (OSError, SyntaxError):
        return None
    is_generator = code.co_flags & inspect.CO_GENERATOR
    return node if isinstance(node, ast.FunctionDef) and not is_generator else None


@functools.lru_cache(None)
def _nodes(node: ast.AST) -> list[ast.AST]:
    kinds = (ast.arg, ast.Attribute, ast.Break, ast.Continue, ast.Return)
    return [one for one in ast.walk(node) if isinstance(one, kinds) or isinstance(getattr(one, "ctx", 0), ast.Store)]


class Walk:
    """One function with some arguments. Afterwards, `error` is the class that it raises on every path, if any."""

    def __init__(self, function: Any, known: dict[str, Any]) -> None:
        self.errors: list[str] = []
        self.reads_dtype = self.is_inspected = False
        self.depth = 0
        given = dict.fromkeys(inspect.signature(function).parameters, UNKNOWN)
        try:
            self.call(function, [], {**given, **known})
            self.error = None
        except _Raised:
            self.error = self.errors[0] if self.errors else None

    def call(self, function: Any, args: list[Any], kwargs: dict[str, Any]) -> Any:
        """The result of a Python function."""
        if isinstance(function, _Local):
            node, frame = function.node, _Frame(self, function.frame.outer, dict(function.frame.names))
        else:
            function = inspect.unwrap(function)
            cells = zip(function.__code__.co_freevars, function.__closure__ or ())
            outer = collections.ChainMap({name: cell.cell_contents for name, cell in cells}, function.__globals__)
            node, frame = _tree(function.__code__), _Frame(self, outer, {})
        if node is None or self.depth == _DEEPEST:
            return UNKNOWN
        frame.forget(node)
        positional = [one.arg for one in node.args.args]
        frame.names.update(dict.fromkeys([one.arg for one in _nodes(node.args) if isinstance(one, ast.arg)], UNKNOWN))
        frame.names.update(zip(positional[::-1], map(frame.value, node.args.defaults[::-1])))
        frame.names.update(zip(positional, args))
        frame.names.update({name: one for name, one in kwargs.items() if name in frame.names})
        self.depth += 1
        try:
            frame.results += [None] * frame.block(node.body)
        finally:
            self.depth -= 1
        if not frame.results:
            raise _Raised
        return _same(frame.results)


class _Frame:
    def __init__(self, walk: Walk, outer: Any, names: dict[str, Any]) -> None:
        self.walk, self.outer, self.names = walk, outer, names
        self.results: list[Any] = []
        # Whether the argument decided that the branch at hand is taken.
        self.is_decided = False

    def forget(self, node: ast.AST) -> None:
        """Give up on the names that this code may assign."""
        for one in _nodes(node):
            if isinstance(one, ast.Name):
                self.names[one.id] = UNKNOWN

    def skip(self, node: ast.AST) -> bool:
        """Pass over code that may or may not run."""
        self.forget(node)
        for one in _nodes(node):
            self.results += [UNKNOWN] * isinstance(one, ast.Return)
            self.may_change(one)
        return True

    def may_change(self, node: ast.AST) -> None:
        """A list or dict is no longer known after a method's call, or an assignment to an item."""
        is_write = isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
        if is_write or (isinstance(node, ast.Attribute) and node.attr not in ("get", "items")):
            name = getattr(node.value, "id", None)  # type: ignore[attr-defined]
            if isinstance(_plain(self.names.get(name)), (list, dict, set)):  # type: ignore[arg-type]
                self.names[name] = UNKNOWN  # type: ignore[index]

    def block(self, statements: list[ast.stmt]) -> bool:
        """Whether any path reaches the end."""
        try:
            return all(getattr(self, f"run_{type(one).__name__}", self.skip)(one) for one in statements)
        except _Raised:
            return False

    def assign(self, target: ast.AST, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value
        elif isinstance(target, ast.Tuple) and isinstance(value, tuple) and len(value) == len(target.elts):
            for one, item in zip(target.elts, value):
                self.assign(one, item)
        else:
            self.skip(target)

    def run_Expr(self, node: ast.Expr) -> bool:
        self.value(node.value)
        return True

    def run_Assign(self, node: ast.Assign) -> bool:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)
        return True

    def run_ImportFrom(self, node: ast.ImportFrom) -> bool:
        module = __import__(node.module or "", self.outer.maps[1], {}, [one.name for one in node.names], node.level)
        self.names.update({one.asname or one.name: getattr(module, one.name) for one in node.names})
        return True

    def run_FunctionDef(self, node: ast.FunctionDef) -> bool:
        self.names[node.name] = UNKNOWN if node.decorator_list else _Local(node, self)
        return True

    def run_Return(self, node: ast.Return) -> bool:
        self.results.append(node.value and self.value(node.value))
        return False

    def run_Raise(self, node: ast.Raise) -> bool:
        name = getattr(getattr(node.exc, "func", node.exc), "id", "")
        self.walk.errors += [name] * (self.is_decided and hasattr(builtins, name))
        return False

    def run_Assert(self, node: ast.Assert) -> bool:
        test = self.value(node.test)
        self.walk.is_inspected |= _follows(test)
        holds = _truth(test) is not False
        self.walk.errors += ["AssertionError"] * (not holds and _follows(test))
        return holds

    def run_With(self, node: ast.With) -> bool:
        for item in node.items:
            self.skip(item)
        return self.block(node.body)

    def run_If(self, node: ast.If) -> bool:
        test = self.value(node.test)
        self.walk.is_inspected |= _follows(test)
        truth, before, was_decided = _truth(test), self.names, self.is_decided
        self.is_decided, ends = truth is not None and (_follows(test) or was_decided), []
        for branch in [node.body, node.orelse] if truth is None else [node.body if truth else node.orelse]:
            self.names = dict(before)
            if self.block(branch):
                ends.append(self.names)
        self.is_decided = was_decided
        self.names = {name: _same([end.get(name, UNKNOWN) for end in ends]) for one in ends for name in one}
        return bool(ends)

    def run_For(self, node: ast.For) -> bool:
        """Of a list that is the argument, only the first item is known."""
        items = self.value(node.iter)
        items = [Sample(items.value[0])] if _is_sequence(items) else items
        has_jump = any(isinstance(one, (ast.Break, ast.Continue)) for one in _nodes(node))
        if isinstance(items, (list, tuple)) and items and not has_jump:
            for item in items:
                self.assign(node.target, item)
                if not self.block(node.body):
                    return False
        return self.skip(node)

    def value(self, node: Any) -> Any:
        """What is known of an expression."""
        self.may_change(node)
        if hasattr(self, f"of_{type(node).__name__}"):
            return getattr(self, f"of_{type(node).__name__}")(node)
        try:
            return ast.literal_eval(node)
        except (ValueError, TypeError):
            return UNKNOWN

    def of_Name(self, node: ast.Name) -> Any:
        if node.id in self.names:
            return self.names[node.id]
        found = self.outer.get(node.id, getattr(builtins, node.id, UNKNOWN))
        is_state = found is None or isinstance(found, (int, dict))
        return UNKNOWN if is_state else found

    def of_List(self, node: ast.List) -> Any:
        return UNKNOWN if any(isinstance(one, ast.Starred) for one in node.elts) else list(map(self.value, node.elts))

    def of_Dict(self, node: ast.Dict) -> Any:
        keys = [key and self.value(key) for key in node.keys]
        return dict(zip(keys, map(self.value, node.values))) if all(type(key) is str for key in keys) else UNKNOWN

    def of_Tuple(self, node: Any) -> Any:
        items = self.of_List(node)
        return UNKNOWN if items is UNKNOWN else tuple(items)

    def of_Attribute(self, node: ast.Attribute) -> Any:
        owner = self.value(node.value)
        if isinstance(owner, Sample) and node.attr == "dtype" and hasattr(owner.value, "stop_gradient"):
            self.walk.reads_dtype = True
            return Sample(owner.value.dtype, True)
        if isinstance(owner, (types.ModuleType, type, _Helper)) or (
            isinstance(owner, dict) and node.attr in ("get", "items")
        ):
            return getattr(owner, node.attr, UNKNOWN)
        return UNKNOWN

    def of_Index(self, node: Any) -> Any:
        return self.value(node.value)

    def of_Subscript(self, node: ast.Subscript) -> Any:
        owner, index = self.value(node.value), self.value(node.slice)
        return Sample(owner.value[0]) if _is_sequence(owner) and type(index) is int and not index else UNKNOWN

    def of_UnaryOp(self, node: ast.UnaryOp) -> Any:
        operand = self.value(node.operand)
        truth = _truth(operand)
        return _derived(not truth, operand) if isinstance(node.op, ast.Not) and truth is not None else UNKNOWN

    def of_IfExp(self, node: ast.IfExp) -> Any:
        truth = _truth(self.value(node.test))
        return UNKNOWN if truth is None else self.value(node.body if truth else node.orelse)

    def of_BoolOp(self, node: ast.BoolOp) -> Any:
        ending, seen = isinstance(node.op, ast.Or), []
        for operand in node.values:
            is_sure = all(_truth(one) is not None for one in seen)
            try:
                seen.append(self.value(operand))
            except _Raised:
                if is_sure:
                    raise
                return UNKNOWN
            if _truth(seen[-1]) is ending:
                # After an operand that is not known, only the truth of the whole is.
                is_flag = isinstance(_plain(seen[-1]), bool)
                return _derived(_plain(seen[-1]), seen) if is_flag else seen[-1] if is_sure else UNKNOWN
        if any(_truth(one) is None for one in seen):
            return UNKNOWN
        return _derived(_plain(seen[-1]), seen)

    def of_Compare(self, node: ast.Compare) -> Any:
        left, right = self.value(node.left), self.value(node.comparators[0])
        order = _ORDERS.get(type(node.ops[0]))
        if order and len(node.ops) == 1 and isinstance(left, Sample) and left.bounds and type(right) in (int, float):
            low, high = (order(bound, right) for bound in left.bounds)
            return Sample(low, True) if low == high else UNKNOWN
        compare = _COMPARISONS.get(type(node.ops[0]))
        is_test_for_none = right is None and left is not UNKNOWN and compare in (operator.is_, operator.is_not)
        if compare is None or len(node.ops) > 1 or not (is_test_for_none or _is_exact([left, right])):
            return UNKNOWN
        try:
            return _derived(bool(compare(_plain(left), _plain(right))), left, right)
        except TypeError:
            return UNKNOWN

    def of_Call(self, node: ast.Call) -> Any:
        function, args = self.value(node.func), [self.value(one) for one in node.args]
        kwargs: Any = {one.arg: self.value(one.value) for one in node.keywords}
        if any(isinstance(one, ast.Starred) for one in node.args) or not isinstance(kwargs.get(None, {}), dict):
            return UNKNOWN
        kwargs.update(kwargs.pop(None, {}))
        name = getattr(function, "__name__", "")
        if function is locals:
            return dict(self.names)
        if name == "LayerHelper" and args:
            return _Helper(args[0], kwargs)
        if isinstance(function, types.BuiltinMethodType) and isinstance(function.__self__, dict):
            return list(function()) if name == "items" else function(args[0], UNKNOWN)
        if name in _PURE:
            return self.pure(function, args) if _is_exact(args) else UNKNOWN
        if any(function is one for one in (isinstance, type, len, list, tuple, enumerate)):
            return self.builtin(function, args) if args and args[0] is not UNKNOWN else UNKNOWN
        is_python = isinstance(function, types.FunctionType) and (function.__module__ or "").startswith("paddle")
        if isinstance(function, _Local) or (is_python and _follows([args, kwargs])):
            return self.walk.call(function, args, kwargs)
        return UNKNOWN

    def pure(self, function: Any, args: list[Any]) -> Any:
        try:
            return _derived(function(*_plain(args)), args)
        except Exception as error:
            self.walk.errors += [type(error).__name__] * _follows(args)
            raise _Raised from None

    def builtin(self, function: Any, args: list[Any]) -> Any:
        first = args[0]
        if function is isinstance:
            are_types = all(isinstance(one, type) for one in _parts(args[1])) and not isinstance(args[1], list)
            return _derived(isinstance(_plain(first), args[1]), first) if are_types else UNKNOWN
        if function is type:
            return _derived(type(_plain(first)), first)
        if function is len:
            return Sample(1, bounds=(1, math.inf)) if _is_sequence(first) else UNKNOWN
        if function is enumerate:
            items = [Sample(first.value[0])] if _is_sequence(first) else first
            return [(UNKNOWN, item) for item in items] if isinstance(items, (list, tuple)) else UNKNOWN
        return Sample(function(first.value)) if _is_sequence(first) else UNKNOWN
