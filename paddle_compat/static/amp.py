"""Mixed precision for a Program that is already built. Parameters stay float32, and so are their own master weights."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
from collections.abc import Collection, Iterator
from typing import Any

from .._core import errors, mode, nested
from .._ir.program import Instruction, Program, default_main_program, program_guard
from .._ir.record import outlines
from .._ir.sizes import Outline
from .._ir.variable import Variable
from ..amp import _auto_cast, _lists, _policy
from ..amp._static_scaling import LossScaling, Pairs

__all__ = [
    "AutoMixedPrecisionLists", "CustomOpLists", "OptimizerWithMixedPrecision", "cast_model_to_fp16",
    "cast_parameters_to_fp16", "decorate", "fp16_guard",
]  # fmt: skip


class AutoMixedPrecisionLists:
    """The ops that may run in half precision, and the ops and variables that may not."""

    def __init__(
        self,
        custom_white_list: Collection[str] | None = None,
        custom_black_list: Collection[str] | None = None,
        custom_black_varnames: Collection[str] | None = None,
        dtype: str = "float16",
    ) -> None:
        white, black = set(custom_white_list or ()), set(custom_black_list or ())
        if white & black:
            raise ValueError(f"The custom white list and black list overlap in {sorted(white & black)}")
        if dtype not in ("float16", "bfloat16"):
            raise ValueError(f"dtype must be 'float16' or 'bfloat16', but is {dtype!r}")
        self.amp_dtype, self.black_varnames = dtype, custom_black_varnames
        self._custom_white_list, self._custom_black_list = white, black
        self.white_list = (set(_lists.white_list()[dtype]["O1"]) | white) - black
        self.black_list = (set(_lists.black_list()[dtype]["O1"]) | black) - white


CustomOpLists = AutoMixedPrecisionLists


@contextlib.contextmanager
def fp16_guard() -> Iterator[None]:
    """Mark the ops that may run in half precision under `use_fp16_guard`."""
    block = default_main_program().global_block()
    before = set(block.vars)
    yield
    for name in block.vars.keys() - before:
        vars(block.vars[name])["_is_in_fp16_guard"] = True


def _convert(program: Program, policy: _policy.Policy, black_names: Collection[str], level: str, guards: bool) -> None:
    """Put casts before the ops of the global block. An op that is left alone gets the dtypes that it was built for."""
    block = program.global_block()
    instructions, built_as = block.instructions, {name: variable._dtype for name, variable in block.vars.items()}
    writes = collections.Counter(name for instruction in instructions for name in instruction.output_arg_names)

    def may_convert(instruction: Instruction) -> bool:
        return (
            instruction.role == "forward"
            and policy.knows(instruction.type, instruction.function)
            and all(writes[one.name] == 1 and not one.persistable for one in instruction.outputs)
            and set(black_names).isdisjoint(instruction.input_arg_names + instruction.output_arg_names)
            and (meets_half(instruction) if level != "O2" else not guards or is_guarded(instruction))
        )

    def meets_half(instruction: Instruction) -> bool:
        is_white = _lists.op_types_of(instruction.type)[-1] in policy.white
        return is_white or any(one._dtype is policy.half for one in instruction.inputs)

    def is_guarded(instruction: Instruction) -> bool:
        return any("_is_in_fp16_guard" in vars(one) for one in instruction.outputs)

    def as_built(variable: Variable) -> Any:
        kind = built_as.get(variable.name, variable._dtype)
        return variable if kind is variable._dtype else _policy.converted(variable, kind)

    block.instructions = []
    with program_guard(program), mode.using(static=True), mode.casting(None):
        for old in instructions:
            if converts := may_convert(old):
                args, kwargs = policy(old.type, old.args, old.kwargs)
            else:
                args, kwargs = nested.replace(Variable, as_built, (old.args, old.kwargs))
            new = dataclasses.replace(old, args=tuple(args), kwargs=kwargs, desc=None)
            block.append(old if new.input_arg_names == old.input_arg_names else new)
            if converts and any(one._dtype is policy.half for one in new.inputs):
                found = nested.find(Outline, outlines(new.function, (new.args, new.kwargs), block))
                for variable, outline in zip(new.outputs, found):
                    variable._dtype = outline.dtype


def cast_model_to_fp16(
    program: Program,
    amp_lists: AutoMixedPrecisionLists | None = None,
    use_fp16_guard: bool = True,
    dest_type: Any = None,
    level: str = "O2",
    use_promote: bool = False,
) -> set[str]:
    """Rewrite a program to run in half precision on a GPU. Returns the parameters to convert: there are none."""
    lists = amp_lists or AutoMixedPrecisionLists()
    dtype = lists.amp_dtype if dest_type is None else _policy.half_name(dest_type)
    if level == "O0":
        return set()
    if not _auto_cast.takes_effect():
        errors.warn("Mixed precision has no effect on a CPU: the program keeps its dtypes.")
        return set()
    policy = _policy.policy(level, dtype, use_promote, lists._custom_white_list, lists._custom_black_list)
    if level == "O2" or not use_promote:  # Without promotion, an op follows the ops before it, and not its parameters.
        _policy.count_as_half(program.global_block().all_parameters())
    _convert(program, policy, lists.black_varnames or (), level, bool(use_fp16_guard))
    return set()


def cast_parameters_to_fp16(place: Any, program: Program, *args: Any, **kwargs: Any) -> None:
    """Paddle converts the stored parameters. Here the program casts them as it reads them, to the same values."""


class OptimizerWithMixedPrecision:
    """What `decorate` returns. Its `minimize` converts the loss's program, and scales the loss."""

    def __init__(self, optimizer: Any, scaling: LossScaling, **conversion: Any) -> None:
        self._optimizer, self._scaling, self._conversion = optimizer, scaling, conversion
        self._scaled_loss: Variable | None = None

    def __getattr__(self, name: str) -> Any:
        if name == "_optimizer":  # While it is being copied.
            raise AttributeError(name)
        return getattr(self._optimizer, name)

    def get_loss_scaling(self) -> Variable:
        """The variable that holds the loss's scale."""
        if self._scaling.scale is None:
            raise AssertionError("Call minimize() before get_loss_scaling().")
        return self._scaling.scale

    def get_scaled_loss(self) -> Variable | None:
        """The loss that was differentiated."""
        return self._scaled_loss

    def backward(
        self,
        loss: Variable,
        startup_program: Any = None,
        parameter_list: Any = None,
        no_grad_set: Any = None,
        callbacks: Any = None,
    ) -> Any:
        """Convert the program and add the gradients of the scaled loss. Returns (parameter, gradient) pairs."""
        cast_model_to_fp16(loss.block.program, **self._conversion)
        self._scaled_loss = self._scaling.scaled(loss, startup_program)
        return self._optimizer.backward(self._scaled_loss, startup_program, parameter_list, no_grad_set, callbacks)

    def apply_gradients(self, params_grads: Pairs) -> Any:
        """Add the update, from the gradients of the scaled loss."""
        return self._scaling.apply(self._optimizer, params_grads)

    def apply_optimize(self, loss: Variable, startup_program: Any, params_grads: Pairs) -> Any:
        """`apply_gradients`, in the loss's program."""
        with program_guard(loss.block.program, startup_program):
            return self.apply_gradients(params_grads)

    def minimize(
        self, loss: Variable, startup_program: Any = None, parameter_list: Any = None, no_grad_set: Any = None
    ) -> Any:
        """Add the gradients and the update."""
        params_grads = self.backward(loss, startup_program, parameter_list, no_grad_set)
        return self.apply_optimize(loss, startup_program, params_grads), params_grads

    def amp_init(
        self,
        place: Any,
        scope: Any = None,
        test_program: Any = None,
        use_fp16_test: bool = False,
        rewrite_master_weight: bool = False,
    ) -> None:
        """Convert `test_program` too: always at level O2, and otherwise with `use_fp16_test`."""
        if test_program is not None and (use_fp16_test or self._conversion["level"] == "O2"):
            cast_model_to_fp16(test_program, **self._conversion)


