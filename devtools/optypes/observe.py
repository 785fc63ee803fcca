"""Runs one op by its type, here or in real Paddle, and returns its outputs as plain data."""

from __future__ import annotations

import importlib
from typing import Any

import numpy as np

from ..forks import map_forked

_ATTRIBUTES = {
    "int": (0, "i"), "float": (1, "f"), "str": (2, "s"), "ints": (3, "ints"), "floats": (4, "floats"),
    "strs": (5, "strings"), "bool": (6, "b"), "bools": (7, "bools"), "long": (9, "l"), "longs": (11, "longs"),
    "doubles": (12, "float64s"), "double": (15, "float64"),
}  # fmt: skip


def array(values: Any, lengths: Any = ()) -> dict[str, Any]:
    """An array as data that any NumPy can read back. A complex number is two."""
    values = np.asarray(values)
    flat = values.ravel().view(values.real.dtype) if values.dtype.kind == "c" else values.ravel()
    items = [float(str(one)) for one in flat] if flat.dtype.kind == "f" else flat.tolist()
    lod = {"lod": [list(map(int, level)) for level in lengths]} if len(lengths) else {}
    return {"dtype": str(values.dtype), "shape": list(values.shape), "values": items, **lod}


def restored(data: dict[str, Any]) -> np.ndarray:
    """The inverse of `array`."""
    dtype = np.dtype(data["dtype"])
    return np.array(data["values"], np.zeros(0, dtype).real.dtype).view(dtype).reshape(data["shape"])


def _offsets(data: dict[str, Any]) -> list[list[int]]:
    return [np.cumsum([0, *level]).tolist() for level in data["lod"]]


def _by_operator(paddle: Any, op: dict[str, Any]) -> dict[str, Any]:
    """A ProgramDesc op in real Paddle, with no program around it."""
    base = "paddle.base" if hasattr(paddle, "base") else "paddle.fluid"
    core, proto = (importlib.import_module(f"{base}.{name}") for name in ("core", "proto.framework_pb2"))
    scope, desc, names = core.Scope(), proto.OpDesc(type=op["type"]), {}
    for slot, tensors in op["inputs"].items():
        names[slot] = [f"{slot}.in{at}" for at in range(len(tensors))]
        desc.inputs.add(parameter=slot, arguments=names[slot])
        for name, data in zip(names[slot], tensors):
            tensor = scope.var(name).get_tensor()
            tensor.set(restored(data), core.CPUPlace())
            if "lod" in data:
                tensor.set_lod(_offsets(data))
    for slot, count in op["outputs"].items():
        own = names[op["written"][slot]] if slot in op["written"] else [f"{slot}.out{at}" for at in range(count)]
        for name in desc.outputs.add(parameter=slot, arguments=own).arguments:
            scope.var(name).get_tensor()
    for name, (kind, value) in op["attributes"].items():
        if kind == "scalars":
            items = [{"type": 3, "r": one} if isinstance(one, float) else {"type": 2, "i": one} for one in value]
            desc.attrs.add(name=name, type=17, scalars=items)
        else:
            desc.attrs.add(name=name, type=_ATTRIBUTES[kind][0], **{_ATTRIBUTES[kind][1]: value})
    core.Operator.create(desc.SerializeToString()).run(scope, core.CPUPlace())
    held = {slot.parameter: [scope.var(name).get_tensor() for name in slot.arguments] for slot in desc.outputs}
    return {
        slot: [array(np.array(one), [np.diff(level) for level in one.lod()]) for one in tensors]
        for slot, tensors in held.items()
        if all(one._is_initialized() for one in tensors)
    }


def _by_table(paddle: Any, op: dict[str, Any]) -> dict[str, Any]:
    """A ProgramDesc op here."""

    def tensor(data: dict[str, Any]) -> Any:
        value = paddle.to_tensor(restored(data))
        if "lod" in data:
            vars(value)["_lod"] = _offsets(data)
        return value

    def plain(value: Any) -> dict[str, Any]:
        return array(value.numpy(), [np.diff(level) for level in getattr(value, "_lod", ())])

    table = importlib.import_module("paddle_compat._optypes").PROGRAM_DESC
    inputs = {slot: [tensor(one) for one in tensors] for slot, tensors in op["inputs"].items()}
    attributes = {name: value for name, (_, value) in op["attributes"].items()}
    results = table[op["type"]](inputs, {**attributes, "overwritten": list(op["written"].values())}, op["outputs"])
    return {slot: [plain(one) for one in values] for slot, values in results.items()}


