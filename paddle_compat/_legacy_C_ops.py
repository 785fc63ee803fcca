"""Paddle 2's low-level ops, as a view of the ProgramDesc table: the inputs, then pairs of attribute name and value."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

from ._optypes import PROGRAM_DESC

# The order of slots is not part of the table, so only these are offered: the inputs, then the results.
_SLOTS = {
    "anchor_generator": ("Input", "Anchors Variances"),
    "argsort": ("X", "Out Indices"),
    "box_coder": ("PriorBox PriorBoxVar TargetBox", "OutputBox"),
    "distribute_fpn_proposals": ("FpnRois RoisNum", "MultiFpnRois RestoreIndex MultiLevelRoIsNum"),
    "generate_proposals_v2": ("Scores BboxDeltas ImShape Anchors Variances", "RpnRois RpnRoiProbs RpnRoisNum"),
    "matrix_nms": ("BBoxes Scores", "Out Index RoisNum"),
    "multiclass_nms3": ("BBoxes Scores RoisNum", "Out Index NmsRoisNum"),
    "prior_box": ("Input Image", "Boxes Variances"),
    "roi_align": ("X ROIs RoisNum", "Out"),
    "softmax_with_cross_entropy": ("Logits Label", "Softmax Loss"),
    "yolo_box": ("X ImgSize", "Boxes Scores"),
}


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in _SLOTS:
        raise AttributeError(f"paddle_compat does not implement paddle._legacy_C_ops.{name}")
    op_type, (inputs, outputs) = PROGRAM_DESC[name], map(str.split, _SLOTS[name])

    def run(*args: Any) -> Any:
        # The lengths of the results that are lists may stand between the inputs and the attributes.
        pairs = list(itertools.dropwhile(lambda one: not isinstance(one, str), args))
        given = {slot: [value] for slot, value in zip(inputs, args) if value is not None}
        slots = op_type(given, dict(zip(pairs[::2], pairs[1::2], strict=True)))
        results = [slots.get(slot, []) if slot in op_type.list_outputs else slots[slot][0] for slot in outputs]
        return results[0] if len(results) == 1 else tuple(results)

    run.__name__ = run.__qualname__ = name
    return run
