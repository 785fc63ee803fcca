"""The Paddle releases that can be asked for, and how the choice reaches other processes."""

from __future__ import annotations

import os

ENVIRONMENT_VARIABLE = "PADDLE_COMPAT_VERSION"

# Each release, with the patch version that it reports as `paddle.__version__`.
RELEASES = {
    "1.8": "1.8.5", "2.0": "2.0.2", "2.1": "2.1.3", "2.2": "2.2.2", "2.3": "2.3.2", "2.4": "2.4.2", "2.5": "2.5.2",
    "2.6": "2.6.2", "3.0": "3.0.0", "3.1": "3.1.1", "3.2": "3.2.0", "3.3": "3.3.1",
}  # fmt: skip
LATEST = "3.3"


def parse(version: str) -> str:
    """The release that a version such as "2.6" or "2.6.2" belongs to."""
    major, _, rest = version.strip().partition(".")
    minor, _, patch = rest.partition(".")
    if f"{major}.{minor}" not in RELEASES or (patch and not patch.isdigit()):
        raise ValueError(f"unknown Paddle version {version!r}: choose from {', '.join(RELEASES)}")
    return f"{major}.{minor}"


def chosen() -> str | None:
    """The release that this process was told to be, if any."""
    version = os.environ.get(ENVIRONMENT_VARIABLE)
    return parse(version) if version else None
