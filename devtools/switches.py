"""Asks a Paddle which way each switch of `_core/era.py` goes in it, and lists those that we have the other way.

    python -m devtools.switches --paddle-python PYTHON

For the releases from 2.0 to 2.6 and later; Paddle 1 lacks most of these functions. A switch with no probe here is dated
from Paddle's source.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

# Each is true where the switch is on. One that raises is false.
PROBES = {
    "TORCH_SPELLINGS": "P.sum(T([1.0]), dim=0).item() == 1",
    "DTYPE_IS_VAR_TYPE": "int(P.float32) == 5",
    "DTYPE_EQUALS_VAR_TYPE": "P.float32 == P.framework.core.VarDesc.VarType.FP32",
    "SHAPE_IS_LIST": "type(T([1]).shape) is list",
    "SHAPE_IS_INT32": "P.shape(T([1])).dtype == P.int32",
    "SCALARS_HAVE_ONE_AXIS": "T([1.0]).sum().shape == [1]",
    "SCALARS_TAKE_INDEX_ZERO": "T([1.0]).sum().numpy()[0] == 1",
    "TUPLE_STANDS_FOR_FIRST_TENSOR": "F.linear((T([[1.0]]),), T([[2.0]])).item() == 2",
    "TUPLE_DROPS_LATER_TENSORS": "F.linear((T([[1.0]]), T([[3.0]])), T([[2.0]])).item() == 2",
    "SAME_DTYPE_ASTYPE_COPIES": "(x := T([1.0])).astype('float32') is not x",
    "TO_CHANGES_THE_TENSOR": "(x := T([1.0])).to('float64').dtype == x.dtype",
    "EMPTY_PARTS_GET_NO_GRADIENT": "grad(lambda x: P.concat([x[:0], T([1.0], stop_gradient=False)]), [1.0]) is None",
    "BFLOAT16_CAST_TRUNCATES": "T([1.007]).astype('bfloat16').astype('float32').item() == 1",
    "MIXED_KINDS_TAKE_LEFT": "(T([1]) + T([1.5])).item() == 2",
    "ZERO_DIM_PROMOTES": "(T(1) + T([1.5])).item() == 2.5",
    "DIVIDE_KEEPS_INTEGERS": "P.divide(T([7]), T([2])).item() == 3",
    "ROUND_HALVES_AWAY": "P.round(T([2.5])).item() == 3",
    "CLIP_KEEPS_INTEGERS": "P.clip(T([5]), 0.0, 1.5).dtype == P.int64",
    "CLIP_STOPS_GRADIENT_AT_BOUNDS": "grad(lambda x: P.clip(x, 0, 1), [1.0]) == [0]",
    "MAXIMUM_TIES_GO_TO_Y": "grad(lambda x: P.maximum(x, T([1.0])), [1.0]) == [0]",
    "BOOL_WITH_INT_STAYS_BOOL": "(T([True]) * 2).dtype == P.bool",
    "FLOATS_EQUAL_WITHIN_1E_8": "(T([0.0]) == T([1e-9])).item()",
    "CONCAT_TAKES_SCALARS": "P.concat([T([1.0]).sum(), T([1.0]).sum()]).shape == [2]",
    "CONCAT_SKIPS_EMPTY": "P.concat([P.ones([2, 2]), P.zeros([0])]).shape == [2, 2]",
    "RESHAPE_ZERO_ALWAYS_COPIES": "not fits(lambda: P.zeros([2, 0]).reshape([0, 3]).shape == [0, 3])",
    "BACKWARD_SLICE_ENDS_AT_MINUS_ONE": "P.strided_slice(T([1, 2, 3]), [0], [2], [-1], [-1]).shape == [3]",
    "VSPLIT_TAKES_SIZES": "len(P.vsplit(P.ones([3, 1]), [1, 2])) == 2",
    "WHERE_SCALARS_ARE_64_BIT": "P.where(T([True]), 1.0, 0.5).dtype == P.float64",
    "WHERE_CASTS_CONDITION": "P.where(T([1]), T([1.0, 2.0]), T([0.0, 0.0])).tolist() == [1, 2]",
    "UNIFORM_STARTS_AT_MINUS_ONE": "P.uniform([100]).min().item() < 0",
    "FULL_IS_ALWAYS_FLOAT": "P.full([1], True).dtype == P.float32",
    "ASSIGN_NARROWS_FLOAT64": "P.assign(np.ones(1)).dtype == P.float32",
    "NONZERO_TUPLE_IS_2D": "P.nonzero(T([1]), as_tuple=True)[0].ndim == 2",
    "MAX_TIES_GET_FULL_GRADIENT": "grad(P.max, [1.0, 1.0]) == [1, 1]",
    "MAX_SKIPS_NAN": "P.max(T([np.nan, 1.0])).item() == 1",
    "CUMSUM_KEEPS_INTEGERS": "P.cumsum(T([1], 'int32')).dtype == P.int32",
    "QUANTILE_IS_FLOAT64": "P.quantile(T([1.0, 2.0]), 0.5).dtype == P.float64",
    "VARIANCE_OF_ONE_IS_ZERO": "P.var(T([1.0])).item() == 0",
    "NORM_IS_ENTRYWISE": "P.norm(P.ones([2, 2]), 1, [0, 1]).item() == 4",
    "NORM_TAKES_ANY_ORDER": "P.norm(P.ones([2, 4]), 3, [0, 1]).item() > 1.9",
    "LAYER_OPTIONS_BY_POSITION": "P.nn.LayerNorm(2, 1e-5, False).weight is None",
    "TAKES_INPLACE_ARGUMENT": "F.dropout(T([0.0]), inplace=False).item() == 0",
    "SILU_TAKES_INPLACE": "F.silu(T([0.0]), inplace=False).item() == 0",
    "TRUNCATION_IS_TWO_DEVIATIONS": "P.nn.Linear(50, 50, P.nn.initializer.TruncatedNormal(0, 0.1)).weight.max() < 0.21",
    "BATCH_NORM_IGNORES_IS_TEST": "P.nn.BatchNorm(1, is_test=True)(T([[1.0], [3.0]])).sum().item() < 1",
    "EMBEDDING_TAKES_MAX_NORM": "P.nn.Embedding(2, 2, max_norm=1.0) is not None",
    "LONE_FIELD_IS_LISTED": "type(next(iter(P.io.DataLoader(P.io.Subset([np.ones(1)], [0]))))) is list",
    "MEAN_SKIPS_EVERY_IGNORED_LABEL": "F.cross_entropy(P.zeros([2, 3]), T([0, -100])).item() > 1",
    "SAVES_PIR": "P.get_flags('FLAGS_enable_pir_api')['FLAGS_enable_pir_api']",
    "VARIABLE_SHAPE_IS_TUPLE": "static(lambda: type(P.static.data('x', [1]).shape) is tuple)",
}


def answer_all(paddle: Any, probes: Sequence[str]) -> list[bool]:
    """Whether each probe is true."""

    def fits(test: Any) -> bool:
        try:
            return bool(test())
        except Exception:
            return False

    def grad(function: Any, values: list[float]) -> list[float] | None:
        function(x := paddle.to_tensor(values, stop_gradient=False)).sum().backward()
        return None if x.grad is None else x.grad.tolist()

    def static(test: Any) -> bool:
        paddle.enable_static()
        answer = fits(test)
        paddle.disable_static()
        return answer

    words = {"P": paddle, "T": paddle.to_tensor, "F": paddle.nn.functional, "np": np}
    return [fits(eval(f"lambda: {probe}", {**words, "fits": fits, "grad": grad, "static": static})) for probe in probes]


def _printed(python: str, code: str, **variables: str) -> Any:
    done = subprocess.run([python, "-c", code], env={**os.environ, **variables}, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--paddle-python", required=True, metavar="PYTHON")
    asking = "import json, paddle, devtools.switches as s; print(json.dumps([paddle.__version__, *s.answer_all({})]))"
    version, *theirs = _printed(parser.parse_args().paddle_python, asking.format("paddle, s.PROBES.values()"))
    reading = f"import json, paddle_compat._core.era as e; print(json.dumps([getattr(e, n) for n in {list(PROBES)}]))"
    ours = _printed(sys.executable, reading, PADDLE_COMPAT_VERSION=version)
    wrong = [f"{name} is {real} in {version}" for name, real, own in zip(PROBES, theirs, ours) if real != own]
    print(*wrong, f"{len(PROBES) - len(wrong)}/{len(PROBES)} match", sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
