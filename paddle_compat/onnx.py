"""Export to ONNX, as `paddle-compat convert` does it."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from typing import Any

from . import jit
from ._core import errors
from .migrate.convert import models

__all__ = ["export"]

_DEFAULT_OPSET = 9
# These steer paddle2onnx's own checks and logging.
_HINTS = ("enable_onnx_checker", "verbose")


def export(
    layer: Any, path: Any, input_spec: Sequence[Any] | None = None, opset_version: int = 9, **configs: Any
) -> None:
    """Write a Layer as `path` + ".onnx", after checking the result in onnxruntime. The opset is 18 or newer."""
    if not os.path.basename(path := os.fspath(path)):
        raise ValueError(f"The path must end in a prefix for the file name, but is {path!r}")
    if opset_version < models.OLDEST_OPSET and opset_version != _DEFAULT_OPSET:
        errors.warn(f"The file has opset {models.OLDEST_OPSET}, the oldest that torch writes, not {opset_version}.")
    with tempfile.TemporaryDirectory() as folder:
        saved = os.path.join(folder, "model")
        jit.save(layer, saved, input_spec, **{name: one for name, one in configs.items() if name not in _HINTS})
        models.convert(saved, f"{path}.onnx", opset=max(opset_version, models.OLDEST_OPSET))
