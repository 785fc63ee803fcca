"""The op types of PIR: Paddle 3. Each takes the arguments of the function of its name in `paddle._C_ops`."""

from . import (
    arrays,
    creation,
    detection,
    elementwise,
    indexing,
    layers,
    linear,
    loss,
    manipulation,
    reductions,
    spatial,
)
