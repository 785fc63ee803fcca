"""Layers: convolution, pooling, padding and resampling."""

from .adaptive_pool import *
from .conv import *
from .pad import *
from .pool import *
from .rearrange import *
from .upsample import *
