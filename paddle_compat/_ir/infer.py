"""Shape inference: run the op itself on meta tensors, twice, with different numbers for what is unknown.

A size that differs between the two trials is unknown. Small values that follow from shapes and constants are
computed for real, so that `reshape(x, [shape(x)[0] * 2, -1])` sees consistent numbers. Where a size could be the same
in both trials by chance, further trials at extreme sizes decide.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
import threading
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch

from .._core import mode, nested, place, stream
from .._core.dtype import VarType
from .._core.tensor import Tensor, wrap
from .values import TensorArray
from .variable import Variable

META = torch.device("meta")
_TRIALS = (0, 1)
_LARGE = (840, 1680)  # Divisible by all of 1 to 8, so that splits and reshapes go through.
_SMALL = (2, 3)
_EXTREMES = (1, 30011)
# An unknown number may be a size of its own, the same as an unknown size, or an axis.
_GUESSES = (_LARGE[::-1], _LARGE, (0, 1), (1, 1), (0, 0))
_KNOWN_ELEMENTS = 64

Axis = tuple[str, int]  # A variable's name and one of its axes.


class _Trial(threading.local):
    guess = 0
    guessed = False


_trial = _Trial()


def values_of(tensor: torch.Tensor) -> torch.Tensor:
    """The tensor, where an op needs its numbers. During inference that is the known value, or a guess."""
    if not tensor.is_meta:
        return tensor
    known = getattr(tensor, "known", None)
    if known is None:
        _trial.guessed = True
        return torch.full(tensor.shape, _trial.guess).to(tensor.dtype)
    return known


def _example(variable: Variable, trial: int) -> torch.Tensor:
    if variable._examples is not None:
        return variable._examples[trial]
    sizes = [_LARGE[trial] if size < 0 else size for size in variable._sizes]
    return torch.empty(sizes, dtype=variable._dtype, device=META)


def _as_meta(value: torch.Tensor) -> torch.Tensor:
    meta = torch.empty(value.shape, dtype=value.dtype, device=META)
    known = getattr(value, "known", None) if value.is_meta else value
    if known is not None and value.numel() <= _KNOWN_ELEMENTS:
        meta.known = known.detach().cpu().clone()  # type: ignore[attr-defined]
    return meta


class _Call:
    """One op's call, ready to be tried on stand-ins."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.function, self.arguments = function, (args, kwargs)
        self.variables = list(nested.find(Variable, self.arguments))
        self.unknown = [(v.name, axis) for v in self.variables for axis, size in enumerate(v._sizes) if size < 0]
        self.takes_sizes = any(hasattr(v._examples[0], "extremes") for v in self.variables if v._examples)

    def run(self, trial: int, device: torch.device, stand_in: Callable[[Variable], torch.Tensor]) -> Any:
        def constant(tensor: Tensor) -> Tensor:
            return wrap(_as_meta(tensor._t) if device == META else tensor._t.detach().cpu().clone())

        def value(variable: Variable) -> Tensor | TensorArray:
            if variable.type is VarType.DENSE_TENSOR_ARRAY:
                return TensorArray([wrap(stand_in(variable))] * _SMALL[trial])
            return wrap(stand_in(variable))

        args, kwargs = nested.replace(Variable, value, nested.replace(Tensor, constant, self.arguments))
        with mode.using(static=False), place.using(device), torch.no_grad():
            return self.function(*args, **kwargs)

    def on_meta(self, guesses: tuple[int, int], pinned: Mapping[Axis, int]) -> list[Any]:
        def stand_in(variable: Variable) -> torch.Tensor:
            example = _example(variable, trial)
            sizes = [pinned.get((variable.name, axis), size) for axis, size in enumerate(example.shape)]
            return _as_meta(example) if sizes == list(example.shape) else example.new_empty(sizes)

        results = []
        for trial in _TRIALS if self.variables else _TRIALS[:1]:
            _trial.guess = guesses[trial]
            results.append(self.run(trial, META, stand_in))
        return [results[0], results[-1]]

    def with_sizes_alike(self) -> list[Any]:
        """For unknown sizes that must be equal, and that earlier ops have made different."""
        return [self.on_meta(_LARGE, dict.fromkeys(self.unknown, size))[at] for at, size in enumerate(_LARGE)]

    def on_known_values(self) -> list[Any]:
        return [self.run(trial, place.CPU, lambda v, t=trial: values_of(_example(v, t)).clone()) for trial in _TRIALS]  # type: ignore[misc]

    def on_made_up_values(self, unknown: int | None = None) -> list[Any]:
        """For an op whose result's shape depends on the data: zeros in one trial, ones and zeros in the other."""

        def stand_in(variable: Variable) -> torch.Tensor:
            if hasattr(_example(variable, trial), "known"):
                return values_of(_example(variable, trial)).clone()
            value = torch.zeros(
                [(unknown or _SMALL[trial]) if size < 0 else size for size in variable._sizes], dtype=variable._dtype
            )
            value.view(-1)[::2] = trial
            return value

        results = []
        for trial in _TRIALS:
            result = self.run(trial, place.CPU, stand_in)
            results.append(nested.replace(Tensor, lambda out: wrap(out._t.to(META)), result))
        return results

    def size_beside(self, axis: Axis) -> int:
        """The size that this axis would be broadcast against, or 1."""
        own = next(variable for variable in self.variables if variable.name == axis[0])
        shapes = [v._sizes for v in self.variables] + [t.shape for t in nested.find(Tensor, self.arguments)]
        from_right = own.ndim - axis[1]
        return max([1, *(shape[-from_right] for shape in shapes if len(shape) >= from_right)])

    def with_sizes_pinned(self, size: int | None) -> list[Any]:
        """For `[-1, 8] + [5, 8]`: fix every unknown size, then free each one that the op can do without."""
        pinned = {axis: size or self.size_beside(axis) for axis in self.unknown}
        results = self.on_meta(_LARGE, pinned)
        for axis in self.unknown:
            fewer = {other: fixed for other, fixed in pinned.items() if other != axis}
            with contextlib.suppress(Exception):
                results, pinned = self.on_meta(_LARGE, fewer), fewer
        return results


