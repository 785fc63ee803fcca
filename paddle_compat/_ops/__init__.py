"""Every op, one family to a folder. Importing the families gives Tensor and Variable their methods."""

from . import creation, elementwise, indexed, linear, manipulation, members, reductions, sparse, subscript
