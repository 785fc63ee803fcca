"""Rewrites the statements of one file: its imports, what is left out, and the marks on what cannot be translated."""

from __future__ import annotations

import ast
import itertools
import json
import re
import textwrap
from typing import Any, NamedTuple

import numpy as np

from ..._core.parameter import EagerParamBase
from ..._core.tensor import Tensor
from ...nn import Layer
from . import library
from .expressions import TORCH_IMPORTS, Expressions, children_of
from .mapping import members
from .printing import WIDTH, Hole, parsed, shifted
from .selecting import Item, Selection
from .source import FUNCTIONS, Source, Untranslatable, bound_by, look_up, paddle_class, walk_scope
from .watching import is_repeatable

MARK = "# PORT:"
_IMPORTS_GO_HERE = "\0"


class Mark(NamedTuple):
    """A line that raises when it is reached."""

    path: str
    line: int
    reason: str
    ran: bool


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, (ast.Import, ast.ImportFrom))


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _doubt_about_override(kind: type, name: str) -> str | None:
    """Why a layer's method would not be called in the port as it was."""
    if name == "train":
        return "torch calls `train(mode)` for `eval()` too, and on every submodule: check this override"
    base: Any = paddle_class(kind)
    entry = library.entry_of(base)
    if not (entry and entry.instance_of and hasattr(base, name)) or hasattr(Layer, name):
        return None
    is_kept = hasattr(eval(entry.instance_of, library.namespace()), name)
    return None if is_kept else f"the port's {entry.instance_of} has no `{name}` to override: check who called it"