def _likely_sizes(call: _Call) -> list[int]:
    """What an unknown size may have to be, to suit the call's other arguments."""
    shapes = [v._sizes for v in call.variables] + [t.shape for t in nested.find(Tensor, call.arguments)]
    numbers = [number for number in nested.find(int, call.arguments) if type(number) is int and number > 1]
    sizes = [size for size in itertools.chain(*shapes) if size > 1]
    return list(dict.fromkeys([*sizes, *numbers, math.prod(numbers), 2, 1]))


def _attempts(call: _Call, rule: Callable[..., Any] | None) -> Iterator[Callable[[], list[Any]]]:
    guessed = _trial.guessed
    if rule is not None and (guessed or call.unknown or call.takes_sizes):
        yield lambda: _Call(rule, *call.arguments).on_meta(_LARGE, {})
    for guesses in _GUESSES[1:] if guessed else ():
        yield lambda guesses=guesses: call.on_meta(guesses, {})  # type: ignore[misc]
    candidates = _likely_sizes(call) if call.unknown else []
    if call.unknown:
        yield call.with_sizes_alike
        yield from (functools.partial(call.with_sizes_pinned, size) for size in [*candidates, None, _LARGE[0]])
    yield call.on_made_up_values
    # These allocate, so every unknown size of an image cannot be tried at a large number.
    affordable = [size for size in candidates if size ** len(call.unknown) <= 2**16]
    yield from (functools.partial(call.on_made_up_values, size) for size in affordable)


@contextlib.contextmanager
def _drawing_nothing() -> Iterator[Callable[[], bool]]:
    """Undo any use of the random stream. Yields a test for whether it was used."""
    state, paddles = torch.get_rng_state(), stream.position()
    try:
        yield lambda: paddles != stream.position() or not torch.equal(state, torch.get_rng_state())
    finally:
        torch.set_rng_state(state)
        stream.move_to(paddles)


def _trial_results(call: _Call, rule: Callable[..., Any] | None) -> list[Any]:
    _trial.guessed = False
    with _drawing_nothing() as drew:
        try:
            results = call.on_meta(_GUESSES[0], {})
        except Exception as error:
            for attempt in _attempts(call, rule):
                with contextlib.suppress(Exception):
                    return attempt()
            raise error
        is_small = all(out._t.numel() <= _KNOWN_ELEMENTS for out in nested.find(Tensor, results))
        is_constant = next(nested.find(Tensor, call.arguments), None) is None
        if is_small and is_constant and all(hasattr(_example(variable, 0), "known") for variable in call.variables):
            with contextlib.suppress(Exception):
                known = call.on_known_values()
                return results if drew() else known
        return results


