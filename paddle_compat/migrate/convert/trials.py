"""Inputs of several sizes, with the outputs that the original model gives for them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch

from ..._core import arrays, errors
from ..._core.tensor import Tensor, describe, wrap
from ..._formats.reading import SavedModel
from . import sizes
from .sizes import Axis, Open

Shapes = tuple[tuple[int, ...], ...]

# For the unknown axes after the first. Networks that halve an image five times need multiples of 32.
_SIZES = ((64, 96, 32), (160, 128, 64), (37, 51, 23), (10, 7, 6), (224, 224, 16), (32, 32, 32), (320, 608, 8))
_SHAKE = 1e-6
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


def _sized(declared: Shapes, batches: Sequence[int], lengths: Sequence[int], step: int = 0) -> Shapes:
    """The shapes with numbers for -1. With a `step`, each input gets other numbers."""

    def one(at: int, shape: tuple[int, ...]) -> tuple[int, ...]:
        later = [axis for axis, size in enumerate(shape) if size < 0 and axis]
        chosen = {0: batches[at % len(batches)]} | {
            axis: lengths[number % len(lengths)] + at * step for number, axis in enumerate(later)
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
    for variable, shape, value in zip(model.inputs, declared, inputs):
        fits = value.ndim == len(shape) and all(size in (-1, got) for size, got in zip(shape, value.shape))
        if value.dtype != variable._dtype or not fits:
            wanted = f"{str(variable._dtype).removeprefix('torch.')}{list(shape)}"
            raise ValueError(f"{variable.name} must be {wanted}, but in {path!r} it is {describe(value)}")
    return inputs


class Search:
    """Runs the model on the sizes that it takes, which no file states."""

    def __init__(self, model: SavedModel, weights: Mapping[str, Tensor], asked: Mapping[Axis, Open]) -> None:
        self.model, self.weights, self.asked = model, weights, asked
        self.trials: list[Trial] = []
        self.tried: dict[Shapes, bool] = {}
        self.first_failure: str | None = None
        self.generator = torch.Generator().manual_seed(0)

    def run(self, inputs: list[torch.Tensor]) -> Trial:
        """One call of the model."""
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

    def _inputs(self, shapes: Shapes, low: float, high: float) -> list[torch.Tensor]:
        """Beside an image, a few floats in a row are mostly its sizes. Below 1, a detector would find no box."""
        side = min((min(shape[2:]) for shape in shapes if len(shape) == 4), default=0)
        are_sizes = [bool(side) and low < 0 and len(shape) == 2 and shape[1] <= 3 for shape in shapes]
        return [
            self._made_up(shape, variable._dtype, *((side / 2, side) if is_size else (low, high)))
            for shape, variable, is_size in zip(shapes, self.model.inputs, are_sizes)
        ]

    def _attempt(self, shapes: Shapes, again: bool = False) -> bool:
        for axis, one in self.asked.items():
            shapes = sizes.resized(shapes, [axis], one.nearest(shapes[axis[0]][axis[1]]))
        if (shapes in self.tried and not again) or (self.tried and max(map(math.prod, shapes)) > _MOST_ELEMENTS):
            return self.tried.get(shapes, False)
        self.tried[shapes] = False
        try:
            for bounds in (_RANGES[len(self.trials) % len(_RANGES)], _RANGES[1]):
                trial = self.run(self._inputs(shapes, *bounds))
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
        self.trials += [self.run(_read_sample(path, self.model, declared)) for path in samples]
        working = []
        for lengths in _SIZES:
            # Inputs of different lengths first: a trace might take two equal ones to be equal always.
            for step in (32, 0):
                if self._attempt(_sized(declared, [2], lengths, step)):
                    working.append((lengths, step))
                    break
        for lengths, step in working[:1]:
            for batches in ([1], [3], [4, 5]):
                self._attempt(_sized(declared, batches, lengths, step))
            for _ in _RANGES[len(self.trials) :]:
                self._attempt(_sized(declared, [2], lengths, step), again=True)
        if not torch.equal(state, torch.get_rng_state()):
            raise errors.unimplemented("the model draws random numbers, so its outputs cannot be checked")
        if not self.trials:
            raise ValueError(
                f"the model runs on no input that was tried, such as {self.first_failure} "
                "Fix its sizes with --shape, or give real inputs with --sample"
            )

    def challenge(
        self, conditions: Mapping[str, sizes.Condition], least: Sequence[Sequence[int]]
    ) -> tuple[set[str], dict[Axis, Open]]:
        """Add a trial that breaks each condition that a trace of the first trial assumed, if the model runs on one.

        Gives the conditions that only a size of 1 breaks, which torch mostly rules out merely to work out strides, and
        the sizes that each open axis can then be promised to take. No batch is ruled out, and no image is 1 wide.
        """
        example = [x.shape for x in self.trials[0].inputs]
        needed, idle, promised = set[str](), set[str](), {}
        for group in sizes.groups(example, varying_axes(self.trials)):
            asked = next((self.asked[axis] for axis in group if axis in self.asked), Open())
            asked = asked._replace(least=max(asked.least, *(least[at][axis] for at, axis in group)))
            is_batch, is_image = any(axis == 0 for _, axis in group), any(len(example[at]) > 3 for at, _ in group)
            failing = set[int]()
            for text, found in sizes.breaking(conditions, example, group, asked.least).items():
                any(self._attempt(sizes.resized(example, group, size)) for size in [*filter(asked.takes, found)][:2])
                if found == [1] and (is_batch or not is_image):
                    idle.add(text)
                elif found:
                    needed.add(text)
                    failing.update(found)
            promised.update(dict.fromkeys(group, asked if is_batch else sizes.widest(failing, asked)))
        # A condition on an area fails only where the height and the width are both small.
        others = {text: holds for text, holds in conditions.items() if text not in idle | needed}
        sides = {(at, axis) for at, axis in promised if axis and len(example[at]) > 3}
        least_side = min((promised[axis].least for axis in sides), default=1)
        failing = {size for found in sizes.breaking(others, example, sides, least_side).values() for size in found}
        promised.update({axis: sizes.widest(failing, promised[axis]) for axis in sides})
        return idle - needed, promised

    def is_unstable(self, trial: Trial, tolerance: float) -> bool:
        """Whether rounding alone changes what the model gives here, as when two boxes all but tie."""

        def shaken(x: torch.Tensor) -> torch.Tensor:
            noise = torch.randn(x.shape, generator=self.generator)
            return x * (1 + _SHAKE * noise).to(x.dtype) if x.is_floating_point() else x

        for _ in range(3):
            weights = {name: wrap(shaken(weight._t.detach())) for name, weight in self.weights.items()}
            outputs = Search(self.model, weights, {}).run([*map(shaken, trial.inputs)]).outputs
            if [*map(describe, outputs)] != [*map(describe, trial.outputs)] or error_of(
                outputs, trial.outputs
            ) > tolerance:
                return True
        return False


def varying_axes(trials: Sequence[Trial]) -> list[list[int]]:
    """The axes of each input that have more than one size in the trials. Only those can be checked to be free."""
    by_input = zip(*([value.shape for value in trial.inputs] for trial in trials))
    return [[axis for axis, seen in enumerate(zip(*shapes)) if len(set(seen)) > 1] for shapes in by_input]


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
