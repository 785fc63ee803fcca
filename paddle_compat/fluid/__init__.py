"""The API of Paddle 1, with the meaning that it had in 1.8."""

from .._alias.namespaces import resolver as _resolver
from .._core import era as _era

if not _era.HAS_FLUID:
    raise ModuleNotFoundError(
        f"No module named 'paddle.fluid': Paddle removed it in 2.6. Leave out {_era.FLAG}, or choose 2.5 or earlier.",
        name="paddle.fluid",
    )

from ..base import *
from . import dygraph, layers
from .layers._inputs import checked_data as data

__getattr__ = _resolver(__name__)
