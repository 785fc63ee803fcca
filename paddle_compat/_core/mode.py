"""Dynamic mode runs ops at once. Static mode records them in a Program."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from . import era, names
from .place import set_device


class Cast(Protocol):
    """What `amp.auto_cast` does to the arguments of each op."""

    def __call__(self, name: str, values: Sequence[Any], named: dict[str, Any]) -> tuple[Sequence[Any], dict[str, Any]]:
        """Those to run a kernel with."""

    def in_program(self, name: str, function: Any, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[Any, Any]:
        """Those to record a call with."""


class Tracer(Protocol):
    """What `jit.save` does where a Variable would not act as the dynamic code's Tensor does."""

    def record(self, op_type: str, function: Any, args: Any, kwargs: Any, into: Any, **options: Any) -> Any:
        """Record a call, as `_ir.record.record` does."""

    def admit(self, block: Any, instruction: Any) -> None:
        """Prepare an instruction that was built without `record`, before its block takes it."""

    def write(self, target: Any, value: Any, reshapes: bool) -> Any:
        """Make `value` the result of an in-place call on `target`, and return `target`."""

    def convert(self, function: Any, is_dynamic_code: bool = False) -> Any:
        """What to call in the place of a function of the user's, or of one of ours that is written as theirs are."""


class _Mode(threading.local):
    # A thread that has not chosen for itself reads this default.
    static = era.STARTS_STATIC
    # Whether the script asked for this mode, or merely started in it.
    is_chosen = False
    # Inside fluid.dygraph.guard(), where tensors follow Paddle 1's rules.
    fluid_dygraph = False
    # What any layer was last told by train() or eval().
    is_training = True
    # Inside a call that Paddle would run as a program's clone for testing.
    is_test = False
    # Inside any call that Paddle would run as one program, in which every gradient can be differentiated again.
    is_one_program = False
    # Set under `amp.auto_cast`.
    cast: Cast | None = None
    # Sees each op's name, converted arguments and result.
    watch: Callable[[str, Sequence[Any], Any], None] | None = None
    # Set while dynamic code is traced.
    tracer: Tracer | None = None
    # Off while one function is recorded as calls of others, whose arguments are then not the script's.
    checks_arguments = True
    # Inside 2.6's `IrGuard`, where functions make fewer checks.
    builds_pir = False
    # While `port` records a model. Dropout then takes no shortcut, so that plain torch can draw the same masks.
    plain_dropout = False

    def __setattr__(self, name: str, value: Any) -> None:
        if name in ("cast", "watch", "fluid_dygraph"):
            hooked.add(name)
        super().__setattr__(name, value)


# The hooks that any thread has ever set. While there are none, ops skip the slower look at `current`.
hooked: set[str] = set()
current = _Mode()


def enable_static() -> None:
    """Record ops in the default Program from now on."""
    names.leave_dynamic_mode()
    current.static = _Mode.static = current.is_chosen = _Mode.is_chosen = True


def disable_static(place: Any = None) -> None:
    """Run ops at once from now on, optionally on another device."""
    names.enter_dynamic_mode()
    current.static = _Mode.static = False
    current.is_chosen = _Mode.is_chosen = True
    if place is not None:
        set_device(place)


def in_dynamic_mode() -> bool:
    """Whether ops run at once."""
    return not current.static


@contextlib.contextmanager
def casting(cast: Cast | None) -> Iterator[None]:
    """Convert the arguments of this thread's ops in another way for a while."""
    if (previous := current.cast) is not cast:  # Setting the hook, even to None, slows every later op.
        current.cast = cast
    try:
        yield
    finally:
        if previous is not cast:
            current.cast = previous


@contextlib.contextmanager
def as_one_program(is_test: bool) -> Iterator[None]:
    """Run a call that Paddle would run as a program, or if `is_test`, as `Program.clone(for_test=True)`."""
    previous = current.is_test, current.is_one_program
    current.is_test, current.is_one_program = current.is_test or is_test, True
    try:
        yield
    finally:
        current.is_test, current.is_one_program = previous


@contextlib.contextmanager
def using(static: bool) -> Iterator[None]:
    """Put this thread in one mode for a while."""
    previous = current.static, current.is_chosen
    current.static, current.is_chosen = static, True
    try:
        yield
    finally:
        current.static, current.is_chosen = previous


@contextlib.contextmanager
def plain_dropout() -> Iterator[None]:
    """For a while, let dropout keep where `torch.rand(shape) >= p`, and attention use torch's own dropout."""
    previous, current.plain_dropout = current.plain_dropout, True
    try:
        yield
    finally:
        current.plain_dropout = previous


@contextlib.contextmanager
def unchecked() -> Iterator[None]:
    """Record calls for a while without the checks that a release makes of a script's arguments."""
    previous, current.checks_arguments = current.checks_arguments, False
    try:
        yield
    finally:
        current.checks_arguments = previous
