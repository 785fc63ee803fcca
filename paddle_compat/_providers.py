"""Fills `_alias.hooks`. Each function imports its layer when it is called, so that `import paddle` stays quick."""

from __future__ import annotations

from typing import Any

from ._alias import hooks


@hooks.append_op.register
def _append_op(*args: Any, **kwargs: Any) -> Any:
    from .base.op import append_op

    return append_op(*args, **kwargs)


@hooks.descriptions.register
def _descriptions() -> Any:
    from ._formats import descriptions

    return descriptions


@hooks.layer_helper.register
def _layer_helper(layer_type: str, name: str) -> Any:
    from .base.layer_helper import LayerHelper

    return LayerHelper(layer_type, name=name)


@hooks.load_kernels.register
def _load_kernels() -> None:
    from .base import _kernels  # noqa: F401


@hooks.reader.register
def _reader() -> Any:
    from .base import reader

    return reader
