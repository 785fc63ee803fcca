"""What `importlib.metadata` is told about the distribution `paddlepaddle`, which packages check for."""

from __future__ import annotations

import os
import pathlib
from importlib import metadata

from .._releases import choice


class PaddleDistribution(metadata.Distribution):
    """Has the name of real Paddle, and the version of the release that is in force."""

    def read_text(self, filename: str) -> str | None:
        version = choice.in_force().version
        texts = {
            "METADATA": f"Metadata-Version: 2.1\nName: paddlepaddle\nVersion: {version}\n",
            "top_level.txt": "paddle\n",
        }
        return texts.get(filename)

    def locate_file(self, path: str | os.PathLike[str]) -> pathlib.Path:
        return pathlib.Path(__file__).with_name("site") / path
