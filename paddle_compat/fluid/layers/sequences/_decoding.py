"""Generating sequences: decoders, the helpers that choose their next inputs, and beam search on LoD."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from .... import tensor as ops
from ...._ir.variable import Variable
from ...._ops import lod
from ....nn import functional as F
from ....nn._layers.sequence import decoding
from ....nn._layers.sequence._looping import record_loop, run_loop
from ....nn._layers.sequence.cells import size_along
from ....nn._layers.sequence.decoding import Decoder
from ....nn._layers.sequence.stepping import choose_samples
from ....utils import map_structure
from .._adapter import adapter
from ._cells import swap_batch_and_time

__all__ = [
    "BasicDecoder",
    "BeamSearchDecoder",
    "DecodeHelper",
    "Decoder",
    "GreedyEmbeddingHelper",
    "SampleEmbeddingHelper",
    "TrainingHelper",
    "beam_search",
    "beam_search_decode",
    "dynamic_decode",
]


class BeamSearchDecoder(decoding.BeamSearchDecoder):
    """Keeps the likeliest sequences. As in Paddle 1, decoding stops once each place has held an ended one."""

    @property
    def tracks_own_finished(self) -> bool:
        return False


def dynamic_decode(
    decoder: Any,
    inits: Any = None,
    max_step_num: int | None = None,
    output_time_major: bool = False,
    impute_finished: bool = False,
    is_test: bool = False,
    return_length: bool = False,
    **kwargs: Any,
) -> tuple[Any, ...]:
    """Step a decoder until all samples are finished, or until step `max_step_num`, counted from 0, is done.

    Unlike in `nn.dynamic_decode`, the step that finishes a sample counts in its length and changes its states.
    """

    def advance(time: Any, now: Any) -> tuple[Any, Any]:
        inputs, before, was_finished, lengths = now
        outputs, states, inputs, finished = decoder.step(time, inputs, before, **kwargs)
        if not getattr(decoder, "tracks_own_finished", False):
            finished = ops.logical_or(finished, was_finished)
        if impute_finished:
            states = choose_samples(was_finished, before, states)
        return outputs, (inputs, states, finished, lengths + ops.logical_not(was_finished).astype("int64"))

    def goes_on(time: Any, now: Any) -> Any:
        unfinished = ops.logical_not(ops.all(now[2]))
        return unfinished if max_step_num is None else ops.logical_and(unfinished, time <= max_step_num)

    inputs, states, finished = decoder.initialize(inits)
    loop = record_loop if isinstance(finished, Variable) else run_loop
    outputs, (_, states, _, lengths) = loop(
        goes_on, advance, (inputs, states, finished, ops.zeros_like(finished, "int64"))
    )
    with contextlib.suppress(NotImplementedError):
        outputs, states = decoder.finalize(outputs, states, lengths)
    if not output_time_major:
        outputs = map_structure(swap_batch_and_time, outputs)
    return (outputs, states, lengths) if return_length else (outputs, states)


class DecodeHelper:
    """Chooses a `BasicDecoder`'s tokens and its next inputs."""

    def initialize(self) -> tuple[Any, Any]:
        """The first inputs, and which samples are finished already."""
        raise NotImplementedError

    def sample(self, time: Any, outputs: Any, states: Any) -> Any:
        """This step's tokens."""
        raise NotImplementedError

    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> tuple[Any, Any, Any]:
        """Which samples are finished, the next inputs and the next states."""
        raise NotImplementedError


class TrainingHelper(DecodeHelper):
    """Feeds given inputs, whatever the decoder predicts."""

    def __init__(self, inputs: Any, sequence_length: Any, time_major: bool = False) -> None:
        self.inputs, self.sequence_length, self.time_major = inputs, sequence_length, time_major

    def _at(self, time: Any) -> Any:
        axis = 0 if self.time_major else 1

        def step(x: Any) -> Any:
            # The last step asks for one input more than there is. Nothing uses it.
            return ops.index_select(x, ops.clip(time, max=size_along(x, axis) - 1), axis).squeeze(axis)

        return map_structure(step, self.inputs)

    def initialize(self) -> tuple[Any, Any]:
        return self._at(ops.zeros([1], "int64")), self.sequence_length == 0

    def sample(self, time: Any, outputs: Any, states: Any) -> Any:
        return ops.argmax(outputs, -1)

    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> tuple[Any, Any, Any]:
        return self.sequence_length.astype(time.dtype) <= time + 1, self._at(time + 1), states


