"""A sequence of layers that is cut into stages, of which each worker builds one."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from ...._core import errors, nested
from ...._core.tensor import Tensor
from ....nn import Layer, LayerDict
from ..._environment import get_rank
from ..._groups import Group, new_group
from ..._replicas import sum_gradients
from ...communication import stream
from .._topology import CommunicateTopology, current


class LayerDesc:
    """A Layer class with its arguments, to be built only by the worker that needs it."""

    def __init__(self, layer_func_or_spec: type[Layer], *inputs: Any, **kwargs: Any) -> None:
        if not (isinstance(layer_func_or_spec, type) and issubclass(layer_func_or_spec, Layer)):
            raise TypeError(f"LayerDesc takes a subclass of Layer, but received {layer_func_or_spec!r}")
        self.layer_func, self.inputs, self.kwargs = layer_func_or_spec, inputs, kwargs

    def build_layer(self) -> Layer:
        """A new layer."""
        return self.layer_func(*self.inputs, **self.kwargs)

    def __repr__(self) -> str:
        arguments = [*map(repr, self.inputs), *(f"{key}={value!r}" for key, value in self.kwargs.items())]
        return f"{self.layer_func.__name__}({', '.join(arguments)})"


class SharedLayerDesc(LayerDesc):
    """A layer whose `shared_weight_attr` is one weight in all places with the same `key`."""

    def __init__(
        self,
        key: str,
        layer_func: type[Layer],
        forward_func: Callable[..., Any] | None = None,
        shared_weight_attr: str | list[str] = "weight",
        *inputs: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(layer_func, *inputs, **kwargs)
        self.layer_name, self.forward_func = key, forward_func
        self.shared_weight_attr = [shared_weight_attr] if isinstance(shared_weight_attr, str) else shared_weight_attr


class SegmentLayers:
    """Chooses where the stages start: "uniform", "layer:PATTERN" for equal numbers of some class, or a list."""

    def __init__(
        self,
        layers_desc: Sequence[Any],
        num_parts: int,
        method: str | list[int] = "uniform",
        num_virtual_pipeline_stage: int | None = None,
    ) -> None:
        self._layers_desc, self.method = layers_desc, method
        self.num_items, self.num_parts = len(layers_desc), num_parts * (num_virtual_pipeline_stage or 1)
        if self.num_items < self.num_parts:
            raise AssertionError(f"{self.num_items} layers are too few for {self.num_parts} stages.")

    def do_segment(self) -> list[int]:
        """The position of each stage's first layer, and then the number of layers."""
        if isinstance(self.method, list):
            bounds = [*self.method, self.num_items] if len(self.method) == self.num_parts else self.method
            if bounds != sorted(bounds) or (bounds[0], bounds[self.num_parts :]) != (0, [self.num_items]):
                raise ValueError(f"{self.method} does not cut {self.num_items} layers into {self.num_parts} stages.")
            return bounds
        if self.method == "uniform":
            size, extra = divmod(self.num_items, self.num_parts)
            return [0, *itertools.accumulate([size] * (self.num_parts - extra) + [size + 1] * extra)]
        if not self.method.startswith("layer:"):
            raise ValueError(f"seg_method must be 'uniform', 'layer:NAME' or a list, but is {self.method!r}")
        pattern = re.compile(self.method.removeprefix("layer:"), re.IGNORECASE)
        ends = [at + 1 for at, layer in enumerate(self._layers_desc) if pattern.search(_name_of(layer))]
        size, extra = divmod(len(ends), self.num_parts)
        if extra or not size:
            raise AssertionError(
                f"{len(ends)} layers match {self.method!r}: not a multiple of {self.num_parts} stages."
            )
        return [0, *ends[size - 1 : -1 : size], self.num_items]


def _name_of(layer: Any) -> str:
    kind = layer.layer_func if isinstance(layer, LayerDesc) else type(layer) if isinstance(layer, Layer) else layer
    return getattr(kind, "__name__", "")


