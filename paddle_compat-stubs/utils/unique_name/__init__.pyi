# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

class UniqueNameGenerator:
    'Numbers each key from 0.'
    def __call__(self, key: _b.str) -> _b.str: ...
    def __init__(self, prefix: _b.str | None = None) -> None: ...
    ids: Any
    is_of_layer: Any
    prefix: Any
def generate(key: _b.str) -> _b.str: '`key_0` on the first call, then `key_1`, and so on.'
generate_with_ignorable_key = generate
def guard(new_generator: UniqueNameGenerator | _b.str | _b.bytes | None = None) -> Any: 'Count afresh inside the block. A string becomes the prefix of every name.'
def switch(new_generator: UniqueNameGenerator | None = None, new_para_name_checker: _b.object = None) -> _b.tuple[UniqueNameGenerator, _b.object]: 'Count with another generator, a fresh one by default. The result can be passed back to undo the switch.'
