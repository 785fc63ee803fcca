"""Shape rules by op family, for `@op(shape=...)`. They count only when a call has an unknown size or value.

A rule names what it needs of the kernel's arguments:

| Parameter       | Gets                                                                          |
|-----------------|-------------------------------------------------------------------------------|
| before a `/`    | the argument at that position                                                 |
| any other name  | the argument of that name, or the rule's own default if the kernel has none   |
| `*tensors`      | every tensor                                                                  |
| `**options`     | every other argument                                                          |

A tensor comes as the tuple of its sizes. Any size or number may be an `Unknown`, which refuses to be compared: a rule
that needs its value stops there, and the results are unknown on every axis. A rule returns one tuple of sizes for all
results, or a list with one for each. `_ir/sizes.py` has the words to write it in.
"""

from .arranging import *
from .creating import *
from .detection import *
from .elementwise import *
from .graphs import *
from .indexing import *
from .joining import *
from .losses import *
from .products import *
from .reducing import *
from .signatures import *
from .windows import *
