"""Generating sequences: a loop that drives a decoder, and the decoder for beam search."""

from __future__ import annotations

import contextlib
from typing import Any, NamedTuple

from .... import tensor
from ...._core.dtype import get_default_dtype
from ...._ir.variable import Variable
from ...._ops import activation, sequence
from ....utils import map_structure
from ._looping import record_loop, run_loop
from .cells import first_leaf, size_along
from .stepping import choose_samples

__all__ = ["BeamSearchDecoder", "dynamic_decode"]


class Decoder:
    """What `dynamic_decode` drives."""

    def initialize(self, inits: Any) -> tuple[Any, Any, Any]:
        """The first inputs and states, and which samples are finished already."""
        raise NotImplementedError

    def step(self, time: Any, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Any]:
        """The outputs, the next states, the next inputs, and which samples are finished."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Any) -> tuple[Any, Any]:
        """The results, from the outputs of all steps. A decoder need not define it."""
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether `step` reorders the samples, so that only it knows which are finished."""
        return False


class BeamSearchDecoder(Decoder):
    """Keeps the `beam_size` likeliest sequences of a cell for each sample."""

    class OutputWrapper(NamedTuple):
        """One step's choices, each [batch, beam]."""

        scores: Any
        predicted_ids: Any
        parent_ids: Any

    class StateWrapper(NamedTuple):
        """The state of each beam."""

        cell_states: Any
        log_probs: Any
        finished: Any
        lengths: Any

    kinf = 1e9

    def __init__(
        self,
        cell: Any,
        start_token: int,
        end_token: int,
        beam_size: int,
        embedding_fn: Any = None,
        output_fn: Any = None,
    ) -> None:
        self.cell, self.embedding_fn, self.output_fn = cell, embedding_fn, output_fn
        self.start_token, self.end_token, self.beam_size = start_token, end_token, beam_size

    @staticmethod
    def tile_beam_merge_with_batch(x: Any, beam_size: int) -> Any:
        """[batch, ...] as [batch * beam_size, ...], with each sample repeated in a row."""
        return tensor.flatten(tensor.stack([x] * beam_size, 1), 0, 1)

    def _split_batch_beams(self, x: Any) -> Any:
        return tensor.reshape(x, [-1, self.beam_size, *(size_along(x, axis) for axis in range(1, x.ndim))])

    def _merge_batch_beams(self, x: Any) -> Any:
        return tensor.flatten(x, 0, 1)

    def _expand_to_beam_size(self, x: Any) -> Any:
        return tensor.stack([x] * self.beam_size, 1)

    def _mask_probs(self, probs: Any, finished: Any) -> Any:
        """A finished beam can only go on with the end token, at no cost."""
        only_end = (tensor.arange(probs.shape[-1]) != self.end_token).astype(probs.dtype) * -self.kinf
        return tensor.where(tensor.unsqueeze(finished, -1), only_end, probs)

    def _gather(self, x: Any, indices: Any, batch_size: Any) -> Any:
        """For each sample, the entries `indices` of axis 1."""
        samples = tensor.zeros_like(indices) + tensor.unsqueeze(tensor.arange(batch_size, dtype=indices.dtype), 1)
        return tensor.gather_nd(x, tensor.stack([samples, indices], 2))

    def _embedded(self, tokens: Any) -> Any:
        return self.embedding_fn(tokens) if self.embedding_fn else tokens

    def initialize(self, initial_cell_states: Any) -> tuple[Any, Any, Any]:
        """Start each sample with one live beam that holds the start token."""
        self.batch_size = size_along(first_leaf(initial_cell_states), 0)
        self.start_token_tensor = tensor.full([1], self.start_token, "int64")
        self.end_token_tensor = tensor.full([1], self.end_token, "int64")
        lengths = tensor.zeros([self.batch_size, self.beam_size], "int64")
        log_probs = (lengths + tensor.arange(self.beam_size) > 0).astype(get_default_dtype()) * -self.kinf
        cell_states, finished = map_structure(self._expand_to_beam_size, initial_cell_states), lengths.astype("bool")
        inputs = self._embedded(lengths + self.start_token_tensor)
        return inputs, self.StateWrapper(cell_states, log_probs, finished, lengths), finished

    def _beam_search_step(self, time: Any, logits: Any, next_cell_states: Any, beam_state: Any) -> tuple[Any, Any]:
        self.vocab_size = logits.shape[-1]
        step_log_probs = self._mask_probs(tensor.log(activation.softmax(logits)), beam_state.finished)
        candidates = tensor.flatten(step_log_probs + tensor.unsqueeze(beam_state.log_probs, -1), 1)
        scores, best = tensor.topk(candidates, self.beam_size)
        parents, tokens = best // self.vocab_size, best % self.vocab_size
        cell_states, finished, lengths = map_structure(
            lambda x: self._gather(x, parents, self.batch_size),
            (next_cell_states, beam_state.finished, beam_state.lengths),
        )
        lengths = lengths + tensor.logical_not(finished).astype(lengths.dtype)
        finished = tensor.logical_or(finished, tokens == self.end_token)
        return self.OutputWrapper(scores, tokens, parents), self.StateWrapper(cell_states, scores, finished, lengths)

    def step(self, time: Any, inputs: Any, states: Any, **kwargs: Any) -> tuple[Any, Any, Any, Any]:
        """Extend every beam by every token, and keep the best."""
        merged = map_structure(self._merge_batch_beams, (inputs, states.cell_states))
        logits, cell_states = map_structure(self._split_batch_beams, tuple(self.cell(*merged, **kwargs)))
        if self.output_fn is not None:
            logits = self.output_fn(logits)
        outputs, states = self._beam_search_step(time, logits, cell_states, states)
        return outputs, states, self._embedded(outputs.predicted_ids), states.finished

    def finalize(self, outputs: Any, final_states: Any, sequence_lengths: Any) -> tuple[Any, Any]:
        """The tokens of each surviving beam, as [time, batch, beam]."""
        return sequence.gather_tree(outputs.predicted_ids, outputs.parent_ids), final_states

    @property
    def tracks_own_finished(self) -> bool:
        return True


