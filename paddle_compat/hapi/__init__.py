"""The high-level API: a ready-made training loop, and tables of a network's size and cost."""

from .._alias.namespaces import resolver as _resolver
from .dynamic_flops import flops
from .model import Model
from .model_summary import summary

__getattr__ = _resolver(__name__)
