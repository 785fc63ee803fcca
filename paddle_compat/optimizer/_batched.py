"""The fast path: parameters that take the same update go through torch's list kernels together."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import torch

from .._core import errors, row_sparse
from .._core.selected_rows import SelectedRowsTensor
from .._core.tensor import describe
from .._core.torch_private import foreach
from .._ir.program import Block
from ._base import Optimizer
from ._hooks import Pairs, overrides, pairs_of
from ._rate import LearningRate, rate_factor
from ._state import OptimizerState, full_dtype_of, stored_part


class Batch:
    """Parameters alike in device, dtype, learning rate, counters and `setting`.

    Its tensors are contiguous, and float32 or float64, as the fused kernels need. Those that are stored in
    another form are copies, which `commit` writes back. With `by_rows`, they hold the rows of one
    parameter that its row-sparse gradient has.
    """

    def __init__(
        self,
        optimizer: BatchedOptimizer,
        pairs: Pairs,
        rate: float,
        counters: Sequence[float],
        setting: Any,
        by_rows: bool = False,
    ) -> None:
        self.rate, self.counters, self.setting = rate, counters, setting
        self._optimizer, self.is_sparse = optimizer, isinstance(pairs[0][1], SelectedRowsTensor)
        self._rows: torch.Tensor | None
        self._rows, values = row_sparse.merged(pairs[0][1]._stored) if by_rows else (None, None)
        self._params = [param for param, _ in pairs]
        self.dtype, self.device = full_dtype_of(self._params[0]), self._params[0]._t.device
        if not self.dtype.is_floating_point:
            raise errors.not_found(f"No optimizer can update {self._params[0].name}, {describe(self._params[0]._t)}.")
        self._accumulators = optimizer._accumulator_finder(self._params)
        self._copies: list[tuple[torch.Tensor, torch.Tensor]] = []
        stored = [param._t.data for param in self._params]  # Through `.data`, an update counts as no in-place write.
        self._shapes = [weight.shape for weight in stored]
        if optimizer._has_master(self._params[0]):
            self.weights = self._working([self._master(param) for param in self._params])
            self._copies += zip(stored, self.weights)
        else:
            self.weights = self._working(stored)
        if values is None:
            self.grads = self._working([grad._t for _, grad in pairs], is_written=False)
        else:
            self.grads = [values.to(self.device, self.dtype).contiguous()]

    def _master(self, param: Any) -> torch.Tensor:
        master = self._optimizer._master_weights[param.name]
        master._t = master._t.to(self.device)  # One from a checkpoint may be elsewhere.
        return master._t

    def _working(self, stored: list[torch.Tensor], is_written: bool = True) -> list[torch.Tensor]:
        tensors: list[torch.Tensor] = []
        dtype, device, rows = self.dtype, self.device, self._rows
        for tensor, shape in zip(stored, self._shapes):
            if tensor.shape != shape:
                param = self._params[len(tensors)]
                raise errors.invalid_argument(
                    f"{param.name} is {describe(param._t)}, but its gradient or optimizer state is {describe(tensor)}."
                )
            if rows is not None or tensor.dtype is not dtype or not tensor.is_contiguous() or tensor.device != device:
                copy = (
                    (tensor if rows is None else tensor.index_select(0, rows.to(tensor.device)))
                    .to(device, dtype)
                    .contiguous()
                )
                if is_written:
                    self._copies.append((tensor, copy))
                tensor = copy
            tensors.append(tensor)
        return tensors

    def scalar(self, value: float) -> Any:
        """A number for a list kernel. On a CPU those make a tensor of it for each entry, unless it is one already."""
        return torch.scalar_tensor(value, dtype=self.dtype) if self.device.type == "cpu" else value

    def state(self, name: str, index: int | None = None) -> list[torch.Tensor]:
        """Each parameter's accumulator of this kind, or one entry along its first axis."""
        stored = self._accumulators(name)
        return self._working(stored if index is None else [tensor[index] for tensor in stored])

    def set_counter(self, name: str, value: float) -> None:
        """Give each parameter's counter of this kind a new value."""
        counters = list(map(stored_part, self._accumulators(name)))
        foreach.copy_(counters, [torch.scalar_tensor(value, dtype=counters[0].dtype)] * len(counters))

    def commit(self) -> None:
        """Write the working copies back."""
        if self._rows is not None:
            for target, copy in self._copies:
                target.index_copy_(0, self._rows.to(target.device), copy.to(target))
        elif self._copies:
            foreach.copy_([target for target, _ in self._copies], [copy for _, copy in self._copies])
        for param in self._params:
            param._write_back(counted=False)


