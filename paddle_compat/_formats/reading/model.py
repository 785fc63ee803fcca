"""A program that was read from a file, with its inputs and outputs."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from ..._core import mode
from ..._core.tensor import Tensor
from ..._ir.plan import Plan
from ..._ir.program import Program
from ..._ir.values import UNSET, Value
from ..._ir.variable import Variable


@dataclasses.dataclass
class SavedModel:
    """What a program file holds."""

    program: Program
    inputs: list[Variable]
    # Each with the name that a predictor knows it by.
    outputs: list[tuple[str, Variable]]
    # The variables that have a value in the weights, in the order of the records.
    stored: list[Variable]
    # Paddle 2 switches a loaded model's dropout and batch norm in train(). Paddle 3 runs its own format as saved.
    follows_training_mode: bool = False

    def set_training(self, training: bool) -> None:
        """Switch the ops that act differently in training."""
        for block in self.program.blocks:
            for instruction in block.instructions:
                if "training" in instruction.kwargs:
                    instruction.kwargs["training"] = training

    def plan(self) -> Plan:
        """The ops that lead from the inputs to the outputs."""
        if (plan := self.program._plans.get("model")) is None:
            given, results = [one.name for one in self.inputs], [one.name for _, one in self.outputs]
            plan = self.program._plans["model"] = Plan(self.program.global_block(), given, results)
        return plan

    def run(self, inputs: Mapping[str, Tensor], weights: Mapping[str, Tensor]) -> list[Value]:
        """The outputs. A weight that the program writes to is updated. Threads may share a model."""
        plan = self.plan()
        values: dict[str, Any] = {name: inputs.get(name, weights.get(name, UNSET)) for name in plan.reads}
        with mode.using(static=False):
            results = plan.run(values)
        for name in plan.writes.keys() & weights.keys():
            weights[name]._t.data = values[name]._t.detach().clone()
        return results
