"""Checks of what is installed."""

from __future__ import annotations

import importlib
import re
from types import ModuleType

import torch

from .. import version
from .._core import era, mode, place
from .._ops.creation import full
from .._ops.linear import matmul

_DISTRIBUTIONS = {"cv2": "opencv-python", "PIL": "pillow", "yaml": "pyyaml"}


def try_import(module_name: str, err_msg: str | None = None) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module_name)
    except ImportError as error:
        package = module_name.partition(".")[0]
        command = f"pip install {_DISTRIBUTIONS.get(package, package)}"
        raise ImportError(err_msg or f"Failed importing {module_name}. Install it with `{command}`.") from error


def version_numbers(version: str) -> list[int]:
    """The four numbers of a version such as "2.6", so that versions can be compared."""
    if not isinstance(version, str):
        raise TypeError(f"A version must be a str, but received {type(version).__name__}")
    if not re.fullmatch(r"\d+(\.\d+){0,3}", version):
        raise ValueError(f"A version must be up to four numbers with dots, such as '2.6.1', but received {version!r}")
    return [*map(int, version.split(".")), 0, 0, 0][:4]


def require_version(min_version: str, max_version: str | None = None) -> None:
    """Raise unless the Paddle release that we behave as is in the range, both ends included."""
    release = f"{version.major}.{version.minor}.{version.patch}"  # Scripts may change these, to get past the check.
    ours, lowest = version_numbers(release), version_numbers(min_version)
    highest = ours if max_version is None else version_numbers(max_version)
    if not lowest <= ours <= highest:
        wanted = f"{min_version} or higher" if max_version is None else f"in [{min_version}, {max_version}]"
        raise Exception(
            f"VersionError: PaddlePaddle version {wanted} is required, but paddle_compat behaves as {release}. "
            f"Choose another release with {era.FLAG}."
        )


def run_check() -> None:
    """Compute a product and its gradient on the device in use, and print the outcome."""
    with mode.using(static=False), torch.enable_grad():
        x = full([2, 2], 3.0, "float32", requires_grad=True)
        matmul(x, x).backward()
    if (gradient := x.gradient().tolist()) != [[12, 12], [12, 12]]:
        raise RuntimeError(f"The check computed a wrong gradient on {place.get_device()}: {gradient}")
    print(f"paddle_compat works on {place.get_device()}, as Paddle {era.VERSION} on torch {torch.__version__}.")
