"""Members of Tensor that cast, move, describe or replace its memory, and the small top-level utilities."""

import numpy as np
import pytest

import paddle


@pytest.fixture
def x():
    return paddle.to_tensor([[1.0, 2, 3], [4, 5, 6]])


@pytest.fixture
def leaf():
    return paddle.to_tensor([1.0, 2.0], stop_gradient=False)


@pytest.mark.parametrize(
    "method, dtype",
    [("int", "int32"), ("long", "int64"), ("byte", "uint8"), ("char", "int8"), ("half", "float16"), ("bool", "bool")],
)
def test_named_casts(x, method, dtype):
    cast = getattr(x, method)()
    assert cast.dtype == getattr(paddle, dtype)
    np.testing.assert_array_equal(cast.numpy(), x.numpy().astype(dtype))


@pytest.mark.cpu_only("it moves to the CPU")
def test_which_conversions_copy(x):
    assert all(
        same is x for same in (x.float(), x.astype("float32"), x.to(paddle.float32), x.to(x), x.to("cpu"), x.cpu())
    )
    for copy in (x.cast("float32"), x.to("float32"), x.to("cpu", copy=True)):
        assert copy.data_ptr() != x.data_ptr()


def test_every_form_of_to(x):
    model = paddle.zeros([1], "int32")
    for converted in (
        x.to("int32"),
        x.to(paddle.int32, False),
        x.to("cpu", "int32"),
        x.to(paddle.CPUPlace(), dtype="int32", blocking=True),
        x.to(x.device, paddle.int32),
        x.to(model),
        x.to(other=model),
        x.type_as(model),
    ):
        assert converted.dtype == paddle.int32 and converted.tolist() == [[1, 2, 3], [4, 5, 6]]
    with pytest.raises(ValueError):
        x.to("nowhere")
    with pytest.raises(TypeError):
        x.to(colour=1)


def test_to_passes_gradients(leaf):
    (leaf.to("float64") * 3).sum().backward()
    assert leaf.dtype == leaf.grad.dtype == paddle.float32 and leaf.grad.tolist() == [3, 3]


@pytest.mark.era("2.6")
def test_to_converts_the_tensor_itself_in_2_6(leaf):
    assert leaf.to("float64") is leaf
    assert leaf.dtype == paddle.float64 and not leaf.stop_gradient


def test_layout_in_memory(x):
    assert (x.strides, x.stride(-1), x[1].offset, x.element_size(), x.dim()) == ([3, 1], 1, 12, 4, 2)
    assert x[1].data_ptr() - x.data_ptr() == 12
    assert not x[:, 1].is_contiguous()


def test_contiguous_moves_the_tensor_itself(x):
    x.stop_gradient = False
    view = x.transpose([1, 0])
    assert view.contiguous() is view and view.strides == [2, 1] and view.data_ptr() != x.data_ptr()
    (view * view).sum().backward()
    np.testing.assert_array_equal(x.grad.numpy(), 2 * x.numpy())


def test_copy_takes_values_and_shape(x):
    x[0].copy_(paddle.zeros([3]))
    assert x.tolist() == [[0, 0, 0], [4, 5, 6]]
    x.copy_(paddle.ones([3]))
    assert x.tolist() == [1, 1, 1]
    with pytest.raises(RuntimeError, match="PreconditionNotMet"):
        x.copy_(paddle.ones([3], "int32"))


def test_copy_is_unseen_by_autograd(leaf):
    doubled, other = leaf * 2, paddle.to_tensor([5.0, 5.0], stop_gradient=False)
    doubled.copy_(other)
    doubled.sum().backward()
    assert (doubled.tolist(), leaf.grad.tolist(), other.grad) == ([5, 5], [2, 2], None)


def test_set_shares_memory(x):
    source = paddle.arange(6.0)
    assert x.set_(source, [2], [2], 4) is x
    source[1] = 9
    assert x.tolist() == [9, 3]
    assert paddle.ones([1]).set_(source, [2, 2]).tolist() == [[0, 9], [2, 3]]
    assert paddle.ones([1]).set_().shape == [0]


@pytest.mark.known_difference("Paddle reads past the end of the memory")
def test_set_refuses_a_view_that_does_not_fit(x):
    with pytest.raises(ValueError, match="do not fit"):
        x.set_(paddle.ones([1]), [3])
    assert x.shape == [2, 3]


