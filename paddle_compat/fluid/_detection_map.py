"""The one metric of `fluid.metrics` that a program computes."""

from __future__ import annotations

from typing import Any

from .. import static
from .. import tensor as ops
from .._ops.lod.detection import judge_detections, mean_average_precision
from ._mode import program_guard


class DetectionMAP:
    """The mean average precision of a batch's detections, and of all since the last `reset`.

    A row of `input` is (class, score, box). The boxes' corners are shares of the image's size.
    """

    def __init__(
        self,
        input: Any,
        gt_label: Any,
        gt_box: Any,
        gt_difficult: Any = None,
        class_num: int | None = None,
        background_label: int = 0,
        overlap_threshold: float = 0.5,
        evaluate_difficult: bool = True,
        ap_version: str = "integral",
    ) -> None:
        if class_num is None or ap_version not in ("integral", "11point"):
            raise ValueError(f"DetectionMAP needs class_num, and 'integral' or '11point': {class_num=}, {ap_version=}")
        labels = gt_label.astype(gt_box.dtype)
        difficult = labels * 0 if gt_difficult is None else gt_difficult.astype(gt_box.dtype)
        truths = ops.concat([labels, difficult, gt_box], 1)
        rows, counts = judge_detections(input, truths, class_num, overlap_threshold, evaluate_difficult)
        all_rows = static.create_global_var([0, 3], 0, rows.dtype, persistable=True)
        all_counts = static.create_global_var([class_num], 0, counts.dtype, persistable=True)
        self._states = [(all_rows, [0, 3]), (all_counts, [class_num])]
        all_rows._sizes = (-1, 3)
        ops.assign(ops.concat([all_rows, rows]), all_rows)
        ops.assign(all_counts + counts, all_counts)
        options = background_label, ap_version == "11point"
        self.cur_map = mean_average_precision(rows, counts, *options)
        self.accum_map = mean_average_precision(all_rows, all_counts, *options)

    def get_map_var(self) -> tuple[Any, Any]:
        """The variables to fetch: the batch's value, and that of all batches."""
        return self.cur_map, self.accum_map

    def reset(self, executor: Any, reset_program: static.Program | None = None) -> None:
        """Forget the batches so far."""
        with program_guard(program := reset_program or static.Program()):
            for state, shape in self._states:
                ops.assign(ops.zeros(shape, state.dtype), program.global_block()._clone_variable(state))
        executor.run(program)
