"""Records dynamic code as a Program that gives the same results at every size, or refuses it.

| Module | Job |
|---|---|
| `tracing`, `paths`, `run` | the entry; running the function as often as it takes; the state of one run |
| `rewriting`, `jumps`, `liveness` | turn the source into calls of the modules below |
| `calls`, `substitutes`, `expressions`, `iteration`, `guards` | calls, built-ins, operators, `for` and `try` |
| `classes` | the methods that Python calls by itself |
| `flow`, `loops`, `joining`, `kinds` | recorded branches and loops, and the merging of values |
| `handles`, `lists`, `arrays`, `interrupts` | what the code holds for a tensor, size, list, array or lost value |
| `recording`, `promotion`, `memory` | ops, their dtypes, in-place writes and views |
| `heap` | finding and undoing changes to Python objects |
"""

from .calls import leave_as_it_is
from .tracing import Trace, mapped, record_call, trace

__all__ = ["Trace", "leave_as_it_is", "mapped", "record_call", "trace"]
