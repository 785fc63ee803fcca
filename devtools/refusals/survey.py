"""The worker: for each public function of a module, the kinds of argument that it refuses in static mode."""

from __future__ import annotations

import collections
import contextlib
import functools
import inspect
import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from .paths import Sample, Walk

DTYPES = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128".split()


def _samples(paddle: Any) -> dict[str, Sample]:
    """A value of each kind that `_dispatch/refusals` tells apart."""
    core = getattr(paddle, "base", None) or paddle.fluid
    data = core.data if paddle.__version__ < "2" else paddle.static.data
    samples = {"None": None, "True": True, "int": 1, "float": 1.0, "str": "", "dict": {}, "ndarray": np.ones(1)}
    samples["DenseTensor"] = core.core.LoDTensor()
    for dtype in DTYPES:
        with contextlib.suppress(ValueError, TypeError):  # The release lacks it.
            samples[dtype] = data(dtype, [1], dtype)
    lists = {f"[{kind}]": [value] for kind, value in samples.items() if kind not in ("None", "True", "dict")}
    kinds = {kind: Sample(value) for kind, value in {**samples, **lists, "(int)": (1,), "(float)": (1.0,)}.items()}
    for name, least in (("int", 1), ("float", 5e-324)):
        kinds[name] = Sample(least, bounds=(least, math.inf))
        kinds[f"-{name}"] = Sample(-least, bounds=(-math.inf, -least))
    return {**kinds, "0": Sample(0, True, (0, 0))}


def _errors(function: Any, parameter: str, kinds: dict[str, Sample], others: dict[str, Any]) -> dict[str, str]:
    """The class of error for each kind of value that gets one."""
    found: dict[str, str | None] = {}
    for wrapped in ("{}", "[{}]"):
        walk = Walk(function, {**others, parameter: kinds[wrapped.format("float32")]})
        if not walk.is_inspected and wrapped == "{}":
            return {}
        if not walk.reads_dtype:
            found.update({wrapped.format(dtype): walk.error for dtype in DTYPES})
    for kind, sample in kinds.items():
        found[kind] = found[kind] if kind in found else Walk(function, {**others, parameter: sample}).error
    errors = {kind: found[kind] or "" for kind in kinds if found[kind]}
    return {} if len(errors) == len(kinds) else errors  # With nothing taken, it is no function for static mode.


def _grouped(errors: dict[str, str], kinds: dict[str, Sample]) -> dict[str, str]:
    """For each class of error, the kinds that get it. The largest group is "*", and those that are taken are at ""."""
    groups = collections.defaultdict(list)
    for kind in kinds:
        groups[errors.get(kind, "")].append(kind)
    largest = max(groups, key=lambda error: len(groups[error]))
    return {error: "*" if error == largest else " ".join(group) for error, group in sorted(groups.items())}


def _rules(function: Any, parameter: str, kinds: dict[str, Sample]) -> Iterator[list[Any]]:
    """Each is a position, a name, the outcomes, and the parameters that must keep their defaults for those to hold."""
    parameters = inspect.signature(function).parameters
    at = list(parameters).index
    if "dtype" in parameter:
        kinds = {**kinds, **{f"'{dtype}'": Sample(dtype, True) for dtype in DTYPES}}
    always = _errors(function, parameter, kinds, {})
    if always:
        yield [at(parameter), parameter, _grouped(always, kinds), {}]
    defaults = {name: one.default for name, one in parameters.items() if one.default is not one.empty}
    defaults = {name: value for name, value in defaults.items() if name not in (parameter, "name")}
    more = [kind for kind in _errors(function, parameter, kinds, defaults) if kind not in always] if defaults else []
    for name in list(defaults) if more else ():
        fewer = {other: value for other, value in defaults.items() if other != name}
        if all(Walk(function, {**fewer, parameter: kinds[kind]}).error for kind in (more[0], more[-1])):
            defaults = fewer
    errors = _errors(function, parameter, kinds, defaults) if more else {}
    if errors:
        yield [at(parameter), parameter, _grouped(errors, kinds), {name: at(name) for name in defaults}]


def _functions(module: Any, methods: list[str]) -> Iterator[tuple[str, Any]]:
    for name, member in sorted(vars(module).items()):
        if name.strip("_") == name and inspect.isfunction(member):
            yield name, member
        elif name[0] != "_" and inspect.isclass(member) and member.__module__.startswith(module.__name__):
            yield from (
                (f"{name}.{one}", vars(member)[one]) for one in methods if inspect.isfunction(vars(member).get(one))
            )


def _survey(paddle: Any, path: str, methods: list[str]) -> dict[str, Any]:
    found, samples = {}, _samples(paddle)
    for name, function in _functions(functools.reduce(getattr, path.split(".")[1:], paddle), methods):
        rules = [
            rule
            for one in inspect.signature(function).parameters.values()
            if one.kind is one.POSITIONAL_OR_KEYWORD and one.name not in ("self", "name")
            for rule in _rules(function, one.name, samples)
        ]
        if rules:
            found[f"{path}.{name}"] = rules
    return found


def answer_all(paddle: Any, questions: list[tuple[str, list[str], bool]]) -> list[dict[str, Any]]:
    """A question is a module, the methods to look at in its classes, and whether to build for PIR."""
    getattr(paddle, "enable_static", int)()
    answers = []
    for path, methods, is_pir in questions:
        with paddle.pir_utils.IrGuard() if is_pir else contextlib.nullcontext():
            answers.append(_survey(paddle, path, methods))
    return answers
