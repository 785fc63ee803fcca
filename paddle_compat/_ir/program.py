"""Program, Block and Instruction, and the default programs that ops are recorded in."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, cast

from .._alias import hooks
from .._core import era, errors, mode, names, nested
from .._core.nested import as_list
from .._core.tensor import Tensor, describe
from .desc import LABELS, BlockDesc, OpDesc, ProgramDesc
from .editing import EditableBlock
from .operator import Operator, OperatorList
from .scope import DenseTensor, Scope
from .variable import Parameter, Variable
from .variable_table import VariableTable

if TYPE_CHECKING:
    from .spelling import Spelling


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
    name_scope: str = dataclasses.field(default_factory=lambda: _scopes[-1].prefix)
    device: str = dataclasses.field(default_factory=lambda: _devices[-1])
    # The op that a script appended, if that is what this call does.
    desc: OpDesc | None = None
    # The one op that this call and its neighbours with the same spelling are.
    spelling: Spelling | None = None
    # For a call that no rule writes: a function of the same arguments that records the same work in simpler calls.
    decomposition: Callable[..., Any] | None = None
    # The function that the script called, of which the type may be a private step.
    called_as: str = ""

    @property
    def label(self) -> str:
        """Its name in messages."""
        return self.called_as or self.type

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


def _may_be_equal(sizes: Sequence[int], shape: Sequence[int | None]) -> bool:
    return len(sizes) == len(shape) and all(old < 0 or new in (old, -1, None) for old, new in zip(sizes, shape))


def _user_line() -> str:
    frame = errors.user_frame()[0]
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


class Block(EditableBlock):
    """Variables and the ops between them. A sub-block also sees its ancestors' variables."""

    def __init__(self, program: Program, idx: int, parent_idx: int = -1, forward_block_idx: int = -1) -> None:
        self.program = program
        self.idx = idx
        self.parent_idx = parent_idx
        self.forward_block_idx = forward_block_idx
        self.desc = BlockDesc(self)
        self.vars = VariableTable(self.desc.ops)
        self._operators = []

    @property
    def instructions(self) -> list[Instruction]:
        """The calls that run, in order."""
        return self.desc.compiled()

    @instructions.setter
    def instructions(self, instructions: list[Instruction]) -> None:
        self.desc.instructions = instructions

    def __copy__(self) -> Block:
        """The same variables, with a list of instructions of its own."""
        twin = Block(self.program, self.idx, self.parent_idx, self.forward_block_idx)
        twin.vars, twin.instructions = self.vars, list(self.instructions)
        return twin

    def create_var(self, *args: Any, initializer: Any = None, **kwargs: Any) -> Variable:
        """Declare a variable, or find the one that this block has by that name. `initializer` fills it here."""
        if kwargs.get("name") in self.vars:
            variable, shape = self.vars[kwargs["name"]], kwargs.get("shape")
            if shape is not None and variable._sizes and not _may_be_equal(variable._sizes, shape):
                raise ValueError(f"The variable {variable.name} was created with shape {variable._sizes}, not {shape}.")
        else:
            variable = Variable(self, *args, **kwargs)
        if initializer is not None:
            initializer(variable, self)
        return variable

    def create_parameter(self, *args: Any, **kwargs: Any) -> Parameter:
        """Declare a parameter, which always belongs to the global block. A variable of that name becomes it."""
        block = self.program.global_block()
        before = block.vars.get(kwargs.get("name") or (args[2] if len(args) > 2 else ""))
        initializer = kwargs.pop("initializer", None)
        kwargs.pop("attr", None)  # Paddle passes over it.
        parameter = Parameter(block, *args, **kwargs)
        if before is not None:  # The instructions that read it hold that very object.
            before.__class__, before.__dict__ = Parameter, {**vars(parameter), "_instruction": before._instruction}
            parameter = block.vars[parameter.name] = cast(Parameter, before)
            self.program._changed()
        if initializer is not None and parameter._instruction is None:  # The first initializer counts.
            initializer(parameter, self)
        return parameter

    def has_var(self, name: str) -> bool:
        """Whether this block itself has the variable."""
        return name in self.vars

    def var(self, name: str) -> Variable:
        """This block's variable of that name."""
        if not isinstance(name, str):
            raise TypeError(f"A variable is found by its name, but received {type(name).__name__}")
        if (variable := self.vars.find(name)) is None:
            raise ValueError(f"There is no variable {name!r} in this block")
        return variable

    def _find_var_recursive(self, name: str) -> Variable | None:
        if name in self.vars or self.parent_idx < 0:
            return self.vars.get(name)
        return self.program.block(self.parent_idx)._find_var_recursive(name)

    def _var_recursive(self, name: str) -> Variable:
        return self.var(name) if (found := self._find_var_recursive(name)) is None else found

    def iter_parameters(self) -> Iterator[Parameter]:
        """`all_parameters`, one by one."""
        return iter(self.all_parameters())

    def all_parameters(self) -> list[Parameter]:
        """The parameters, in the order of their creation."""
        return [variable for variable in self.vars.values() if isinstance(variable, Parameter)]

    def add(self, instruction: Instruction) -> Instruction:
        """Record a call at the end of the block."""
        if (tracer := mode.current.tracer) is not None:
            tracer.admit(self, instruction)
        if self.program._has_skipped:
            self.desc.require(instruction.input_arg_names)
        return self.append(instruction)

    def append(self, instruction: Instruction) -> Instruction:
        """Put an instruction at the end of the block."""
        self.desc.instructions.append(instruction)
        for variable in instruction.outputs:
            variable._instruction = instruction
        self.program._changed()
        return instruction


