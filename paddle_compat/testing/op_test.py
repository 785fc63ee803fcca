"""OpTest: a test case that describes one call of an op type, and checks its results and gradients."""

from __future__ import annotations

import contextlib
import inspect
import random
import unittest
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from .._core import mode
from .._core import place as places
from .._core.dtype import VarType
from .._core.tensor import Tensor
from .._optypes import PROGRAM_DESC
from .._optypes.op_type import changes_nothing
from ..autograd import grad
from ..tensor import to_tensor
from .differences import central_differences
from .environment import convert_uint16_to_float, get_places

__all__ = ["OpTest", "skip_check_grad_ci", "skip_check_inplace_ci"]

Arrays: TypeAlias = dict[str, np.ndarray]

# What the Python API calls an attribute, where it has no parameter of the attribute's own name.
_PARAMETER_NAMES = {"dim": "axis", "axes": "axis", "keep_dim": "keepdim", "keepdims": "keepdim", "out_dtype": "dtype"}


def skip_check_grad_ci(reason: str | None = None) -> Callable[[Any], Any]:
    """Exempts a class from a rule of Paddle's own CI. It changes nothing here."""
    return lambda case: case


skip_check_inplace_ci = skip_check_grad_ci


def _named(slot: str, value: Any) -> Arrays:
    """A slot's arrays by name. It holds one array, or a list of (name, array) pairs."""
    if isinstance(value, tuple):
        raise NotImplementedError(f"OpTest cannot check {slot}, which holds sequences (LoD).")
    is_listed = isinstance(value, list) and all(isinstance(item, tuple) for item in value)
    return {name: np.asarray(array) for name, array in value} if is_listed else {slot: np.asarray(value)}


def _numbers(array: np.ndarray) -> np.ndarray:
    return convert_uint16_to_float(array) if array.dtype == np.uint16 else array


def _call_python_api(
    op_type: str, function: Callable[..., Any], inputs: Mapping[str, Any], attributes: Mapping[str, Any]
) -> Any:
    """Slots go to the parameter of their own name, else to the first that is free. Attributes go by name."""
    parameters = inspect.signature(function).parameters
    arguments: dict[Any, Any] = {}
    for name, value in attributes.items():
        parameter = name if name in parameters else _PARAMETER_NAMES.get(name)
        if parameter in parameters:
            arguments[parameter] = VarType(value) if parameter == "dtype" and isinstance(value, int) else value
        elif op_type not in PROGRAM_DESC.rows or not changes_nothing(PROGRAM_DESC.rows[op_type], name, value):
            raise NotImplementedError(f"OpTest cannot pass the attribute {name!r} to {function.__name__}.")
    arguments.update({slot.lower(): value for slot, value in inputs.items() if slot.lower() in parameters})
    others = [value for slot, value in inputs.items() if slot.lower() not in parameters]
    free = [name for name in parameters if name not in arguments]
    if len(others) > len(free):
        raise NotImplementedError(f"OpTest cannot pass all of {', '.join(inputs)} to {function.__name__}.")
    return function(**arguments, **dict(zip(free, others)))


