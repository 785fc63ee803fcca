"""Appends one op to a program, here or in real Paddle, and reads the shapes that it declares."""

from __future__ import annotations

import importlib
from typing import Any

from ..forks import map_forked


def declared(paddle: Any, op: dict[str, Any]) -> dict[str, list[list[int]]] | str:
    """The shapes of the outputs by slot, or the error."""
    framework = importlib.import_module(f"{paddle.__name__}.{'base' if hasattr(paddle, 'base') else 'fluid'}")
    getattr(paddle, "enable_static", int)()
    program = framework.Program()
    block = program.global_block()

    def variable(data: dict[str, Any]) -> Any:
        return block.create_var(shape=data["shape"], dtype=data["dtype"], lod_level=len(data.get("lod", ())))

    try:
        with framework.program_guard(program, framework.Program()):
            inputs = {slot: [variable(one) for one in listed] for slot, listed in op["inputs"].items()}
            outputs = {slot: [block.create_var() for _ in range(count)] for slot, count in op["outputs"].items()}
            attributes = {name: value for name, (_, value) in op["attributes"].items()}
            block.append_op(type=op["type"], inputs=inputs, outputs=outputs, attrs=attributes)
            return {slot: [list(one.shape) for one in listed] for slot, listed in outputs.items()}
    except Exception as error:
        return f"{type(error).__name__}: {error}"[:200]


def answer_all(paddle: Any, questions: list[Any]) -> list[Any]:
    """`declared` for each op, or None where it crashed."""
    return map_forked(lambda op: declared(paddle, op), questions, batch=200)
