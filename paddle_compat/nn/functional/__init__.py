"""The functions behind the layers."""

from ..._alias.namespaces import resolver as _resolver
from ..._dispatch.refusals import guard as _guard
from ..._ops.activation import *
from ..._ops.creation import diag_embed
from ..._ops.dense import *
from ..._ops.linear import pdist
from ..._ops.loss import *
from ..._ops.normalization import *
from ..._ops.sequence import *
from ..._ops.spatial import *
from .flash_attention import (
    flash_attention_v3_varlen,
    flash_attn_qkvpacked,
    flash_attn_varlen_qkvpacked,
    flashmask_attention,
    sdp_kernel,
)

_guard(globals())
__getattr__ = _resolver(__name__)
