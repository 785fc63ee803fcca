"""Hands `import paddle` to paddle_compat in a child process. Its folder is only ever on the path after `install()`."""

import importlib
import sys

from paddle_compat._alias import activate, removed_names

del sys.modules[__name__]
activate.install()
if removed_names.wanted():
    removed_names.restore()
importlib.import_module(__name__)
