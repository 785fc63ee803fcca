"""The schema: what real Paddle declares about each op type. `python -m devtools.optypes.generate` writes its files.

There are two vocabularies. ProgramDesc's is that of Paddle 1 and 2, `append_op` and `_legacy_C_ops`. PIR's is that of
Paddle 3 and `_C_ops`.
"""

from __future__ import annotations

import dataclasses
import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._core import era

RELEASES = ("1.8", "2.6", "3.3")
# The one of those that stands for the chosen release.
RELEASE = "1.8" if era.STARTS_STATIC else "3.3" if era.SAVES_PIR else "2.6"


@dataclasses.dataclass(frozen=True)
class Field:
    """An input, attribute or output."""

    name: str
    # "tensor", "int", "long", "float", "double", "bool", "str", "scalar" or "block", with an "s" for a list of them.
    # PIR also has "dtype", "place" and "int_array".
    kind: str
    default: Any = None
    optional: bool = False
    # An output that only serves Paddle's backward pass.
    intermediate: bool = False
    # An attribute that only chooses or tunes a kernel of this op type.
    hint: bool = False
    # An attribute that a PIR program holds as an operand, after the inputs.
    operand: bool = False
    releases: Sequence[str] = RELEASES

    @property
    def is_list(self) -> bool:
        return self.kind.endswith("s") or self.kind == "int_array"


@dataclasses.dataclass(frozen=True)
class Spelling:
    """What one op type calls the arguments and outputs of another, which is the same op."""

    arguments: Mapping[str, str]
    outputs: Mapping[str, str]


@dataclasses.dataclass(frozen=True)
class Row:
    """One op type. It has the fields of every release, and where they differ, those of the one that it was read for."""

    name: str
    is_pir: bool
    inputs: Mapping[str, Field]
    attributes: Mapping[str, Field]
    outputs: Mapping[str, Field]
    # The releases whose programs may hold it.
    releases: Sequence[str] = ()
    # Why it need not work here.
    refusal: str | None = None
    # By release, the dtypes that it has CPU kernels for.
    dtypes: Mapping[str, str] = dataclasses.field(default_factory=dict)
    # By release, what its function in `_legacy_C_ops` takes and gives. For `_C_ops`, only what differs from the row.
    c_arguments: Mapping[str, Sequence[str]] = dataclasses.field(default_factory=dict)
    c_results: Mapping[str, Sequence[str]] = dataclasses.field(default_factory=dict)
    # ProgramDesc: the PIR types that it is, and whether a slot with a list of tensors overrides one with a single one.
    pir: Mapping[str, Spelling] = dataclasses.field(default_factory=dict)
    lists_override: bool = False
    # PIR: the ProgramDesc types that it is, newest first.
    program_desc: Sequence[str] = ()
    # PIR: the input that each output overwrites, in this type and in its twin with a trailing underscore.
    inplace: Mapping[str, str] = dataclasses.field(default_factory=dict)
    twin_inplace: Mapping[str, str] | None = None

    @property
    def operands(self) -> list[Field]:
        """What a PIR op reads, in order."""
        return [*self.inputs.values(), *(field for field in self.attributes.values() if field.operand)]


def _fields(listed: Sequence[Mapping[str, Any]], release: str) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for field in (Field(**one) for one in listed):
        if field.name not in fields or release in field.releases:
            fields[field.name] = field
    return fields


class Vocabulary(Mapping[str, Row]):
    """The rows of one file, by op type. The file is read on first use."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._parsed: dict[tuple[str, str], Row] = {}

    @functools.cached_property
    def _lines(self) -> dict[str, str]:
        # A program uses few of the types, so a line is parsed only when its type is asked for.
        lines = Path(__file__).with_name(f"{self.name}.json").read_text(encoding="utf-8").splitlines()[1:-1]
        return {name.strip('"'): row.removesuffix(",") for name, _, row in (line.partition(":") for line in lines)}

    def row(self, name: str, release: str = RELEASE) -> Row:
        """The op type as this release has it."""
        if (name, release) not in self._parsed:
            facts = json.loads(self._lines[name])
            facts.update({part: _fields(facts.get(part, ()), release) for part in ("inputs", "attributes", "outputs")})
            facts["pir"] = {other: Spelling(**names) for other, names in facts.get("pir", {}).items()}
            self._parsed[name, release] = Row(name, self is PIR, **facts)
        return self._parsed[name, release]

    def __getitem__(self, name: str) -> Row:
        return self.row(name)

    def __contains__(self, name: object) -> bool:
        return name in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


@functools.cache
def _gradients() -> dict[str, dict[str, Any]]:
    """By ProgramDesc type and release: the gradient op's type, inputs and outputs, or None if it is not one op."""
    return json.loads(Path(__file__).with_name("gradients.json").read_text(encoding="utf-8"))


def has_gradient(name: str) -> bool:
    """Whether gradients pass through ops of this ProgramDesc type."""
    return name in _gradients()


def gradient_op(name: str, release: str) -> tuple[str, Mapping[str, str], Mapping[str, str]] | None:
    """The type of an op's gradient op, and for each of its inputs and outputs the op's slot or that slot's gradient."""
    releases = _gradients().get(name, {})
    return releases.get(release) or next(filter(None, reversed(releases.values())), None)


def gradient_sources(name: str) -> dict[str, str]:
    """The slots of `gradient_op`, in all releases."""
    known = filter(None, _gradients()[name].values())
    return {slot: source for _, *sides in known for side in sides for slot, source in side.items()}


@functools.cache
def forward_types() -> dict[str, list[str]]:
    """For each type of gradient op, the types that it is the gradient of."""
    found: dict[str, list[str]] = {}
    for name, releases in _gradients().items():
        for op_type in {one[0] if one else f"{name}_grad" for one in releases.values()}:
            found.setdefault(op_type, []).append(name)
    return found


PIR = Vocabulary("pir")
PROGRAM_DESC = Vocabulary("program_desc")
