"""Sparse ops. Importing this package only adds the members of dense Tensors; `paddle.sparse` loads the rest."""

from . import members as members
