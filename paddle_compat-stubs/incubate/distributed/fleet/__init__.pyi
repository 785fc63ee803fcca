# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ....nn import Sequential as Sequential
from .... import Tensor as Tensor
from ....incubate.distributed import chain as chain
from ....incubate.distributed import get_rng_state_tracker as get_rng_state_tracker
from ....incubate.distributed import holds_variable as holds_variable
from ....incubate.distributed import recompute as recompute
from ....incubate.distributed import recompute_hybrid as recompute_hybrid
from ....incubate.distributed import recompute_sequential as recompute_sequential
collective: Any
role_maker: Any
