"""Tells the two formats of a program apart, by their content."""

from __future__ import annotations

import os
import re
from typing import Any

from .. import files
from .model import SavedModel
from .pir import PirReader
from .program_desc import ProgramDescReader

_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')


def read_program(source: Any, with_ops: bool = True, as_layer: bool = True) -> SavedModel:
    """Read a path or a binary file. Without ops, the result only says which weights there are.

    `as_layer` makes parameters of the weights of a file that does not say which they are.
    """
    name = os.fsdecode(source) if files.is_path(source) else str(getattr(source, "name", "the buffer"))
    with files.reading(source) as file:
        start = files.peek(file, 64)
        if not (_JSON.match(start) or start.startswith(b"\n")):
            holds = "weights, not a program" if start.startswith((bytes(4), b"\x80")) else "no Paddle program"
            raise files.BadFile(f"it holds {holds}")
        try:
            if _JSON.match(start):
                return PirReader(name).read(file.read(), with_ops)
            return ProgramDescReader(name, file.read()).read(with_ops, as_layer)
        except (files.BadFile, NotImplementedError, OSError, MemoryError):
            raise
        except Exception as error:  # A damaged attribute can fail an op's translation in any way.
            raise files.BadFile(f"its program is damaged ({type(error).__name__}: {error})") from error
