"""Where Paddle keeps its C++ files. Build scripts ask for these folders, but paddle_compat ships neither."""

import os

from ._core.errors import PACKAGE_FOLDER

__all__ = ["get_include", "get_lib"]


def get_include() -> str:
    """The folder for C++ headers."""
    return os.path.join(PACKAGE_FOLDER, "include")


def get_lib() -> str:
    """The folder for shared libraries."""
    return os.path.join(PACKAGE_FOLDER, "libs")
