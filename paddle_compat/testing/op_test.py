"""OpTest: a test case that describes one call of an op type, and checks its results and gradients."""

from __future__ import annotations

import random
import unittest
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from .._core import era, nested
from .._core.place import CPUPlace, Place
from .._core.positions import inserted
from .._ir.desc import as_attribute
from .._ir.scope import DenseTensor
from .._optypes import PROGRAM_DESC, schema
from . import python_api, tolerances
from .cases import DYNAMIC, STATIC, Arrays, Case, Form, Side
from .differences import is_confirmed, numeric_gradient
from .environment import get_places
from .tolerances import HALF_PRECISION, numbers

__all__ = ["OpTest", "skip_check_grad_ci", "skip_check_inplace_ci"]

# A case has the first of these that one of its inputs has.
_DTYPES = "complex128 complex64 float64 float32 float16 int64 int32 uint16 int16 int8 uint8 bool".split()


def skip_check_grad_ci(reason: str | None = None) -> Callable[[Any], Any]:
    """Exempts a class from a rule of Paddle's own CI. It changes nothing here."""
    return lambda case: case


skip_check_inplace_ci = skip_check_grad_ci


def _leading_dtype(side: Side) -> np.dtype | None:
    present = {array.dtype.name for array in side.arrays.values()}
    return next((np.dtype(name) for name in _DTYPES if name in present), None)


def _widened(case: Case, narrow: Collection[Any], wide: type) -> Case:
    chosen = {name: numbers(array) for name, array in case.inputs.arrays.items() if array.dtype in narrow}
    return case.given({name: array.astype(np.result_type(array, wide)) for name, array in chosen.items()})


