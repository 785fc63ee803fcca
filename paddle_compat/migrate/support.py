"""Whether one of Paddle's names works here. `paddle-compat check` and docs/coverage.md both ask this module."""

from __future__ import annotations

import dis
import functools
import importlib
import inspect
import re
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from .. import sparse  # noqa: F401  Its subclass of Tensor fills in members such as `to_dense`.
from .._alias.finder import PACKAGE
from .reasons import REASONS

_LEAVING = ("RETURN_VALUE", "RETURN_CONST", "YIELD_VALUE")


class Verdict(NamedTuple):
    """What a dotted name stands for, or how using it fails."""

    name: str  # Without what follows a function or a constant, as in `paddle.__version__.split`.
    member: Any = None
    failure: type[Exception] | None = None
    reason: str | None = None

    @property
    def exists(self) -> bool:
        """What `hasattr` says, which is True for a function that refuses."""
        return self.failure in (None, NotImplementedError)


def only_raises(member: Any) -> bool:
    """Whether every use of a function, property or class ends in an exception."""
    if inspect.ismodule(member):  # One that took the place of a function can be called as that.
        return callable(member) and only_raises(type(member).__call__)
    if inspect.isclass(member):
        return only_raises(member.__new__) or only_raises(member.__init__)
    for wrapped in ("fget", "func", "kernel", "__func__"):  # Properties, partials, ops and bound methods.
        if callable(inner := inspect.getattr_static(member, wrapped, None) and getattr(member, wrapped)):
            return only_raises(inner)
    return inspect.isfunction(member) and inspect.isfunction(inner := inspect.unwrap(member)) and _never_returns(inner)


@functools.cache
def _never_returns(function: FunctionType, follows_calls: bool = True) -> bool:
    # The compiler drops code that cannot be reached, and with it the `return None` after a last `raise`.
    instructions = list(dis.get_instructions(function))
    if not any(one.opname in _LEAVING for one in instructions):
        return True
    for one in instructions if follows_calls else ():  # Or it leaves the raising to another, before any branch.
        if one.opcode in dis.hasjrel:
            break
        callee = function.__globals__.get(one.argval) if one.opname == "LOAD_GLOBAL" else None
        if inspect.isfunction(callee) and _never_returns(callee, follows_calls=False):
            return True
    return False


def _is_for_subclasses(owner: Any, name: str) -> bool:
    """Whether a subclass fills in this method, as layers do `forward` and sparse tensors `to_dense`."""
    subclasses = type.__subclasses__(owner) if inspect.isclass(owner) else ()
    return any(not only_raises(getattr(one, name)) or _is_for_subclasses(one, name) for one in subclasses)


def refuses(kind: type, name: str) -> bool:
    """Whether a member of a class only raises, also in its subclasses."""
    return only_raises(getattr(kind, name, None)) and not _is_for_subclasses(kind, name)


def reason_for(name: str, member: Any = None, error: Exception | None = None) -> str | None:
    """Why a name does not work, where more is known than that it is not built."""
    if isinstance(error, ImportError) and error.name and not error.name.startswith(("paddle.", f"{PACKAGE}.")):
        return f"needs the package {error.name}, which is not installed"
    if said := re.search(r"^Not supported: (.+)\.$", (inspect.isfunction(member) and member.__doc__) or ""):
        stated = said[1]
    else:
        stated = (removed := re.search(r"Paddle removed it in [\d.]*\d", str(error))) and removed[0]
    return next((reason for pattern, reason in REASONS if re.fullmatch(pattern, name)), stated)


def _module(package: str, name: str) -> ModuleType:
    module = importlib.import_module(package)
    for part in name.split(".")[1:]:
        vars(module).setdefault("__path__", [])  # As `import paddle` does: deep paths may lie below a plain file.
        module = importlib.import_module(package := f"{package}.{part}")
    return module


def _attribute(owner: Any, name: str) -> Any:
    try:
        return getattr(owner, name)
    except AttributeError as error:
        if not inspect.ismodule(owner):
            raise
        try:  # A submodule that its package does not import.
            return importlib.import_module(f"{owner.__name__}.{name}")
        except ImportError:
            raise error from None


def judge(name: str, imported: str = "paddle", package: str = PACKAGE) -> Verdict:
    """Look up a name such as `paddle.nn.functional.relu`, whose first part `imported` has to be a module."""
    owner, path = None, imported
    try:
        member = _module(package, imported)
        for part in name.removeprefix(imported).split(".")[1:]:
            if not (inspect.ismodule(member) or inspect.isclass(member)):
                break
            owner, member, path = member, _attribute(member, part), f"{path}.{part}"
    except (ImportError, AttributeError) as error:
        failure = ImportError if isinstance(error, ImportError) else AttributeError
        return Verdict(name, None, failure, reason_for(name, error=error))
    if only_raises(member) and not _is_for_subclasses(owner, path.rpartition(".")[2]):
        return Verdict(path, member, NotImplementedError, reason_for(path, member))
    return Verdict(path, member)
