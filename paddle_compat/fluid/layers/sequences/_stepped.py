"""Recurrent networks whose step is written once, as a `with` block."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .... import tensor as ops
from ...._core import dtype as dtypes
from ...._core import names
from ...._ir import control
from ...._ir.program import Block, Instruction
from ...._ir.variable import Variable
from ...._ops import lod
from ...._ops.lod import loops
from ...._ops.lod.recording import Declared, expect_lod, rows_of, same_as
from ....nn._layers.sequence.cells import size_along
from ....static.nn._control_flow import _check_variable

__all__ = ["DynamicRNN", "StaticRNN"]


class _Recurrence:
    """Collects what a step block declares, and turns it into one op."""

    def __init__(self, name: str | None = None) -> None:
        self._stem = name or names.generate("rnn")
        self._block: Block | None = None
        # The variable outside the block for each one inside it.
        self._inputs: dict[Variable, Variable] = {}
        self._memories: dict[Variable, Variable] = {}
        self._updates: dict[Variable, Variable] = {}
        self._outputs: list[Variable] = []
        self._results: list[Variable] | None = None

    def _inside(self, method: str) -> Block:
        if self._block is None:
            raise ValueError(f"{method}() must be called inside the block of the {type(self).__name__}")
        return self._block

    def _before_the_loop(self, method: str) -> contextlib.AbstractContextManager[None]:
        block = self._inside(method)
        return control.inside(block.program.block(block.parent_idx))

    def _stand_in(self, table: dict[Variable, Variable], outer: Variable, declared: Declared) -> Variable:
        inner = declared.variable(names.generate(f"{self._stem}.step"))
        table[inner] = outer
        return inner

    @contextlib.contextmanager
    def _recording(self) -> Iterator[Block]:
        if self._block is not None or self._results is not None:
            raise ValueError(f"A {type(self).__name__} has only one block")
        with control.sub_block() as self._block:
            try:
                yield self._block
            finally:
                self._block = None

    def _add(self, block: Block, loop: Callable[..., Any], declared: Sequence[Declared], *options: Any) -> None:
        if not self._inputs:
            raise ValueError(f"The block of a {type(self).__name__} needs a step_input")
        results = [*self._outputs, *(self._updates.get(memory, memory) for memory in self._memories)]
        written, read = control.outer_variables([block], results)
        body = control.as_body(block, [*self._inputs, *self._memories, *written, *read], [*results, *written])
        args = (body, written, read, list(self._inputs.values()), list(self._memories.values()), *options)
        self._results = [one.variable(names.generate(f"{self._stem}.tmp")) for one in declared]
        has_effects = any(instruction.has_effects for instruction in block.instructions)
        instruction = Instruction(loop.__name__, loop, args, {}, [*self._results, *written], has_effects)
        block.program.current_block().add(instruction)

    def _update(self, memory: Variable, following: Variable) -> None:
        self._inside("update_memory")
        _check_variable(following, "The new memory")
        if memory not in self._memories:
            raise ValueError("update_memory() takes a variable that memory() returned")
        self._updates[memory] = following

    def output(self, *outputs: Variable) -> None:
        """Collect these variables at every step."""
        self._inside("output")
        for output in outputs:
            _check_variable(output, "Each output")
        self._outputs += outputs

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._results:
            raise ValueError(f"A {type(self).__name__} is called after its block, which must name an output")
        return self._results[0] if len(self._results) == 1 else self._results


class StaticRNN(_Recurrence):
    """Steps along the first axis of its inputs. Calling it gives the outputs of all steps, stacked."""

    seq_len: int | None = None

    @contextlib.contextmanager
    def step(self) -> Iterator[None]:
        """The block for one step."""
        with self._recording() as block:
            yield
        self._add(block, loops.recurrent, [Declared([self.seq_len or -1, *x.shape], x.dtype) for x in self._outputs])

    def step_input(self, x: Variable) -> Variable:
        """This step's slice of `x`."""
        self._inside("step_input")
        _check_variable(x, "x")
        if self.seq_len in (None, -1):
            self.seq_len = x.shape[0]
        elif x.shape[0] not in (-1, self.seq_len):
            raise ValueError(f"The inputs of a StaticRNN need one length, but have {self.seq_len} and {x.shape[0]}")
        return self._stand_in(self._inputs, x, Declared(x.shape[1:] or [1], x.dtype))

    def memory(
        self,
        init: Variable | None = None,
        shape: Sequence[int] | None = None,
        batch_ref: Variable | None = None,
        init_value: float = 0.0,
        init_batch_dim_idx: int = 0,
        ref_batch_dim_idx: int = 1,
    ) -> Variable:
        """A state that starts as `init`, or as `init_value` with the batch size of the whole input `batch_ref`."""
        with self._before_the_loop("memory"):
            if init is None:
                if shape is None or batch_ref is None:
                    raise ValueError("memory() needs init, or both shape and batch_ref")
                sizes, whole = list(shape), self._inputs.get(batch_ref, batch_ref)
                sizes[init_batch_dim_idx] = size_along(whole, ref_batch_dim_idx)
                init = ops.full(sizes, init_value, whole.dtype)
        _check_variable(init, "init")
        return self._stand_in(self._memories, init, same_as(init))

    def update_memory(self, mem: Variable, var: Variable) -> None:
        """Make `var` the value of `mem` at the next step."""
        self._update(mem, var)

    def step_output(self, o: Variable) -> None:
        """Collect this variable at every step."""
        self.output(o)


