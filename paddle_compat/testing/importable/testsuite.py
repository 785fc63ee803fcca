"""`from testsuite import create_op`."""

from paddle_compat.testing.testsuite import *  # noqa: F403
