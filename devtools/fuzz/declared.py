"""Records a call in a static program, and reads the shapes that it declares. The same code runs on both sides."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..forks import map_forked


def declared(paddle: Any, question: tuple[str, Sequence[tuple[Sequence[int], str]]]) -> Any:
    """The shape of each result of an expression over inputs of these shapes and dtypes, or else the error as text."""
    expression, inputs = question
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
            scope = {f"_t{at}": paddle.static.data(f"x{at}", list(each[0]), each[1]) for at, each in enumerate(inputs)}
            found = paddle.utils.flatten(eval(expression, {"paddle": paddle, "np": np, **scope}))
            return [list(one.shape) for one in found if hasattr(one, "stop_gradient")]
    except Exception as error:
        return f"{type(error).__name__}: {error}"[:300]
    finally:
        paddle.disable_static()


def answer_all(paddle: Any, questions: Sequence[Any]) -> list[Any]:
    """`declared` for each question, or None where it crashed."""
    warnings.simplefilter("ignore")
    return map_forked(functools.partial(declared, paddle), questions, batch=500)
