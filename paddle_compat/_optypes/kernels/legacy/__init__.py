"""The kernels of Paddle 1's and 2's op types that Paddle 3's API has no function for. Most have ProgramDesc's names."""

from . import (
    arithmetic,
    detection,
    features,
    images,
    layers,
    losses,
    matching,
    metrics,
    ranked,
    recurrent,
    rows,
    sequences,
    tensors,
)
