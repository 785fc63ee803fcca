"""The base of the schedules."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..._core.tensor import Tensor


def require(holds: bool, error: type[Exception], message: str) -> None:
    """Refuse an option with the exception class that Paddle uses for it."""
    if not holds:
        raise error(message)


def require_type(kind: type | tuple[type, ...], **options: Any) -> None:
    """Refuse options of another type."""
    for name, value in options.items():
        if not isinstance(value, kind):
            wanted = " or ".join(one.__name__ for one in (kind if isinstance(kind, tuple) else (kind,)))
            raise TypeError(f"{name} must be {wanted}, but received {type(value).__name__}")


class LRScheduler:
    """A rate for each epoch. Subclasses define `get_lr`, from `base_lr` and `last_epoch`."""

    # In a static program, the name of the Variable that holds the rate.
    _var_name: str | None = None

    def __init__(self, learning_rate: float = 0.1, last_epoch: int = -1, verbose: bool = False) -> None:
        require_type((float, int), learning_rate=learning_rate)
        require(learning_rate >= 0, ValueError, f"Invalid learning rate: {learning_rate}")
        self.base_lr = self.last_lr = float(learning_rate)
        self.last_epoch = last_epoch
        self.verbose = verbose
        self.step()

    def __call__(self) -> float:
        """The current rate."""
        return self.last_lr

    def get_lr(self) -> float:
        """Compute the rate of `last_epoch`."""
        raise NotImplementedError(f"{type(self).__name__} must define get_lr()")

    def step(self, epoch: int | None = None) -> None:
        """Move on by one epoch, or to the given one."""
        if epoch is None:
            self.last_epoch += 1
            self.last_lr = self.get_lr()
        else:
            self.last_epoch = epoch
            self.last_lr = getattr(self, "_get_closed_form_lr", self.get_lr)()
        self._report()

    def _report(self) -> None:
        if self.verbose:
            print(f"Epoch {self.last_epoch}: {type(self).__name__} set learning rate to {self.last_lr}.")

    def state_keys(self) -> None:
        """Put the names of the attributes to save in `keys`. A subclass with more state overrides this."""
        self.keys = ["last_epoch", "last_lr"]

    def state_dict(self) -> dict[str, Any]:
        """The attributes that `state_keys` names."""
        self.state_keys()
        state = {key: vars(self)[key] for key in self.keys if key in vars(self)}
        return {key: float(value) if isinstance(value, Tensor) else value for key, value in state.items()}

    def set_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Continue from the result of `state_dict`."""
        self.state_keys()
        for key in self.keys:
            require(key in state_dict, RuntimeError, f"Can't find [ {key} ] in the state_dict of this schedule")
        vars(self).update((key, state_dict[key]) for key in self.keys)

    def set_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Another name for `set_state_dict`."""
        self.set_state_dict(state_dict)
