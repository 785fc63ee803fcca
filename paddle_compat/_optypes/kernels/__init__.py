"""The kernels of op types, under PIR's names: each takes the arguments of its function in `paddle._C_ops`."""

from . import (
    arrays,
    creation,
    detection,
    elementwise,
    indexing,
    layers,
    legacy,
    linear,
    loss,
    manipulation,
    optimizers,
    reductions,
    spatial,
    training,
)
