"""Every behaviour that differs between Paddle releases, as a named switch.

With no release chosen we behave as the latest, and also accept what older releases accepted.
"""

from __future__ import annotations

from .._alias import releases

RELEASE = releases.chosen()
VERSION = releases.RELEASES[RELEASE or releases.LATEST]
FLAG = "--paddle-version"


def _since(release: str) -> bool:
    return list(releases.RELEASES).index(RELEASE or releases.LATEST) >= list(releases.RELEASES).index(release)


def _before(release: str) -> bool:
    return not _since(release)


def _accepted_before(release: str) -> bool:
    """Old code that the latest release refuses, so that it can also run with no release chosen."""
    return RELEASE is None or _before(release)


# Modes and modules
STARTS_STATIC = _before("2.0")
DATA_STARTS_STATIC = _accepted_before("2.0")  # fluid scripts never call enable_static()
HAS_FLUID = _accepted_before("2.6")
HAS_PY2_COMPAT = _accepted_before("2.5")  # paddle.compat.get_exception_message and its kin
JACOBIAN_OF_FUNCTION = _accepted_before("2.4")
TORCH_SPELLINGS = _since("3.2")  # dim=, input=, x.reshape(2, 1)

# Tensors
DTYPE_IS_VAR_TYPE = _before("3.0")
DTYPE_EQUALS_VAR_TYPE = _accepted_before("3.0")
SHAPE_IS_LIST = _before("3.3")
SHAPE_IS_INT32 = _before("3.0")  # paddle.shape(x)
GRAD_IS_ARRAY = _before("2.1")
SAME_DTYPE_ASTYPE_COPIES = _before("3.0")
BFLOAT16_CAST_TRUNCATES = _before("3.0")

# Arithmetic
MIXED_KINDS_TAKE_LEFT = _accepted_before("3.0")  # int64 + float32 is int64
ZERO_DIM_PROMOTES = _since("3.0")
DIVIDE_KEEPS_INTEGERS = _before("3.0")

# Static graphs
CHECKS_FEED_SHAPE = _before("3.0")
VARIABLE_SHAPE_IS_TUPLE = _before("3.0")
