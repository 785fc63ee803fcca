"""A program of Paddle's low-level ops, in which every value is written once."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Sequence
from typing import Any

import torch

from ..._core import era
from ..._ir.variable import Variable
from ..._ops.members.settings import saves_pir


class Dialect(enum.Enum):
    """The vocabularies of op types."""

    PIR = "Paddle 3"
    PROGRAM_DESC = "Paddle 2"
    FLUID = "Paddle 1.8"

    @classmethod
    def current(cls) -> Dialect:
        """What the chosen release writes."""
        if saves_pir():
            return cls.PIR
        return cls.FLUID if era.STARTS_STATIC else cls.PROGRAM_DESC

    @property
    def release(self) -> str:
        """The release whose op types it has."""
        return {Dialect.PIR: "3.3", Dialect.PROGRAM_DESC: "2.6", Dialect.FLUID: "1.8"}[self]


class Refusal(Exception):
    """Why a call cannot be written."""


@dataclasses.dataclass(eq=False)
class Value:
    """A tensor, or an array of tensors. Only an array is changed in place."""

    name: str
    sizes: tuple[int, ...]
    dtype: torch.dtype
    stop_gradient: bool = True
    is_array: bool = False
    lod_level: int = 0


@dataclasses.dataclass
class Region:
    """The body of a branch or loop."""

    arguments: list[Value]
    nodes: list[Node]
    results: list[Value]


@dataclasses.dataclass
class Node:
    """One op of the schema, or "if" or "while". Its arguments, by name, are Values, numbers and lists of them."""

    type: str
    arguments: dict[str, Any]
    results: list[Value]
    regions: list[Region] = dataclasses.field(default_factory=list)
    # Whose names it has. An op under ProgramDesc's can be written only in that format.
    is_pir: bool = True
    # The outputs that its results are, if they are not the first ones.
    outputs: Sequence[str] = ()


@dataclasses.dataclass
class Graph:
    """A whole model. The arguments of `body` are its inputs, and `stored` has its weights."""

    body: Region
    stored: dict[Value, Variable]
