"""Switch this process, and those that it starts, over to paddle_compat."""

from __future__ import annotations

import os
import sys

from .._releases import choice
from . import finder
from . import rng as generators

# Holds a stub `paddle` package. A finder alone does not reach subprocesses, which would import real Paddle silently.
SITE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "site")
# Names the backend of torch.compile that `run --compile` uses.
COMPILE_VARIABLE = "PADDLE_COMPAT_COMPILE"


def install(paddle_version: str | None = None, *, rng: str | None = None) -> None:
    """Make `import paddle` give paddle_compat, here and in child processes.

    `paddle_version`, such as "2.6", selects a release in place of the one that the program seems written for.
    `rng="paddle"` draws real Paddle's seeded random numbers. Give both before the first use of the API.
    """
    imported = sys.modules.get("paddle")
    if imported is not None and imported is not sys.modules[finder.PACKAGE]:
        raise RuntimeError("real Paddle is already imported: restart Python and call install() before `import paddle`")
    if paddle_version is not None:
        choice.give(choice.parse(paddle_version))
    if rng is not None:
        if generators.parse(rng) != generators.chosen() and f"{finder.PACKAGE}._core.stream" in sys.modules:
            raise RuntimeError(
                f"the API is already in use, so it cannot change to {rng}'s generator: restart Python first"
            )
        os.environ[generators.ENVIRONMENT_VARIABLE] = rng
    finder.serve("paddle")
    os.environ["PYTHONPATH"] = os.pathsep.join([SITE, *path_without_stub()])
    if SITE not in sys.path:
        # multiprocessing replaces a spawned worker's sys.path with ours. The script's own folder stays first.
        sys.path.insert(1, SITE)


def path_without_stub() -> list[str]:
    """The entries of PYTHONPATH, apart from the one that `install` adds."""
    return [entry for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry not in ("", SITE)]
