"""Loads a saved model and runs it. The same code runs here and in real Paddle."""

from __future__ import annotations

import os
import tempfile
from typing import Any

import numpy as np

from ..forks import map_forked
from ..optypes.observe import array, restored


def run(paddle: Any, model: dict[str, Any]) -> list[Any] | str:
    """The results for the model's feed, or the error."""
    with tempfile.TemporaryDirectory() as folder:
        for name, content in model["files"].items():
            with open(os.path.join(folder, name), "wb") as file:
                file.write(content)
        try:
            if hasattr(paddle, "enable_static"):
                paddle.enable_static()
                executor = paddle.static.Executor(paddle.CPUPlace())
                program, names, fetches = paddle.static.load_inference_model(os.path.join(folder, "model"), executor)
            else:
                executor = paddle.fluid.Executor(paddle.fluid.CPUPlace())
                weights = "model.pdiparams" if "model.pdiparams" in model["files"] else None
                program, names, fetches = paddle.fluid.io.load_inference_model(
                    folder, executor, "model.pdmodel", weights
                )
            feed = {name: restored(model["feed"][name]) for name in names}
            return [array(np.array(one)) for one in executor.run(program, feed, fetches, return_numpy=False)]
        except Exception as error:
            summary = " ".join(str(error).split("Summary:")[-1].split())
            return f"{type(error).__name__}: {summary.strip('- ')[-330:]}"


def answer_all(paddle: Any, questions: list[Any]) -> list[Any]:
    """Each model's results, or None if it made Paddle crash."""
    return map_forked(lambda model: run(paddle, model), questions, batch=100)
