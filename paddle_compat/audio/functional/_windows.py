"""Window functions. Each shape is symmetric; a periodic window is the next longer one without its last sample."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor

from ..._core import errors, place
from ..._core.dtype import to_torch
from ..._dispatch import op
from ..._ops.creation._factories import settle

__all__ = ["bartlett_window", "blackman_window", "get_window", "hamming_window", "hann_window", "kaiser_window"]

# A shape takes `n`, the offsets of the samples from the middle, and then its own parameters.


def _distance(n: Tensor) -> Tensor:
    """0 in the middle and 1 at both ends."""
    return n.abs() * 2 / (len(n) - 1)


def _cosines(n: Tensor, weights: Sequence[float]) -> Tensor:
    orders = torch.arange(len(weights), dtype=n.dtype, device=n.device)
    return torch.cos(math.pi * torch.outer(_distance(n), orders)) @ n.new_tensor(weights)


def _bohman(n: Tensor) -> Tensor:
    x = _distance(n)
    return torch.where(x < 1, (1 - x) * torch.cos(math.pi * x) + torch.sin(math.pi * x) / math.pi, 0)


def _tukey(n: Tensor, alpha: float = 0.5) -> Tensor:
    if alpha <= 0:
        return torch.ones_like(n)
    return (1 - torch.cos(math.pi * ((1 - _distance(n)) / min(alpha, 1)).clamp(max=1))) / 2


def _kaiser(n: Tensor, beta: float) -> Tensor:
    return torch.i0(beta * (1 - _distance(n) ** 2).sqrt()) / torch.i0(n.new_tensor(beta))


def _exponential(n: Tensor, center: float | None = None, tau: float = 1.0) -> Tensor:
    return torch.exp(-(n if center is None else n - n[0] - center).abs() / tau)


def _taylor(n: Tensor, nbar: int = 4, sll: float = 30, norm: bool = True) -> Tensor:
    """`nbar` side lobes that lie `sll` dB under the main lobe."""
    spread = (math.acosh(10 ** (sll / 20)) / math.pi) ** 2
    orders = torch.arange(1, nbar, dtype=n.dtype, device=n.device)
    zeros = nbar**2 * (spread + (orders - 0.5) ** 2) / (spread + (nbar - 0.5) ** 2)
    squares = orders[:, None] ** 2
    poles = (1 - squares / orders**2).fill_diagonal_(1)
    weights = (orders % 2 * 2 - 1) * (1 - squares / zeros).prod(1) / poles.prod(1)
    window = 1 + torch.cos(2 * math.pi / len(n) * torch.outer(n, orders)) @ weights
    return window / (1 + weights.sum()) if norm else window


_SHAPES: dict[str, Callable[..., Tensor]] = {
    "bartlett": lambda n: 1 - _distance(n),
    "blackman": lambda n: _cosines(n, (0.42, 0.5, 0.08)),
    "bohman": _bohman,
    "cosine": lambda n: torch.cos(math.pi * n / len(n)),
    "exponential": _exponential,
    "gaussian": lambda n, std: torch.exp(-0.5 * (n / std) ** 2),
    "general_cosine": _cosines,
    "general_gaussian": lambda n, p, sig: torch.exp(-0.5 * (n / sig).abs() ** (2 * p)),
    "general_hamming": lambda n, alpha: _cosines(n, (alpha, 1 - alpha)),
    "hamming": lambda n: _cosines(n, (0.54, 0.46)),
    "hann": lambda n: _cosines(n, (0.5, 0.5)),
    "kaiser": _kaiser,
    "nuttall": lambda n: _cosines(n, (0.3635819, 0.4891775, 0.1365995, 0.0106411)),
    "taylor": _taylor,
    "triang": lambda n: 1 - n.abs() * 2 / (len(n) + len(n) % 2),
    "tukey": _tukey,
}
_NEED_PARAMETERS = {"exponential", "gaussian", "general_cosine", "general_gaussian", "general_hamming", "kaiser"}


@op(method=False)
def get_window(window: Any, win_length: int, fftbins: bool = True, dtype: Any = "float64") -> Tensor:
    """A window by name, or by a tuple of name and parameters such as `("gaussian", 7)`. `fftbins` makes it periodic."""
    name, *parameters = window if isinstance(window, tuple) else (window,)
    if not isinstance(name, str) or name not in _SHAPES:
        raise ValueError(f"Unknown window type {name!r}. There are: {', '.join(_SHAPES)}.")
    if name in _NEED_PARAMETERS and not isinstance(window, tuple):
        raise ValueError(f"The {name!r} window needs one or more parameters: pass a tuple.")
    if name == "exponential" and not fftbins and parameters and parameters[0] is not None:
        raise ValueError("The center of a symmetric exponential window must be None.")
    if win_length < 0 or win_length != int(win_length):
        raise ValueError(f"The window's length must be a non-negative integer, but is {win_length}")
    length, kind = int(win_length), to_torch(dtype)
    if length <= 1:
        return torch.ones(length, dtype=kind, device=place.default())
    positions = torch.arange(length + fftbins, dtype=torch.float64, device=place.default())
    return _SHAPES[name](positions - (len(positions) - 1) / 2, *parameters)[:length].to(kind)


def _placed(window: Any, layout: str | None, device: Any, pin_memory: bool, requires_grad: bool) -> Any:
    if layout not in (None, "strided"):
        errors.warn(f"A window is always strided: layout={layout!r} is ignored.")
    return settle(window, device, requires_grad, pin_memory)


def bartlett_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: Any = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Any:
    """A triangle that starts at zero."""
    window = get_window("bartlett", window_length, periodic, dtype or "float32")
    return _placed(window, layout, device, pin_memory, requires_grad)


def blackman_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: Any = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Any:
    """Blackman's window of three cosines."""
    window = get_window("blackman", window_length, periodic, dtype or "float32")
    return _placed(window, layout, device, pin_memory, requires_grad)


def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    *,
    dtype: Any = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Any:
    """The window `alpha - beta * cos(2 pi n / N)`."""
    window = get_window(("general_cosine", (alpha, beta)), window_length, periodic, dtype or "float32")
    return _placed(window, layout, device, pin_memory, requires_grad)


def hann_window(
    window_length: int,
    periodic: bool = True,
    *,
    dtype: Any = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Any:
    """A raised cosine that starts at zero."""
    window = get_window("hann", window_length, periodic, dtype or "float32")
    return _placed(window, layout, device, pin_memory, requires_grad)


def kaiser_window(
    window_length: int,
    periodic: bool = True,
    beta: float = 12.0,
    *,
    dtype: Any = "float32",
    layout: str | None = None,
    device: Any = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Any:
    """Kaiser's window, which narrows as `beta` grows."""
    window = get_window(("kaiser", beta), window_length, periodic, dtype or "float32")
    return _placed(window, layout, device, pin_memory, requires_grad)
