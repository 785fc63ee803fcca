"""Writes `paddle_compat-stubs/`, for editors and type checkers, from the package's own signatures and docstrings.

    python -m devtools.stubs [--check]

A kernel's annotations say what it gets, after conversion. A stub's say what a script may pass.
"""

from __future__ import annotations

import argparse
import ast
import builtins
import enum
import inspect
import re
import shutil
import sys
from collections.abc import Iterator
from typing import Any

import paddle_compat
from paddle_compat._alias.deep_paths import DEEP_PATHS, LAZY_NAMES
from paddle_compat._ir.variable import Variable
from paddle_compat.migrate.check.members import stored_by

from . import public
from .public import MISSING, PACKAGE, ROOT

FOLDER = ROOT / f"{PACKAGE}-stubs"
_MORE_MODULES = ("paddle.base", "paddle.framework", "paddle.fluid", "paddle.interop", "paddle.version")
_HEAD = "# Written by `python -m devtools.stubs`.\n# mypy: ignore-errors\n"
_TYPES = """
from collections.abc import Sequence
from typing import Any, SupportsFloat, SupportsIndex, TypeAlias

from numpy import ndarray

from . import Tensor

IntLike: TypeAlias = int | SupportsIndex | Tensor
FloatLike: TypeAlias = float | SupportsFloat | Tensor
NumberLike: TypeAlias = complex | FloatLike
ShapeLike: TypeAlias = IntLike | Sequence[IntLike] | ndarray
DTypeLike: TypeAlias = Any
"""
_KEPT = {"Any", "Callable", "Iterable", "Iterator", "Literal", "Mapping", "Sequence"}
_OFFERED = {
    "typing": [*sorted(_KEPT), "overload"],
    "enum": ["Enum"],
    "numpy": ["ndarray"],
    "paddle._types": re.findall(r"(\w+): TypeAlias", _TYPES),
}
_CONVERTED = {"int": "IntLike", "float": "FloatLike", "Number": "NumberLike", "Shape": "ShapeLike",
              "Axes": "ShapeLike | None", "Operand": "Tensor", "torch.dtype": "DTypeLike"}  # fmt: skip
_GIVES_TENSOR = re.compile(r"__(r?(add|sub|mul|\w*div|mod|pow|matmul|and|x?or|[lr]shift)|[lg][te]|eq|ne|getitem)__")
_FOR_PYTHON_ALONE = re.compile(
    r"__(new|init_subclass|reduce\w*|\w*state|\w*copy|repr|str|dir|del\w*|setattr|post_init)__"
)


def _is_ours(member: Any) -> bool:
    return str(getattr(member, "__module__", "")).startswith(PACKAGE)


def _members(module: str, listed: list[str]) -> dict[str, Any]:
    owner = public.namespace(PACKAGE, module)
    lazy = [name.rpartition(".")[2] for name in LAZY_NAMES if f"paddle.{name}".rpartition(".")[0] == module]
    own = [name for name, value in vars(owner).items() if name[0] != "_" and _is_ours(value)]
    found = {name: public.look_up(PACKAGE, f"{module}.{name}") for name in sorted({*listed, *lazy, *own})}
    return {name: member for name, member in found.items() if member is not MISSING}


def _submodules(module: str) -> set[str]:
    prefix = f"{module}.".removeprefix("paddle.")
    deep = {path.removeprefix(prefix).partition(".")[0] for path in DEEP_PATHS if path.startswith(prefix)}
    files = (ROOT / PACKAGE / prefix.replace(".", "/")).glob("[a-z]*")
    return deep | {path.stem for path in files if path.suffix == ".py" or (path / "__init__.py").exists()}


