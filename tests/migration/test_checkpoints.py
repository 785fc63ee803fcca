"""`paddle.save` and `paddle.load`."""

import collections
import fractions
import io
import operator
import os
import pickle

import numpy as np
import pytest

import paddle

stricter = pytest.mark.known_difference("saves are atomic, loads run no code, and errors name the cause")


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "new folder" / "模型.pdparams")


def unpickled(path):
    with open(path, "rb") as file:
        return pickle.load(file)


@pytest.mark.parametrize("protocol", [2, 3, 4])
def test_a_state_dict_is_flat_arrays_and_a_table_of_names(path, protocol):
    layer = paddle.nn.Linear(2, 3)
    paddle.save(layer.state_dict(), path, protocol)
    raw, loaded = unpickled(path), paddle.load(path)
    assert raw.pop("StructuredToParameterName@@") == {"weight": layer.weight.name, "bias": layer.bias.name}
    assert list(raw) == list(loaded) == ["weight", "bias"]
    np.testing.assert_array_equal(raw["weight"], layer.weight.numpy())
    assert (loaded["weight"].name, loaded["weight"].stop_gradient) == (layer.weight.name, True)
    assert isinstance(paddle.load(path, return_numpy=True)["bias"], np.ndarray)


def test_other_objects_keep_their_nesting(path):
    tensor = paddle.to_tensor([1.5])
    paddle.save(collections.OrderedDict(epoch=3, parts=[(tensor,)], array=np.ones(2), dtype=paddle.float32), path)
    loaded = paddle.load(path)
    assert (type(loaded), loaded["epoch"], loaded["dtype"]) == (collections.OrderedDict, 3, paddle.float32)
    assert loaded["parts"][0][0].tolist() == [1.5]
    assert isinstance(loaded["array"], np.ndarray)


def test_bare_arrays_become_tensors_in_a_file_without_tensors(path):
    paddle.save({"a": np.ones(2)}, path)
    assert paddle.load(path)["a"].dtype == paddle.float64


@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.parametrize("dtype", ["bool", "uint8", "int16", "int64", "float16", "bfloat16", "float64", "complex64"])
def test_values_come_back_exactly(path, dtype, binary):
    for shape in [(), (3,), (2, 1, 3)]:
        tensor = paddle.to_tensor(np.asarray(np.random.uniform(0, 9, shape), "float32")).astype(dtype)
        paddle.save(tensor, path, use_binary_format=binary)
        loaded = paddle.load(path)
        assert (loaded.dtype, loaded.shape, loaded.numpy().tobytes()) == (
            tensor.dtype,
            tensor.shape,
            tensor.numpy().tobytes(),
        )


def test_a_buffer_holds_several_objects():
    buffer = io.BytesIO()
    paddle.save(paddle.to_tensor(1), buffer)
    paddle.save({"a": paddle.to_tensor(2)}, buffer)
    buffer.seek(0)
    assert (paddle.load(buffer).item(), paddle.load(buffer)["a"].item()) == (1, 2)


def test_the_random_state_resumes(path):
    paddle.save({"rng": paddle.get_rng_state(), "step": 1}, path)
    expected = paddle.rand([3]).tolist()
    paddle.set_rng_state(paddle.load(path)["rng"])
    assert paddle.rand([3]).tolist() == expected


def test_safetensors(tmp_path):
    pytest.importorskip("safetensors")
    paddle.save({"w": paddle.to_tensor([[1.0, 2.0]])}, str(tmp_path / "w"), safetensors=True)
    assert paddle.load(str(tmp_path / "w"), safetensors=True)["w"].tolist() == [[1, 2]]


def test_large_arrays_that_were_saved_in_parts_are_joined(tmp_path):
    parts = {"w@@.0": np.arange(4.0), "w@@.1": np.arange(4.0, 6), "StructuredToParameterName@@": {"w": "linear_0.w_0"}}
    parts["UnpackBigParamInfor@@"] = {"w": {"OriginShape": (2, 3), "slices": ["w@@.0", "w@@.1"]}}
    (tmp_path / "big").write_bytes(pickle.dumps(parts, 2))
    assert {key: value.tolist() for key, value in paddle.load(str(tmp_path / "big")).items()} == {
        "w": [[0, 1, 2], [3, 4, 5]]
    }


@stricter
def test_a_failed_save_leaves_the_old_file(path):
    paddle.save([1], path)
    with pytest.raises(ValueError, match="Layer"):
        paddle.save([paddle.ones([1000]), paddle.nn.Linear(1, 1)], path)
    assert paddle.load(path) == [1]
    assert os.listdir(os.path.dirname(path)) == [os.path.basename(path)]


class Call:
    def __init__(self, function, *arguments):
        self.call = function, arguments

    def __reduce__(self):
        return self.call


@stricter
@pytest.mark.parametrize(
    ("call", "named"), [(Call(operator.add, 1, 2), r"_operator\.add"), (Call(eval, "1", {}), "evaluate")]
)
def test_loading_runs_no_code(tmp_path, call, named):
    (tmp_path / "file").write_bytes(pickle.dumps(call))
    with pytest.raises(ValueError, match=named):
        paddle.load(tmp_path / "file")


@stricter
def test_a_class_can_be_trusted_by_name(path, monkeypatch):
    paddle.save([fractions.Fraction(1, 3)], path)
    with pytest.raises(ValueError, match=r"fractions\.Fraction.*PADDLE_COMPAT_TRUST"):
        paddle.load(path)
    assert paddle.load(path, trust=["fractions.Fraction"]) == [fractions.Fraction(1, 3)]
    monkeypatch.setenv("PADDLE_COMPAT_TRUST", "decimal.Decimal, fractions.Fraction")
    assert paddle.load(path) == [fractions.Fraction(1, 3)]


@stricter
@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"<!DOCTYPE html>", "web page"), (b"version https://git-lfs.github.com/spec/v1", "Git LFS")],
)
def test_a_failed_download_is_named(tmp_path, content, cause):
    (tmp_path / "weights").write_bytes(content)
    with pytest.raises(ValueError, match=f"weights.*{cause}"):
        paddle.load(tmp_path / "weights")


@stricter
@pytest.mark.parametrize("binary", [False, True])
def test_a_file_that_is_cut_anywhere_is_refused(binary):
    whole = io.BytesIO()
    paddle.save(paddle.ones([3]), whole, use_binary_format=binary)
    for length in range(whole.tell()):
        with pytest.raises(ValueError, match="Cannot load"):
            paddle.load(io.BytesIO(whole.getvalue()[:length]))
