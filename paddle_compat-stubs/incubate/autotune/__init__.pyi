# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

def set_config(config: Any = None) -> None: 'Turn tuning on or off, by a dict or a JSON file. With nothing, turn it all on. Under "kernel", cuDNN times its convolutions at each new shape. Layouts and the number of workers stay as they are.'
from ... import set_flags as set_flags
