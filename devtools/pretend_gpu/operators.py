"""Which of torch's operators the device has, and what each checks. The facts are those that torch is generated from."""

from __future__ import annotations

import ctypes
import enum
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch.utils._pytree import tree_leaves, tree_map_only


class Trait(enum.IntFlag):
    """The same bits as in backend.cpp."""

    ONE_DEVICE = 1
    HOST_INDICES = 2
    ANY_DEVICES = 4
    COPIES = 8
    WAITS = 16
    NO_INTEGERS = 32
    NO_KERNEL = 64


# Their shared kernels pick one for the device, which this torch does not have.
_PICK_A_KERNEL = ("convolution", "convolution_backward", "copy_")
# What the declarations do not say, from the kernels themselves.
_TRAITS = {
    Trait.HOST_INDICES: "index _index_put_impl_",
    Trait.ANY_DEVICES: "_ctc_loss _ctc_loss_backward is_set_to",
    Trait.COPIES: "copy_",
    Trait.WAITS: """_local_scalar_dense _unique _unique2 bincount equal masked_select nonzero repeat_interleave
        unique_consecutive unique_dim unique_dim_consecutive""",
}
_WITHOUT_INTEGERS_ON_CUDA = "addbmm addmm addmv baddbmm bmm convolution dot mm vdot".split()
_RECURRENT = [f"{name}.{form}" for name in ("lstm", "gru", "rnn_tanh", "rnn_relu") for form in ("input", "data")]

_library = torch.library.Library("aten", "IMPL")


def _declared(kind: str) -> Iterator[tuple[str, str, int, bool]]:
    """Name, overload, traits and whether it is for sparse tensors, of each kernel to stand in for."""
    import torchgen
    from torchgen.gen import parse_native_yaml
    from torchgen.model import DeviceCheckType, DispatchKey

    folder = Path(torchgen.__file__).parent / "packaged/ATen/native"
    functions, kernels = parse_native_yaml(str(folder / "native_functions.yaml"), str(folder / "tags.yaml"))
    by_name = {function.func.name: function for function in functions}

    def has(function: Any, key: str) -> bool:
        index = kernels[DispatchKey.parse(key)]
        delegate = None if "Sparse" in key else by_name.get(function.structured_delegate)
        return index.has_kernel(function) or (delegate is not None and index.has_kernel(delegate))

    for function in functions:
        name, overload = str(function.func.name.name), function.func.name.overload_name
        traits = sum(trait for trait, names in _TRAITS.items() if name in names.split())
        traits += Trait.ONE_DEVICE * (function.device_check is DeviceCheckType.ExactSame)
        traits += Trait.NO_INTEGERS * (kind == "cuda" and name.rstrip("_") in _WITHOUT_INTEGERS_ON_CUDA)
        for layout in ("", "Sparse"):
            if (name in _PICK_A_KERNEL and not overload and not layout) or (
                has(function, f"{layout}CPU") and has(function, layout + kind.upper())
            ):
                yield name, overload, traits, bool(layout)
            elif not layout and has(function, "CPU") and not function.has_composite_kernel:
                yield name, overload, Trait.NO_KERNEL, False


def _through_the_host(name: str) -> Callable[..., Any]:
    """cuDNN runs a recurrent layer whole. In its place, the CPU's does, between copies that pass gradients."""
    packet, _, overload = name.partition(".")
    operator = getattr(getattr(torch.ops.aten, packet), overload or "default")

    def run(*arguments: Any) -> Any:
        placed = [*arguments[:1], *arguments[2:]] if overload == "data" else arguments  # Batch sizes are on the host.
        devices = {value.device for value in tree_leaves(placed) if isinstance(value, torch.Tensor)}
        torch._check(len(devices) == 1, lambda: "Input and parameter tensors are not at the same device")
        results = operator(*tree_map_only(torch.Tensor, lambda value: _Unwatched.apply(value, "cpu"), arguments))
        return tree_map_only(torch.Tensor, lambda value: _Unwatched.apply(value, arguments[0].device), results)

    return run


class _Unwatched(torch.autograd.Function):
    """A copy that the real device would not make, and that is therefore no stall."""

    @staticmethod
    def forward(ctx: Any, value: torch.Tensor, device: Any) -> torch.Tensor:
        ctx.device = value.device
        return torch.empty_like(value, device=device).copy_(value, non_blocking=True)

    @staticmethod
    def backward(ctx: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None]:
        return _Unwatched.apply(gradient, ctx.device), None


def _widening(name: str) -> dict[str, Callable[..., torch.Tensor]]:
    """CUDA's softmax sums half precision in float32, and can give that as its result."""
    forward, backward = getattr(torch.ops.aten, name).out, getattr(torch.ops.aten, f"{name}_backward_data")

    def run(x: torch.Tensor, dim: int, widens: bool) -> torch.Tensor:
        wide = x.float() if x.dtype in (torch.float16, torch.bfloat16) else x
        return forward(wide, dim, False, out=wide.new_empty(x.shape)).to(wide.dtype if widens else x.dtype)

    def run_backward(gradient: torch.Tensor, output: torch.Tensor, dim: int, dtype: torch.dtype) -> torch.Tensor:
        target = {backward.out._schema.arguments[-1].name: gradient.new_empty(gradient.shape)}
        return backward.out(gradient, output, dim, gradient.dtype, **target).to(dtype)

    return {name: run, f"{name}_backward_data": run_backward}


def register(backend: ctypes.CDLL, kind: str, folder: Path) -> None:
    """Give the device its kernels. The table takes seconds to make, so it is kept in `folder`."""
    table, key = folder / f"{kind}.json", kind.upper()
    if not table.exists():
        table.write_text(json.dumps(list(_declared(kind))))
    own: dict[str, Callable[..., Any]] = {}
    if kind == "cuda":
        own = {**_widening("_softmax"), **_widening("_log_softmax"), "record_stream": lambda *_: None}
        questions = [f"_use_{library}_ctc_loss{form}" for library in ("cudnn", "miopen") for form in ("", ".Tensor")]
        own |= dict.fromkeys(questions, lambda *_: False)
    for name, overload, traits, is_sparse in json.loads(table.read_text()):
        if overload or name not in own:
            backend.pretend_add_op(name.encode(), overload.encode(), traits, is_sparse)
    for name, kernel in own.items():
        _library.impl(name, kernel, key)
    for name in [*_RECURRENT, "lstm_cell", "gru_cell"]:
        for level in (key, f"Autograd{key}"):
            _library.impl(name, _through_the_host(name), level)
