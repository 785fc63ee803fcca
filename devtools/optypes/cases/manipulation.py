"""Op types that rearrange, join and split tensors."""

from __future__ import annotations

from ..recipes import Draw, recipe

recipe("reshape legacy_reshape")(lambda d: {"shape": d.choice([3, 2], [0, -1, 1])})
recipe("view_shape", unlike="3.3")(lambda d: {"dims": [3, 2]})
recipe("view_dtype", skip="gradient")(lambda d: {"dtype": "int32"})
recipe("view_slice")(lambda d: {"begin_idx": 1, "end_idx": 2})
recipe("as_strided")(lambda d: {"dims": [2, 2], "stride": [1, 2], "offset": 4})
recipe("transpose trans_layout")(lambda d: {"perm": [1, 0]})
recipe("pir.flatten")(lambda d: {"x": d.floats(2, 1, 3), "start_axis": d.choice(0, 1), "stop_axis": -1})
recipe("program_desc.flatten flatten2")(lambda d: {"X": d.floats(2, 1, 3), "axis": d.choice(0, 1, 2)})
recipe("squeeze")(lambda d: {"x": d.floats(2, 1, 3, 1), "axis": d.choice([], [1], [-1, 1])})
recipe("unsqueeze")(lambda d: {"axis": d.choice([0], [-1, 1])})
recipe("concat stack")(lambda d: {"axis": d.choice(0, 1, -1)})
recipe("unbind unstack broadcast_tensors", differentiated=3)(lambda d: {"axis": 1, "num": 3})
recipe("tile")(lambda d: {"repeat_times": [2, 1]})
recipe("program_desc.expand")(lambda d: {"expand_times": [2, 1]})
recipe("pir.expand")(lambda d: {"shape": [2, -1, 3]})
recipe("pir.expand_as")(lambda d: {"y": d.floats(2, 2, 3), "target_shape": [2, 2, 3]})
recipe("program_desc.expand_as")(lambda d: {"target_tensor": d.floats(4, 3)})
recipe("flip reverse")(lambda d: dict.fromkeys(["axis", "dims"], d.choice([0], [0, 1])))
recipe("roll")(lambda d: {"shifts": [d.choice(1, -2)], "axis": [1], "dims": [1]})
recipe("repeat_interleave")(lambda d: {"repeats": 2, "axis": d.choice(0, 1)})
recipe("repeat_interleave_with_tensor_index")(lambda d: {"repeats": d.ints(3, 3, low=1), "axis": 1})
recipe("crop")(lambda d: {"shape": [1, 2], "offsets": [1, d.choice(0, 1)]})
recipe("diagonal trace")(lambda d: {"offset": d.choice(0, 1)})
recipe("tensor_unfold")(lambda d: {"x": d.floats(2, 4), "input": d.floats(2, 4), "axis": 1, "size": 2, "step": 2})
recipe("partial_concat partial_sum")(lambda d: {"start_index": d.choice(0, 1), "length": d.choice(-1, 1)})


@recipe("split split_with_num")
def split(draw: Draw) -> dict:
    by_count = draw.op_type == "split_with_num" or (not draw.is_pir and draw.choice(True, False))
    return {"x": draw.floats(2, 4), "axis": 1, **({"num": 2} if by_count else {"sections": [1, -1]})}
