"""The import hook: `paddle.x.y` is the very module `paddle_compat.x.y`, and Paddle's deep paths exist under both."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from . import collector, namespaces
from .deep_paths import DEEP_PATHS

PACKAGE = "paddle_compat"


def _our_name(name: str) -> str:
    return ".".join([PACKAGE, *name.split(".")[1:]])


def _import_setuptools_first() -> None:
    """Before Python 3.12, setuptools fails to load after pip. Real Paddle hides that: it always imports setuptools."""
    if sys.version_info < (3, 12) and "paddle" in sys.modules and importlib.util.find_spec("setuptools"):
        importlib.import_module("setuptools")


def _keep_callable(module: str) -> None:
    """Importing `paddle.amp.auto_cast` puts the module in the place of the function."""
    package, _, name = module.rpartition(".")
    if package and callable(function := vars(sys.modules[package]).get(name)) and function is not sys.modules[module]:
        namespaces.make_callable(module, function)


class _Loader:
    def create_module(self, spec: ModuleSpec) -> None:
        # Returning our module here would let the import system overwrite its __spec__.
        return None

    def exec_module(self, module: ModuleType) -> None:
        raise NotImplementedError


class _Alias(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        with collector.importing():
            ours = importlib.import_module(_our_name(module.__name__))
        if ours.__name__ == PACKAGE:
            ours._load_api()  # Now, so that forked children do not each import torch.
        namespaces.with_resolver(ours)
        _keep_callable(ours.__name__)
        vars(ours).setdefault("__path__", [])  # Deep paths may lie below what is a plain file here.
        sys.modules[module.__name__] = ours

    def get_code(self, name: str) -> Any:
        """What `python -m paddle.x` runs."""
        spec: Any = importlib.util.find_spec(_our_name(name))
        return spec.loader.get_code(spec.name)


class _DeepPath(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.partition(".")[2]
        sources = [importlib.import_module(f"{PACKAGE}.{name}") for name in DEEP_PATHS[path]]
        resolve = namespaces.resolver(module.__name__)

        def forward(name: str) -> Any:
            if name == "__all__":
                return [key for source in sources for key in vars(source) if not key.startswith("_")]
            if name.startswith("__") or namespaces.is_submodule(module.__name__, name):
                return resolve(name)
            source = next((source for source in sources if hasattr(source, name)), None)
            return resolve(name) if source is None else getattr(source, name)

        vars(module)["__getattr__"] = forward
        # Packages also search a module's `__dict__`, such as for an activation's class.
        for source in sources:
            for key, value in list(vars(source).items()):
                if not (key[0] == "_" or isinstance(value, ModuleType) or f"{path}.{key}" in DEEP_PATHS):
                    vars(module).setdefault(key, value)
        _keep_callable(module.__name__)
        package, _, name = f"paddle.{path}".rpartition(".")
        if name in namespaces.public_names().get(package, ()) and callable(function := vars(module).get(name)):
            namespaces.make_callable(module.__name__, function)  # Its package is a deep path too.


class _NotBuilt(_Loader):
    def exec_module(self, module: ModuleType) -> None:
        # With no `name`, the error also gets through `from paddle.nn import Missing`.
        raise ModuleNotFoundError(namespaces.not_built(namespaces.paddle_name(module.__name__)))


class _Finder:
    def __init__(self) -> None:
        self.roots: set[str] = set()

    def find_distributions(self, context: Any = None) -> list[Any]:
        """Answers by name only: a tool that lists everything, such as pip, must see what is really installed."""
        if "paddle" not in self.roots or (getattr(context, "name", None) or "").lower() != "paddlepaddle":
            return []
        from .distribution import PaddleDistribution

        return [PaddleDistribution()]

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        root, _, rest = name.partition(".")
        if name == "pip":
            _import_setuptools_first()
        if root not in self.roots or name == PACKAGE:
            return None
        loader: Any
        if root != PACKAGE:
            ours = importlib.util.find_spec(_our_name(name))
            if ours is None:
                return None
            spec = ModuleSpec(name, loader := _Alias(), origin=ours.origin)  # type: ignore[arg-type]
            spec.submodule_search_locations = ours.submodule_search_locations
            return spec
        if found := PathFinder.find_spec(name, path):
            return found
        if rest in DEEP_PATHS:
            loader = _DeepPath()
        elif namespaces.is_in_paddle(namespaces.paddle_name(name)):
            loader = _NotBuilt()
        else:
            return None
        return ModuleSpec(name, loader, is_package=True)


_FINDER = _Finder()


def serve(root: str) -> None:
    """Answer imports of `root` and its submodules, ahead of anything that is installed."""
    _FINDER.roots.add(root)
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)
