"""Letting the runtime time several ways to do the same work. No result depends on it."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from .._core import errors
from ..tensor import set_flags

__all__ = ["set_config"]

_OPTIONS: dict[str, dict[str, type]] = {
    "kernel": {"enable": bool, "tuning_range": list},
    "layout": {"enable": bool},
    "dataloader": {"enable": bool, "tuning_steps": int},
}
_FLAGS = {"kernel": ["FLAGS_use_autotune", "FLAGS_cudnn_exhaustive_search"], "layout": ["FLAGS_use_layout_autotune"]}


def set_config(config: dict[str, Any] | str | os.PathLike[str] | None = None) -> None:
    """Turn tuning on or off, by a dict or a JSON file. With nothing, turn it all on.

    Under "kernel", cuDNN times its convolutions at each new shape. Layouts and the number of workers stay as they are.
    """
    if config is None:
        config = {part: {"enable": True} for part in _OPTIONS}
    parts = config if isinstance(config, dict) else json.loads(Path(config).read_bytes())
    for part, kinds in _OPTIONS.items():
        for option, value in parts.get(part, {}).items():
            if not isinstance(value, kinds.get(option, object)):
                errors.warn(f"The option {option!r} of {part!r} must be a {kinds[option].__name__}, and is ignored.")
            elif option == "enable":
                set_flags(dict.fromkeys(_FLAGS.get(part, ()), value))
