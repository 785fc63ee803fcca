# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any
from ..._types import IntLike

class AudioInfo:
    "What a file's header says."
    def __eq__(self, other: Any) -> Any: ...
    def __init__(self, sample_rate: IntLike, num_samples: IntLike, num_channels: IntLike, bits_per_sample: IntLike, encoding: _b.str) -> None: ...
    bits_per_sample: Any
    encoding: Any
    num_channels: Any
    num_samples: Any
    sample_rate: Any
from ... import Tensor as Tensor
def get_current_backend() -> _b.str: 'The name of the library that reads files.'
from ...audio import info as info
def list_available_backends() -> _b.list[_b.str]: 'The names that `set_backend` takes.'
from ...audio import load as load
from ...audio import save as save
def set_backend(backend_name: _b.str) -> None: 'Choose the library that reads files. There is only one.'
from ... import to_tensor as to_tensor
backend: Any
init_backend: Any
wave_backend: Any
