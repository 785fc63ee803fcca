"""The name that `op_test` had in Paddle 2.5."""

from paddle_compat.testing.importable.op_test import *  # noqa: F403
