"""Detection ops, image models, transforms and datasets."""

from .._alias.namespaces import resolver as _resolver
from . import datasets, models, ops, transforms
from .datasets import *
from .image import *
from .models import *
from .transforms import *

__getattr__ = _resolver(__name__)