class Program:
    """A computation that is built first and run later, by an Executor."""

    # The `random_seed` that new programs start with.
    _first_seed = 0

    def __init__(self) -> None:
        self.blocks = [Block(self, 0)]
        self.current_block_idx = 0
        self._seed = self._first_seed
        self._is_flushed = False
        # The number of the release that wrote the file that it came from.
        self._format_version: int | None = None
        self._op_versions: dict[str, int] = {}
        # Whether its instructions are described with the op types of Paddle 1.
        self._is_fluid = era.STARTS_STATIC
        # Whether some variable is only in the description of an instruction.
        self._has_skipped = False
        self._role: str = "forward"
        # Loaders that feed the program by themselves: each has `_next_feeds(count)`.
        self._readers: tuple[Any, ...] = ()
        # The Executor's plans, by feeds and fetches.
        self._plans: dict[Any, Any] = {}

    @property
    def desc(self) -> ProgramDesc:
        """The program in Paddle's vocabulary, which can be turned into bytes."""
        return ProgramDesc(self)

    def _get_desc(self) -> ProgramDesc:
        return self.desc

    def _version(self) -> int:
        return self.desc._version()

    @staticmethod
    def parse_from_string(binary_str: bytes) -> Program:
        """The program in the bytes of `desc.serialize_to_string` or of a `.pdmodel` file."""
        return hooks.descriptions().parse(binary_str)

    @staticmethod
    def _construct_from_desc(desc: ProgramDesc) -> Program:
        return desc.program

    def _become(self, other: Program) -> None:
        self.blocks, self._format_version, self._op_versions = other.blocks, other._format_version, other._op_versions
        for block in self.blocks:
            block.program = self
        self._changed()

    def _sync_with_cpp(self) -> None:
        for block in self.blocks:
            block._sync_with_cpp()

    def _copy_param_info_from(self, other: Program) -> None:
        self.global_block()._copy_param_info_from(_checked(other).global_block())

    def _copy_dist_param_info_from(self, other: Program) -> None:
        _checked(other)  # It would copy what a parameter server needs, and no program here has that.

    def _copy_data_info_from(self, other: Program) -> None:
        for theirs in _checked(other).global_block().vars.values():
            if theirs.is_data and (ours := self.global_block().vars.get(theirs.name)) is not None:
                ours.is_data, ours._checks_feed, ours.stop_gradient = True, theirs._checks_feed, theirs.stop_gradient

    @property
    def random_seed(self) -> int:
        """The seed of the program's random ops, or 0 for none."""
        return self._seed

    @random_seed.setter
    def random_seed(self, seed: int) -> None:
        if not isinstance(seed, int):
            raise ValueError(f"random_seed must be an int, but received {type(seed).__name__}")
        self._seed = seed

    def _changed(self) -> None:
        self._plans.clear()
        self._is_flushed = False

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

    def _add_block(self, parent_idx: int) -> Block:
        self.blocks.append(Block(self, len(self.blocks), parent_idx))
        return self.blocks[-1]

    def _create_block(self, parent_idx: int | None = None) -> Block:
        """Record in a new child of the current block until `_rollback`."""
        self.current_block_idx = self._add_block(self.current_block_idx if parent_idx is None else parent_idx).idx
        return self.current_block()

    def _rollback(self) -> None:
        self.current_block_idx = self.current_block().parent_idx

    def clone(self, for_test: bool = False) -> Program:
        """A copy that can grow apart. `for_test` drops the training ops and puts the others in inference mode."""
        from .cloning import clone, drop_training, switch_to_inference

        twin = clone(self)
        if for_test:
            drop_training(twin)
            switch_to_inference(twin)
        return twin

    def _inference_optimize(self, prune_read_op: bool = True) -> Program:
        from .cloning import switch_to_inference

        switch_to_inference(twin := self.clone())
        twin._readers = () if prune_read_op else twin._readers
        return twin

    def _remove_training_info(self, clip_extra: bool = True) -> Program:
        twin = self.clone()
        for op in (op for block in twin.blocks for op in block.desc.ops() if clip_extra):
            for name in LABELS:
                op.remove_attr(name)
        return twin

    def _prune_with_input(self, feeded_var_names: Sequence[str], targets: Any) -> Program:
        from .pruning import pruned

        feeds, wanted = (
            as_list(feeded_var_names),
            list(targets) if isinstance(targets, OperatorList) else as_list(targets),
        )
        if not all(isinstance(name, str) for name in feeds):
            raise ValueError("feeded_var_names must be the names of variables.")
        if not all(isinstance(one, (str, Variable, Operator)) for one in wanted):
            raise ValueError("The targets must be Variables, their names, or Operators.")
        fetches = [one if isinstance(one, str) else one.name for one in wanted if not isinstance(one, Operator)]
        return pruned(self, feeds, fetches, False, [one.idx for one in wanted if isinstance(one, Operator)])

    def _prune(self, targets: Any) -> Program:
        return self._prune_with_input([], targets)

    def state_dict(self, mode: str = "all", scope: Scope | None = None) -> dict[str, DenseTensor]:
        """The values of the parameters ("param"), of the other persistable variables ("opt"), or of "all"."""
        if mode not in ("param", "opt", "all"):
            raise ValueError(f"mode must be 'param', 'opt' or 'all', but received {mode!r}")
        return {
            variable.name: variable.get_value(scope)
            for variable in self.list_vars()
            if variable._is_stored and mode in ("all", "param" if isinstance(variable, Parameter) else "opt")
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
        """The program's protobuf message as text. The details are what only Python knows of each variable."""
        if with_details:
            return self.to_string() + "".join(f"# {variable._to_readable_code()}\n" for variable in self.list_vars())
        return str(hooks.descriptions().program_message(self))

    def _to_readable_code(self, skip_op_callstack: bool = True) -> str:
        return "".join(f"{block._to_readable_code(skip_op_callstack)}\n" for block in self.blocks)

    @property
    def num_blocks(self) -> int:
        """How many blocks there are."""
        return len(self.blocks)

    def num_ops(self) -> int:
        """How many ops the outermost block has."""
        return self.global_block().num_ops()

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
        return iter([variable for block in self.blocks for variable in block.vars.values()])

    def all_parameters(self) -> list[Parameter]:
        """The parameters, in the order of their creation."""
        return self.global_block().all_parameters()

    def __repr__(self) -> str:
        return self.to_string() if era.PROGRAMS_PRINT_AS_PROTOBUF else self._to_readable_code()


def _checked(program: Any) -> Program:
    if not isinstance(program, Program):
        raise TypeError(f"A Program is needed, but received {type(program).__name__}")
    return program


@dataclasses.dataclass(eq=False, repr=False)
class _Defaults:
    main: Program
    startup: Program
    guard: contextlib.ExitStack | None = None


_defaults: _Defaults = _Defaults(Program(), Program())


_scopes: list[names.UniqueNameGenerator] = [names.UniqueNameGenerator("/")]
_devices: list[str] = [""]


@contextlib.contextmanager
def device_guard(device: str | None = None) -> Iterator[None]:
    """Label the ops inside the block, in their attribute `op_device`. A whole program runs on its Executor's device."""
    if device and device != "cpu" and device.partition(":")[0] not in ("gpu", "xpu"):
        raise ValueError(f"device must be 'cpu', 'gpu', 'gpu:N' or None, but received {device!r}")
    _devices.append(device or "")
    try:
        yield
    finally:
        _devices.pop()


@contextlib.contextmanager
def name_scope(prefix: str | None = None) -> Iterator[None]:
    """Label the ops inside the block, in their attribute `op_namescope`. It changes no name and no result."""
    label = _scopes[-1](prefix or "").removesuffix("_0")
    _scopes.append(names.UniqueNameGenerator(f"{label}/"))
    try:
        yield
    finally:
        _scopes.pop()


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
