"""`from utils import ...`, for a test file that has no `utils.py` beside it."""

from paddle_compat.testing.differences import *  # noqa: F403
from paddle_compat.testing.environment import *  # noqa: F403
