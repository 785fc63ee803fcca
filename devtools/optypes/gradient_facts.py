"""Runs in real Paddle, and reports the gradient op that it makes for each op type."""

from __future__ import annotations

import importlib
import os
import pickle
from typing import Any


def _gradient_ops(core: Any, framework: Any, proto: Any) -> list[Any]:
    """For an op whose variables are named after their slots."""
    block = framework.Program().global_block()
    op = block.desc.append_op()
    op.set_type(proto.type)
    for fields, fill in ((proto.inputs, op.set_input), (proto.outputs, op.set_output)):
        for field in fields:
            fill(field.name, [block.create_var(name=field.name, shape=[2], dtype="float32").name])
    defaults = core.get_op_attrs_default_value(proto.type.encode())
    stand_ins = {0: 0, 1: 0.0, 2: "", 3: [0], 4: [0.0], 5: [""], 6: False, 9: 0, 11: [0]}
    for field in proto.attrs:
        value = defaults.get(field.name, stand_ins.get(field.type))
        if value is not None and value != []:
            op._set_attr(field.name, value)
    return [(one.type(), one.inputs(), one.outputs()) for one in core.get_grad_op_desc(op, set(), [])[0]]


def _in_child(*arguments: Any) -> list[Any] | None:
    """Some op types crash Paddle."""
    reading, writing = os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.write(writing, pickle.dumps(_gradient_ops(*arguments)))
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return pickle.loads(answer) if answer else None


def answer_all(paddle: Any, questions: list[str]) -> list[Any]:
    """The release, and by op type its gradient ops. None means that Paddle would not make them for a made-up op."""
    base = "paddle.base" if hasattr(paddle, "base") else "paddle.fluid"
    core, framework = (importlib.import_module(f"{base}.{name}") for name in ("core", "framework"))
    getattr(paddle, "enable_static", lambda: None)()
    protos = [proto for proto in framework.get_all_op_protos() if core.has_non_empty_grad_op_maker(proto.type)]
    found = [_in_child(core, framework, proto) for proto in protos]
    release = ".".join(paddle.__version__.split(".")[:2])
    return [(release, {proto.type: ops for proto, ops in zip(protos, found)}) for _ in questions]
