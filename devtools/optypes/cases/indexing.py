"""Op types that read and write parts of a tensor."""

from __future__ import annotations

from ..recipes import Draw, recipe


@recipe("gather index_select")
def gather(draw: Draw) -> dict:
    return {"x": draw.floats(4, 3), "index": draw.ints(3, 5), "axis": draw.choice(0, 1)}
