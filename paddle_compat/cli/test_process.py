"""The process that `paddle-compat test` starts for one file."""

from __future__ import annotations

import gc
import sys

from .._alias import activate, collector, removed_names, test_helpers
from . import run


def _load_shape_inference() -> None:
    """torch loads its meta kernels on first use, in about a second, which each forked process would pay again."""
    with collector.paused():
        import torch

        torch.empty(1, device="meta").tanh().sum().add(1)
        gc.freeze()  # No collection need walk those modules again.


def main() -> None:
    activate.install()
    removed_names.restore()
    test_helpers.supply()
    _load_shape_inference()
    module = run.run_file(sys.argv[1:])

    # Most files have exited by now, through their own unittest.main().
    import unittest

    result = unittest.main(module, exit=False).result
    if not result.testsRun and not result.skipped:
        sys.exit(f"{sys.argv[0]}: no unittest cases were found")
    sys.exit(not result.wasSuccessful())


if __name__ == "__main__":
    main()