class DynamicRNN(_Recurrence):
    """Steps through sequences of different lengths. A step's batch has those still running, the longest first."""

    _level = 0
    _step: Any = None

    @property
    def step_idx(self) -> Variable:
        """The number of the current step, from 0."""
        if self._step is None:
            with self._before_the_loop("step_idx"):
                self._step = ops.zeros([1], "int64")
        return self._step

    @contextlib.contextmanager
    def block(self) -> Iterator[None]:
        """The block for one step."""
        with self._recording() as block:
            yield
            if self._step is not None:
                ops.increment(self._step)
        declared = [rows_of(x, x.lod_level + self._level + 1) for x in self._outputs]
        self._add(block, loops.dynamic_recurrent, declared, self._level)

    def step_input(self, x: Variable, level: int = 0) -> Variable:
        """This step of each running sequence of `x`, at this level of its LoD."""
        self._inside("step_input")
        _check_variable(x, "x")
        expect_lod(x)
        if not self._inputs:
            self._level = level
        return self._stand_in(self._inputs, x, rows_of(x, x.lod_level - self._level - 1))

    def static_input(self, x: Variable) -> Variable:
        """The rows, or whole sequences, of `x` that belong to the running sequences."""
        return self.memory(x, need_reorder=True)

    def memory(
        self,
        init: Variable | None = None,
        shape: Sequence[int] | None = None,
        value: float = 0.0,
        need_reorder: bool = False,
        dtype: Any = "float32",
    ) -> Variable:
        """A state that starts as `init`, or as `value`. Without `need_reorder`, `init` is taken as sorted already."""
        with self._before_the_loop("memory"):
            if not self._inputs:
                raise ValueError("Call step_input() before memory() and static_input()")
            ranked = next(iter(self._inputs.values()))
            if init is None:
                if shape is None:
                    raise ValueError("memory() needs init or shape")
                init = lod.fill_for_sequences(ranked, self._level, list(shape), value, dtypes.to_torch(dtype))
            elif need_reorder:
                init = lod.reorder_lod_tensor_by_rank(init, lod.lod_rank_table(ranked, self._level))
        _check_variable(init, "init")
        return self._stand_in(self._memories, init, rows_of(init, init.lod_level))

    def update_memory(self, ex_mem: Variable, new_mem: Variable) -> None:
        """Make `new_mem` the value of `ex_mem` at the next step."""
        self._update(ex_mem, new_mem)
