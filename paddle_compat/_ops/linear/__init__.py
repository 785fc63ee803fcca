"""Products, linear algebra and Fourier transforms. Each file's `__all__` here holds its top-level names."""

from . import matrix_functions as _matrix_functions  # These two only add methods.
from . import short_time as _short_time
from .contractions import *
from .decompositions import *
from .norms import *
from .products import *
from .solvers import *