def _arguments(paddle: Any, op: dict[str, Any], tensor: Any) -> tuple[list[Any], dict[str, list[Any]]]:
    tensors = {slot: [tensor(one) for one in listed] for slot, listed in op["inputs"].items()}
    given = {slot: listed if slot in op["lists"] else listed[0] for slot, listed in tensors.items()}
    for name, (kind, value) in op["attributes"].items():
        if kind == "dtype":
            value = None if value in (None, "undefined") else getattr(paddle, value)
        given[name] = paddle.CPUPlace() if kind == "place" else tensor(value) if isinstance(value, dict) else value
    return [given.get(name) for name in op["arguments"]], tensors


def _named(op: dict[str, Any], result: Any) -> dict[str, list[Any]]:
    pairs = zip(op["outputs"], result if len(op["outputs"]) > 1 else [result])
    return {name: list(one) if isinstance(one, (list, tuple)) else [one] for name, one in pairs if one is not None}


def _by_c_ops(paddle: Any, op: dict[str, Any]) -> dict[str, Any]:
    """A PIR op, and the gradient of its first results."""

    def tensor(data: dict[str, Any]) -> Any:
        dense = paddle.to_tensor(restored(data))
        return dense.to_sparse_coo(data["coo"]) if "coo" in data else dense.to_sparse_csr() if "csr" in data else dense

    arguments, tensors = _arguments(paddle, op, tensor)
    if op["type"].startswith("sparse_"):
        result = getattr(paddle._C_ops, op["type"])(*arguments)
        result = result[0] if isinstance(result, tuple) else result
        return {"out": [array((result.to_dense() if result.is_sparse() else result).numpy())]}
    leaves = {slot: listed for slot, listed in tensors.items() if all(one.is_floating_point() for one in listed)}
    for listed in leaves.values() if not op["type"].endswith("_") else ():
        for leaf in listed:
            leaf.stop_gradient = False
    results = _named(op, getattr(paddle._C_ops, op["type"])(*arguments))
    found = {
        name: [array(one.numpy()) for one in listed]
        for name, listed in results.items()
        if all(one is not None and one._is_initialized() for one in listed)
    }
    heads = [one for listed in results.values() for one in listed][: op["differentiated"]]
    heads = [one for one in heads if one.is_floating_point() and not one.stop_gradient]
    if heads:
        weights = [np.cos(np.arange(np.prod(one.shape))).reshape(one.shape) for one in heads]
        try:
            paddle.autograd.backward(heads, [paddle.to_tensor(w).astype(one.dtype) for w, one in zip(weights, heads)])
        except Exception:
            return found
        for slot, listed in leaves.items():
            if all(one.grad is not None for one in listed):
                found[f"gradient of {slot}"] = [array(one.grad.numpy()) for one in listed]
    return found


def _by_program(paddle: Any, op: dict[str, Any]) -> dict[str, Any]:
    """A PIR op that real Paddle has only in programs."""
    feed: dict[str, np.ndarray] = {}

    def data(given: dict[str, Any]) -> Any:
        feed[f"x{len(feed)}"] = restored(given)
        return paddle.static.data(f"x{len(feed) - 1}", given["shape"], given["dtype"])

    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
            results = _named(op, getattr(paddle._C_ops, op["type"])(*_arguments(paddle, op, data)[0]))
            results = {
                name: listed
                for name, listed in results.items()
                if all(isinstance(one, paddle.pir.Value) and one.initialized() for one in listed)
            }
            values = iter(paddle.static.Executor().run(feed=feed, fetch_list=sum(results.values(), [])))  # noqa: RUF017
    finally:
        paddle.disable_static()
    return {name: [array(next(values)) for _ in listed] for name, listed in results.items()}


def observe(paddle: Any, op: dict[str, Any]) -> dict[str, Any] | str:
    """The outputs by name, or the error."""
    is_real = paddle.__name__ == "paddle"
    if "arguments" not in op:
        run = _by_operator if is_real else _by_table
    else:
        run = _by_program if is_real and not hasattr(paddle.base.core.eager.ops, op["type"]) else _by_c_ops
    try:
        return run(paddle, op)
    except Exception as error:
        return f"{type(error).__name__}: {str(error).strip().split('Summary:')[-1].strip('- ' + chr(10))[:300]}"


def answer_all(paddle: Any, questions: list[Any]) -> list[Any]:
    """The release for None, and two observations of each op. What differs between them is no result."""
    if questions == [None]:
        return [".".join(paddle.__version__.split(".")[:2])]
    return map_forked(lambda op: (observe(paddle, op), observe(paddle, op)), questions, batch=100)
