"""Static graphs: a Program is a list of calls over named, writable Variables.

Dynamic code needs only `variable`, `sizes` and `stand_ins`. So what `import paddle` loads reaches the other modules as
`_ir.program`, which imports each on first use.
"""

from .._alias.namespaces import resolver as _resolver

__getattr__ = _resolver(__name__)
