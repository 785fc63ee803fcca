"""A logger for jobs of several workers."""

from __future__ import annotations

import logging
import os
import sys
from pathlib import Path


def setup_logger(output: str | None = None, name: str = "hapi", log_level: int = logging.INFO) -> logging.Logger:
    """A logger that the first worker prints. With `output`, a folder or a .txt or .log file, each worker has a file."""
    logger, rank = logging.getLogger(name), int(os.environ.get("PADDLE_TRAINER_ID", 0))
    handlers: list[logging.Handler] = [] if rank or logger.handlers else [logging.StreamHandler(sys.stdout)]
    if output is not None:
        path = Path(output) if Path(output).suffix in (".txt", ".log") else Path(output, "log.txt")
        path.parent.mkdir(parents=True, exist_ok=True)
        handlers.append(logging.FileHandler(f"{path}.rank{rank}" if rank else path, encoding="utf-8"))
    for handler in handlers:
        handler.setFormatter(logging.Formatter("%(asctime)s - %(name)s - %(levelname)s - %(message)s"))
        logger.addHandler(handler)
    logger.setLevel(log_level)
    logger.propagate = False
    return logger