class _Progress(NamedTuple):
    inputs: Any
    states: Any
    finished: Any
    lengths: Any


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

    Gives the outputs, the final states and, if asked, the lengths. `impute_finished` freezes finished samples' states.
    """

    def advance(time: Any, now: _Progress) -> tuple[Any, _Progress]:
        outputs, states, inputs, finished = decoder.step(time, now.inputs, now.states, **kwargs)
        if decoder.tracks_own_finished:
            return outputs, _Progress(inputs, states, finished, getattr(states, "lengths", now.lengths))
        finished = tensor.logical_or(finished, now.finished)
        lengths = now.lengths + tensor.logical_not(finished).astype("int64")
        if impute_finished:
            states = choose_samples(finished, now.states, states)
        return outputs, _Progress(inputs, states, finished, lengths)

    def goes_on(time: Any, now: _Progress) -> Any:
        unfinished = tensor.logical_not(tensor.all(now.finished))
        return unfinished if max_step_num is None else tensor.logical_and(unfinished, time <= max_step_num)

    inputs, states, finished = decoder.initialize(inits)
    progress = _Progress(inputs, states, finished, tensor.zeros_like(finished, "int64"))
    loop = record_loop if isinstance(finished, Variable) else run_loop
    outputs, progress = loop(goes_on, advance, progress)
    states = progress.states
    with contextlib.suppress(NotImplementedError):
        outputs, states = decoder.finalize(outputs, states, progress.lengths)
    if not output_time_major:
        outputs = map_structure(lambda x: tensor.transpose(x, [1, 0, *range(2, x.ndim)]), outputs)
    return (outputs, states, progress.lengths) if return_length else (outputs, states)
