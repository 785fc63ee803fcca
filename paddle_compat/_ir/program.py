"""Program, Block and Instruction, and the default programs that ops are recorded in."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._alias import hooks
from .._core import errors, mode, nested
from .._core.tensor import Tensor, describe
from .scope import DenseTensor, Scope
from .variable import Parameter, Variable


@dataclasses.dataclass(eq=False)
class Instruction:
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
    # "forward", or "backward" or "optimize" for what `clone(for_test=True)` leaves out.
    role: str = dataclasses.field(default_factory=lambda: _defaults.main._role)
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

    def __repr__(self) -> str:
        arguments = [*map(_show, self.args), *(f"{name}={_show(value)}" for name, value in self.kwargs.items())]
        return f"{{{', '.join(self.output_arg_names)}}} = {self.type}({', '.join(arguments)})"


def _show(value: Any) -> str:
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, Tensor):
        return describe(value._t)
    return value.name if isinstance(value, Variable) else getattr(value, "__name__", None) or repr(value)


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
        self.instructions: list[Instruction] = []

    @property
    def ops(self) -> list[Instruction]:
        """The block's ops, in order."""
        return self.instructions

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

    def _find_var_recursive(self, name: str) -> Variable | None:
        if name in self.vars or self.parent_idx < 0:
            return self.vars.get(name)
        return self.program.block(self.parent_idx)._find_var_recursive(name)

    def all_parameters(self) -> list[Parameter]:
        """The parameters, in the order of their creation."""
        return [variable for variable in self.vars.values() if isinstance(variable, Parameter)]

    def append_op(self, *args: Any, **kwargs: Any) -> Instruction | None:
        """Add an op by its type."""
        return hooks.append_op(self, *args, **kwargs)

    def add(self, instruction: Instruction) -> Instruction:
        """Put an op at the end of the block."""
        self.instructions.append(instruction)
        for variable in instruction.outputs:
            variable._instruction = instruction
        self.program._changed()
        return instruction

    def __repr__(self) -> str:
        lines = [f"    {item!r}\n" for item in (*self.vars.values(), *self.instructions)]
        return f"{{ // block {self.idx}\n{''.join(lines)}}}\n"


class Program:
    """A computation that is built first and run later, by an Executor."""

    def __init__(self) -> None:
        self.blocks = [Block(self, 0)]
        self.current_block_idx = 0
        self.random_seed = 0
        self._role: str = "forward"
        # Loaders that feed the program by themselves: each has `_next_feed()`.
        self._readers: tuple[Any, ...] = ()
        # The Executor's plans, by feeds and fetches.
        self._plans: dict[Any, Any] = {}

    def _changed(self) -> None:
        self._plans.clear()

    @contextlib.contextmanager
    def _role_guard(self, role: str) -> Iterator[None]:
        """Give this role to the ops that are recorded inside the block."""
        previous, self._role = self._role, role
        try:
            yield
        finally:
            self._role = previous

    def _optimized_guard(self, param_and_grads: Sequence[Any]) -> contextlib.AbstractContextManager[None]:
        """Ops that are recorded inside the block belong to the update, so a test clone leaves them out."""
        return self._role_guard("optimize")

    def _lr_schedule_guard(self, is_with_opt: bool = False) -> contextlib.AbstractContextManager[None]:
        """The same, for ops that compute the learning rate."""
        return self._role_guard("optimize")

    def _backward_role_guard(self) -> contextlib.AbstractContextManager[None]:
        """The same, for ops that work on gradients."""
        return self._role_guard("optimize")

    def _create_block(self) -> Block:
        """Record in a new child of the current block until `_rollback`."""
        self.blocks.append(Block(self, len(self.blocks), self.current_block_idx))
        self.current_block_idx = len(self.blocks) - 1
        return self.blocks[-1]

    def _rollback(self) -> None:
        self.current_block_idx = self.current_block().parent_idx

    def clone(self, for_test: bool = False) -> Program:
        """A copy that can grow apart. `for_test` drops the training ops and puts the others in inference mode."""
        from .cloning import clone

        return clone(self, for_test)

    def _prune_with_input(self, feeded_var_names: Sequence[str], targets: Any) -> Program:
        from .pruning import pruned

        listed = targets if isinstance(targets, (list, tuple)) else [targets]
        names = [one for one in listed if isinstance(one, str)] + [one.name for one in nested.find(Variable, listed)]
        names += [name for instruction in nested.find(Instruction, listed) for name in instruction.output_arg_names]
        return pruned(self, [feeded_var_names] if isinstance(feeded_var_names, str) else feeded_var_names, names, False)

    def _prune(self, targets: Any) -> Program:
        return self._prune_with_input([], targets)

    def state_dict(self, mode: str = "all", scope: Scope | None = None) -> dict[str, DenseTensor]:
        """The values of the parameters ("param"), of the other persistable variables ("opt"), or of "all"."""
        if mode not in ("param", "opt", "all"):
            raise ValueError(f"mode must be 'param', 'opt' or 'all', but received {mode!r}")
        return {
            variable.name: variable.get_value(scope)
            for variable in self.list_vars()
            if variable.persistable and mode in ("all", "param" if isinstance(variable, Parameter) else "opt")
        }

    def set_state_dict(self, state_dict: dict[str, Any], scope: Scope | None = None) -> None:
        """Give persistable variables these values. An entry that fits no variable is skipped with a warning."""
        variables = {variable.name: variable for variable in self.list_vars()}
        for name, value in state_dict.items():
            if name in variables:
                variables[name].set_value(value, scope)
            elif name != "StructuredToParameterName@@":
                errors.warn(f"Skip loading for {name!r}: the program has no such variable.")

    def to_string(self, throw_on_error: bool = False, with_details: bool = False) -> str:
        """The variables and ops of each block, as text."""
        return repr(self)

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


_defaults: _Defaults = _Defaults(Program(), Program())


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