def _values(counters: list[torch.Tensor]) -> list[float]:
    return [(counter if counter.numel() == 1 else counter[(0,) * counter.ndim]).item() for counter in counters]


class BatchedOptimizer(Optimizer):
    """The base of the built-in optimizers. Each says which state it needs, and how to update a `Batch`."""

    _group_options: tuple[str, ...] = ()
    # Only the rows of a row-sparse gradient are updated: the others would stay as they are, or are meant to.
    _lazy_mode = False

    def _add_moments_pows(self, p: Any) -> None:
        """Make the accumulators of one parameter, or of its master weight."""

    def _counter_names(self) -> tuple[str, ...]:
        """The counters whose values `_update` finds in `batch.counters`."""
        return ()

    def _setting(self, param: Any) -> Hashable:
        """Whatever else differs between parameters, for `batch.setting`."""
        return None

    def _update(self, batch: Batch) -> None:
        raise NotImplementedError

    def _set_options(self, **options: Any) -> None:
        """Keep the options that a parameter group can change, each as an attribute with a leading underscore."""
        self._default_dict, self._group_options = options, tuple(options)
        vars(self).update((f"_{option}", value) for option, value in options.items())

    def _update_param_group(self, parameters: dict[str, Any]) -> Any:
        for option in self._group_options:
            if option in parameters or option in self._default_dict:
                setattr(self, f"_{option}", parameters.get(option, self._default_dict.get(option)))
        return parameters.get("params")

    def _create_accumulators(self, block: Block, parameters: Any) -> None:
        for param in self._update_param_group(parameters) if isinstance(parameters, dict) else parameters:
            if param.name not in self._already_create_accumulator:
                self._add_moments_pows(self._create_master_weight(param) if self._has_master(param) else param)
                self._already_create_accumulator.add(param.name)

    def _append_optimize_op(self, block: Block, param_and_grad: Any) -> None:
        pair = self._update_param_group(param_and_grad) if isinstance(param_and_grad, dict) else param_and_grad
        with torch.no_grad():
            self._update_together([tuple(pair)], float(self._create_param_lr(pair)), lambda param: 1.0)

    def _update_parameters(self, block: Block, parameters_and_grads: Any) -> None:
        pairs = [pair for pair in pairs_of(parameters_and_grads) if pair[1] is not None and not pair[0].stop_gradient]
        # A parameter that is listed twice takes two steps, one after the other.
        has_repeats = len({param.name for param, _ in pairs}) < len(pairs)
        if has_repeats or any(overrides(self, hook.__name__, hook) for hook in _PER_PARAMETER_HOOKS):
            return super()._update_parameters(block, parameters_and_grads)
        if isinstance(parameters_and_grads, dict):
            self._update_param_group(parameters_and_grads)
        self._update_together(pairs, self._global_learning_rate()._t.item(), rate_factor)

    def _accumulator_finder(self, params: Sequence[Any]) -> Callable[[str], list[torch.Tensor]]:
        """A function from a kind of accumulator to those of these parameters."""
        if any(overrides(self, hook.__name__, hook) for hook in _LOOK_UP_HOOKS):
            return lambda name: [self._get_accumulator_master(name, param)._t for param in params]
        if self._multi_precision:
            params = [self._master_weights[param.name] if self._has_master(param) else param for param in params]
        owners = [param.name for param in params]

        def find(name: str) -> list[torch.Tensor]:
            by_owner = self._accumulators[self._kind(name)]
            return [by_owner[owner]._t for owner in owners]

        return find

    def _update_together(self, pairs: Pairs, rate: float, factor: Callable[[Any], float]) -> None:
        pairs = [
            pair for pair in pairs if pair[0]._t.numel() and (type(pair[1]) is not SelectedRowsTensor or pair[1].size)
        ]
        counters: Any = itertools.repeat(())
        if pairs and (names := self._counter_names()):
            find = self._accumulator_finder([param for param, _ in pairs])
            counters = zip(*[_values(find(name)) for name in names])
        alike: dict[Any, Pairs] = collections.defaultdict(list)
        for pair, counts in zip(pairs, counters):
            param, value = pair[0], pair[0]._t
            alone = param.name if type(pair[1]) is SelectedRowsTensor else None
            alike[factor(param), counts, self._setting(param), alone, value.dtype, value.device].append(pair)
        for (scale, counts, setting, alone, *_), members in alike.items():
            batch = Batch(self, members, rate * scale, counts, setting, self._lazy_mode and alone is not None)
            self._update(batch)
            batch.commit()


_PER_PARAMETER_HOOKS = (BatchedOptimizer._append_optimize_op, LearningRate._create_param_lr)
_LOOK_UP_HOOKS = (OptimizerState._get_accumulator, OptimizerState._get_accumulator_master)
