"""The layers for sequences: LoD, recurrence, decoding and block-style control flow."""

from ....static.nn._sequences import *
from ._blocks import *
from ._cells import *
from ._decoding import *
from ._gated import *
from ._labelling import *
from ._layout import *
from ._ranked import *
from ._stepped import *
