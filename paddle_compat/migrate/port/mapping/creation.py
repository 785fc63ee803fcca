"""New tensors, and dtypes."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ...._core.era import ASSIGN_NARROWS_FLOAT64, FULL_IS_ALWAYS_FLOAT, UNIFORM_STARTS_AT_MINUS_ONE
from ._entry import DType, Sizes, known, made_of, ports, table


def as_dtype(dtype: Any) -> Any:
    """A torch dtype from a name such as "float32", or from a NumPy type."""
    if dtype is None or isinstance(dtype, torch.dtype):
        return dtype
    name = getattr(dtype, "__name__", str(dtype))
    return getattr(torch, {"int": "int64", "float": "float32" if name == dtype else "float64"}.get(name, name))


@ports("common_ops_import.convert_dtype")
def dtype_name(dtype: Any) -> str:
    """Such as "float32", which NumPy takes too."""
    return str(as_dtype(dtype)).removeprefix("torch.")


@ports("to_tensor")
def to_tensor(
    data: Any, dtype: DType = None, place: Any = None, stop_gradient: bool = True, *, device: Any = None
) -> Tensor:
    """A copy of numbers, an array or tensors, outside the graph. Floats in a list get the default dtype."""
    if known(stop_gradient is True and made_of(data, int, float, bool)):
        return torch.tensor(data, dtype=dtype, device=device if place is None else place)
    if isinstance(data, (list, tuple)) and data and not isinstance(data[0], (int, float)):
        made = torch.stack([to_tensor(item, dtype, device=device) for item in data])
        if dtype is None and made.dtype == torch.float64 and not isinstance(data[0], Tensor):
            made = made.to(torch.get_default_dtype())
    elif isinstance(data, Tensor):
        made = data.detach().to(dtype=as_dtype(dtype), copy=True)
    else:
        made = torch.tensor(data.copy() if hasattr(data, "strides") else data, dtype=as_dtype(dtype), device=device)
    return made.to(device=place).requires_grad_(not stop_gradient and made.is_floating_point())


@ports("assign")
def assign(x: Any, output: Any = None) -> Tensor:
    """A copy of `x`, written into `output` if that is given."""
    if known(output is None and isinstance(x, Tensor)):
        return x.clone()
    if not hasattr(x, "dtype"):
        raise NotImplementedError("assign was ported for tensors and arrays, and not for lists and numbers")
    value = x if isinstance(x, Tensor) else to_tensor(x)
    if not isinstance(x, Tensor) and value.dtype == torch.float64 and ASSIGN_NARROWS_FLOAT64:
        value = value.float()
    if output is None:
        return value.clone()
    return set_value(output, value) if output.is_leaf and output.requires_grad else output.copy_(value)


@ports("Tensor.set_value")
def set_value(x: Tensor, value: Any) -> Tensor:
    """Overwrite a tensor or a parameter with a tensor or an array, unseen by autograd."""
    x.data.copy_(torch.as_tensor(value).detach())
    return x


for _name in ("zeros", "ones", "empty", "rand", "randn"):
    _call = f"torch.{_name}(shape, dtype=dtype, device=device)"
    table("shape: Sizes, dtype: DType = None, *, device: Any = None", {_name: _call})
for _name in ("zeros_like", "ones_like", "empty_like"):
    table("x: Tensor, dtype: DType = None", {_name: f"torch.{_name}(x, dtype=dtype)"})
table("", {"CPUPlace": "torch.device('cpu')"})
table("x: Tensor", {"bernoulli": "torch.bernoulli"})
table("", {"get_default_dtype": "torch.get_default_dtype"})
table("dtype: DType", {"finfo": "torch.finfo", "iinfo": "torch.iinfo"})
table("x: Tensor, dtype: DType", {"cast": "x.to(dtype)", "Tensor.astype": "x.to(dtype)"})
table("x: Tensor, diagonal=0", {"tril": "torch.tril", "triu": "torch.triu"})
table("x: Tensor, offset=0", {"diag": "torch.diag"})
table("n, dtype: DType = None, *, device: Any = None", {"randperm": "torch.randperm(n, dtype=dtype, device=device)"})


@ports("full")
def full(shape: Sizes, fill_value: Any, dtype: DType = None, *, device: Any = None) -> Tensor:
    """A tensor of one value. Without a dtype it is float, even if the value is an int."""
    if known(dtype is not None and made_of(fill_value, int, float, bool)):
        return torch.full(shape, fill_value, dtype=dtype, device=device)
    if known(dtype is None and made_of(fill_value, float)):
        return torch.full(shape, fill_value, device=device)
    if dtype is None:
        dtype = torch.bool if isinstance(fill_value, bool) and not FULL_IS_ALWAYS_FLOAT else torch.get_default_dtype()
    value = fill_value.item() if hasattr(fill_value, "item") else fill_value
    return torch.full(shape, float(value) if isinstance(value, str) else value, dtype=as_dtype(dtype), device=device)


@ports("full_like")
def full_like(x: Tensor, fill_value: Any, dtype: DType = None) -> Tensor:
    return torch.full_like(x, fill_value, dtype=dtype)


@ports("arange")
def arange(start: Any = 0, end: Any = None, step: Any = 1, dtype: DType = None, *, device: Any = None) -> Tensor:
    """Evenly spaced values. One bound alone is the end."""
    if known(end is None and step == 1):
        return torch.arange(start, dtype=dtype, device=device)
    if known(end is not None and start == 0 and step == 1):
        return torch.arange(end, dtype=dtype, device=device)
    if known(end is not None and step == 1):
        return torch.arange(start, end, dtype=dtype, device=device)
    if end is None:
        return torch.arange(0, start, step, dtype=dtype, device=device)
    return torch.arange(start, end, step, dtype=dtype, device=device)


@ports("linspace")
def linspace(start: Any, stop: Any, num: Any, dtype: DType = None, *, device: Any = None) -> Tensor:
    return torch.linspace(start, stop, num, dtype=dtype, device=device)


@ports("eye")
def eye(num_rows: Any, num_columns: Any = None, dtype: DType = None, *, device: Any = None) -> Tensor:
    """The identity matrix."""
    if num_columns is None:
        return torch.eye(num_rows, dtype=dtype, device=device)
    return torch.eye(num_rows, num_columns, dtype=dtype, device=device)


@ports("uniform")
def uniform(shape: Sizes, dtype: DType = None, min: Any = None, max: Any = 1.0, *, device: Any = None) -> Tensor:
    """Uniform draws in [min, max)."""
    if min is not None:
        return torch.empty(shape, dtype=dtype, device=device).uniform_(min, max)
    return torch.empty(shape, dtype=dtype, device=device).uniform_(-1.0 if UNIFORM_STARTS_AT_MINUS_ONE else 0.0, max)


@ports("normal")
def normal(mean: Any = 0.0, std: Any = 1.0, shape: Sizes = None, *, device: Any = None) -> Tensor:
    """Normal draws, of this shape or of that of `mean` and `std`."""
    if shape is None:
        return torch.normal(mean, std)
    return torch.normal(mean, std, shape, device=device)


@ports("randint")
def randint(low: Any = 0, high: Any = None, shape: Sizes = (1,), dtype: DType = None, *, device: Any = None) -> Tensor:
    """Whole numbers below `high`, or below `low` if only that is given."""
    if high is None:
        return torch.randint(low, shape, dtype=dtype, device=device)
    return torch.randint(low, high, shape, dtype=dtype, device=device)


@ports("meshgrid")
def meshgrid(*args: Any) -> Any:
    return torch.meshgrid(*args, indexing="ij")
