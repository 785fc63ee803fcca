"""Metrics whose counts a program adds up by itself, in persistable variables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import static
from .._alias.namespaces import resolver as _resolver
from .._core import names
from . import layers, metrics
from ._mode import program_guard
from .metrics import DetectionMAP

__all__ = ["ChunkEvaluator", "DetectionMAP", "EditDistance"]


class Evaluator:
    """`states` are the counts since the last `reset`, which must come before the first run. `metrics` are a batch's."""

    def __init__(self, name: str, **kwargs: Any) -> None:
        if static.default_main_program().current_block().idx:
            raise ValueError("An evaluator belongs in the program's global block.")
        self._name = names.generate(name)
        self.states: list[Any] = []
        self.metrics: list[Any] = []

    def _total(self, suffix: str, term: Any) -> Any:
        name, block = f"{names.generate(self._name)}_{suffix}", static.default_main_program().global_block()
        self.states.append(state := block.create_var(name=name, shape=[1], dtype=term.dtype, persistable=True))
        return layers.sums([state, term], out=state)

    def reset(self, executor: Any, reset_program: static.Program | None = None) -> None:
        """Set the counts to zero."""
        with program_guard(program := reset_program or static.Program()):
            for state in self.states:
                layers.fill_constant(state.shape, state.dtype, 0, out=program.global_block()._clone_variable(state))
        executor.run(program)

    def _counts(self, executor: Any, program: static.Program | None) -> list[np.ndarray]:
        program = program or static.Program()
        return executor.run(program, fetch_list=[program.global_block()._clone_variable(one) for one in self.states])


class ChunkEvaluator(Evaluator):
    """Precision, recall and F1 of the chunks in sequences of tags."""

    def __init__(
        self,
        input: Any,
        label: Any,
        chunk_scheme: str,
        num_chunk_types: int,
        excluded_chunk_types: Sequence[int] | None = None,
    ) -> None:
        super().__init__("chunk_eval")
        results = layers.chunk_eval(input, label, chunk_scheme, num_chunk_types, excluded_chunk_types)
        self.metrics += results[:3]
        suffixes = "num_infer_chunks", "num_label_chunks", "num_correct_chunks"
        self.num_infer_chunks, self.num_label_chunks, self.num_correct_chunks = map(self._total, suffixes, results[3:])

    def eval(self, executor: Any, eval_program: static.Program | None = None) -> tuple[np.ndarray, ...]:
        """The precision, recall and F1 since the last `reset`."""
        metric = metrics.ChunkEvaluator()
        metric.update(*(count.item() for count in self._counts(executor, eval_program)))
        return tuple(np.array([score], "float32") for score in metric.eval())


class EditDistance(Evaluator):
    """The edit distance between sequences and their labels, divided by the labels' lengths."""

    def __init__(self, input: Any, label: Any, ignored_tokens: Sequence[int] | None = None, **kwargs: Any) -> None:
        super().__init__("edit_distance")
        distances, count = layers.edit_distance(input, label, ignored_tokens=ignored_tokens)
        self.metrics += [layers.reduce_sum(distances), layers.reduce_sum(layers.cast(distances != 0, "int64"))]
        self.total_distance = self._total("total_distance", self.metrics[0])
        self.seq_num = self._total("seq_num", count)
        self.instance_error = self._total("instance_error", self.metrics[1])

    def eval(self, executor: Any, eval_program: static.Program | None = None) -> tuple[np.ndarray, ...]:
        """The mean distance and the share of wrong sequences, since the last `reset`."""
        distance, count, wrong = (one.astype("float32") for one in self._counts(executor, eval_program))
        return distance / count, wrong / count


__getattr__ = _resolver(__name__)
