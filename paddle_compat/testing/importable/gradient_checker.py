"""`import gradient_checker`, for a test file that has none beside it."""

from paddle_compat.testing.gradients import *  # noqa: F403
