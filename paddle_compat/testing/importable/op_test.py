"""`from op_test import OpTest`, for a test file that has no `op_test.py` beside it."""

from paddle_compat.testing.environment import *  # noqa: F403
from paddle_compat.testing.op_test import *  # noqa: F403
from paddle_compat.testing.testsuite import *  # noqa: F403
