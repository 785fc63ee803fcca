"""Inputs of several sizes, with the outputs that the original model gives for them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from ..._core import arrays, errors
from ..._core.tensor import Tensor, describe, wrap
from ..._formats.reading import SavedModel

Shapes = tuple[tuple[int, ...], ...]

# For the unknown axes after the first. Networks that halve an image five times need multiples of 32.
_SIZES = ((64, 96, 32), (160, 128, 64), (37, 51, 23), (10, 7, 6), (224, 224, 16), (32, 32, 32), (320, 608, 8))
_SWEEP = (*range(1, 257), *range(288, 4097, 32))
_MOST_ELEMENTS = 2**22
# An output that is all but zero, such as an empty map of probabilities, is mostly rounding.
_SMALLEST_SCALE = 1e-3
# Floats of either sign, then of one, so that a branch on the data is likely to go both ways.
_RANGES = ((-1.0, 1.0), (0.0, 1.0), (-1.0, 0.0))


class Trial(NamedTuple):
    """One call of the original model."""

    inputs: list[torch.Tensor]
    outputs: list[torch.Tensor]

    def __str__(self) -> str:
        return ", ".join(map(describe, self.inputs))


def _sized(declared: Shapes, batches: Sequence[int], sizes: Sequence[int], step: int = 0) -> Shapes:
    """The shapes with numbers for -1. With a `step`, each input gets other numbers."""

    def one(at: int, shape: tuple[int, ...]) -> tuple[int, ...]:
        later = [axis for axis, size in enumerate(shape) if size < 0 and axis]
        chosen = {0: batches[at % len(batches)]} | {
            axis: sizes[number % len(sizes)] + at * step for number, axis in enumerate(later)
        }
        return tuple(chosen[axis] if size < 0 else size for axis, size in enumerate(shape))

    return tuple(one(at, shape) for at, shape in enumerate(declared))


def _read_sample(path: str, model: SavedModel, declared: Shapes) -> list[torch.Tensor]:
    names = [variable.name for variable in model.inputs]
    try:
        with np.load(path) as archive:
            inputs = [arrays.from_numpy(archive[name]) for name in names]
    except Exception as error:  # A damaged archive can fail in any way.
        raise ValueError(f"{path!r} must be an .npz file with the arrays {', '.join(names)} ({error})") from error
    for variable, sizes, value in zip(model.inputs, declared, inputs):
        fits = value.ndim == len(sizes) and all(size in (-1, got) for size, got in zip(sizes, value.shape))
        if value.dtype != variable._dtype or not fits:
            wanted = f"{str(variable._dtype).removeprefix('torch.')}{list(sizes)}"
            raise ValueError(f"{variable.name} must be {wanted}, but in {path!r} it is {describe(value)}")
    return inputs


class Search:
    """Runs the model on the sizes that it takes, which no file states."""

    def __init__(self, model: SavedModel, weights: Mapping[str, Tensor]) -> None:
        self.model, self.weights = model, weights
        self.trials: list[Trial] = []
        self.tried: dict[Shapes, bool] = {}
        self.first_failure: str | None = None
        self.generator = torch.Generator().manual_seed(0)

    def _run(self, inputs: list[torch.Tensor]) -> Trial:
        feed = {variable.name: wrap(value.clone()) for variable, value in zip(self.model.inputs, inputs)}
        with torch.no_grad():
            outputs = self.model.run(feed, self.weights)
        if not all(isinstance(output, Tensor) for output in outputs):
            raise ValueError("an output is no tensor")
        return Trial(inputs, [output._t for output in outputs])  # type: ignore[union-attr]

    def _made_up(self, shape: Sequence[int], dtype: torch.dtype, low: float, high: float) -> torch.Tensor:
        if dtype.is_floating_point or dtype.is_complex:
            return torch.empty(shape, dtype=dtype).uniform_(low, high, generator=self.generator)
        return torch.randint(2, shape, generator=self.generator).to(dtype)  # Valid as ids, masks and lengths.

    def _attempt(self, shapes: Shapes, again: bool = False) -> bool:
        if (shapes in self.tried and not again) or (self.tried and max(map(math.prod, shapes)) > _MOST_ELEMENTS):
            return self.tried.get(shapes, False)
        self.tried[shapes], dtypes = False, [variable._dtype for variable in self.model.inputs]
        try:
            for bounds in (_RANGES[len(self.trials) % len(_RANGES)], _RANGES[1]):
                trial = self._run([self._made_up(*one, *bounds) for one in zip(shapes, dtypes)])
                if not any(output.isnan().any() for output in trial.outputs):
                    self.trials.append(trial)
                    self.tried[shapes] = True
                    return True
            raise ValueError("the outputs hold NaN")
        except Exception as error:  # An op may refuse a size with any class of error.
            self.first_failure = self.first_failure or f"{list(map(list, shapes))}: {str(error).splitlines()[0]}"
        return self.tried[shapes]

    def collect(self, declared: Shapes, samples: Sequence[str]) -> None:
        """Try the samples, and made-up inputs of the declared shapes, in which -1 is any size."""
        state = torch.get_rng_state()
        self.trials += [self._run(_read_sample(path, self.model, declared)) for path in samples]
        working = []
        for sizes in _SIZES:
            # Inputs of different lengths first: a trace might take two equal ones to be equal always.
            for step in (32, 0):
                if self._attempt(_sized(declared, [2], sizes, step)):
                    working.append((sizes, step))
                    break
        for sizes, step in working[:1]:
            for batches in ([1], [3], [4, 5]):
                self._attempt(_sized(declared, batches, sizes, step))
            for _ in _RANGES[len(self.trials) :]:
                self._attempt(_sized(declared, [2], sizes, step), again=True)
        if not torch.equal(state, torch.get_rng_state()):
            raise errors.unimplemented("the model draws random numbers, so its outputs cannot be checked")
        if not self.trials:
            raise ValueError(
                f"the model runs on no input that was tried, such as {self.first_failure} "
                "Fix its sizes with --shape, or give real inputs with --sample"
            )

    def challenge(self, conditions: Mapping[str, Callable[[Any], bool]], least: Sequence[Sequence[int]]) -> set[str]:
        """Add a trial that breaks each condition that a trace of the first trial assumed, if the model runs on one.

        Gives those that only a size of 1 breaks, which torch mostly rules out merely to work out strides.
        """
        example, free = [x.shape for x in self.trials[0].inputs], varying_axes(self.trials)
        # Axes of one size move together: the model may need them to be equal.
        groups: dict[int, set[tuple[int, int]]] = {}
        for at, axes in enumerate(free):
            for axis in axes:
                groups.setdefault(example[at][axis], set()).add((at, axis))
        breaking_sizes: dict[str, set[int]] = {text: set() for text in conditions}
        for group in groups.values():
            lowest = max(1, *(least[at][axis] for at, axis in group))
            candidates = {size: _resized(example, group, size) for size in _SWEEP if size >= lowest}
            blanks = {size: [torch.empty(one, device="meta") for one in shapes] for size, shapes in candidates.items()}
            for text, holds in conditions.items():
                sizes = [size for size, inputs in blanks.items() if not _is_met(holds, inputs)]
                any(self._attempt(candidates[size]) for size in sizes[:2])
                breaking_sizes[text].update(sizes)
        return {text for text, sizes in breaking_sizes.items() if sizes == {1}}


def _resized(shapes: Sequence[Sequence[int]], axes: Collection[tuple[int, int]], size: int) -> Shapes:
    """The shapes with `size` at each (input, axis)."""
    return tuple(
        tuple(size if (at, axis) in axes else own for axis, own in enumerate(shape)) for at, shape in enumerate(shapes)
    )


def _is_met(condition: Callable[[Any], bool], inputs: Any) -> bool:
    try:
        return condition(inputs)
    except ZeroDivisionError:
        return False


def varying_axes(trials: Sequence[Trial]) -> list[list[int]]:
    """The axes of each input that have more than one size in the trials. Only those can be checked to be free."""
    by_input = zip(*([value.shape for value in trial.inputs] for trial in trials))
    return [[axis for axis, sizes in enumerate(zip(*shapes)) if len(set(sizes)) > 1] for shapes in by_input]


def error_of(found: Sequence[torch.Tensor], expected: Sequence[torch.Tensor]) -> float:
    """The largest difference, as a share of its output's largest magnitude. Integers must be equal."""
    worst = 0.0
    for got, wanted in zip(found, expected):
        differs = (got != wanted) & ~(got.isnan() & wanted.isnan())
        if differs.any():
            if not (wanted.is_floating_point() or wanted.is_complex()):
                return math.inf
            scale = max(wanted.nan_to_num(0, 0, 0).abs().max().item(), _SMALLEST_SCALE)
            gap = (got[differs] - wanted[differs]).abs().double().nan_to_num(math.inf, math.inf)
            worst = max(worst, gap.max().item() / scale)
    return worst
