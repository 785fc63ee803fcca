# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b

from .. import atleast_1d as atleast_1d
from .. import atleast_2d as atleast_2d
from .. import atleast_3d as atleast_3d
from .. import broadcast_shapes as broadcast_shapes
from .. import einsum as einsum
from .. import meshgrid as meshgrid
from .. import norm as norm
from ..compat import split as split
from .. import unique_consecutive as unique_consecutive
