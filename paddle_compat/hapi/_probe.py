"""Runs a network once, to see what its layers are given and what they return."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .._core import mode
from ..autograd import no_grad
from ..nn import Layer
from ..static import default_main_program, program_guard


def run_watched(
    net: Layer, make_inputs: Callable[[], Sequence[Any]], layers: Iterable[Layer], watch: Callable[..., None]
) -> None:
    """Call `watch(layer, inputs, output)` after each of `layers`, in eval mode. The network is left as it was."""
    with contextlib.ExitStack() as undo:
        for layer in net.sublayers(include_self=True):
            undo.callback(setattr, layer, "training", layer.training)
        for layer in layers:
            undo.callback(layer.register_forward_post_hook(watch).remove)
        undo.enter_context(program_guard(default_main_program().clone()) if mode.current.static else no_grad())
        net.eval()
        net(*make_inputs())
