"""`paddle.save` and `paddle.load`."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping
from typing import IO, Any

import torch

from .._core import era, mode, nested, place
from .._core.tensor import Tensor, wrap
from .._formats import checkpoints, files, records
from .._ir.program import Program
from .._ir.scope import DenseTensor
from ..utils import try_import

__all__ = ["async_save", "clear_async_save_task_queue", "load", "save"]


def _refuse_others(configs: Mapping[str, Any], known: Collection[str], function: str) -> None:
    for option in configs:
        if option not in known:
            raise ValueError(f"The additional config ({option}) of `paddle.{function}` is not supported.")


def _write_record(file: IO[bytes], obj: Any) -> None:
    if not isinstance(obj, (Tensor, DenseTensor)):
        raise NotImplementedError(f"use_binary_format saves one Tensor, but received {type(obj).__name__}")
    records.write(file, (obj if isinstance(obj, Tensor) else obj._held())._t, getattr(obj, "_lod", None))


def _write_safetensors(file: IO[bytes], obj: Any) -> None:
    if not isinstance(obj, dict) or not all(isinstance(value, Tensor) for value in obj.values()):
        raise ValueError("A safetensors file holds a dict of Tensors, and nothing else.")
    # safetensors refuses tensors that share memory, as tied weights do.
    copies = {key: value._t.detach().to("cpu", copy=True).contiguous() for key, value in obj.items()}
    file.write(try_import("safetensors.torch").save(copies))


def save(obj: Any, path: Any, protocol: int = 4, **configs: Any) -> None:
    """Write a state dict, a tensor or any nesting of them, in Paddle's format. A failed save leaves the old file.

    `use_binary_format=True` writes one tensor as a bare record, and `safetensors=True` a state dict in that format.
    """
    _refuse_others(configs, ("use_binary_format", "pickle_protocol", "safetensors"), "save")
    protocol = configs.get("pickle_protocol") or protocol
    if protocol not in (2, 3, 4):
        raise ValueError(f"Expected 1<'protocol'<5, but received protocol={protocol}")
    if not isinstance(configs.get("use_binary_format", False), bool):
        raise TypeError(f"use_binary_format must be a bool, but received {configs['use_binary_format']!r}")
    with files.writing(path) as file:
        if isinstance(obj, Program):
            from .._formats.writing import whole  # The op tables load only when a program is met.

            file.write(whole(obj).program)
        elif configs.get("use_binary_format"):
            _write_record(file, obj)
        elif configs.get("safetensors"):
            _write_safetensors(file, obj)
        else:
            checkpoints.write(file, obj, protocol)


def async_save(obj: Any, path: Any, protocol: int = 4, sync_other_task: bool = False, **configs: Any) -> None:
    """`save`. Here the file is whole when the call returns."""
    save(obj, path, protocol, **configs)


def clear_async_save_task_queue() -> None:
    """Wait for `async_save`, which here leaves nothing to wait for."""


def _loaded(value: torch.Tensor, as_array: bool) -> Any:
    return wrap(value).numpy() if as_array else wrap(value.to(place.default()))


def _read_safetensors(file: IO[bytes], as_arrays: bool) -> dict[str, Any]:
    library = try_import("safetensors.torch")
    try:
        return {key: _loaded(value, as_arrays) for key, value in library.load(file.read()).items()}
    except try_import("safetensors").SafetensorError as error:
        raise files.BadFile(f"it is not a whole safetensors file ({error})") from error


def _is_safetensors(start: bytes, size: int) -> bool:
    return start[8:10] in (b'{"', b"{}") and int.from_bytes(start[:8], "little") <= size


def _read_export(path: str, model_filename: str | None, params_filename: str | None) -> dict[str, Any]:
    """The weights of an exported model, by the keys of its state dict if those were kept, or of a folder of them."""
    from .._formats import reading

    found = reading.find_model(path, model_filename, params_filename)
    if found is None:
        if not os.path.isdir(path):
            raise files.BadFile(f"Cannot load {path!r}: there is no such file.")
        return {name: value.numpy() for name, value in reading.read_folder(path).items()}
    weights = reading.read_weights(reading.read_program(found.program, with_ops=False), found.weights)
    facts = reading.read_facts(found)
    return {facts.get(name, {}).get("structured_name", name): value.numpy() for name, value in weights.items()}


def load(path: Any, **configs: Any) -> Any:
    """Read what `paddle.save` wrote, or an exported model's weights by prefix or folder. No code from a file runs.

    `return_numpy=True` gives arrays, `keep_name_table=True` keeps a state dict's table of names, and
    `trust=["module.Class"]` lets a pickle use a class or function that is otherwise refused.
    """
    loaded = _read(path, configs)
    if era.STATIC_LOAD_GIVES_DENSE_TENSORS and mode.current.static and mode.current.tracer is None:
        return nested.replace(Tensor, DenseTensor, loaded)
    return loaded


def _read(path: Any, configs: Mapping[str, Any]) -> Any:
    known = ("return_numpy", "keep_name_table", "safetensors", "trust", "model_filename", "params_filename")
    _refuse_others(configs, known, "load")
    as_arrays = bool(configs.get("return_numpy"))
    if files.is_path(path) and not os.path.isfile(path):
        return _read_export(os.fsdecode(path), configs.get("model_filename"), configs.get("params_filename"))
    with files.reading(path) as file:
        start = files.peek(file, 10)
        if configs.get("safetensors") or _is_safetensors(start, files.remaining(file)):
            return _read_safetensors(file, as_arrays)
        if start.startswith(bytes(4)):
            value, _ = records.read(file)
            if files.is_path(path) and files.remaining(file):
                raise files.BadFile("it holds several tensors but not their names. Load it with its model file")
            return _loaded(value, as_arrays)
        if start.startswith((b"\n", b"\r", b"\t", b" ", b"{", b"\xef\xbb\xbf")):  # No pickle starts so.
            from .._formats.reading import read_program

            return read_program(file).program
        return checkpoints.read(file, as_arrays, bool(configs.get("keep_name_table")), configs.get("trust", ()))
