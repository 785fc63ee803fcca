# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

def get_path_from_url(url: _b.str, root_dir: Any, md5sum: _b.str | None = None, check_exist: _b.bool = True, decompress: _b.bool = True, method: _b.str = 'get') -> _b.str: 'The local path of a file, downloaded into `root_dir` unless it is there. For an archive, that of its content.'
def get_weights_path_from_url(url: _b.str, md5sum: _b.str | None = None) -> _b.str: 'The local path of a file of weights, downloaded into `WEIGHTS_HOME` unless it is there.'
def is_archive(path: _b.str) -> _b.bool: "Whether the file's content is a zip or tar archive."
def is_url(path: _b.str) -> _b.bool: 'Whether `path` is an HTTP or HTTPS address.'
