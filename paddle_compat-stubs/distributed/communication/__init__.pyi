# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from ...distributed import P2POp as P2POp
from ...distributed import ReduceOp as ReduceOp
from ...distributed import all_gather as all_gather
from ...distributed import all_gather_object as all_gather_object
from ...distributed import all_reduce as all_reduce
from ...distributed import alltoall as alltoall
from ...distributed import alltoall_single as alltoall_single
from ...distributed import barrier as barrier
from ...distributed import batch_isend_irecv as batch_isend_irecv
from ...distributed import broadcast as broadcast
from ...distributed import broadcast_object_list as broadcast_object_list
from ...distributed import gather as gather
from ...distributed import irecv as irecv
from ...distributed import isend as isend
from ...distributed import recv as recv
from ...distributed import recv_object_list as recv_object_list
from ...distributed import reduce as reduce
from ...distributed import reduce_scatter as reduce_scatter
from ...distributed import scatter as scatter
from ...distributed import scatter_object_list as scatter_object_list
from ...distributed import send as send
from ...distributed import send_object_list as send_object_list
from ...distributed import wait as wait
from . import stream as stream
group: Any
