"""Ops on fluid's variable-length sequences, which lie one after another in the rows of a tensor."""

from .beams import *
from .gated import *
from .layout import *
from .matching import *
from .ranked import *
from .tagging import *
from .transcripts import *
from .windows import *
