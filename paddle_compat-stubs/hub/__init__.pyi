# Written by `python -m devtools.stubs`.
# mypy: ignore-errors

import builtins as _b
from typing import Any

from .. import Tensor as Tensor
def help(repo_dir: _b.str, model: _b.str, source: _b.str = 'github', force_reload: _b.bool = False) -> _b.str | Any: "A model's docstring."
def list(repo_dir: _b.str, source: _b.str = 'github', force_reload: _b.bool = False) -> Any: 'The names of the models in `owner/name[:branch]`, or in a folder if `source` is "local".'
def load(repo_dir: _b.str, model: _b.str, source: _b.str = 'github', force_reload: _b.bool = False, **kwargs: Any) -> Any: 'Build a model, by calling its function with `kwargs`.'
def load_state_dict_from_url(url: _b.str, model_dir: _b.str | None = None, check_hash: _b.bool = False, file_name: _b.str | None = None, map_location: _b.str | None = None) -> Any: 'Load a checkpoint, or a zip of one, that is downloaded into `model_dir` unless it is there. `map_location` is a device, or "numpy" for arrays.'
