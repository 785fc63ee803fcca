"""A saved inference model as a layer."""

from __future__ import annotations

from typing import Any

from ... import jit
from ._layer import Layer

__all__ = ["StaticModelRunner"]


class StaticModelRunner(jit.TranslatedLayer, Layer):
    """Runs the model that `save_inference_model` wrote to a folder, and can train it further. It starts training."""

    def __init__(self, model_dir: Any, model_filename: str | None = None, params_filename: str | None = None) -> None:
        loaded = jit.load(model_dir, model_filename=model_filename, params_filename=params_filename)
        held = {name: getattr(loaded, attribute) for name, attribute in loaded._attributes.items()}
        super().__init__(loaded._programs, held)
        self.train()
