"""Checkpoints between Paddle's pickles, torch's and safetensors. Keys, layouts and bits stay as they are."""

from __future__ import annotations

import io
import json
import os
from collections.abc import Callable
from typing import IO, Any

import numpy as np
import torch

from ... import framework
from ..._core import arrays, nested, place
from ..._core.tensor import Tensor, wrap
from ..._formats import checkpoints, files
from ..._formats.reading.layout import PROGRAM_SUFFIXES, WEIGHTS_SUFFIX
from ...utils import try_import
from .models import NotConvertible

# The entry of a safetensors header that holds what the format lacks: order, nesting, and values that are no tensors.
_OUTLINE = "paddle_compat.outline.v1"
_PLAIN = (bool, int, float, str, type(None))


def _plain(value: Any, path: str = "") -> Any:
    """The checkpoint as dicts, lists and tuples of torch tensors and plain values."""
    if isinstance(value, (Tensor, torch.Tensor)):
        tensor = value._t if isinstance(value, Tensor) else value
        if tensor.layout is torch.strided and not tensor.is_quantized:
            return tensor.detach().cpu()
    elif isinstance(value, (np.ndarray, np.generic)) and value.dtype.kind in "biufc":
        return arrays.adopt(value) if isinstance(value, np.ndarray) else value.item()
    elif isinstance(value, dict) and all(type(key) in _PLAIN for key in value):
        return {key: _plain(item, f"{path}[{key!r}]") for key, item in value.items()}
    elif isinstance(value, (list, tuple)):
        items = [_plain(item, f"{path}[{at}]") for at, item in enumerate(value)]
        return items if isinstance(value, list) else tuple(items)
    elif type(value) in _PLAIN:
        return value
    raise NotConvertible(f"{path or 'it'} holds a {type(value).__name__}, not dense tensors, numbers or text")


def _outline(value: Any, tensors: dict[str, torch.Tensor], path: tuple[Any, ...] = ()) -> Any:
    """The nesting as JSON. Each tensor goes to `tensors`, under its keys joined with dots."""
    if isinstance(value, torch.Tensor):
        if (key := ".".join(map(str, path)) or "tensor") in tensors:
            raise NotConvertible(f"two tensors would have the key {key!r}")
        tensors[key] = value
        return {"tensor": key}
    if isinstance(value, dict):
        return {"dict": [[key, _outline(item, tensors, (*path, key))] for key, item in value.items()]}
    if isinstance(value, (list, tuple)):
        return {type(value).__name__: [_outline(item, tensors, (*path, at)) for at, item in enumerate(value)]}
    return {"value": value}


def _filled(outline: dict[str, Any], tensors: dict[str, torch.Tensor]) -> Any:
    [(kind, content)] = outline.items()
    if kind == "dict":
        return {key: _filled(item, tensors) for key, item in content}
    if kind in ("list", "tuple"):
        return {"list": list, "tuple": tuple}[kind](_filled(item, tensors) for item in content)
    return tensors.pop(content) if kind == "tensor" else content


def _write_safetensors(file: IO[bytes], checkpoint: Any) -> None:
    tensors: dict[str, torch.Tensor] = {}
    metadata = {"format": "pt", _OUTLINE: json.dumps(_outline(checkpoint, tensors))}
    # safetensors refuses tensors that share memory, as tied weights do.
    copies = {key: value.clone(memory_format=torch.contiguous_format) for key, value in tensors.items()}
    file.write(try_import("safetensors.torch").save(copies, metadata))


def _read_safetensors(file: IO[bytes]) -> Any:
    tensors = {key: value._t for key, value in framework.load(file, safetensors=True).items()}
    file.seek(0)
    header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
    if outline := (header.pop("__metadata__", None) or {}).get(_OUTLINE):
        unplaced = dict(tensors)
        try:
            checkpoint = _filled(json.loads(outline), unplaced)
        except (LookupError, ValueError, TypeError, AttributeError):
            unplaced = tensors
        if not unplaced:  # Otherwise another tool has changed the tensors and kept the header.
            return checkpoint
    return {key: tensors[key] for key in header}


def _read_torch(file: IO[bytes]) -> Any:
    try:
        return torch.load(file, map_location="cpu", weights_only=True)
    except Exception as error:  # A damaged pickle can fail in any way.
        raise files.BadFile("it is damaged, or holds code or a whole module and not a state_dict()") from error


def _write_paddle(file: IO[bytes], checkpoint: Any) -> None:
    checkpoints.write(file, nested.replace(torch.Tensor, wrap, checkpoint), protocol=4)


_Format = tuple[Callable[[IO[bytes]], Any], Callable[[IO[bytes], Any], None]]
_PADDLE: _Format = (framework.load, _write_paddle)
_TORCH: _Format = (_read_torch, lambda file, checkpoint: torch.save(checkpoint, file))
_FORMATS: dict[str, _Format] = {
    ".pdparams": _PADDLE,
    ".pdopt": _PADDLE,
    ".pt": _TORCH,
    ".pth": _TORCH,
    ".bin": _TORCH,
    ".safetensors": (_read_safetensors, _write_safetensors),
}
SUFFIXES = tuple(_FORMATS)


def _read(source: str) -> Any:
    stem, suffix = os.path.splitext(source)
    if suffix.lower() in (*PROGRAM_SUFFIXES, WEIGHTS_SUFFIX) or not (os.path.isfile(source) or suffix in _FORMATS):
        return framework.load(stem if os.path.isfile(source) else source)  # The weights of an exported model.
    read = _FORMATS.get(suffix.lower(), _PADDLE)[0]
    with files.reading(source, takes_torch=read is _read_torch) as file:
        return read(file)


def _first_difference(found: Any, expected: Any, path: str = "") -> str | None:
    if type(found) is not type(expected):
        return path
    if isinstance(expected, torch.Tensor):
        bits = [one.contiguous().flatten().view(torch.uint8) for one in (found, expected) if one.numel()]
        is_alike = (found.dtype, found.shape) == (expected.dtype, expected.shape)
        return None if is_alike and (not bits or torch.equal(*bits)) else path
    if not isinstance(expected, (dict, list, tuple)):
        return None if repr(found) == repr(expected) else path
    keys, other_keys = ([*one] if isinstance(one, dict) else range(len(one)) for one in (expected, found))
    if keys != other_keys:
        return path
    differences = (_first_difference(found[key], expected[key], f"{path}[{key!r}]") for key in keys)
    return next((one for one in differences if one is not None), None)


def convert(source: str, target: str) -> int:
    """Write a checkpoint in the format of the target's suffix, if it reads back bit for bit. Gives the tensor count."""
    suffix = os.path.splitext(target)[1].lower()
    read, write = _FORMATS[suffix]
    with place.using(place.CPU):
        checkpoint, buffer = _plain(_read(source)), io.BytesIO()
        try:
            write(buffer, checkpoint)
        except (KeyError, TypeError) as error:
            raise NotConvertible(f"a {suffix} file cannot hold one of its dtypes ({error})") from error
        buffer.seek(0)
        if (where := _first_difference(_plain(read(buffer)), checkpoint)) is not None:
            raise NotConvertible(f"{where or 'it'} does not read back the same from a {suffix} file")
    with files.writing(target) as file:
        file.write(buffer.getbuffer())
    return sum(1 for _ in nested.find(torch.Tensor, checkpoint))
