"""The functions that a fluid program is built from."""

from ..._alias.namespaces import resolver as _resolver
from ..._dispatch.refusals import guard as _guard
from ..._ops.members.selected_rows import get_tensor_from_selected_rows, merge_selected_rows
from ...static import Variable
from . import _exporting
from ._activations import *
from ._control import *
from ._decay import *
from ._detection import *
from ._elementwise import *
from ._features import *
from ._images import *
from ._indexing import *
from ._inputs import *
from ._logic import *
from ._losses import *
from ._many_classes import *
from ._metrics import *
from ._parameterized import *
from ._pooling import *
from ._products import *
from ._random import *
from ._readers import *
from ._reductions import *
from ._shapes import *
from ._tensors import *
from .distributions import *
from .sequences import *

_guard(globals())
__getattr__ = _resolver(__name__)
