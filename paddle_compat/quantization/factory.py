"""Factories hold the arguments of a quanter, so that each layer can get one of its own."""

from __future__ import annotations

import abc
import sys
from collections.abc import Callable
from typing import Any

from ..nn import Layer


class ClassWithArguments(abc.ABC):
    """A class, and the arguments to build it with."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = args, kwargs

    @abc.abstractmethod
    def _get_class(self) -> Any: ...

    def _instance(self, layer: Layer) -> Any:
        return self._get_class()(layer, *self.args, **self.kwargs)

    def __repr__(self) -> str:
        shown = [*map(str, self.args), *(f"{name}={value}" for name, value in self.kwargs.items())]
        return f"{type(self).__name__}({','.join(shown)})"


class QuanterFactory(ClassWithArguments):
    """Builds a quanter for each layer."""


class ObserverFactory(ClassWithArguments):
    """Builds an observer for each layer."""


def quanter(class_name: str) -> Callable[[type], type]:
    """A class decorator. It adds a factory of this name, for the class, to the module that uses it."""
    namespace = sys._getframe(1).f_globals

    def declare(built: type) -> type:
        members = {"_get_class": lambda _: built, "__module__": namespace.get("__name__")}
        namespace[class_name] = type(class_name, (QuanterFactory,), members)
        if isinstance(namespace.get("__all__"), list):
            namespace["__all__"].append(class_name)
        return built

    return declare