class PipelineLayer(Layer):
    """This worker's stage of `layers`, which are LayerDescs, Layers or functions. Each takes the last one's result."""

    def __init__(
        self,
        layers: Sequence[Any],
        num_stages: int | None = None,
        topology: CommunicateTopology | None = None,
        loss_fn: Any = None,
        seg_method: str | list[int] = "uniform",
        recompute_interval: int = 0,
        recompute_ctx: dict[str, Any] | None = None,
        num_virtual_pipeline_stages: int | None = None,
        use_cudagraph: bool = False,
        use_dualpipev: bool = False,
    ) -> None:
        super().__init__()
        if num_stages is None and topology is None:
            raise ValueError("PipelineLayer needs num_stages or topology.")
        if (num_virtual_pipeline_stages or 1) > 1 or use_dualpipev:
            raise errors.unimplemented("A worker can hold one stage only: virtual stages are not supported.")
        self._topo = topology or current().topology()
        self._num_stages, self._stage_id = self._topo.get_dim("pipe"), self._topo.get_coord(get_rank()).pipe
        if num_stages not in (None, self._num_stages):
            raise AssertionError(f"num_stages is {num_stages}, but the job's pp_degree is {self._num_stages}.")
        self.layers = self._layers_desc = list(layers)
        self._loss_fn = loss_fn if isinstance(loss_fn, list) else [loss_fn]
        self._recompute_interval, self._num_virtual_pipeline_stages = recompute_interval, 1
        self.segment_parts = SegmentLayers(self.layers, self._num_stages, seg_method).do_segment()
        self._start_pos, self._end_pos = self.segment_parts[self._stage_id : self._stage_id + 2]
        self.shared_layers = LayerDict()
        self.run_function = [self._build(at) for at in range(self._start_pos, self._end_pos)]
        self._ties = self._tie_shared_weights()

    def _build(self, position: int) -> Callable[..., Any]:
        item = self.layers[position]
        if isinstance(item, SharedLayerDesc):
            if item.layer_name not in self.shared_layers:
                self.shared_layers[item.layer_name] = item.build_layer()
            layer = self.shared_layers[item.layer_name]
            return layer if item.forward_func is None else partial(item.forward_func, layer)
        item = item.build_layer() if isinstance(item, LayerDesc) else item
        return self.add_sublayer(str(position), item) if isinstance(item, Layer) else item

    def _tie_shared_weights(self) -> list[tuple[list[Any], Group]]:
        """Make the copies of each shared weight equal. Returns this stage's copies, with the workers that have one."""
        uses = [(at, item) for at, item in enumerate(self.layers) if isinstance(item, SharedLayerDesc)]
        ties = []
        for key, names in {item.layer_name: item.shared_weight_attr for _, item in uses}.items():
            stages = {self.get_stage_from_index(at) for at, item in uses if item.layer_name == key}
            for pipeline in self._topo.get_comm_list("pipe"):
                if (group := new_group([pipeline[stage] for stage in stages])).is_member():
                    weights = [getattr(self.shared_layers[key], name) for name in names]
                    for weight in weights:
                        weight.is_firstly_shared = group.rank == 0
                        stream.broadcast(weight, group.ranks[0], group)
                    ties.append((weights, group))
        return ties

    def allreduce_shared_weight_gradients(self) -> None:
        """Sum the gradients of each shared weight over the stages that use it."""
        for weights, group in self._ties:
            sum_gradients(weights, group)

    def get_stage_from_index(self, layer_idx: int) -> int:
        """The stage that holds a layer."""
        return next(stage for stage, end in enumerate(self.segment_parts[1:]) if layer_idx < end)

    def get_num_virtual_stages(self) -> int:
        """How many stages a worker holds."""
        return self._num_virtual_pipeline_stages

    def forward(self, input: Any, chunk_id: int | None = None) -> Any:
        from ..recompute import chain, recompute  # That module needs this package's tracker.

        size = self._recompute_interval or len(self.run_function) or 1
        for start in range(0, len(self.run_function), size):
            run = chain(self.run_function[start : start + size])
            takes_gradient = any(not tensor.stop_gradient for tensor in nested.find(Tensor, input))
            input = recompute(run, input) if self._recompute_interval and takes_gradient else run(input)
        return input
