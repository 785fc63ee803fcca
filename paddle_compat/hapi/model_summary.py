"""`paddle.summary`: a table of a network's layers, shapes and parameters."""

from __future__ import annotations

import dataclasses
import math
import numbers
from typing import Any

import numpy as np

from .. import nn
from ..static import InputSpec
from ..tensor import rand
from ..utils import flatten
from ._probe import run_watched

_HEADINGS = {"Layer (type)": 15, "Input Shape": 20, "Output Shape": 20, "Param #": 15}  # With their least widths.
_MEGABYTES_EACH = 4 / 2**20  # Every element counts as a float32.


@dataclasses.dataclass
class _Row:
    cells: tuple[str, ...]
    outputs: int
    params: int
    trainable: int


def _shapes(value: Any, otherwise: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [_shapes(item, otherwise) for item in value]
    return list(value.shape) if hasattr(value, "shape") else otherwise


def _elements(values: Any) -> int:
    return sum(math.prod(value.shape) for value in flatten(values) if hasattr(value, "shape"))


def _is_shape(size: Any) -> bool:
    return isinstance(size, (list, tuple)) and all(n is None or isinstance(n, numbers.Integral) for n in size)


def _example(size: Any, dtype: Any) -> Any:
    """A random input of this size, or a list of them for a list of sizes."""
    if isinstance(size, InputSpec):
        return _example(size.shape, dtype or size.dtype)
    if isinstance(size, numbers.Integral):
        return _example((size,), dtype)
    if not isinstance(size, (list, tuple)):
        raise ValueError(f"An input size is a tuple or an InputSpec, but received {size!r}")
    if not _is_shape(size):
        dtypes = dtype if isinstance(dtype, (list, tuple)) else [dtype] * len(size)
        return [_example(one, kind) for one, kind in zip(size, dtypes, strict=True)]
    if sum(n in (None, -1) for n in size) > 1:
        raise ValueError(f"Only the batch size may be None or -1, but the input size is {size}")
    dtype = dtype[0] if isinstance(dtype, (list, tuple)) else dtype
    example = rand([1 if n in (None, -1) else n for n in size])
    return example if dtype is None else example.astype(dtype)


def _is_listed(layer: nn.Layer, net: nn.Layer) -> bool:
    """Containers have no row, nor has the network itself. A fused RNN is a container that owns its weights."""
    if getattr(layer, "could_use_cudnn", False):
        return True
    return not isinstance(layer, (nn.Sequential, nn.LayerList)) and (layer is not net or not net.sublayers())


def _table(rows: list[_Row], inputs: int) -> str:
    lines = [tuple(_HEADINGS), *(row.cells for row in rows)]
    widths = [max(least, *map(len, column)) for least, column in zip(_HEADINGS.values(), zip(*lines))]
    heading, *body = [" ".join(f"{cell:^{width}}" for cell, width in zip(line, widths)) for line in lines]
    thin, thick = "-" * (sum(widths) + 5), "=" * (sum(widths) + 5)
    total, trainable = sum(row.params for row in rows), sum(row.trainable for row in rows)
    counts = {"Total": total, "Trainable": trainable, "Non-trainable": total - trainable}
    sizes = {"Input size": inputs, "Forward/backward pass size": 2 * sum(row.outputs for row in rows)}
    sizes["Params size"] = total
    sizes["Estimated Total Size"] = sum(sizes.values())
    params = [f"{kind} params: {count:,}" for kind, count in counts.items()]
    memory = [f"{kind} (MB): {count * _MEGABYTES_EACH:.2f}" for kind, count in sizes.items()]
    return "\n".join([thin, heading, thick, *body, thick, *params, thin, *memory, thin, ""])


def summary(net: nn.Layer, input_size: Any = None, dtypes: Any = None, input: Any = None) -> dict[str, Any]:
    """Print the table, from one run on `input` or on random data of `input_size`, and return the parameter counts.

    A list of sizes gives one argument each. Only the layers that run are counted.
    """
    if input_size is None and input is None:
        raise ValueError("summary needs input_size or input.")
    rows: dict[nn.Layer, _Row] = {}
    arguments = []

    def make_inputs() -> list[Any]:
        made = [input] if input is not None else _example(input_size, dtypes)
        arguments.extend(made if isinstance(made, list) else [made])
        return arguments

    def add_row(layer: nn.Layer, inputs: Any, output: Any) -> None:
        index = layer.full_name().rpartition("_")[2]
        name = f"{type(layer).__name__}-{(int(index) if index.isdigit() else len(rows)) + 1}"
        params = [param for param in layer._parameters.values() if param is not None]
        cells = (name, str(_shapes(inputs, None)), str(_shapes(output, [])), f"{_elements(params):,}")
        trainable = _elements([param for param in params if not param.stop_gradient])
        rows[layer] = _Row(cells, _elements(output), _elements(params), trainable)

    run_watched(
        net, make_inputs, [layer for layer in net.sublayers(include_self=True) if _is_listed(layer, net)], add_row
    )
    print(_table(list(rows.values()), _elements(arguments)))
    return {
        "total_params": np.int64(sum(row.params for row in rows.values())),
        "trainable_params": np.int64(sum(row.trainable for row in rows.values())),
    }
