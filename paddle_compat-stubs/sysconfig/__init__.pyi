# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

def get_include() -> Any: 'The folder for C++ headers.'
def get_lib() -> Any: 'The folder for shared libraries.'
