"""Program, Block and Operator, and the default programs that ops are recorded in."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from .._core import errors, mode, nested
from .variable import Parameter, Variable


@dataclasses.dataclass(eq=False)
class Operator:
    """One recorded call. To run it, call `function` with a Tensor in the place of each Variable.

    The Tensors that it returns, flattened, are the values of `outputs`.
    """

    type: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    outputs: Sequence[Variable]
    # Runs even when nothing that is fetched needs it. Writing to a persistable variable implies this.
    has_effects: bool = False
    origin: str = dataclasses.field(default_factory=lambda: _user_line())

    @property
    def inputs(self) -> list[Variable]:
        return list(nested.find(Variable, (self.args, self.kwargs)))

    @property
    def input_arg_names(self) -> list[str]:
        return [variable.name for variable in self.inputs]

    @property
    def output_arg_names(self) -> list[str]:
        return [variable.name for variable in self.outputs]

    @property
    def differentiates(self) -> Sequence[Variable]:
        """The variables whose history this op reads."""
        return ()

    def only_for(self, needed: Collection[str]) -> Operator:
        """This op, or a cheaper one, when only the outputs named in `needed` are used."""
        return self

    def __repr__(self) -> str:
        return f"{{{', '.join(self.output_arg_names)}}} = {self.type}({', '.join(self.input_arg_names)})"


def _user_line() -> str:
    frame = errors.user_frame()[0]
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


class Block:
    """Variables and the ops between them. A sub-block also sees its ancestors' variables."""

    def __init__(self, program: Program, idx: int, parent_idx: int = -1) -> None:
        self.program = program
        self.idx = idx
        self.parent_idx = parent_idx
        self.vars: dict[str, Variable] = {}
        self.ops: list[Operator] = []

    def create_var(self, *args: Any, **kwargs: Any) -> Variable:
        """Declare a variable, or return the one that this block already has by that name."""
        if kwargs.get("name") in self.vars:
            return self.vars[kwargs["name"]]
        return Variable(self, *args, **kwargs)

    def create_parameter(self, *args: Any, **kwargs: Any) -> Parameter:
        """Declare a parameter, which always belongs to the global block."""
        return Parameter(self.program.global_block(), *args, **kwargs)

    def has_var(self, name: str) -> bool:
        """Whether this block itself has the variable."""
        return name in self.vars

    def var(self, name: str) -> Variable:
        """This block's variable of that name."""
        if name not in self.vars:
            raise ValueError(f"There is no variable {name!r} in this block")
        return self.vars[name]

    def all_parameters(self) -> list[Parameter]:
        """The parameters, in the order of their creation."""
        return [variable for variable in self.vars.values() if isinstance(variable, Parameter)]

    def add(self, operator: Operator) -> Operator:
        """Put an op at the end of the block."""
        self.ops.append(operator)
        for variable in operator.outputs:
            variable.op = operator
        self.program._changed()
        return operator

    def __repr__(self) -> str:
        lines = [f"    {item!r}\n" for item in (*self.vars.values(), *self.ops)]
        return f"{{ // block {self.idx}\n{''.join(lines)}}}\n"


class Program:
    """A computation that is built first and run later, by an Executor."""

    def __init__(self) -> None:
        self.blocks = [Block(self, 0)]
        self.current_block_idx = 0
        # The Executor's plans, by feeds and fetches.
        self._plans: dict[Any, Any] = {}

    def _changed(self) -> None:
        self._plans.clear()

    @property
    def num_blocks(self) -> int:
        """How many blocks there are."""
        return len(self.blocks)

    def block(self, index: int) -> Block:
        """The block with this index."""
        return self.blocks[index]

    def global_block(self) -> Block:
        """The outermost block."""
        return self.blocks[0]

    def current_block(self) -> Block:
        """The block that ops are being recorded in."""
        return self.blocks[self.current_block_idx]

    def list_vars(self) -> Iterator[Variable]:
        """The variables of every block."""
        return (variable for block in self.blocks for variable in block.vars.values())

    def all_parameters(self) -> list[Parameter]:
        """The parameters, in the order of their creation."""
        return self.global_block().all_parameters()

    def __repr__(self) -> str:
        return "".join(map(repr, self.blocks))


@dataclasses.dataclass
class _Defaults:
    main: Program
    startup: Program
    guard: contextlib.ExitStack | None = None


_defaults = _Defaults(Program(), Program())


def default_main_program() -> Program:
    """The program that ops are recorded in."""
    return _defaults.main


def default_startup_program() -> Program:
    """The program that gives the main program's parameters their first values."""
    return _defaults.startup


def record_until_guard_ends() -> bool:
    """Enter static mode for the rest of the open `program_guard` block, and say whether there is one."""
    if _defaults.guard is not None:
        _defaults.guard.enter_context(mode.using(static=True))
    return _defaults.guard is not None


@contextlib.contextmanager
def program_guard(main_program: Program, startup_program: Program | None = None) -> Iterator[None]:
    """Record in these programs inside the block."""
    global _defaults
    startup = _defaults.startup if startup_program is None else startup_program
    for program in (main_program, startup):
        if not isinstance(program, Program):
            raise TypeError(f"program_guard takes Programs, but received {type(program).__name__}")
    with contextlib.ExitStack() as guard:
        previous, _defaults = _defaults, _Defaults(main_program, startup, guard)
        try:
            yield
        finally:
            _defaults = previous
