"""Records dynamic code as a Program, keeping unknown sizes and the branches and loops that depend on a tensor.

The code runs once, on Variables. `rewriting` changes its control flow into calls of `flow` and `calls`, which act as
plain Python unless they meet a Variable. Whatever cannot be recorded raises `flow.CannotTrace`.
"""

from .calls import leave_as_it_is
from .tracing import Trace, trace

__all__ = ["Trace", "leave_as_it_is", "trace"]
