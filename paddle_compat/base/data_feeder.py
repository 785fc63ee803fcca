"""`DataFeeder`, which turns samples into a feed, and the argument checks that Paddle keeps beside it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .._core import dtype as dtypes
from .._core import mode
from .._core.tensor import Tensor
from .._ir.program import Program, default_main_program
from .._ir.scope import DenseTensor
from .._ir.variable import Variable
from .._ops.members.batching import batch
from ..static import cpu_places, cuda_places
from .core import CUDAPlace
from .lod_tensor import holding, unnested

__all__ = ["DataFeeder"]

Feed = dict[str, DenseTensor]


def convert_dtype(dtype: Any) -> str:
    """NumPy's name for a dtype. That of bfloat16 is "uint16"."""
    return dtypes.name_of(dtypes.to_torch(dtype)).replace("bfloat16", "uint16")


def check_type(input: Any, input_name: str, expected_type: Any, op_name: str, extra_message: str = "") -> None:
    """In static mode, refuse an argument of another type."""
    if mode.current.static and not isinstance(input, expected_type):
        raise TypeError(
            f"The type of '{input_name}' in {op_name} must be {expected_type}, but received {type(input)}. "
            + extra_message
        )


def check_dtype(
    input_dtype: Any, input_name: str, expected_dtype: Collection[str], op_name: str, extra_message: str = ""
) -> None:
    """In static mode, refuse another dtype."""
    if mode.current.static and convert_dtype(input_dtype) not in expected_dtype:
        raise TypeError(
            f"The data type of '{input_name}' in {op_name} must be {expected_dtype}, "
            f"but received {convert_dtype(input_dtype)}. {extra_message}"
        )


def check_variable_and_dtype(
    input: Any, input_name: str, expected_dtype: Collection[str], op_name: str, extra_message: str = ""
) -> None:
    """In static mode, refuse what is not a tensor of one of these dtypes."""
    check_type(input, input_name, (Variable, Tensor), op_name, extra_message)
    check_dtype(input.dtype, input_name, expected_dtype, op_name, extra_message)


def _stacked(variable: Variable, column: Sequence[Any], place: Any) -> DenseTensor:
    items, lengths = unnested(column, variable.lod_level)
    array, shape = np.array(items, convert_dtype(variable.dtype)), list(variable.shape)
    if shape.count(-1) <= 1 and array.ndim != len(shape):
        try:
            array = array.reshape(shape)
        except ValueError:
            raise ValueError(
                f"The samples for {variable.name!r} have shape {list(array.shape)}, which does not fit {shape}."
            ) from None
    return holding(array, lengths, place)


class DataFeeder:
    """Stacks samples, each with one field for each variable of `feed_list`, in the declared shapes and dtypes."""

    def __init__(self, feed_list: Iterable[Variable | str], place: Any, program: Program | None = None) -> None:
        block = (program or default_main_program()).global_block()
        self._variables = [block.var(one) if isinstance(one, str) else one for one in feed_list]
        if not all(isinstance(variable, Variable) for variable in self._variables):
            raise TypeError("feed_list holds Variables or their names")
        self.feed_names = [variable.name for variable in self._variables]
        self.place = place

    def feed(self, iterable: Iterable[Sequence[Any]]) -> Feed:
        """The feed for one batch of samples."""
        samples = list(iterable)
        for sample in samples:
            if len(sample) != len(self._variables):
                raise AssertionError(f"A sample has {len(sample)} fields, but the feed list is {self.feed_names}.")
        return {
            variable.name: _stacked(variable, [sample[at] for sample in samples], self.place)
            for at, variable in enumerate(self._variables)
        }

    def _place_count(self, num_places: int | None) -> int:
        return int(num_places or len(cuda_places() if isinstance(self.place, CUDAPlace) else cpu_places()))

    def feed_parallel(self, iterable: Sequence[Any], num_places: int | None = None) -> Iterator[Feed]:
        """One feed for each place, from as many batches."""
        if len(iterable) != self._place_count(num_places):
            raise ValueError(f"There are {len(iterable)} batches for {self._place_count(num_places)} places.")
        return map(self.feed, iterable)

    def decorate_reader(
        self, reader: Callable[[], Any], multi_devices: bool, num_places: int | None = None, drop_last: bool = True
    ) -> Callable[[], Iterator[Any]]:
        """A reader of feeds, from one of batches. With `multi_devices`, of lists with one feed for each place."""

        def feeds() -> Iterator[Any]:
            if not multi_devices:
                yield from map(self.feed, reader())
                return
            for batches in batch(reader, self._place_count(num_places), drop_last)():
                yield list(self.feed_parallel(batches, num_places))

        return feeds
