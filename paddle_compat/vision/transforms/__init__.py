"""Transforms of PIL images, OpenCV's `[H, W, C]` arrays and `[C, H, W]` Tensors."""

from ..._alias.namespaces import resolver as _resolver
from ._base import *
from ._colour import *
from ._layout import *
from ._regions import *
from ._warps import *
from .functional import *

__getattr__ = _resolver(__name__)
