"""Runs a PipelineLayer on micro-batches, with the schedules of torch's pipelining."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import torch
import torch.distributed as c10d

from ...._core import errors, nested, place, stream
from ...._core.tensor import Tensor, wrap
from ....nn import Layer
from .._topology import HybridCommunicateGroup
from ._pipeline_layer import PipelineLayer
from ._random import get_rng_state_tracker
from ._wrappers import MetaParallelBase


def _outline(value: Any) -> Any:
    """What stands for a value until it arrives: the same nesting, with each Tensor on the meta device."""
    return nested.replace(Tensor, lambda one: one._t.detach().to("meta").requires_grad_(one._t.requires_grad), value)


def _filled(outline: Any, values: Any) -> Any:
    remaining = iter(values)
    return nested.replace(torch.Tensor, lambda _: wrap(next(remaining)), outline)


def _leaves(outline: Any) -> tuple[torch.Tensor, ...]:
    return tuple(nested.find(torch.Tensor, outline))


def _signature(outline: Any) -> Any:
    return nested.replace(torch.Tensor, lambda one: (one.shape, one.dtype, one.requires_grad), outline)


class _Stage(torch.nn.Module):
    def __init__(self, run: Callable[..., Any]) -> None:
        super().__init__()
        self.forward = run


class PipelineParallel(MetaParallelBase):
    """Trains and evaluates a PipelineLayer. The first stage reads a batch's inputs, and the last its labels."""

    def __init__(self, layers: Layer, hcg: HybridCommunicateGroup, strategy: Any) -> None:
        if not isinstance(layers, PipelineLayer):
            raise AssertionError("Pipeline parallelism needs a model that is a PipelineLayer.")
        super().__init__(layers, hcg, strategy)
        self.micro_batch_size = strategy.pipeline_configs["micro_batch_size"]
        self.accumulate_steps = strategy.pipeline_configs["accumulate_steps"]
        self._delay_scale_loss = strategy.hybrid_configs["pp_configs"].delay_scale_loss
        self.pp_group, self.stage_id = hcg.get_pipe_parallel_group(), hcg.get_stage_id()
        self.num_stages = self.pp_group.nranks
        # torch's schedule, and the first stage's inputs and the number of micro-batches that it was made for.
        self._schedule: Any = None
        self._scheduled_for: Any = None
        # Of the batch in progress: the micro-batches that are still to come, and the losses of the others.
        self._pending: Iterator[tuple[Any, Any]] = iter(())
        self._losses: list[Tensor] = []
        self._loss_fn_idx, self._scaler = 0, None

    def is_pipeline_first_stage(self, ignore_virtual: bool = False) -> bool:
        """Whether this worker reads the inputs."""
        return self.stage_id == 0

    def is_pipeline_last_stage(self, ignore_virtual: bool = False) -> bool:
        """Whether this worker computes the loss."""
        return self.stage_id == self.num_stages - 1

    def _part(self, value: Any, step: int) -> Any:
        """One micro-batch of a tensor, of a list of ready micro-batches, or of a tuple or dict of either."""
        if isinstance(value, tuple):
            return tuple(self._part(item, step) for item in value)
        if isinstance(value, dict):
            return {key: self._part(item, step) for key, item in value.items()}
        if value is None:
            return None
        size = 1 if isinstance(value, list) else self.micro_batch_size
        if len(value) != size * self.accumulate_steps:
            raise AssertionError(
                f"The batch has {len(value)} items, not {self.accumulate_steps} micro-batches of {size}."
            )
        part = value[step] if isinstance(value, list) else value[step * size : (step + 1) * size]
        return nested.replace(Tensor, lambda one: wrap(one._t.detach().to(place.default())), part)

    def _micro_batches(self, data: Any) -> list[tuple[Any, Any]]:
        steps, is_first, is_last = range(self.accumulate_steps), self.stage_id == 0, self.is_pipeline_last_stage()
        if not (is_first or is_last):
            return [(None, None) for _ in steps]
        if isinstance(data, Iterator):
            return [tuple(next(data)) for _ in steps]
        inputs, labels = data[0] if is_first else None, data[1] if is_last and len(data) > 1 else None
        return [(self._part(inputs, step), self._part(labels, step)) for step in steps]

    def _loss(self, output: Any, label: Any) -> Tensor:
        if (loss_fn := self._layers._loss_fn[self._loss_fn_idx]) is None:
            raise AssertionError("The PipelineLayer has no loss_fn.")
        return loss_fn(output, label)

    def _objective(self, output: Any, label: Any) -> Tensor:
        """A micro-batch's share of what the batch differentiates."""
        self._losses.append((loss := self._loss(output, label)).detach())
        share = loss.sum() if self._delay_scale_loss else loss.sum() / self.accumulate_steps
        return self._scaler.scale(share) if self._scaler else share

    def _pass_along(self, inputs: Any) -> tuple[Any, Any]:
        """Run one micro-batch through the stages, with no backward pass. Returns this stage's input and output."""
        connection, ranks = self.pp_group.process_group, self.pp_group.ranks
        if self.stage_id > 0:
            c10d.recv_object_list(header := [None], ranks[self.stage_id - 1], connection)
            values = [torch.empty(one.shape, dtype=one.dtype, device=place.default()) for one in _leaves(header)]
            for value, model in zip(values, _leaves(header)):
                c10d.recv(value, ranks[self.stage_id - 1], connection)
                value.requires_grad_(model.requires_grad)
            inputs = _filled(header[0], [value.clone() for value in values])
        received, output = _outline(inputs), self._layers(inputs)
        if not self.is_pipeline_last_stage():
            c10d.send_object_list([_outline(output)], ranks[self.stage_id + 1], connection)
            for tensor in nested.find(Tensor, output):
                c10d.send(tensor._t.detach().contiguous(), ranks[self.stage_id + 1], connection)
        return received, output

    @contextlib.contextmanager
    def _leaving_no_trace(self) -> Iterator[None]:
        """Undo the random draws and the running statistics of a trial pass."""
        tracker, device = get_rng_state_tracker(), place.default()
        streams = tracker.get_states_tracker()
        statistics = [one for name, one in self._layers.named_parameters() if name.endswith(("_mean", "_variance"))]
        saved = [(tensor, tensor._t.detach().clone()) for tensor in (*statistics, *self._layers.buffers())]
        with torch.random.fork_rng([] if device.type == "cpu" else [device]), stream.detour():
            yield
        tracker.set_states_tracker(streams)
        for tensor, value in saved:
            tensor.data = wrap(value)

    def _new_schedule(self, inputs: Any) -> Any:
        # torch fixes the shapes beforehand. Its own trial pass would feed uninitialised ids to the layers.
        from torch.distributed import pipelining

        with self._leaving_no_trace():
            received, output = self._pass_along(inputs)
        sent, is_first, is_last = _outline(output), self.stage_id == 0, self.is_pipeline_last_stage()

        def run(*values: torch.Tensor) -> Any:
            inputs, label = next(self._pending)
            # Copies, because a layer may write into its input, and torch's are leaves.
            output = self._layers(inputs if is_first else _filled(received, [value.clone() for value in values]))
            if is_last:
                return self._objective(output, label)._t.reshape(1)
            if _signature(_outline(output)) != _signature(sent):
                raise errors.unimplemented("A stage's outputs must have the same shapes for inputs of the same shapes.")
            return tuple(tensor._t.contiguous() for tensor in nested.find(Tensor, output))

        token = (torch.empty(1, device="meta", requires_grad=is_last),)
        stage = pipelining.PipelineStage(
            _Stage(run),
            self.stage_id,
            self.num_stages,
            place.default(),
            input_args=token if is_first else _leaves(received),
            output_args=token if is_last else _leaves(sent),
            group=self.pp_group.process_group,
        )
        kind = pipelining.Schedule1F1B if self.accumulate_steps >= self.num_stages else pipelining.ScheduleGPipe
        return kind(stage, self.accumulate_steps, lambda objective, _: objective.sum(), scale_grads=False)

    def _run_schedule(self, batches: list[tuple[Any, Any]]) -> None:
        trained = [parameter.stop_gradient for parameter in self._layers.parameters()]
        purpose = _signature(_outline([inputs for inputs, _ in batches])), trained
        changes = torch.tensor(int(purpose != self._scheduled_for), device=place.default())
        c10d.all_reduce(changes, group=self.pp_group.process_group)
        if changes:
            self._schedule, self._scheduled_for = self._new_schedule(batches[0][0]), purpose
        # The stages take their data from `_pending`, since it may hold more than tensors. torch only counts tokens.
        self._pending, tokens = iter(batches), torch.zeros(len(batches), device=place.default())
        self._schedule.step(*[tokens][: self.stage_id == 0], target=tokens, return_outputs=False)

    def _shared_loss(self, each: bool = False) -> Tensor:
        """The mean of the last stage's losses, or each of them, on all stages."""
        result: list[Any] = [None]
        if self.is_pipeline_last_stage():
            losses = torch.stack([loss._t for loss in self._losses]).cpu()
            result = [losses if each else losses.mean(0)]
        if self.pp_group.is_member():
            c10d.broadcast_object_list(result, self.pp_group.ranks[-1], self.pp_group.process_group)
        return wrap(result[0].to(place.default()))

    def forward_backward_pipeline(
        self, data: Any, scaler: Any = None, static_scheduler: bool = False, return_micro_batch_loss: bool = False
    ) -> Tensor:
        """Accumulate the gradients of the mean loss, or with `delay_scale_loss` of the sum. Returns the mean."""
        if static_scheduler:
            raise errors.unimplemented("static_scheduler is not supported.")
        batches, self._losses, self._scaler = self._micro_batches(data), [], scaler
        if self.num_stages > 1:
            self._run_schedule(batches)
        else:
            for inputs, label in batches:
                self._objective(self._layers(inputs), label).backward()
        self._layers.allreduce_shared_weight_gradients()
        return self._shared_loss(return_micro_batch_loss)

    def train_batch(
        self,
        data: Any,
        optimizer: Any,
        lr_scheduler: Any = None,
        scaler: Any = None,
        loss_fn_idx: int = 0,
        return_micro_batch_loss: bool = False,
    ) -> Tensor:
        """One step on `data`: [inputs, labels], or an iterator of such pairs for the micro-batches."""
        self._layers.train()
        self._loss_fn_idx = loss_fn_idx
        loss = self.forward_backward_pipeline(data, scaler, return_micro_batch_loss=return_micro_batch_loss)
        for parameter in self._layers.parameters() if self._delay_scale_loss else ():
            if (gradient := parameter._gradient_values()) is not None:
                gradient.data.div_(self.accumulate_steps)
        if scaler:
            scaler.step(optimizer)
            scaler.update()
        else:
            optimizer.step()
        optimizer.clear_grad()
        if lr_scheduler:
            lr_scheduler.step()
        return loss

    def eval_batch(
        self, data: Any, compute_loss: bool = False, loss_fn_idx: int = 0, return_host_tensor: bool = False
    ) -> Any:
        """The batch's mean loss, or else this stage's output for each micro-batch."""
        self._layers.eval()
        self._loss_fn_idx, self._losses, outputs = loss_fn_idx, [], []
        with torch.no_grad():
            for inputs, label in self._micro_batches(data):
                output = self._pass_along(inputs)[1]
                if not compute_loss:
                    outputs.append(
                        nested.replace(Tensor, lambda one: one.cpu(), output) if return_host_tensor else output
                    )
                elif self.is_pipeline_last_stage():
                    self._losses.append(self._loss(output, label))
        return self._shared_loss() if compute_loss else outputs
