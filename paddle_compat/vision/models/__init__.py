"""Image classifiers, with Paddle's attribute names so that its saved weights load."""

from ..._alias.namespaces import resolver as _resolver
from .alexnet import *
from .densenet import *
from .googlenet import *
from .inceptionv3 import *
from .lenet import *
from .mobilenetv1 import *
from .mobilenetv2 import *
from .mobilenetv3 import *
from .resnet import *
from .shufflenetv2 import *
from .squeezenet import *
from .vgg import *

__getattr__ = _resolver(__name__)
