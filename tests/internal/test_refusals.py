"""What the guide calls refused or not built is so. Each case has the start of its row in the tables of differences."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import paddle
import paddle.nn.functional as F
from paddle import fluid, sparse, static

PAGES = Path(__file__).parents[2] / "migration_guide" / "differences"
SAYS_SO = "no attribute|Unimplemented|only|cannot|do not fit|is not a run"
REFUSAL = re.compile("refused|NotImplemented|missing")
TWO_PROCESSES = SimpleNamespace(nranks=2)
# Tests of their own cover these: test_pickled_objects.py, test_py_layer.py and test_profiler.py.
ELSEWHERE = [
    "`paddle.load` of a pickle",
    "`set_grad_in_dtype_consistent",
    "`export_protobuf`",
    "`load_profiler_result`",
]


def ones(*shape, dtype="float32"):
    return paddle.ones(shape, dtype)


def data(*shape, dtype="float32", lod_level=0):
    return static.data(paddle.utils.unique_name.generate("input"), shape, dtype, lod_level)


def in_program(build):
    def call():
        paddle.enable_static()
        try:
            with static.program_guard(static.Program(), static.Program()):
                build()
        finally:
            paddle.disable_static()

    return call


def run_load_op():
    block = static.default_main_program().global_block()
    result = block.create_var(name="result", dtype="float32", shape=[1])
    block.append_op("load", {}, {"Out": result}, {"file_path": __file__})
    static.Executor().run(fetch_list=[result])


def sparse_image():
    return ones(1, 4, 4, 1).to_sparse_coo(3)


CASES = {
    "`audio.backends.set_backend": lambda: paddle.audio.backends.set_backend("soundfile"),
    "`append_backward(callbacks=)`": in_program(
        lambda: static.append_backward(static.nn.fc(data(1, 2), 1).sum(), callbacks=[lambda block, context: None])
    ),
    "`x.set_(source)`": lambda: ones(2).set_(ones(4, 4)[:, 1], [32]),
    "`MmapStorage.get_slice()`": lambda: paddle.MmapStorage(__file__, 8).get_slice("uint8", 0, 8, 2),
    "`dygraph.DataParallel`": lambda: fluid.dygraph.DataParallel(paddle.nn.Layer(), TWO_PROCESSES),
    "`class_center_sample`": lambda: F.class_center_sample(ones(1, dtype="int64"), 4, 2, TWO_PROCESSES),
    "`margin_cross_entropy` with": lambda: F.margin_cross_entropy(
        ones(1, 2), ones(1, dtype="int64"), group=TWO_PROCESSES
    ),
    "the op types `load`": in_program(run_load_op),
    "`utils.cpp_extension.load`": lambda: paddle.utils.cpp_extension.load("op", ["op.cc"]),
    '`metrics.Auc(curve="PR")`': lambda: fluid.metrics.Auc("area", curve="PR"),
    "`sparse_embedding`": in_program(lambda: static.nn.sparse_embedding(data(2, 1, dtype="int64"), [4, 2], entry=1)),
    "`layer.sharded_state_dict`": lambda: paddle.nn.Layer().sharded_state_dict,
    "`fixed_seed_offset`": lambda: F.flash_attention.flash_attention(
        *[ones(1, 2, 1, 4)] * 3, dropout=0.5, fixed_seed_offset=ones(2, dtype="int64")
    ),
    "a dense op or operator on a sparse tensor": lambda: paddle.exp(sparse_image()),
    "`paddle.grad` or a static program with a sparse": lambda: paddle.grad(ones(1), sparse_image()),
    "submanifold convolution with an even kernel": lambda: sparse.nn.SubmConv2D(1, 1, 2)(sparse_image()),
    "padding that differs": lambda: sparse.nn.Conv2D(1, 1, 3, padding=[0, 1, 0, 1])(sparse_image()),
    "`paddle.enable_compat()`": lambda: paddle.enable_compat(),
    "`interpolate(antialias=True)`": lambda: F.interpolate(
        ones(1, 1, 2, 8), scale_factor=1.2, mode="bilinear", antialias=True
    ),
    "`static.amp.bf16`": lambda: static.amp.bf16,
    "`flops` of a Program": lambda: paddle.flops(static.Program(), [1, 2]),
}


def refusing_rows():
    lines = [line for page in PAGES.glob("*.md") for line in page.read_text("utf-8").splitlines()]
    rows = [[cell.strip() for cell in line.split(" | ")] for line in lines if line.startswith("| ")]
    return [row[0][2:] for row in rows if (len(row) > 2 and REFUSAL.search(row[2])) or "not built" in row[-1]]


@pytest.mark.parametrize("row", CASES)
def test_the_call_is_refused(row):
    with pytest.raises((NotImplementedError, AttributeError, ValueError), match=SAYS_SO):
        CASES[row]()


def test_each_row_has_a_case_and_each_case_a_row():
    starts = [[start for start in [*CASES, *ELSEWHERE] if row.startswith(start)] or [row] for row in refusing_rows()]
    assert {start for [start] in starts} == {*CASES, *ELSEWHERE}