def _by_switches(
    optimizer: Any,
    amp_lists: AutoMixedPrecisionLists | None = None,
    init_loss_scaling: float = 2**15,
    incr_every_n_steps: int = 1000,
    decr_every_n_nan_or_inf: int = 2,
    incr_ratio: float = 2.0,
    decr_ratio: float = 0.8,
    use_dynamic_loss_scaling: bool = True,
    use_pure_fp16: bool = False,
    use_fp16_guard: bool | None = None,
    use_bf16: bool = False,
    use_promote: bool = False,
) -> OptimizerWithMixedPrecision:
    return _by_level(
        optimizer, amp_lists, "O2" if use_pure_fp16 else "O1", "bfloat16" if use_bf16 else "float16", None, False,
        init_loss_scaling, incr_every_n_steps, decr_every_n_nan_or_inf, incr_ratio, decr_ratio,
        use_dynamic_loss_scaling, use_pure_fp16 if use_fp16_guard is None else use_fp16_guard, use_promote,
    )  # fmt: skip


def _by_level(
    optimizer: Any,
    amp_lists: AutoMixedPrecisionLists | None = None,
    level: str = "O1",
    dtype: str = "float16",
    master_weight: bool | None = None,
    master_grad: bool = False,
    init_loss_scaling: float = 2**16,
    incr_every_n_steps: int = 2000,
    decr_every_n_nan_or_inf: int = 1,
    incr_ratio: float = 2.0,
    decr_ratio: float = 0.5,
    use_dynamic_loss_scaling: bool | None = None,
    use_amp_guard: bool = False,
    use_promote: bool = False,
) -> OptimizerWithMixedPrecision:
    level, dtype = level.upper(), _policy.half_name(dtype)
    if level not in ("O0", "OD", "O1", "O2"):
        raise ValueError(f"level should be O0, OD, O1 or O2, but is {level}.")
    if dtype == "bfloat16" and use_dynamic_loss_scaling:  # It has the range of float32.
        init_loss_scaling = 1.0
    is_dynamic = dtype == "float16" and use_dynamic_loss_scaling is not False
    steps = incr_every_n_steps, decr_every_n_nan_or_inf
    return OptimizerWithMixedPrecision(
        optimizer,
        LossScaling(init_loss_scaling, is_dynamic, *steps, incr_ratio, decr_ratio),
        amp_lists=None if level == "OD" else amp_lists,
        use_fp16_guard=use_amp_guard,
        dest_type=dtype,
        level=level,
        use_promote=use_promote,
    )


def decorate(optimizer: Any, *args: Any, **kwargs: Any) -> OptimizerWithMixedPrecision:
    """An optimizer that trains in mixed precision. Paddle has two signatures: `use_pure_fp16=`, or `level=`."""
    newer = {"level", "dtype", "master_weight", "master_grad", "use_amp_guard"}
    names_level = not newer.isdisjoint(kwargs) or any(isinstance(given, str) for given in args)
    return (_by_level if names_level else _by_switches)(optimizer, *args, **kwargs)