def _differing(first: torch.Tensor, *others: torch.Tensor) -> tuple[int, ...]:
    shapes = [other.shape for other in others if other.ndim == first.ndim]
    return tuple(size if all(shape[axis] == size for shape in shapes) else -1 for axis, size in enumerate(first.shape))


def _with_smallest_sizes(call: _Call, examples: list[tuple[torch.Tensor, ...]]) -> list[torch.Tensor]:
    """`x[:3]` has three rows in both trials, and still fewer for a short `x`. A third trial finds such sizes."""
    most = max((variable._sizes.count(-1) for variable in call.variables), default=0)
    lost_one = any(_differing(*pair).count(-1) < most for pair in examples)
    # Numbers that were computed from the large sizes would not fit the small ones.
    shrinks = lost_one and not _trial.guessed and not any(hasattr(_example(v, 0), "known") for v in call.variables)

    def stand_in(variable: Variable) -> torch.Tensor:
        example = _example(variable, 0)
        return example.new_empty([abs(size) for size in variable._sizes]) if shrinks else _as_meta(example)

    if shrinks or _trial.guessed:
        _trial.guess = 1
        with contextlib.suppress(Exception):
            found = [out._t for out in nested.find(Tensor, call.run(0, META, stand_in))]
            if len(found) == len(examples):
                return found
    return [first for first, _ in examples]


def _at_extreme_sizes(call: _Call, examples: list[tuple[torch.Tensor, ...]]) -> list[list[torch.Tensor]]:
    """The results with every unknown size tiny, and huge, if the call makes or takes numbers that follow from sizes.

    `table[:n]`, `min(n, 300)` and `n % 4` are each the same in both main trials.
    """
    given = [_example(variable, 0) for variable in call.variables]
    reads_sizes = call.unknown and any(hasattr(first, "known") for first, _ in examples)
    if not (reads_sizes or call.takes_sizes):
        return []
    is_computed = all(hasattr(one, "known") for one in (*given, *(first for first, _ in examples)))

    def stand_in(variable: Variable) -> torch.Tensor:
        example = _example(variable, 0)
        if not hasattr(example, "known"):
            return example.new_empty([size if own < 0 else own for own in variable._sizes])
        example = getattr(example, "extremes", {}).get(size, example)
        return _as_meta(example) if device == META else values_of(example).clone()

    trials = []
    for size in _EXTREMES:
        with contextlib.suppress(Exception), _drawing_nothing():
            for device in META, place.CPU:  # What was empty in the main trials may be huge now.
                found = [_as_meta(out._t) for out in nested.find(Tensor, call.run(0, device, stand_in))]
                if not is_computed or any(out.numel() > _KNOWN_ELEMENTS for out in found):
                    break
            for (first, _), out in zip(examples, found, strict=True):
                if hasattr(first, "known") and hasattr(out, "known"):
                    vars(first).setdefault("extremes", {})[size] = out
            trials.append(found)
    return trials


def infer(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any], rule: Callable[..., Any] | None = None
) -> tuple[Any, list[tuple[tuple[int, ...], tuple[torch.Tensor, ...]]]]:
    """The call's result in the first trial, and for each Tensor in it the sizes and the examples from both trials.

    `rule` stands in for `function` where that cannot run on made-up sizes.
    """
    call = _Call(function, args, kwargs)
    results = _trial_results(call, rule)
    first, second = ([_as_meta(out._t) for out in nested.find(Tensor, result)] for result in results)
    if [out.ndim for out in first] != [out.ndim for out in second]:
        raise ValueError("The number or rank of this op's results depends on a size that is not known yet.")
    examples: list[tuple[torch.Tensor, ...]] = list(zip(first, second))
    smallest, guessed = _with_smallest_sizes(call, examples), _trial.guessed
    further = zip(smallest, *_at_extreme_sizes(call, examples))
    sizes = [_differing(*pair, *others) for pair, others in zip(examples, further)]
    if guessed:  # All guesses are one number, so a range between two of them is empty.
        sizes = [tuple(size or -1 for size in shape) for shape in sizes]
    return results[0], list(zip(sizes, examples))
