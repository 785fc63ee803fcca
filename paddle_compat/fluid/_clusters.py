"""Names for training on a cluster, which scripts import even when they train on one machine. Using one is an error."""

from __future__ import annotations

import functools
from typing import Any

from ..distributed._refusals import parameter_server
from ..distributed.fleet import Fleet
from ..utils import _refusal
from ._executors import memory_optimize as memory_optimize
from ._executors import release_memory as release_memory

_WHY, _HINT = "static programs run in one process only", "Train on one machine, or in dynamic mode."
_function = functools.partial(_refusal.refusing, why=_WHY, hint=_HINT)
_class = functools.partial(_refusal.refusing_class, why=_WHY, hint=_HINT)


class DistributeTranspilerConfig:
    """Settings for a `DistributeTranspiler`. Any attribute can be set."""


class _ServerFleet(Fleet):
    init = distributed_optimizer = staticmethod(parameter_server)


fleet = _ServerFleet()
DistributeTranspiler, HDFSClient = _class("DistributeTranspiler"), _class("HDFSClient")
_STRATEGIES: dict[str, Any] = {
    f"create_{kind}_strategy": staticmethod(parameter_server) for kind in ("sync", "half_async", "async", "geo")
}
StrategyFactory = _class("StrategyFactory", **_STRATEGIES)
_allreduce, _broadcast = _function("_allreduce"), _function("_broadcast")
_c_allgather, _c_allreduce, _c_broadcast = map(_function, ("_c_allgather", "_c_allreduce", "_c_broadcast"))
