"""Runs saved models in real Paddle. It is started as a script by that interpreter, and answers one folder a line."""

import os
import pickle
import signal
import sys
from typing import Any

import numpy as np


def _results(paddle: Any, folder: str, feeds: list) -> list:
    """For each feed: the arrays as lists with their dtypes and shapes, or the text of the error."""
    executor, answers = paddle.static.Executor(paddle.CPUPlace()), []
    program, names, fetches = paddle.static.load_inference_model(os.path.join(folder, "net"), executor)
    for feed in feeds:
        arrays = [np.frombuffer(data, "float32").reshape(shape).copy() for shape, data in feed]
        try:
            found = executor.run(program, dict(zip(names, arrays)), fetches)
            answers.append([(str(one.dtype), one.shape, one.tobytes()) for one in found])
        except Exception as error:
            answers.append(f"{type(error).__name__}: {error}")
    return answers


def main() -> None:
    import paddle

    paddle.enable_static()
    for line in sys.stdin:
        folder = line.rstrip("\n")
        if (child := os.fork()) == 0:  # Paddle may crash, or hang.
            signal.alarm(120)
            with open(os.path.join(folder, "feeds"), "rb") as file:
                feeds = pickle.load(file)
            try:
                answers = _results(paddle, folder, feeds)
            except Exception as error:
                answers = [f"{type(error).__name__}: {error}"] * len(feeds)
            with open(os.path.join(folder, "answers"), "wb") as file:
                pickle.dump(answers, file)
            os._exit(0)
        os.waitpid(child, 0)
        print("answered", flush=True)


if __name__ == "__main__":
    main()