def test_resize(x, leaf):
    assert x.resize_([2, 4], True).tolist() == [[1, 2, 3, 4], [5, 6, 0, 0]]
    assert x.resize_([2]).tolist() == [1, 2]
    with pytest.raises(ValueError, match="Leaf"):
        leaf.resize_([1])


def test_apply(x, leaf):
    assert x.apply(lambda whole: whole.sum()).item() == 21
    assert x.apply_(lambda whole: whole[0] * 2) is x and x.tolist() == [2, 4, 6]
    with pytest.raises(RuntimeError):
        leaf.apply(abs)


def test_the_dense_tensor_is_live(leaf):
    leaf.value().get_tensor().set(np.array([3, 4], "float32"), paddle.CPUPlace())
    assert leaf.tolist() == np.array(leaf.get_tensor()).tolist() == [3, 4]
    assert not leaf.stop_gradient


def test_dlpack_shares_memory(x, leaf):
    capsule = paddle.to_dlpack(x)
    assert paddle.utils.dlpack.from_dlpack(capsule).data_ptr() == paddle.from_dlpack(x).data_ptr() == x.data_ptr()
    assert paddle.from_dlpack(x, copy=True).data_ptr() != x.data_ptr()
    np.testing.assert_array_equal(np.from_dlpack(x.cpu()), x.numpy())
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.from_dlpack(capsule)
    with pytest.raises(BufferError):
        leaf.__dlpack__()


def test_a_mapped_file_is_not_written(tmp_path):
    path = tmp_path / "poids été.bin"
    path.write_bytes(bytes(range(8)))
    storage = paddle.MmapStorage(str(path), 8)
    part = storage.get_slice("uint8", 2, 5)
    assert part.tolist() == [2, 3, 4]
    part[0] = 9
    assert path.read_bytes() == bytes(range(8))
    with pytest.raises(RuntimeError, match="Unavailable"):
        paddle.MmapStorage(str(path), 9)


@pytest.mark.parametrize("dtype, kind", [("bool", ""), ("uint8", "i"), ("float16", "f"), ("complex64", "c")])
def test_kinds(dtype, kind):
    tensor = paddle.zeros([1], dtype)
    answers = tensor.is_integer(), paddle.is_floating_point(input=tensor), paddle.is_complex(tensor)
    assert answers == (kind == "i", kind == "f", kind == "c")
    assert paddle.is_tensor(tensor) and not paddle.is_tensor(tensor.numpy())
    with pytest.raises(TypeError):
        paddle.is_complex(tensor.numpy())


def test_limits_agree_with_numpy():
    for dtype in ("float16", "float32", "float64", "complex64"):
        ours, theirs = paddle.finfo(dtype), np.finfo(dtype)
        assert (ours.min, ours.max, ours.eps, ours.tiny) == (theirs.min, theirs.max, theirs.eps, theirs.tiny)
    assert repr(paddle.iinfo(paddle.uint8)) == "paddle.iinfo(min=0, max=255, bits=8, dtype=uint8)"
    assert repr(paddle.finfo(paddle.bfloat16)).startswith(
        "paddle.finfo(min=-3.38953e+38, max=3.38953e+38, eps=0.0078125"
    )
    with pytest.raises(ValueError, match="InvalidArgument"):
        paddle.iinfo("float32")


def test_flags_are_remembered():
    before = paddle.get_flags("FLAGS_eager_delete_tensor_gb")
    paddle.set_flags({"FLAGS_eager_delete_tensor_gb": 2.0})
    assert paddle.get_flags(["FLAGS_eager_delete_tensor_gb"]) == {"FLAGS_eager_delete_tensor_gb": 2.0}
    paddle.set_flags(before)
    with pytest.raises(ValueError):
        paddle.get_flags("FLAGS_no_such_flag")


def test_batch():
    assert list(paddle.batch(lambda: range(5), 2)()) == [[0, 1], [2, 3], [4]]
    assert list(paddle.batch(lambda: range(5), 2, drop_last=True)()) == [[0, 1], [2, 3]]
    with pytest.raises(ValueError):
        paddle.batch(list, 0)
