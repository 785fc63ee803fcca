"""The logger that packages borrow from fleet."""

import logging

logger = logging.getLogger("paddle.distributed.fleet")


def set_log_level(level: int | str) -> None:
    """Choose the least severe messages that are shown."""
    logger.setLevel(level.upper() if isinstance(level, str) else level)