class GreedyEmbeddingHelper(DecodeHelper):
    """Feeds back the embedding of the likeliest token, until that is `end_token`."""

    def __init__(self, embedding_fn: Callable[[Any], Any], start_tokens: Any, end_token: int) -> None:
        self.embedding_fn, self.start_tokens, self.end_token = embedding_fn, start_tokens, end_token

    def initialize(self) -> tuple[Any, Any]:
        return self.embedding_fn(self.start_tokens), ops.zeros([size_along(self.start_tokens, 0)], "bool")

    def sample(self, time: Any, outputs: Any, states: Any) -> Any:
        return ops.argmax(outputs, -1)

    def next_inputs(self, time: Any, outputs: Any, states: Any, sample_ids: Any) -> tuple[Any, Any, Any]:
        return sample_ids == self.end_token, self.embedding_fn(sample_ids), states


class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    """Feeds back the embedding of a token drawn from the softmax of the outputs."""

    def __init__(
        self,
        embedding_fn: Callable[[Any], Any],
        start_tokens: Any,
        end_token: int,
        softmax_temperature: float | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(embedding_fn, start_tokens, end_token)
        self.softmax_temperature, self.seed = softmax_temperature, seed

    def sample(self, time: Any, outputs: Any, states: Any) -> Any:
        chances = F.softmax(outputs if self.softmax_temperature is None else outputs / self.softmax_temperature)
        draws = ops.uniform([size_along(chances, 0), 1], chances.dtype, 0.0, 1.0, self.seed or 0)
        return ops.sum((ops.cumsum(chances, 1)[:, :-1] < draws).astype("int64"), 1)


class BasicDecoder(Decoder):
    """Runs a cell, and lets a helper choose what it is fed."""

    class OutputWrapper(NamedTuple):
        """One step's outputs and tokens."""

        cell_outputs: Any
        sample_ids: Any

    def __init__(self, cell: Any, helper: DecodeHelper, output_fn: Callable[[Any], Any] | None = None) -> None:
        self.cell, self.helper, self.output_fn = cell, helper, output_fn

    def initialize(self, initial_cell_states: Any) -> tuple[Any, Any, Any]:
        inputs, finished = self.helper.initialize()
        return inputs, initial_cell_states, finished

    def step(self, time: Any, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Any]:
        outputs, states = self.cell(inputs, states, **kwargs)
        if self.output_fn is not None:
            outputs = self.output_fn(outputs)
        tokens = self.helper.sample(time=time, outputs=outputs, states=states)
        finished, inputs, states = self.helper.next_inputs(time=time, outputs=outputs, states=states, sample_ids=tokens)
        return self.OutputWrapper(outputs, tokens), states, inputs, finished


@adapter
def beam_search(
    pre_ids: Variable,
    pre_scores: Variable,
    ids: Variable | None,
    scores: Variable,
    beam_size: int,
    end_id: int,
    level: int = 0,
    is_accumulated: bool = True,
    name: str | None = None,
    return_parent_idx: bool = False,
) -> tuple[Variable, ...]:
    """One step: the ids and scores of each source's best candidates. Their LoD says which prefix each extends."""
    found = lod.beam_search(pre_ids, pre_scores, ids, scores, beam_size, end_id, level, is_accumulated)
    return found if return_parent_idx else found[:2]


@adapter
def beam_search_decode(
    ids: Variable, scores: Variable, beam_size: int, end_id: int, name: str | None = None
) -> tuple[Variable, Variable]:
    """Each source's sentences and their scores, from the arrays of what `beam_search` gave at each step."""
    return lod.beam_search_decode(ids, scores, end_id)
