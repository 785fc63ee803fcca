# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from .. import expm1 as expm1
from .. import logsumexp as logsumexp
from .. import softmax as softmax
