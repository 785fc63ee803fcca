"""PaddlePaddle's Python API on PyTorch.

Use it as `import paddle_compat as paddle`, or call `install()` to make `import paddle` give this package.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from . import _providers
from ._alias import collector as _collector
from ._alias import finder as _finder
from ._alias import namespaces as _namespaces
from ._alias.activate import install

if TYPE_CHECKING:
    from ._api import *

_finder.serve("paddle_compat")
_resolve = _namespaces.resolver(__name__)


def _load_api() -> None:
    """Fill this namespace on first use, so that the commands start without torch."""
    if "__all__" not in globals():
        with _collector.importing():
            api = _import_module("._api", __name__)
        for name, value in vars(api).items():
            if not name.startswith("_") or name == "__version__":
                globals().setdefault(name, value)
        globals()["__all__"] = [name for name in vars(api) if name in _namespaces.public_names()["paddle"]]


def __getattr__(name: str) -> Any:
    # `from paddle_compat import cli` asks for the attribute before it imports the submodule.
    is_module = _namespaces.is_submodule(__name__, name) and name != "complex"  # That was one only in Paddle 1.
    if name in ("__all__", "__version__") or not (name.startswith("_") or is_module):
        _load_api()
    return globals()[name] if name in globals() else _resolve(name)


def __dir__() -> list[str]:
    _load_api()
    return sorted(globals())
