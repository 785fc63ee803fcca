"""Guards that choose between Paddle 3's PIR and the older ProgramDesc. Here that decides the format of saved models."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import Any

from ._alias.namespaces import resolver as _resolver
from ._core import mode
from ._ops.members.settings import flag_guard

__all__ = ["DygraphOldIrGuard", "DygraphPirGuard", "IrGuard", "OldIrGuard", "test_with_pir_api"]


class _Guard(contextlib.ExitStack):
    _uses_pir: bool
    _is_static = False

    def __enter__(self) -> Any:
        super().__enter__()
        self.enter_context(flag_guard("FLAGS_enable_pir_api", self._uses_pir))
        self.callback(setattr, mode.current, "builds_pir", mode.current.builds_pir)
        mode.current.builds_pir = self._uses_pir
        if self._is_static:
            self.enter_context(mode.using(static=True))


class DygraphPirGuard(_Guard):
    """Save models as PIR inside the block."""

    _uses_pir = True


class DygraphOldIrGuard(_Guard):
    """Save models as `.pdmodel` inside the block."""

    _uses_pir = False


class IrGuard(_Guard):
    """`DygraphPirGuard`, in static mode."""

    _uses_pir = _is_static = True


class OldIrGuard(_Guard):
    """`DygraphOldIrGuard`, in static mode."""

    _uses_pir, _is_static = False, True


def test_with_pir_api(func: Callable[..., Any]) -> Callable[..., None]:
    """Run a test twice: as it is, and under `IrGuard`."""

    @functools.wraps(func)
    def twice(*args: Any, **kwargs: Any) -> None:
        func(*args, **kwargs)
        with IrGuard():
            func(*args, **kwargs)

    return twice


__getattr__ = _resolver(__name__)
