"""Layers that simulate quantization, and linear layers whose weights are stored in 8 or 4 bits."""

from ..._alias.namespaces import resolver as _resolver
from .functional_layers import *
from .qat import Stub
from .quant_layers import QuantStub
from .quantized_linear import *

__getattr__ = _resolver(__name__)
