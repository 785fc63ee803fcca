"""fluid's detection ops. Where a batch has a varying number of boxes, each image's boxes are one sequence."""

from .geometry import *
from .masks import *
from .matching import *
from .outputs import *
from .perspective import *
from .precision import *
from .regions import *
from .sampling import *
