"""The callbacks that every loop gets, unless the user gives one of the same kind."""

from __future__ import annotations

from typing import Any

from ._base import CallbackList
from ._progress import ProgBarLogger
from ._steering import EarlyStopping, LRScheduler, ModelCheckpoint


def config_callbacks(
    callbacks: Any = None,
    model: Any = None,
    batch_size: int | None = None,
    epochs: int | None = None,
    steps: int | None = None,
    log_freq: int = 2,
    verbose: int = 2,
    save_freq: int = 1,
    save_dir: str | None = None,
    metrics: list[str] | None = None,
    mode: str = "train",
) -> CallbackList:
    """The user's callbacks between a progress bar and the checkpoint and schedule callbacks, ready for a loop."""
    chosen = list(callbacks) if isinstance(callbacks, (list, tuple)) else [callbacks] if callbacks else []

    def of_kind(kind: type) -> list[Any]:
        return [callback for callback in chosen if isinstance(callback, kind)]

    if verbose and not of_kind(ProgBarLogger):
        chosen.insert(0, ProgBarLogger(log_freq, verbose))
    if not of_kind(ModelCheckpoint):
        chosen.append(ModelCheckpoint(save_freq, save_dir))
    if not of_kind(LRScheduler):
        chosen.append(LRScheduler())
    for stopper in of_kind(EarlyStopping):
        stopper.save_dir = save_dir
    names = [] if mode == "test" else metrics or []
    result = CallbackList(chosen)
    result.set_model(model)
    result.set_params(
        {"batch_size": batch_size, "epochs": epochs, "steps": steps, "verbose": verbose, "metrics": names}
    )
    return result
