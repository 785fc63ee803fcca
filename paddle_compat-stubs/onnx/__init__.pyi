# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any, Sequence
from .._types import IntLike

def export(layer: Any, path: Any, input_spec: Sequence[Any] | None = None, opset_version: IntLike = 9, **configs: Any) -> None: 'Write a Layer as `path` + ".onnx", after checking the result in onnxruntime. The opset is 18 or newer.'
