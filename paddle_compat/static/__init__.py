"""Static graphs: build a Program first, then run it with an Executor."""

from .._alias.namespaces import resolver as _resolver
from .._dispatch.refusals import guard as _guard
from .._ir.backward import append_backward, gradients
from .._ir.program import Program, default_main_program, default_startup_program, program_guard
from .._ir.scope import Scope, global_scope, scope_guard
from .._ops.subscript import setitem
from ..nn._parameters import WeightNormParamAttr, create_parameter
from ._callbacks import *
from ._environment import *
from ._executor import *
from ._inputs import *
from ._loading import *
from ._saving import *
from ._training import *
from ._variable import Variable

_guard(globals())
__getattr__ = _resolver(__name__)
