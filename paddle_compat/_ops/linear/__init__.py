"""Products, linear algebra and Fourier transforms."""

from .products import *
