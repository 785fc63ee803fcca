"""Export to ONNX, which Paddle leaves to the separate paddle2onnx."""

from .utils._refusal import refusing

export = refusing(
    "paddle.onnx.export",
    "paddle2onnx is linked against Paddle's own C++ library",
    "Save the model with paddle.jit.save, and run paddle2onnx on the files in an environment with real Paddle.",
)
