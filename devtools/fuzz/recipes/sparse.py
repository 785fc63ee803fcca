"""Sparse ops. Each snippet makes its sparse tensors from dense ones, and returns the result's parts."""

from devtools.fuzz import FULL_FLOATS, Draw, DrawnTensor, known, snippet

_COO = "x.to_sparse_coo(x.ndim)"
_SITES = "x.to_sparse_coo(x.ndim - 1)"


def _coo(call: str) -> str:
    return f"S = paddle.sparse\nout = {call}\nreturn out.values(), out.indices(), list(out.shape)"


def _csr(call: str) -> str:
    return f"S = paddle.sparse\nout = {call}\nreturn out.values(), out.crows(), out.cols(), list(out.shape)"


def _holed(draw: Draw, shape: list[int], dtype: str | tuple[str, ...] = FULL_FLOATS, dense: int = 0) -> DrawnTensor:
    is_stored = draw.rng.random(shape[: len(shape) - dense] + [1] * dense) < 0.5
    is_stored.flat[0] = True
    return draw.array(draw.rng.uniform(0.1, 0.9, shape) * is_stored, dtype)


def _shape(draw: Draw, low: int, high: int) -> list[int]:
    return [draw.int(1, 4) for _ in range(draw.int(low, high))]


def _one(draw: Draw) -> dict:
    return {"x": _holed(draw, _shape(draw, 1, 4))}


def _two(draw: Draw) -> dict:
    shape, dtype = _shape(draw, 1, 3), draw.dtype(FULL_FLOATS)
    return {"x": _holed(draw, shape, dtype), "y": _holed(draw, shape, dtype)}


for _name in """sin tan asin atan sinh tanh asinh atanh sqrt square log1p abs neg expm1 deg2rad rad2deg
    nn.functional.relu nn.functional.relu6 nn.functional.leaky_relu nn.functional.softmax""".split():
    snippet(f"sparse.{_name}", _coo(f"S.{_name}({_COO})"), invalid=0)(_one)
for _name in ("add", "subtract", "multiply", "mask_as"):
    _left = "x" if _name == "mask_as" else _COO
    snippet(f"sparse.{_name}", _coo(f"S.{_name}({_left}, y.to_sparse_coo(y.ndim))"), invalid=0)(_two)
snippet("sparse.divide", _coo(f"S.divide({_COO}, y.to_sparse_coo(y.ndim))"), invalid=0, grad=False)(_two)


@snippet("sparse.sum", _coo(f"S.sum({_COO}, axis, keepdim=keepdim)"), invalid=0)
def summed(draw: Draw) -> dict:
    x = _holed(draw, _shape(draw, 1, 4))
    return {"x": x, "axis": draw.choice([None, draw.axis(x)]), "keepdim": draw.bool()}


@snippet("sparse.transpose", _coo(f"S.transpose({_COO}, perm)"), invalid=0)
@snippet("sparse.transpose.csr", _csr("S.transpose(x.to_sparse_csr(), perm)"), invalid=0, grad=False)
@snippet("sparse.reshape", _coo(f"S.reshape({_COO}, [x.shape[axis] for axis in perm])"), invalid=0)
@snippet(
    "sparse.reshape.csr", _csr("S.reshape(x.to_sparse_csr(), [x.shape[axis] for axis in perm])"), invalid=0, grad=False
)
def permuted(draw: Draw) -> dict:
    x = _holed(draw, _shape(draw, 2, 3))
    return {"x": x, "perm": draw.rng.permutation(x.ndim).tolist()}


@snippet("sparse.slice", _coo(f"S.slice({_COO}, [axis], [start], [end])"), invalid=0)
@snippet("sparse.slice.csr", _csr("S.slice(x.to_sparse_csr(), [axis], [start], [end])"), invalid=0, grad=False)
def sliced(draw: Draw) -> dict:
    x = _holed(draw, [size + 2 for size in _shape(draw, 2, 3)])
    return {"x": x, "axis": draw.axis(x), "start": draw.choice([0, 1, -9]), "end": draw.choice([2, -1, 9])}


@snippet("sparse.conv", _coo(f"getattr(S.nn.functional, name)({_SITES}, w, b, stride, padding, dilation)"), invalid=0)
def convolved(draw: Draw) -> dict:
    rank, dtype, is_submanifold = draw.int(2, 3), draw.dtype(FULL_FLOATS), draw.bool()
    sizes = [draw.choice([1, 3] if is_submanifold else [1, 2, 3]) for _ in range(rank)]
    return {
        "name": f"{'subm_' * is_submanifold}conv{rank}d",
        "x": _holed(draw, [2, *[draw.int(5, 6) for _ in range(rank)], 2], dtype, dense=1),
        "w": draw.array(draw.rng.normal(size=[*sizes, 2, 3]), dtype),
        "b": draw.choice([None, draw.array(draw.rng.normal(size=3), dtype)]),
        "stride": draw.int(1, 2),
        "padding": [draw.int(0, 2) for _ in range(rank)],
        "dilation": 1 if is_submanifold else draw.int(1, 2),
    }


@snippet("sparse.max_pool3d", _coo(f"S.nn.functional.max_pool3d({_SITES}, size, stride, padding)"), invalid=0)
def pooled(draw: Draw) -> dict:
    x = _holed(draw, [2, 3, 4, 5, 2], dense=1)
    return {"x": x, "size": draw.int(2, 3), "stride": draw.choice([None, 1, 2]), "padding": draw.int(0, 1)}


known(
    r"sparse\.subtract", "Paddle gives y the gradient of the result's first entries, wherever they are", kind="gradient"
)
known(
    r"sparse\.nn\.functional\.relu",
    "Paddle does not notice a write into values() that its backward reads",
    kind="write",
)