class OpTest(unittest.TestCase):
    """Set `op_type`, `inputs`, `attrs` and the expected `outputs` in `setUp`, then call the checks.

    Each check runs the op type in a program. With `check_dygraph` it also runs at once, and through `python_api` if the
    case has one. `check_pir` records `python_api` in a program. Keywords for Paddle's compilers are ignored.
    """

    op_type: str
    dtype: Any = None
    inputs: Mapping[str, Any] = {}
    outputs: Mapping[str, Any] = {}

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

    np_dtype_to_fluid_dtype = np_value_to_base_value = np_value_to_fluid_value = np_dtype_to_base_dtype

    def is_bfloat16_op(self) -> bool:
        """Whether the case's dtype is uint16, which holds bfloat16."""
        return self.dtype in (np.uint16, "uint16", "bfloat16")

    def is_float16_op(self) -> bool:
        """Whether the case's dtype is float16."""
        return self.dtype in (np.float16, "float16")

    def get_sequence_batch_size_1_input(self, lod: Any = None, shape: Any = None) -> tuple[np.ndarray, Any]:
        """Random rows that are one sequence."""
        return np.random.uniform(0.1, 1, shape or [13, 23]).astype("float32"), lod or [[13]]

    def get_sequence_instance_size_0_input(self, lod: Any = None, shape: Any = None) -> tuple[np.ndarray, Any]:
        """Random rows in sequences of which some are empty."""
        return self.get_sequence_batch_size_1_input(lod or [[0, 0, 4, 0, 3, 0, 0, 5, 0, 0]], shape or [12, 10])

    def _get_places(self) -> list[Place]:
        if getattr(self, "_cpu_only", False):
            return [CPUPlace()]
        return get_places()[1:] if self.is_float16_op() else get_places()  # Paddle has float16 kernels for GPUs.

    def _case(self, place: Place) -> Case:
        given = getattr(self, "attrs", None) or {}
        attributes = {name: as_attribute(one) for name, one in given.items() if one is not None}
        fields = schema.PROGRAM_DESC[self.op_type].attributes if self.op_type in schema.PROGRAM_DESC else {}
        for name, value in attributes.items():
            if name in fields and fields[name].kind == "float" and isinstance(value, float):
                attributes[name] = float(np.float32(value))  # As an op holds it.
        return Case(self.op_type, Side.of(self.inputs), attributes, Side.of(self.outputs), place)

    def _check_grad_helper(self) -> None:
        """Take `dtype` from the inputs, unless the case says that it is in half precision."""
        if self.is_float16_op() or self.is_bfloat16_op():
            self.dtype = np.dtype("float16" if self.is_float16_op() else "uint16")
        else:
            self.dtype = _leading_dtype(Side.of(self.inputs)) or self.dtype

    def _forms(self, check_dygraph: bool = True, check_pir: bool = False) -> list[Form]:
        forms = [STATIC, DYNAMIC] if check_dygraph else [STATIC]
        if not (hasattr(self, "python_api") and python_api.can_call(self.op_type)):
            return forms
        compute = python_api.through(self.python_api, getattr(self, "python_out_sig", None))
        eager, recorded = Form("python_api", compute, False), Form("static python_api", compute, True)
        # Paddle 3 runs a case only through its python_api.
        if self.op_type not in PROGRAM_DESC and (era.SAVES_PIR or self.op_type not in schema.PROGRAM_DESC):
            return [eager, recorded] if check_pir else [eager]
        return [*forms, *[eager] * check_dygraph, *[recorded] * check_pir]

    def _calc_output(self, place: Place, parallel: bool = False) -> tuple[list[DenseTensor], list[str]]:
        results = self._forms()[0].results(self._case(place))
        names = getattr(self, "fetch_list", None) or list(results)
        return [results[name] for name in names], names

    def calc_output(self, place: Place) -> list[DenseTensor]:
        """The op's results on one place."""
        return self._calc_output(place)[0]

    def check_output(self, atol: float = 1e-5, *args: Any, **options: Any) -> None:
        """Run the op on each place, and compare its results with `outputs`."""
        for place in self._get_places():
            self.check_output_with_place(place, atol, *args, **options)

    @inserted(rtol="2.0")
    def check_output_with_place(
        self,
        place: Place,
        atol: float = 0,
        rtol: float = 1e-5,
        no_check_set: Sequence[str] | None = None,
        equal_nan: bool = False,
        check_dygraph: bool = True,
        *,
        check_pir: bool = False,
        **engines: Any,
    ) -> None:
        """Run the op on one place, and compare its results and their LoD with `outputs`."""
        self._check_grad_helper()
        case, forms = self._case(place), self._forms(check_dygraph, check_pir)
        atol = max(tolerances.result_atol(self.op_type, self.dtype, atol), getattr(self, "atol", 0))
        # XShape only tells Paddle's backward op the input's shape.
        skipped = (*(no_check_set or ()), "XShape")
        checked = [name for slot, held in case.outputs.slots.items() if slot not in skipped for name in held]
        for form in forms:
            results, expected = form.results(case), case.outputs.arrays
            if self._is_compared_with_float32():
                expected = {name: np.array(one) for name, one in form.results(self._in_float32(case)).items()}
            for name in checked:
                what = f"{name} of {self.op_type} ({form.name}, {place})"
                if name not in results:
                    # A public function gives only some of an op's outputs.
                    self.assertTrue(
                        (results or hasattr(self, "python_out_sig")) and form not in (STATIC, DYNAMIC),
                        f"there is no result {what}",
                    )
                    continue
                tolerances.assert_same_result(np.array(results[name]), expected[name], rtol, atol, equal_nan, what)
                if name in case.outputs.lengths and form is STATIC:
                    lengths = [list(level) for level in case.outputs.lengths[name]]
                    self.assertEqual(results[name].recursive_sequence_lengths(), lengths, f"the LoD of {what}")

    def _is_compared_with_float32(self) -> bool:
        """From 2.5 on, the `outputs` of a case in half precision are rough: it is held to its float32 results."""
        return (self.is_float16_op() or self.is_bfloat16_op()) and not era.SCALARS_HAVE_ONE_AXIS

    @staticmethod
    def _in_float32(case: Case) -> Case:
        return _widened(case, HALF_PRECISION, np.float32)

    def check_output_customized(
        self, checker: Callable[[list[np.ndarray]], Any], custom_place: Place | None = None, **engines: Any
    ) -> None:
        """Run the op on each place, and let `checker` judge the list of its results."""
        for place in [*self._get_places(), *nested.as_list(custom_place)]:
            self.check_output_with_place_customized(checker, place)

    def check_output_with_place_customized(
        self, checker: Callable[[list[np.ndarray]], Any], place: Place, **engines: Any
    ) -> None:
        """Run the op on one place, and let `checker` judge the list of its results, shortest first."""
        checker(sorted(map(np.array, self.calc_output(place)), key=lambda array: array.shape[:1]))

    def check_grad(self, inputs_to_check: Iterable[str], output_names: Any, *args: Any, **options: Any) -> None:
        """Compare the gradients on each place with finite differences, or with `user_defined_grads`."""
        self._check_grad_helper()
        for place in self._get_places():
            self.check_grad_with_place(place, inputs_to_check, output_names, *args, **options)

    def check_grad_with_place(
        self,
        place: Place,
        inputs_to_check: Iterable[str],
        output_names: str | Sequence[str],
        no_grad_set: Any = None,
        numeric_grad_delta: float = 0.005,
        in_place: bool = False,
        max_relative_error: float = 0.005,
        user_defined_grads: Sequence[np.ndarray] | None = None,
        user_defined_grad_outputs: Any = None,
        check_dygraph: bool = True,
        *,
        check_pir: bool = False,
        atol: float = 1e-5,
        **engines: Any,
    ) -> None:
        """Check the gradient of the results' mean, or of their product with `user_defined_grad_outputs`."""
        self._check_grad_helper()
        case, forms, wanted = self._case(place), self._forms(check_dygraph, check_pir), list(inputs_to_check)
        if is_exact := tolerances.has_exact_gradients(self.op_type, self.dtype):
            numeric_grad_delta, max_relative_error = 1e-5, 1e-7

        def slack(expected: np.ndarray) -> np.ndarray:
            if self.is_bfloat16_op():
                return max(atol, 0.01) + max(max_relative_error, 0.03) * np.abs(expected)
            floor = 0.01 if self.is_float16_op() else 0
            return tolerances.gradient_slack(expected, max(max_relative_error, floor), is_exact)

        weights = self._weights(case, output_names, user_defined_grad_outputs)
        found = [(form, form.gradients(case, wanted, weights)) for form in forms]
        if user_defined_grads:
            expected = {name: numbers(np.asarray(one)) for name, one in zip(wanted, user_defined_grads)}
        elif self._is_compared_with_float32():
            expected = forms[0].gradients(self._in_float32(case), wanted, weights)
        else:
            first = {name: numbers(gradient) for name, gradient in found[0][1].items()}
            expected = {
                name: self._numeric_gradient(case, name, weights, numeric_grad_delta, one, slack(one))
                for name, one in first.items()
            }
        for form, gradients in found:
            for name, one in expected.items():
                what = f"the gradient of {name} of {self.op_type} ({form.name}, {place})"
                tolerances.assert_same_gradient(numbers(gradients[name]), one, slack(one), what)

    def _eager_form(self) -> Form:
        return next(form for form in self._forms() if not form.is_static)

    def _weights(self, case: Case, output_names: str | Sequence[str], given: Any = None) -> Arrays:
        """What each of the named results is multiplied by in the loss."""
        names = [one for name in nested.as_list(output_names) for one in case.outputs.slots.get(name, [name])]
        if given is not None:
            return {name: numbers(np.asarray(one)) for name, one in zip(names, nested.as_list(given), strict=True)}
        results = self._eager_form().results(case)
        self.assertFalse(set(names) - set(results), f"{self.op_type} gave no such result")
        return {name: np.full(results[name].shape(), 1 / max(results[name]._numel(), 1) / len(names)) for name in names}

    def _numeric_gradient(
        self, case: Case, name: str, weights: Arrays, delta: float, claimed: np.ndarray, slack: np.ndarray
    ) -> np.ndarray:
        # In double precision, so that rounding does not drown the differences.
        case, form = _widened(case, (*HALF_PRECISION, np.float32, np.complex64), np.float64), self._eager_form()

        def outputs(value: np.ndarray) -> list[np.ndarray]:
            results = form.results(case.given({name: value}))
            return [numbers(np.array(results[key])) * 1.0 for key in weights]

        def loss(value: np.ndarray) -> Any:
            """Less its value at the start, so that the elements that stay add no rounding error."""
            return sum(
                np.vdot(weight, new - old).real for weight, new, old in zip(weights.values(), outputs(value), start)
            )

        at = case.inputs.arrays[name]
        start = outputs(at)
        return claimed if is_confirmed(loss, at, claimed, slack) else numeric_gradient(loss, at, delta)

    def _get_gradient(
        self, input_to_check: Iterable[str], place: Place, output_names: str | Sequence[str], no_grad_set: Any
    ) -> list[np.ndarray]:
        case = self._case(place)
        return list(self._forms()[0].gradients(case, list(input_to_check), self._weights(case, output_names)).values())

    def _assert_is_close(
        self, numeric_grads: Any, analytic_grads: Any, names: Any, max_relative_error: float, msg_prefix: str
    ) -> None:
        for expected, actual, name in zip(numeric_grads, analytic_grads, names, strict=True):
            slack = tolerances.gradient_slack(expected, max_relative_error, is_exact=False)
            tolerances.assert_same_gradient(actual, expected, slack, f"{msg_prefix}: the gradient of {name}")