class Rewriter(Expressions):
    """`module()` gives the ported text of a file."""

    def __init__(self, source: Source, selection: Selection) -> None:
        super().__init__(source, selection)
        self._kept = selection.statements(source)

    def module(self) -> tuple[str, list[Mark]]:
        """The text, and its marked lines."""
        body = self.source.tree.body
        imports = [node for node in body if _is_import(node) and getattr(node, "module", "") != "__future__"]
        of_paddle = [node for node in imports if any(found.is_paddle for _, found in self.source.imports(node))]
        code = [node for node in body if not _is_docstring(node) and getattr(node, "module", "") != "__future__"]
        first_code = next((node for node in code if not _is_import(node)), None)
        early = [node for node in of_paddle if first_code is None or node.lineno < first_code.lineno]
        self._anchor = [*early, *code, None][0]
        text = self._block(body, 0, len(self.source.text), may_be_empty=True)
        for function in self.selection.set_ups(self.source):
            text = f"{text.rstrip()}\n\n\n{function}()  # The script called it before it used the models.\n"
        text = text.replace(_IMPORTS_GO_HERE + "\n", self._import_lines(text)).replace(_IMPORTS_GO_HERE, "")
        marks, lines = [], text.rstrip().split("\n")
        for number, line in enumerate(lines):
            if found := re.search(rf"{MARK} (.*?)( \(ran\))?$", line):
                marks.append(Mark(self.source.path, number + 1, found[1], bool(found[2])))
        return "\n".join(lines) + "\n" * bool(lines[-1]), marks

    def _import_lines(self, text: str) -> str:
        self.named = {name for name in self.named if re.search(rf"(?<![\w.]){re.escape(name)}\b", text)}
        roots = {name.partition(".")[0] for name in self.named}
        lines = [line for name, line in TORCH_IMPORTS.items() if name in roots]
        if library.MODULE in roots:
            lines.append(f"import {library.MODULE}")
        if helpers := ", ".join(sorted(roots - TORCH_IMPORTS.keys() - {library.MODULE})):
            if len(helpers) > WIDTH - 30:
                helpers = (
                    "(\n" + textwrap.fill(helpers + ",", WIDTH, initial_indent="    ", subsequent_indent="    ") + "\n)"
                )
            lines.append(f"from {library.MODULE} import {helpers}")
        return "".join(f"{line}\n" for line in lines)

    # Blocks

    def _starts_line(self, node: Any) -> bool:
        start = self.source.span(node)[0]
        return not self.source.text[self.source.text.rfind("\n", 0, start) + 1 : start].strip()

    def _block(self, body: list[Any], start: int, end: int, may_be_empty: bool = False) -> str:
        """The text from `start` to `end`, with these statements translated. A dropped one takes its lines along."""
        text, texts = self.source.text, [self.statement(node) for node in body]
        if not any(texts) and not may_be_empty:
            texts[0] = "pass"
        out = ""
        for node, new in zip(body, texts):
            first, last = self.source.span(node)
            out += text[start:first]
            rest = re.compile(r"[ \t]*(#.*)?(\n|$)").match(text, last)
            if node is self._anchor:
                out += _IMPORTS_GO_HERE + "\n"
            if new or not (rest and self._starts_line(node)):
                out, start = out + (new or "pass"), last
                continue
            out, start = out.rstrip(" \t"), rest.end()
            if not _is_import(node) and out.count("\n\n"):
                out = re.sub(r"(?<=\n\n)([ \t]*#.*\n)+$", "", out)
            if out.endswith(("\n\n", ":\n")) or not out:
                start = re.compile(r"([ \t]*\n)*").match(text, start).end()  # type: ignore[union-attr]
                is_definition = text.startswith(("def ", "class ", "@"), start)
                out += "\n" * (is_definition and bool(out) and not out.endswith("\n\n\n"))
        return (out + text[start:end]) if start <= end else out.rstrip()

    def _compound(self, node: Any) -> str:
        """A statement with blocks. What fails in its own lines is replaced there, and the rest stays."""
        (start, end), text = self.source.span(node), self.source.text
        out, faults, children = "", [], sorted(children_of(node), key=self.source.span)
        blocks = [
            getattr(owner, field, None)
            for owner in [node, *getattr(node, "cases", ())]
            for field in ("body", "orelse", "finalbody")
        ]
        blocks_by_start = {block[0]: block for block in blocks if block}
        for child in children:
            first, last = self.source.span(child)
            if child in blocks_by_start:
                last = self.source.span(blocks_by_start[child][-1])[1]
                out += self._block(blocks_by_start[child], start, last)
            elif isinstance(child, ast.stmt):
                continue
            elif child in getattr(node, "decorator_list", ()) and self._is_idle(child):
                out += text[start : text.rindex("@", 0, first)]
                last = re.compile(r".*\n\s*").match(text, last).end()  # type: ignore[union-attr]
            else:
                out += text[start:first] + self._in_header(node, child, faults)
            start = last
        out += text[start:end]
        if faults and not out.startswith("elif"):
            return self._commented(node, [self._mark(*faults[0])], out)
        return re.sub(r"\n", f"  {self._mark(*faults[0])}\n", out, count=1) if faults else out

    def _is_idle(self, decorator: Any) -> bool:
        named = self.source.paddle_name(getattr(decorator, "func", decorator))
        return named is not None and any(named[1] is look_up(name) for name in members.IDLE_DECORATORS)

    def _in_header(self, node: Any, child: Any, faults: list[tuple[Any, str]]) -> str:
        if isinstance(child, ast.ExceptHandler):
            return self._compound(child)
        self.faults.clear()
        try:
            text = self.child(child)
            faults += self.faults
            return text
        except Untranslatable as error:
            reason = str(error)
        faults.append((node, reason))
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            return f"{self.name('not_ported')}({json.dumps(reason)})"
        stand_in = f"{self.name('missing')}({json.dumps(reason)})"
        if isinstance(child, ast.keyword):
            return f"{child.arg}=type"
        return f"lambda _: {stand_in}" if child in node.decorator_list else stand_in  # type: ignore[union-attr]

    def child(self, node: Any) -> str:
        try:
            return super().child(node)
        except Untranslatable:
            if self.annotation_around(node) is node:
                return json.dumps(" ".join(self.source.segment(node).split()))
            raise

    def _mark(self, node: Any, reason: str) -> str:
        ran = self.selection.is_needed(self.source, node) and not isinstance(node, (*FUNCTIONS, ast.ClassDef))
        return f"{MARK} {reason}" + " (ran)" * ran

    def _commented(self, node: Any, comments: list[str], text: str) -> str:
        if comments and not self._starts_line(node):
            is_last = re.compile(r"[ \t]*(#.*)?(\n|$)").match(self.source.text, self.source.span(node)[1])
            return f"{text}  {comments[0]}" if is_last else text
        return "".join(f"{comment}\n{self.source.indent(node)}" for comment in comments) + text

    # Statements

    def statement(self, node: Any) -> str:
        """The translation of a statement. It is empty if the statement goes."""
        is_top = self.source.parents[node] is self.source.tree
        if is_top and not (
            _is_import(node) or node in self._kept or (node is self.source.tree.body[0] and _is_docstring(node))
        ):
            names = [getattr(part, "id", None) for part in walk_scope(node)]
            if "__all__" in names:
                return self._all(node)
            wanted = [pair for part in walk_scope(node) for pair in self.source.imports(part) if self.source.seen(part)]
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)) or not any(
                self.selection.keeps(self.source, *pair) for pair in wanted
            ):
                return ""
            statements = dict.fromkeys(found.statement for _, found in wanted)
            return "\n".join(
                filter(None, (shifted(self._import(one), self.source.indent(one), "") for one in statements))
            )
        if _is_import(node):
            return self._import(node)
        if hasattr(node, "body") or hasattr(node, "cases"):
            return getattr(self, f"_{type(node).__name__}", self._compound)(node)
        self.faults.clear()
        try:
            text = self.text(node)
        except Untranslatable as error:
            return "" if self._is_idle_statement(node) else self._marked(node, str(error))
        inside = (
            [self.source.comments.get(line) for line in range(node.lineno, node.end_lineno)]
            if "#" in self.source.segment(node)
            else []
        )
        marks = [self._mark(*fault) for fault in self.faults[:1]]
        return self._commented(node, [*marks, *(one for one in inside if one and one not in text)], text)

    def _is_idle_statement(self, node: Any) -> bool:
        """Whether it only serves static graphs: a check of arguments, or a helper that only their branch uses."""
        named = self.source.paddle_name(getattr(getattr(node, "value", None), "func", node))
        if named is None or not any(named[1] is look_up(name) for name in members.IDLE_CALLS):
            return False
        names = [getattr(target, "id", "") for target in getattr(node, "targets", ())]
        uses = [
            part
            for part in ast.walk(self.source.function(node) or self.source.tree)
            if getattr(part, "id", None) in names
        ]
        return all(self._is_dead(use) for use in uses if isinstance(use.ctx, ast.Load))

    def _is_dead(self, node: Any) -> bool:
        places = [node, *self.source.ancestors(node)]
        return any(
            isinstance(parent, ast.If)
            and place in {True: parent.orelse, False: parent.body, None: []}[self.constant(parent.test)]
            for place, parent in itertools.pairwise(places)
        )

    def _marked(self, node: Any, reason: str) -> str:
        original = shifted(self.source.segment(node), self.source.indent(node), "").split("\n")
        comments = [self._mark(node, reason), *(f"# {line}".rstrip() for line in original)]
        if self.source.function(node):
            message = json.dumps(f"Not ported: {reason.partition(', because')[0]}", ensure_ascii=False)
            return self._commented(node, comments, f"raise NotImplementedError({message})")
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        stand_in = " = ".join([*names, f"{self.name('missing')}({json.dumps(reason)})"]) if names else "pass"
        return self._commented(node, comments, stand_in)

    def _import(self, node: Any) -> str:
        kept = [
            found.alias for name, found in self.source.imports(node) if self.selection.keeps(self.source, name, found)
        ]
        if len(kept) == len(node.names) or not kept:
            return self.source.segment(node) if kept else ""
        text = ast.unparse(type(node)(**{**vars(node), "names": kept}))
        if len(text) + node.col_offset <= WIDTH or isinstance(node, ast.Import):
            return text
        head, _, names = text.partition(" import ")
        indent = self.source.indent(node)
        names = textwrap.fill(names + ",", WIDTH, initial_indent=indent + "    ", subsequent_indent=indent + "    ")
        return f"{head} import (\n{names}\n{indent})"

    def _all(self, node: Any) -> str:
        """`__all__`, without what is left out."""
        listed = list(vars(self.source.module).get("__all__", ()))
        names = [
            name
            for name in listed
            if Item(self.source.key, name) in self.selection.taken
            or Item(f"{self.source.key}.{name}") in self.selection.taken
        ]
        mentions = [
            one
            for one in self.source.tree.body
            if any(getattr(part, "id", "") == "__all__" for part in walk_scope(one))
        ]
        is_literal = isinstance(getattr(node, "value", None), (ast.List, ast.Tuple))
        if names == listed and mentions == [node] and is_literal:
            return self.source.segment(node)
        text = f"__all__ = {json.dumps(names, ensure_ascii=False)}"
        return (
            textwrap.fill(text, WIDTH, subsequent_indent="    ", break_long_words=False) if node is mentions[0] else ""
        )

    def _lifted(self, node: Any, body: list[Any]) -> str | None:
        """A block in the place of the statement that held it, if its text can be moved."""
        if not body:
            return ""
        start, end = self.source.span(body[0])[0], self.source.span(body[-1])[1]
        if re.search("\"\"\"|'''|\\\\\n", self.source.text[start:end]) or not self._starts_line(body[0]):
            return None
        text = self._block(body, start, end, may_be_empty=True).strip()
        return shifted(text, self.source.indent(body[0]), self.source.indent(node))

    def _If(self, node: ast.If) -> str:
        verdict, is_elif = self.constant(node.test), self.source.segment(node).startswith("elif")
        if verdict is None or is_elif:
            return self._compound(node)
        if not verdict and node.orelse and self.source.segment(node.orelse[0]).startswith("elif"):
            return self._compound(node.orelse[0])[2:]
        text = self._lifted(node, node.body if verdict else node.orelse)
        return self._compound(node) if text is None else text

    def _Try(self, node: ast.Try) -> str:
        imports = [found for one in node.body for _, found in self.source.imports(one)]
        if all(map(_is_import, node.body)) and all(found.is_paddle for found in imports) and not node.finalbody:
            handler = next((one for one in node.handlers if self.source.seen(one.body[0])), None)
            if (text := self._lifted(node, handler.body if handler else node.orelse)) is not None:
                return text
        return self._compound(node)

    def _FunctionDef(self, node: ast.FunctionDef) -> str:
        if is_outermost := not self.source.function(node):
            self.deferred = set()
        text = self._compound(node)
        owner = self.source.parents[node]
        kind = self.source.live_class(owner) if isinstance(owner, ast.ClassDef) else None
        if kind and issubclass(kind, Layer) and (reason := _doubt_about_override(kind, node.name)):
            text = self._commented(node, [self._mark(node, reason)], text)
        found = [
            one for name in sorted(self.deferred) for one in self.source.bindings(self.source.tree)[1].get(name, ())
        ]
        lines = [ast.unparse(type(one.statement)(**{**vars(one.statement), "names": [one.alias]})) for one in found]
        if not (lines and is_outermost):
            return text
        # The translation has other positions than the source, so look for its first statement anew.
        indent = self.source.indent(node)
        body = ast.parse(f"if 1:\n{indent or ' '}{shifted(text, '', '' if indent else ' ')}" if indent else text).body[
            0
        ]
        body = body.body[0].body if indent else body.body  # type: ignore[attr-defined]
        at = body[0].end_lineno - bool(indent) if _is_docstring(body[0]) else body[0].lineno - 1 - bool(indent)
        parts = text.split("\n")
        while parts[at - 1].lstrip().startswith("#"):
            at -= 1
        return "\n".join([*parts[:at], *(self.source.indent(node.body[0]) + line for line in lines), *parts[at:]])

    def _AugAssign(self, node: ast.AugAssign) -> str:
        """`x += y` makes a new tensor in Paddle, and writes into the old one in torch."""
        kinds = self.kinds(node.target) if self.source.seen(node.target) else set()
        if not kinds:
            others = self.kinds(node.target) | self.kinds(node.value)
            is_container = any(kind.is_a((list, dict, set, str, np.ndarray)) for kind in others)
            is_counter = self.inference.all_are(node.target, (int, float)) and self.inference.all_are(
                node.value, (int, float)
            )
            if (is_container and not any(kind.is_tensor for kind in others)) or is_counter:
                return self.spliced(node)
        elif not any(kind.is_tensor for kind in kinds) and not (
            self.inference.all_are(node.target, (int, float)) and self.inference.may_be_tensor(node.value)
        ):
            return self.spliced(node)
        if not is_repeatable(node.target):
            if isinstance(node.target, ast.Subscript) and self.inference.all_are(node.target.value, Tensor):
                return self.spliced(node)  # Both write into that tensor.
            raise Untranslatable("torch's `+=` would write into a tensor that may have other names")
        target = self.text(node.target)
        value = ast.BinOp(Hole(shifted(target, self.source.indent(node), "")), node.op, self.calls.hole(node.value))
        text = self.ours(value, node)
        try:
            ast.parse(text)
        except SyntaxError:
            text = f"({text})"
        return f"{target} = {text}"

    def _Assign(self, node: ast.Assign) -> str:
        target = node.targets[0]
        if len(node.targets) > 1 or not isinstance(target, ast.Attribute):
            return self.spliced(node)
        kinds = self.kinds(target.value)
        if target.attr == "stop_gradient" and (not kinds or any(kind.is_a(Tensor) for kind in kinds)):
            return self._stop_gradient(node, target.value)
        if self._makes_buffer(node, target):
            options = [ast.keyword("persistent", ast.Constant(False))]
            made = ast.Call(parsed("nn.Buffer"), [self.calls.hole(node.value)], options)
            return f"{self.text(target)} = {self.ours(made, node.value)}"
        return self.spliced(node)

    def _makes_buffer(self, node: ast.Assign, target: ast.Attribute) -> bool:
        """Paddle registers a tensor that a constructor assigns, so that it moves with the layer."""
        function, kinds = self.source.function(node), self.kinds(node.value)
        if not (function and function.name == "__init__" and self.layer_classes(target.value) - {None}):
            return False
        is_registered = any(getattr(part, "value", None) == target.attr for part in ast.walk(function))
        is_plain = all(kind.is_tensor and not kind.is_a(EagerParamBase) for kind in kinds)
        return bool(kinds) and is_plain and not is_registered

    def _stop_gradient(self, node: ast.Assign, tensor: Any) -> str:
        text, stops = self.text(tensor), getattr(node.value, "value", None)
        kinds = self.kinds(tensor)
        if any(kind.is_size for kind in kinds):
            return ""
        if isinstance(stops, bool) and self.inference.all_are(tensor, EagerParamBase):
            return f"{text}.requires_grad = {not stops}"
        is_target = isinstance(tensor, (ast.Name, ast.Attribute, ast.Subscript)) and text == self.source.segment(tensor)
        last = next((one for one in self.source.statements_above(node) if text in map(bound_by, ast.walk(one))), None)
        is_own = isinstance(last, ast.Assign) and isinstance(last.value, (ast.Call, ast.BinOp))  # It has no other name.
        if stops is True and kinds and is_own and not any(kind.is_a(EagerParamBase) for kind in kinds):
            return f"{text} = {text}.detach()"
        call = self.helper("stop_gradient", node, tensor, *[node.value][stops is True :])
        return f"{text} = {call}" if is_target and not self.inference.all_are(tensor, EagerParamBase) else call
