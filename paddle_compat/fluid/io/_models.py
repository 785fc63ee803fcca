"""Whole programs in files."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ... import static
from ..._core import errors
from ..._formats import writing
from ..._ir.variable import Variable
from ...static import load, load_program_state, save, set_program_state
from ...static._saving import _program, append_fetch_ops, prepend_feed_ops
from ..layers._default_mode import enter_default_mode

__all__ = [
    "append_fetch_ops", "load", "load_inference_model", "load_program_state", "prepend_feed_ops", "save",
    "save_inference_model", "set_program_state",
]  # fmt: skip


def save_inference_model(
    dirname: Any,
    feeded_var_names: str | Sequence[str],
    target_vars: Variable | Sequence[Variable],
    executor: Any,
    main_program: Any = None,
    model_filename: str | None = None,
    params_filename: str | None = None,
    export_for_deployment: bool = True,
    program_only: bool = False,
) -> list[str]:
    """Write what leads from the feeds to the targets into a folder, and return the names that they have there."""
    program = _program(main_program)
    names = [feeded_var_names] if isinstance(feeded_var_names, str) else list(feeded_var_names)
    targets = [target_vars] if isinstance(target_vars, Variable) else list(target_vars)
    if not all(isinstance(name, str) for name in names) or not all(isinstance(one, Variable) for one in targets):
        raise ValueError("feeded_var_names must be names, and target_vars must be Variables.")
    feeds = [program.global_block().var(name) for name in names]
    fetches = [program.global_block().var(target.name) for target in targets]
    saved = writing.save_folder(
        dirname, program, feeds, fetches, static.global_scope(), model_filename, params_filename, program_only
    )
    if not program_only and not any(variable._is_stored for variable in program.list_vars()):
        errors.warn("no variable in your model, please ensure there are any variables in your model to save")
    return saved


def load_inference_model(
    dirname: Any,
    executor: Any,
    model_filename: Any = None,
    params_filename: Any = None,
    pserver_endpoints: Any = None,
) -> list[Any]:
    """The program in a folder, the names to feed and the variables to fetch. The weights go to the global scope."""
    if pserver_endpoints:
        raise errors.unimplemented("There are no parameter servers here, so pserver_endpoints cannot be used.")
    enter_default_mode()
    return static.load_inference_model(
        dirname, executor, model_filename=model_filename, params_filename=params_filename
    )
