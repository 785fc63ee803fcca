"""Feeding programs, and saving and loading their variables."""

from ..._alias.namespaces import resolver as _resolver
from ..._ops.members.batching import batch
from ...base.framework import is_belong_to_optimizer, is_parameter, is_persistable
from ...base.reader import *
from ...io import BatchSampler, Dataset, default_collate_fn
from ...reader import *
from ...static._saving import _program as _get_valid_program
from ._models import *
from ._variables import *

__getattr__ = _resolver(__name__)
