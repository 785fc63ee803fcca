"""Records dynamic code as a Program that gives the same results at every size, or refuses it.

| Module | Job |
|---|---|
| `tracing`, `paths`, `run` | the entry; running the function as often as it takes; the state of one run |
| `rewriting`, `jumps`, `liveness` | turn the source into calls of the modules below |
| `calls`, `substitutes`, `expressions`, `iteration`, `guards` | calls, built-ins, operators, `for` and `try` |
| `flow`, `loops`, `joining`, `kinds` | recorded branches and loops, and the merging of values |
| `handles`, `lists`, `interrupts` | what the code holds for a tensor, a size, a growing list, or a lost value |
| `recording`, `promotion`, `memory` | ops, their dtypes, in-place writes and views |
| `heap` | finding and undoing changes to Python objects |
"""

from .calls import leave_as_it_is
from .tracing import Trace, record_call, trace

__all__ = ["Trace", "leave_as_it_is", "record_call", "trace"]
