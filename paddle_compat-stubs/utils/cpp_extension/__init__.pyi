# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

class BuildExtension:
    "Paddle's setuptools command. Packages subclass it, and constructing it refuses."
    @staticmethod
    def with_options(*args: Any, **kwargs: Any) -> Any: 'Refuses: no C++ operator can be built or loaded.'
CUDAExtension = load
CppExtension = load
def get_build_directory(verbose: _b.bool = False) -> _b.str: 'The folder for built operators, created if need be: `$PADDLE_EXTENSION_DIR` or `~/.cache/paddle_extensions`.'
def load(*args: Any, **kwargs: Any) -> Any: 'Refuses: no C++ operator can be built or loaded.'
load_op_meta_info_and_register_op = load
setup = load
cpp_extension: Any
extension_utils: Any
