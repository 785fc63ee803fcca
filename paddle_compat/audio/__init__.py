"""Sound files, spectral features and data sets of recordings."""

from .._alias.namespaces import resolver as _resolver
from . import backends, datasets, features, functional
from .backends import info, load, save

__getattr__ = _resolver(__name__)
