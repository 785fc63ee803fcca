"""`-m paddle.distributed.launch`: Paddle's flags, variables and logs, around torch's elastic launcher."""

from ..._alias.namespaces import make_callable as _make_callable
from ._job import launch

_make_callable(__name__, launch)
