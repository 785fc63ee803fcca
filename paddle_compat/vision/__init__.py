"""Detection ops, image models, transforms and datasets."""

from .._alias.namespaces import resolver as _resolver
from . import models, ops
from .image import *
from .models import *

__getattr__ = _resolver(__name__)
