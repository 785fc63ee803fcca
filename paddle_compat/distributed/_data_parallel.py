"""`DataParallel`, whose gradients torch's DDP averages."""

from __future__ import annotations

import contextlib
import operator
from collections.abc import Iterator, Sequence
from typing import Any

import torch
import torch.distributed as c10d

from .._core import engine, hooks, nested, row_sparse
from .._core.tensor import Tensor
from .._core.torch_private import after_backward
from ..nn import Layer
from ._environment import get_world_size
from ._groups import Group, is_initialized, resolved
from ._replicas import sum_gradients, sync_params_buffers


class Wrapper(Layer):
    """A Layer around another, whose state dict is that of the inner one."""

    def __init__(self, layers: Layer, suffix: str) -> None:
        if not isinstance(layers, Layer):
            raise TypeError(f"{type(self).__name__} takes a Layer, but received {type(layers).__name__}")
        super().__init__(layers.full_name() + suffix)
        self._layers = layers

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        return self._layers(*inputs, **kwargs)

    def state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """The inner layer's state dict, so that it loads without the wrapper."""
        return self._layers.state_dict(*args, **kwargs)

    def set_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        """Load the inner layer's state dict."""
        return self._layers.set_state_dict(*args, **kwargs)

    set_dict = load_dict = set_state_dict


class _Tap(torch.nn.Module):
    """What DDP wraps: it owns the leaves, and passes on outputs that the Layer has already computed."""

    def __init__(self, leaves: Sequence[torch.Tensor]) -> None:
        super().__init__()
        self.leaves = leaves
        self._parameters.update({str(position): leaf for position, leaf in enumerate(leaves)})  # type: ignore[misc]

    def forward(self, *outputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return outputs


def _reaches_all(outputs: Sequence[torch.Tensor], leaves: Sequence[torch.Tensor]) -> bool:
    pending: list[Any] = [torch.autograd.graph.get_gradient_edge(output).node for output in outputs]
    seen = set()
    while pending:
        if (node := pending.pop()) is not None and node not in seen:
            seen.add(node)
            pending += [following for following, _ in node.next_functions]
    return set(map(id, leaves)) <= {id(getattr(node, "variable", None)) for node in seen}


class _Tables:
    """Averages the row-sparse gradients after a backward pass. DDP takes those from torch's own modules only."""

    def __init__(self, parameters: list[Any], group: Group) -> None:
        self.parameters, self._group = parameters, group
        self._is_wanted = False
        self._handles: list[hooks.TensorHookRemoveHelper] = []

    def expect_backward(self, outputs: list[Tensor], is_wanted: bool) -> None:
        """Watch the outputs too: a worker that looked nothing up must still take part."""
        self._is_wanted = is_wanted
        for handle in self._handles:
            handle.remove()
        self._handles = [hooks.of(one._t).add(self._queue) for one in self.parameters if one._t.requires_grad]
        for output in outputs:
            if not output._t.is_leaf:
                hooks.of(output._t).add(self._queue)

    def _queue(self, gradient: torch.Tensor) -> torch.Tensor:
        if self._is_wanted and not engine.only_computes.get():
            self._is_wanted = False
            after_backward(lambda: sum_gradients(self.parameters, self._group, self._group.nranks))
        return gradient


def _sparse_tables(layers: Layer) -> set[int]:
    """The identities of the weights that their layers look up sparsely."""
    return {
        id(one.weight)
        for one in layers.sublayers(include_self=True)
        if (vars(one).get("_sparse") or vars(one).get("_is_sparse")) and hasattr(one, "weight")
    }


class DataParallel(Wrapper):
    """Runs a copy of `layers` on each worker, and averages the gradients during `backward`.

    The copies start from the first worker's values. Buffers are not kept equal after that.
    """

    def __init__(
        self,
        layers: Layer,
        strategy: Any = None,
        comm_buffer_size: int = 25,
        last_comm_buffer_size: int = 1,
        find_unused_parameters: bool = False,
        group: Group | None = None,
    ) -> None:
        super().__init__(layers, "_data_parallel")
        self.find_unused_parameters, self.grad_need_sync, self.group = find_unused_parameters, True, group
        self._bucket_megabytes = comm_buffer_size
        self._averaged: list[Any] = []
        self._reducer: Any = None
        self._tables: _Tables | None = None
        if get_world_size() > 1:
            if not is_initialized():
                raise AssertionError("Call paddle.distributed.init_parallel_env() before making a DataParallel.")
            self.group = resolved(group)
            sync_params_buffers(layers, self.group, self.group.ranks[0])
            if self.group.is_member():
                self._averaged = [one for one in layers.parameters() if not getattr(one, "no_sync", False)]

    def _set_tables_apart(self) -> _Tables:
        """At the first call, when a subclass has taken out the parameters that it averages itself."""
        sparse = _sparse_tables(self._layers)
        tables = _Tables([one for one in self._averaged if id(one) in sparse], resolved(self.group))
        self._averaged = [one for one in self._averaged if id(one) not in sparse]
        for parameter in self._averaged:
            row_sparse.keep_dense(parameter._node)
        return tables

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        if self._averaged and self._tables is None:
            self._tables = self._set_tables_apart()
        result = self._layers(*inputs, **kwargs)
        if self._tables and torch.is_grad_enabled():
            outputs = [tensor for tensor in nested.find(Tensor, result) if tensor._t.requires_grad]
            if self._tables.parameters:
                self._tables.expect_backward(outputs, self.grad_need_sync)
            self._expect_backward(outputs)
        return result

    def _expect_backward(self, outputs: list[Tensor]) -> None:
        # Freezing a parameter or changing its dtype gives it another leaf.
        leaves = [parameter._t for parameter in self._averaged if parameter._t.requires_grad]
        if not leaves:
            return
        values, known = [output._t for output in outputs], self._reducer.module.leaves if self._reducer else ()
        if len(known) != len(leaves) or not all(map(operator.is_, known, leaves)):
            self._reducer = self._new_reducer(leaves, values)
        if self.grad_need_sync:
            for output, value in zip(outputs, self._reducer(*values)):
                if not output._t.is_leaf:
                    output._t = value

    def _new_reducer(self, leaves: list[torch.Tensor], outputs: list[torch.Tensor]) -> Any:
        # Unlike torch, Paddle always looks for unused parameters in the first pass.
        connection = resolved(self.group).process_group
        searches = self.find_unused_parameters or (bool(outputs) and not _reaches_all(outputs, leaves))
        votes = torch.tensor(int(searches), device=leaves[0].device)
        c10d.all_reduce(votes, group=connection)
        return torch.nn.parallel.DistributedDataParallel(
            _Tap(leaves),
            init_sync=False,
            process_group=connection,
            bucket_cap_mb=self._bucket_megabytes,
            find_unused_parameters=bool(votes),
        )

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """Let the gradients of forward passes in this block add up locally, until a later pass averages them."""
        before, self.grad_need_sync = self.grad_need_sync, False
        try:
            yield
        finally:
            self.grad_need_sync = before

    def scale_loss(self, loss: Tensor) -> Tensor:
        """Paddle 1's step before `backward`. The loss stays as it is, because gradients are averaged."""
        return loss

    def apply_collective_grads(self) -> None:
        """Paddle 1's step after `backward`, which has already done the work."""

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_reducer": None}