class OpTest(unittest.TestCase):
    """Set `op_type`, `inputs`, `attrs` and the expected `outputs` in `setUp`, then call the checks.

    An op type that has no table entry runs through `python_api`. The checks accept and ignore the keywords that
    choose among Paddle's own engines, such as `check_pir`.
    """

    op_type: str
    inputs: dict[str, Any]
    outputs: dict[str, Any]

    @classmethod
    def setUpClass(cls) -> None:
        cls.addClassCleanup(np.random.set_state, np.random.get_state())
        cls.addClassCleanup(random.setstate, random.getstate())
        np.random.seed(123)
        random.seed(124)

    @staticmethod
    def np_dtype_to_base_dtype(input: np.ndarray) -> np.ndarray:
        """The array itself."""
        return input

    np_dtype_to_fluid_dtype = np_dtype_to_base_dtype

    def _get_places(self) -> list[places.Place]:
        return get_places()

    def is_bfloat16_op(self) -> bool:
        """Whether the case's dtype is uint16, which holds bfloat16."""
        return getattr(self, "dtype", None) in (np.uint16, "uint16", "bfloat16")

    def is_float16_op(self) -> bool:
        """Whether the case's dtype is float16."""
        return getattr(self, "dtype", None) in (np.float16, "float16")

    def calc_output(self, place: places.Place) -> list[np.ndarray]:
        """The op's results on one place."""
        with self._on(place):
            return list(self._results(self._input_arrays()).values())

    def _input_arrays(self) -> Arrays:
        return {name: array for slot, value in self.inputs.items() for name, array in _named(slot, value).items()}

    def _run(self, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The op's results, under the names that `outputs` gives them."""
        inputs = {slot: [tensors[name] for name in _named(slot, value)] for slot, value in self.inputs.items()}
        attributes = getattr(self, "attrs", None) or {}
        if self.op_type in PROGRAM_DESC or not hasattr(self, "python_api"):
            results = PROGRAM_DESC[self.op_type](inputs, attributes, self.outputs)
        else:
            given = {slot: found if isinstance(self.inputs[slot], list) else found[0] for slot, found in inputs.items()}
            result = _call_python_api(self.op_type, self.python_api, given, attributes)
            slots = getattr(self, "python_out_sig", list(self.outputs))
            parts = result if isinstance(result, (list, tuple)) and len(slots) > 1 else [result]
            results = {
                slot: list(part) if isinstance(part, (list, tuple)) else [part] for slot, part in zip(slots, parts)
            }
        return {
            name: tensor
            for slot in filter(results.__contains__, self.outputs)
            for name, tensor in zip(_named(slot, self.outputs[slot]), results[slot], strict=True)
        }

    @contextlib.contextmanager
    def _on(self, place: places.Place) -> Iterator[None]:
        with mode.using(static=False), places.using(places.to_torch(place)):
            yield

    def _results(self, arrays: Arrays) -> Arrays:
        results = self._run({name: to_tensor(array) for name, array in arrays.items()})
        return {name: tensor.numpy() for name, tensor in results.items()}

    def check_output(self, atol: float = 1e-5, rtol: float = 1e-5, **options: Any) -> None:
        """Run the op on each place, and compare its results with `outputs`."""
        for place in get_places():
            self.check_output_with_place(place, atol, rtol, **options)

    def check_output_with_place(
        self,
        place: places.Place,
        atol: float = 0,
        rtol: float = 1e-5,
        no_check_set: Sequence[str] | None = None,
        equal_nan: bool = False,
        **engines: Any,
    ) -> None:
        """Run the op on one place, and compare its results with `outputs`."""
        with self._on(place):
            results = self._results(self._input_arrays())
        # XShape only tells Paddle's backward op the input's shape.
        checked = [slot for slot in self.outputs if slot not in (*(no_check_set or ()), "XShape")]
        for name, expected in (pair for slot in checked for pair in _named(slot, self.outputs[slot]).items()):
            self.assertIn(name, results, f"{self.op_type} gave no result {name}")
            actual, message = results[name], f"{name} of {self.op_type} on {place}"
            self.assertEqual(actual.shape, expected.shape, f"the shape of {message}")
            floor = {np.dtype("uint16"): 1e-2, np.dtype("float16"): 1e-3}.get(actual.dtype, 0)
            tolerances = (max(rtol, floor), max(atol, floor))
            np.testing.assert_allclose(_numbers(actual), _numbers(expected), *tolerances, equal_nan, message)

    def check_output_customized(self, checker: Callable[[list[np.ndarray]], Any], **engines: Any) -> None:
        """Run the op on each place, and let `checker` judge the list of its results."""
        for place in get_places():
            self.check_output_with_place_customized(checker, place)

    def check_output_with_place_customized(
        self, checker: Callable[[list[np.ndarray]], Any], place: places.Place, **engines: Any
    ) -> None:
        """Run the op on one place, and let `checker` judge the list of its results, shortest first."""
        with self._on(place):
            checker(sorted(self._results(self._input_arrays()).values(), key=lambda array: array.shape[:1]))

    def check_grad(self, inputs_to_check: Sequence[str], output_names: Any, *args: Any, **options: Any) -> None:
        """Compare the gradients on each place with finite differences, or with `user_defined_grads`."""
        for place in get_places():
            self.check_grad_with_place(place, inputs_to_check, output_names, *args, **options)

    def check_grad_with_place(
        self,
        place: places.Place,
        inputs_to_check: Sequence[str],
        output_names: str | Sequence[str],
        no_grad_set: Any = None,
        numeric_grad_delta: float = 0.005,
        in_place: bool = False,
        max_relative_error: float = 0.005,
        user_defined_grads: Sequence[np.ndarray] | None = None,
        user_defined_grad_outputs: Any = None,
        **engines: Any,
    ) -> None:
        """Check the gradient of the results' mean, or of their product with `user_defined_grad_outputs`."""
        names, arrays = [output_names] if isinstance(output_names, str) else list(output_names), self._input_arrays()
        with self._on(place):
            tensors = {
                name: to_tensor(array, stop_gradient=name not in inputs_to_check) for name, array in arrays.items()
            }
            results = [*map(self._run(tensors).__getitem__, names)]
            weights = user_defined_grad_outputs
            if weights is None:
                weights = [np.full(result.shape, 1 / max(result.size, 1) / len(results)) for result in results]
            weights = [_numbers(np.asarray(one)) for one in (weights if isinstance(weights, list) else [weights])]
            seeds = [to_tensor(weight).astype(result.dtype) for weight, result in zip(weights, results, strict=True)]
            found = grad(results, [tensors[name] for name in inputs_to_check], seeds, allow_unused=True)
            for at, (name, gradient) in enumerate(zip(inputs_to_check, found)):
                actual = np.zeros(arrays[name].shape) if gradient is None else _numbers(gradient.numpy())
                if user_defined_grads is None:
                    expected = self._finite_differences(name, dict(zip(names, weights)), numeric_grad_delta)
                else:
                    expected = _numbers(np.asarray(user_defined_grads[at]))
                floor = 0.01 if arrays[name].dtype in (np.uint16, np.float16) else 0
                self._compare_gradients(actual, expected, max(max_relative_error, floor), f"{name} on {place}")

    def _finite_differences(self, name: str, weights: Arrays, delta: float) -> np.ndarray:
        # In double precision, so that rounding does not drown the differences.
        arrays = {
            key: array.astype(np.result_type(array, np.float64)) if array.dtype.kind in "fc" else array
            for key, array in ((key, _numbers(array)) for key, array in self._input_arrays().items())
        }

        def loss(value: np.ndarray) -> np.ndarray:
            results = self._results({**arrays, name: value})
            return np.real(sum(np.sum(results[key] * np.conj(weight)) for key, weight in weights.items()))

        at, step = arrays[name], min(delta, 1e-5)
        if at.dtype.kind != "c":
            return central_differences(loss, at, step).reshape(at.shape)
        real = central_differences(lambda part: loss(part + 1j * at.imag), at.real, step)
        return (real + 1j * central_differences(lambda part: loss(at.real + 1j * part), at.imag, step)).reshape(
            at.shape
        )

    def _compare_gradients(self, actual: np.ndarray, expected: np.ndarray, tolerance: float, what: str) -> None:
        self.assertEqual(actual.shape, expected.shape, f"the shape of the gradient of {what}")
        # Elements far below the largest are mostly rounding error, so they are judged against that.
        slack = tolerance * 1e-2 * np.abs(expected).max(initial=0) + 1e-9
        np.testing.assert_allclose(
            actual, expected, tolerance, slack, err_msg=f"the gradient of {what}, {self.op_type}"
        )
