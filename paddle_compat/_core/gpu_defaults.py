"""Where Paddle's defaults on a GPU are not torch's. Imports no torch.

These are settings of the whole process, so only the runner asks for them. Its child processes inherit them.
"""

from __future__ import annotations

import os
import sys

TF32_VARIABLE = "PADDLE_COMPAT_TF32"


def request() -> None:
    """Before torch is imported. What the user has set stays."""
    os.environ.setdefault(TF32_VARIABLE, "1")
    if sys.platform == "darwin":  # A kernel that MPS lacks in a backward pass is out of our own reach.
        os.environ.setdefault("PYTORCH_ENABLE_MPS_FALLBACK", "1")


def follows_paddles_tf32() -> bool:
    """Whether float32 products use TF32 if the chosen release's did."""
    return os.environ.get(TF32_VARIABLE) == "1"
