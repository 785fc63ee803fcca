"""Learning-rate schedules. The script steps them; an optimizer only reads their current rate."""

from ..._alias.namespaces import resolver as _resolver
from ._base import LRScheduler
from ._cyclic import *
from ._decay import *
from ._plateau import ReduceOnPlateau

__getattr__ = _resolver(__name__)
