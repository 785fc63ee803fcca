"""Custom C++ operators. They are written against Paddle's own C++ API, so they cannot be built here.

The module can be imported, because packages do so at the top of files whose other functions work.
"""

from __future__ import annotations

import os
from typing import Any, NoReturn

from .._core import errors

CUDA_HOME = os.environ.get("CUDA_HOME") or os.environ.get("CUDA_PATH")


def load(*args: Any, **kwargs: Any) -> NoReturn:
    """Refuses: no C++ operator can be built or loaded."""
    raise errors.unimplemented(
        "paddle_compat cannot build or load custom C++ operators: they need Paddle's own C++ library.",
        "Write the operator with Paddle's Python API or as a paddle.autograd.PyLayer.",
    )


setup = CppExtension = CUDAExtension = load_op_meta_info_and_register_op = load
_jit_compile = _import_module_from_library = load


class BuildExtension:
    """Paddle's setuptools command. Packages subclass it, and constructing it refuses."""

    __init__ = with_options = staticmethod(load)


def get_build_directory(verbose: bool = False) -> str:
    """The folder for built operators, created if need be: `$PADDLE_EXTENSION_DIR` or `~/.cache/paddle_extensions`."""
    folder = os.environ.get("PADDLE_EXTENSION_DIR") or os.path.expanduser("~/.cache/paddle_extensions")
    os.makedirs(folder, exist_ok=True)
    return folder
