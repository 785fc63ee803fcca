"""Measures of a model's quality."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from ._batch import accuracy
from ._running import Accuracy, Auc, Metric, Precision, Recall

_guard(globals())
__getattr__ = _resolver(__name__)