class Stubs:
    """Each function and class is written once, in the module nearest to the top that has it."""

    def __init__(self) -> None:
        listing = {**dict.fromkeys(_MORE_MODULES, ()), **public.fluid_names(), **public.public_names()}
        del listing[public.TENSOR]
        for module in list(listing):
            while "." in module:
                listing.setdefault(module := module.rpartition(".")[0], ())
        order = sorted(
            listing, key=lambda name: (bool(re.match(r"paddle\.(fluid|base|fra)", name)), name.count("."), name)
        )
        modules = [module for module in order if inspect.ismodule(public.namespace(PACKAGE, module))]
        self.modules = {module: _members(module, list(listing[module])) for module in modules}
        self.homes: dict[int, tuple[str, str]] = {}
        for module, members in self.modules.items():
            for name, member in sorted(members.items(), key=lambda one: one[0] != getattr(one[1], "__name__", "")):
                if _is_ours(member) and (inspect.isclass(member) or inspect.isfunction(member)):
                    self.homes.setdefault(id(member), (module, name))
        self._imports: set[str] = set()
        self._module = ""

    def files(self) -> dict[str, str]:
        """The text of each file."""
        files = {"_types.pyi": _HEAD + _TYPES, "py.typed": "partial\n"}
        for module, members in self.modules.items():
            self._module, self._imports = module, set()
            lines = [line for name, member in members.items() for line in self._member(name, member)]
            below = {name.rpartition(".")[2] for name in self.modules if name.rpartition(".")[0] == self._module}
            lines += [f"from . import {name} as {name}" for name in sorted(below - members.keys())]
            lines += [f"{name}: Any" for name in sorted(_submodules(self._module) - below - members.keys())]
            lines += ["__version__: str"] * (self._module == "paddle")
            used = {source: [one for one in words if one in "".join(lines)] for source, words in _OFFERED.items()}
            head = [
                f"from {self._relative(source)} import {', '.join(words)}" for source, words in used.items() if words
            ]
            text = "\n".join([_HEAD, "import builtins as _b", *head, *sorted(self._imports), "", *lines, ""])
            files["/".join([*self._module.split(".")[1:], "__init__.pyi"])] = text
        return files

    def _relative(self, module: str) -> str:
        root, _, rest = module.partition(".")
        return "." * (self._module.count(".") + 1) + rest if root == "paddle" else module

    def _named(self, kind: Any) -> str:
        module, name = self.homes[id(kind)]
        if module == self._module:
            return name
        alias = name if name == "Tensor" and name not in self.modules[self._module] else f"_{name}"
        self._imports.add(f"from {self._relative(module)} import {name}" + f" as {alias}" * (alias != name))
        return alias

    def _member(self, name: str, member: Any) -> Iterator[str]:
        module, first = self.homes.get(id(member), (None, None))
        if f"{self._module}.{name}" in self.modules:
            yield f"{name}: Any" if callable(member) else f"from . import {name} as {name}"
        elif module is None:
            yield f"{name}: {'_b.' + type(member).__name__ if type(member) in (float, str, bool) else 'Any'}"
        elif (module, first) == (self._module, name):
            yield from self._class(name, member) if inspect.isclass(member) else self._function(name, member)
        elif module != self._module and first == name:
            yield f"from {self._relative(module)} import {name} as {name}"
        else:
            yield f"{name} = {self._named(member)}"

    def _class(self, name: str, kind: type) -> Iterator[str]:
        shown = next((base for base in kind.__mro__[1:] if id(base) in self.homes), None)
        foreign = next(base for base in kind.__mro__ if not _is_ours(base))
        if shown or kind is Variable:  # Ops take a Variable wherever they take a Tensor.
            base = self._named(shown or paddle_compat.Tensor)
        else:
            is_plain = foreign.__module__ in ("builtins", "abc", "typing")
            base = "Enum" if issubclass(kind, enum.Enum) else f"_b.{foreign.__name__}" if is_plain else "Any"
        yield f"class {name}({base}):".replace("(_b.ABC)", "").replace("(_b.Generic)", "").replace("(_b.object)", "")
        yield f"    {_docstring(kind)}"
        if issubclass(kind, enum.Enum):
            yield from (f"    {member} = ..." for member in kind.__members__)
            return
        own = [one for one in kind.__mro__ if _is_ours(one) and not (shown and one in shown.__mro__)]
        members = {key: value for one in reversed(own) for key, value in vars(one).items()}
        if kind is Variable:
            members = {key: value for key, value in members.items() if not hasattr(paddle_compat.Tensor, key)}
        functions = [inspect.unwrap(value) for value in members.values() if inspect.isfunction(value)]
        stored = {key for one in functions if not hasattr(one, "kernel") for key in stored_by(one)}
        declared = {key for one in own for key in vars(one).get("__annotations__", ())}
        for key in sorted({*members, *stored, *declared}):
            yield from (f"    {line}" for line in self._class_member(kind, key, members.get(key)))

    def _class_member(self, kind: type, name: str, member: Any) -> Iterator[str]:
        is_special = name.startswith("__") and inspect.isfunction(member) and not _FOR_PYTHON_ALONE.fullmatch(name)
        if (name[0] == "_" and not is_special) or (name == "__getattr__" and kind is paddle_compat.Tensor):
            return
        if isinstance(member, property) and inspect.isfunction(member.fget):
            yield from ("@property", *self._function(name, member.fget, is_method=True, documented=member))
            yield from (f"@{name}.setter", f"def {name}(self, value: Any) -> None: ...") if member.fset else ()
        elif isinstance(member, (staticmethod, classmethod)) and inspect.isfunction(member.__func__):
            is_bound = isinstance(member, classmethod)
            yield from (f"@{type(member).__name__}", *self._function(name, member.__func__, is_bound, plain=True))
        elif inspect.isfunction(member) and _is_ours(member):
            yield from self._function(name, member, is_method=True)
        elif not is_special:
            yield f"{name}: Any"

    def _function(
        self, name: str, function: Any, is_method: bool = False, documented: Any = None, plain: bool = False
    ) -> Iterator[str]:
        signature, options = inspect.signature(function), getattr(function, "options", None)
        scope = getattr(inspect.unwrap(function), "__globals__", {})
        parameters = list(signature.parameters.values())
        if spelled := getattr(function, "parameters", None):  # Such as dim= for axis=.
            optional = {one.name: one for one in parameters if one.default is not one.empty}
            aliases = [(alias, optional[to]) for alias, to in spelled.aliases.items() if to in optional]
            parameters += [one.replace(name=alias, kind=one.KEYWORD_ONLY) for alias, one in aliases if alias != "from"]
        written = []
        for at, one in enumerate(sorted(parameters, key=lambda one: one.kind)):
            kind = self._type(one.annotation, scope, is_given=True)
            default = one.empty if one.default is one.empty else _Text(_literal(one.default))
            is_self = is_method and at == 0 and one.kind is not one.VAR_POSITIONAL
            written.append(one.replace(annotation=one.empty if is_self else _Text(kind), default=default))
        result = self._type(signature.return_annotation, scope, is_given=False)
        if name == "__init__":
            result = "None"
        elif inspect.isgeneratorfunction(inspect.unwrap(function)) != inspect.isgeneratorfunction(function):
            result = "Any"  # A context manager, which is also a decorator.
        elif (
            result == "Any" and _GIVES_TENSOR.fullmatch(name) and getattr(paddle_compat.Tensor, name, None) is function
        ):
            result = self._named(paddle_compat.Tensor)
        is_respelled = bool(options and options.respell) and not (documented or plain)
        yield from ["@overload"] * is_respelled
        yield f"def {name}{inspect.Signature(written)} -> {result}: {_docstring(documented or function)}"
        if is_respelled:  # As in x.reshape(2, 1).
            yield from ("@overload", f"def {name}({'self, ' * is_method}*args: Any, **kwargs: Any) -> {result}: ...")

    def _type(self, annotation: Any, scope: dict[str, Any], is_given: bool) -> str:
        def word(match: re.Match[str]) -> str:
            name = match[0]
            if name[0] in "'\"" or name in ("None", "True", "False", *_KEPT):
                return name
            if name in _CONVERTED and (is_given or name == "Operand"):
                name = _CONVERTED[name]
                return name if name != "Tensor" else self._named(paddle_compat.Tensor)
            if name in ("Tensor", "PaddleTensor") or (name == "Variable" and is_given):
                return self._named(paddle_compat.Tensor)
            if name == "np.ndarray":
                return "ndarray"
            if inspect.isclass(kind := scope.get(name)) and id(kind) in self.homes:
                return "Any" if annotation.startswith("[", match.end()) else self._named(kind)
            return f"_b.{name}" if inspect.isclass(vars(builtins).get(name)) and name != "type" else "Any"

        if not isinstance(annotation, str):
            return "Any"
        written = re.sub(r"""["'][^"']*["']|\b[A-Za-z_][\w.]*""", word, annotation)
        choices = re.split(r" \| (?![^\[]*\])", written)
        # A result that depends on an argument would need an overload for each value of it.
        if "Any[" in written or "Any" in choices or (not is_given and len(set(choices) - {"None"}) > 1):
            return "Any"
        return written if is_given else written.replace(" | None", " | Any")


class _Text(str):
    def __repr__(self) -> str:
        return str(self)


def _literal(value: Any) -> str:
    is_plain = type(value) in (bool, int, str, type(None)) or (type(value) is float and abs(value) < float("inf"))
    return repr(value) if is_plain and "/" not in repr(value) else "..."


def _docstring(member: Any) -> str:
    text = " ".join((member.__doc__ or "").split())
    return (
        "..." if not text or text.startswith(f"{getattr(member, '__name__', '')}(") else ast.unparse(ast.Constant(text))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--check", action="store_true", help="only say whether the files are up to date")
    files = Stubs().files()
    if parser.parse_args().check:
        present = {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.*")}
        stale = sorted(name for name in {*files, *present} if files.get(name) != present.get(name))
        print(f"out of date, so run python -m devtools.stubs: {', '.join(stale)}" if stale else "the stubs are current")
        return bool(stale)
    shutil.rmtree(FOLDER, ignore_errors=True)
    for name, text in files.items():
        (FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (FOLDER / name).write_text(text, encoding="utf-8", newline="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
