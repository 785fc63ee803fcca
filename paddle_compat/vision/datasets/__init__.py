"""Public image datasets, and folders of images."""

from ..._alias.namespaces import resolver as _resolver
from .cifar import *
from .flowers import *
from .folder import *
from .mnist import *
from .voc2012 import *

__getattr__ = _resolver(__name__)
