"""Readers that feed their program by themselves, and a variable that is read from a file."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any

from ..._core import names
from ..._core import place as places
from ..._core.tensor import Tensor, wrap
from ..._formats import files, records
from ..._ir.program import Instruction, default_main_program
from ..._ir.variable import Variable
from ...base.reader import PyReader
from ._inputs import data

__all__ = ["create_py_reader_by_data", "double_buffer", "load", "py_reader", "read_file"]


def py_reader(
    capacity: int,
    shapes: Sequence[Sequence[int]],
    dtypes: Sequence[Any],
    lod_levels: Sequence[int] | None = None,
    name: str | None = None,
    use_double_buffer: bool = True,
) -> PyReader:
    """A reader with a new variable for each field, which `read_file` gives."""
    fields = zip(shapes, dtypes, lod_levels or [0] * len(shapes), strict=True)
    variables = [data(names.generate("read_file"), shape, False, dtype, level) for shape, dtype, level in fields]
    return PyReader(variables, capacity, iterable=False)


def create_py_reader_by_data(
    capacity: int, feed_list: Sequence[Variable], name: str | None = None, use_double_buffer: bool = True
) -> PyReader:
    """A reader with a new variable like each of `feed_list`, which `read_file` gives."""
    shapes, dtypes, levels = zip(*((one.shape, one.dtype, one.lod_level) for one in feed_list))
    return py_reader(capacity, shapes, dtypes, levels)


def read_file(reader: PyReader) -> Any:
    """The variables that a reader fills, or the only one."""
    return list(reader._feed_list) if len(reader._feed_list) > 1 else reader._feed_list[0]


def double_buffer(reader: PyReader, place: Any = None, name: str | None = None) -> PyReader:
    """The same reader. Paddle's copies batches to the device ahead of time."""
    return reader


def _read_record(path: str, as_half: bool) -> Tensor:
    with files.reading(path) as file:
        value, lod = records.read(file)
    tensor = wrap((value.half() if as_half else value).to(places.default()))
    vars(tensor).update({"_lod": lod} if lod else {})
    return tensor


def load(out: Variable, file_path: str, load_as_fp16: bool | None = None) -> None:
    """Fill `out`, when the program runs, from a file of `save_vars`."""
    read = functools.partial(_read_record, file_path, bool(load_as_fp16))
    default_main_program().current_block().add(Instruction("load", read, (), {}, [out]))
