"""Files that are damaged or made to do harm, and the ordinary forms of good ones."""

import io
import json
import os
import pickle
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest

import paddle
from paddle import fluid
from paddle_compat._formats.reading.builder import MAX_BLOCK_DEPTH
from paddle_compat._formats.schema import message
from paddle_compat._formats.unpickling import MAX_NESTING

WRITTEN = Path(__file__).parent / "written" / "0.1"
ARRAY = pickle.dumps(np.arange(3.0), 3)


def record(dims):
    description = message("TensorDesc")(data_type=5, dims=dims).SerializeToString()
    return struct.pack("<IQIi", 0, 0, 0, len(description)) + description + bytes(8)


HARMFUL = {
    "huge bytes": (b"\x80\x04\x8e" + struct.pack("<Q", 2**50) + b"abc", "cut short"),
    "huge bytearray": (b"\x80\x05\x96" + struct.pack("<Q", 2**50) + b"abc", "cut short"),
    "huge frame": (b"\x80\x04\x95" + struct.pack("<Q", 2**50) + b"N.", "cut short"),
    "huge array": (ARRAY.replace(b"K\x03\x85", b"\x8a\x07" + (2**50).to_bytes(7, "little") + b"\x85"), "has data of"),
    "array without data": (ARRAY[: ARRAY.index(b"R") + 1] + b".", "no data"),
    "deep tuples": (b"\x80\x02)" + b"\x85" * (MAX_NESTING + 5) + b".", "nests tuples"),
    "deep lists": (b"\x80\x02" + b"]" * 20000 + b"a" * 19999 + b".", "RecursionError"),
    "tuple that doubles": (b"\x80\x02N" + b"q\x00h\x00\x86" * 80 + b".", "its own size"),
    "repeated copies": (
        b"\x80\x02c__builtin__\nlist\nq\x00X" + struct.pack("<I", 10**5) + b"a" * 10**5 + b"\x85q\x01"
        + b"h\x00h\x01R0" * 1000 + b".",
        "its own size",
    ),
    "change of a class": (b"\x80\x02cargparse\nNamespace\nN}X\x01\x00\x00\x00aK\x01s\x86b.", "change a class"),
    "huge record": (record([2**40]), "cut short"),
    "huge empty record": (record([0, 2**40, 2**40]), "impossible shape"),
    "negative record": (record([-2, -1]), "impossible shape"),
    "deep JSON": (b'{"program":' + b"[" * 200000, "damaged"),
}  # fmt: skip


@pytest.mark.parametrize("name", HARMFUL)
def test_a_harmful_file_is_refused_by_name(tmp_path, name):
    content, cause = HARMFUL[name]
    (tmp_path / "model.bin").write_bytes(content)
    with pytest.raises(ValueError, match=rf"model\.bin.*{cause}"):
        paddle.load(tmp_path / "model.bin")


def test_a_far_place_in_the_memo_takes_no_memory():
    assert paddle.load(io.BytesIO(b"\x80\x02K\x07r\xff\xff\xff\x7f.")) == 7


def test_a_hundred_levels_load():
    value = 1
    for level in range(100):
        value = [(value,), [value], {"a": value}][level % 3]
    assert paddle.load(io.BytesIO(pickle.dumps(value))) == value


def nested_loops(depth, child=lambda index: index + 1):
    program = message("ProgramDesc")()
    for index in range(depth + 1):
        block = program.blocks.add(idx=index, parent_idx=index - 1)
        if index < depth:
            loop = block.ops.add(type="while")
            loop.inputs.add(parameter="Condition", arguments=["go"])
            loop.attrs.add(name="sub_block", type=8, block_idx=child(index))
    kind = program.blocks[0].vars.add(name="go").type
    kind.type, kind.dense_tensor.tensor.data_type = 7, 0
    return io.BytesIO(program.SerializeToString())


def test_loops_nest_up_to_the_limit():
    assert paddle.load(nested_loops(MAX_BLOCK_DEPTH)).num_blocks == MAX_BLOCK_DEPTH + 1
    with pytest.raises(ValueError, match=f"more than {MAX_BLOCK_DEPTH} deep"):
        paddle.load(nested_loops(MAX_BLOCK_DEPTH + 1))
    with pytest.raises(ValueError, match="belongs to two ops"):
        paddle.load(nested_loops(2, lambda index: 1))


@pytest.mark.parametrize("name", ["../w", "..\\w", "a/../../w", "ABSOLUTE"])
def test_a_variables_name_cannot_lead_out_of_the_folder(tmp_path, name):
    name = name.replace("ABSOLUTE", str(tmp_path / "w"))
    folder = shutil.copytree(WRITTEN / "1.8" / "separate", tmp_path / "model")
    shutil.move(folder / "w", tmp_path / "w")
    program = message("ProgramDesc").FromString((folder / "__model__").read_bytes())
    next(variable for variable in program.blocks[0].vars if variable.name == "w").name = name
    for slot in (slot for op in program.blocks[0].ops for slot in op.inputs if slot.arguments == ["w"]):
        slot.arguments[0] = name
    (folder / "__model__").write_bytes(program.SerializeToString())
    with pytest.raises(ValueError, match="outside the folder"):
        paddle.jit.load(folder)
    with pytest.raises(ValueError, match="outside the folder"):
        fluid.io.load_params(fluid.Executor(), folder, paddle.load(folder / "__model__"))
    with paddle.static.scope_guard(paddle.static.Scope()), pytest.raises(ValueError, match="outside the folder"):
        fluid.io.save_persistables(fluid.Executor(), tmp_path / "again", paddle.load(folder / "__model__"))


class Pipe(io.RawIOBase):
    """Cannot seek, and gives a few bytes at a time."""

    def __init__(self, content):
        self.rest = io.BytesIO(content)

    def readinto(self, buffer):
        return self.rest.readinto(memoryview(buffer)[:7])


@pytest.mark.parametrize("binary", [False, True])
def test_every_way_to_name_a_file(tmp_path, binary):
    path = tmp_path / "我的 模型 (1)" / "第 1 轮.PDPARAMS"
    for number, form in enumerate([str, Path, os.fsencode]):
        paddle.save(paddle.full([2], number), form(path), use_binary_format=binary)
        assert paddle.load(form(path)).tolist() == [number] * 2
    with path.open("wb") as file:
        paddle.save(paddle.full([2], 5), file, use_binary_format=binary)
    with path.open("rb") as file, path.open("rb", buffering=0) as bare:
        assert [paddle.load(one).tolist() for one in (file, bare, Pipe(path.read_bytes()))] == [[5, 5]] * 3
    with path.open(encoding="latin1") as text, pytest.raises(ValueError, match="binary file"):
        paddle.load(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("lead", ["", "\n", "  "])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_program_as_editors_save_it(tmp_path, encoding, lead, end):
    prefix = tmp_path / "我的 模型"
    text = lead + json.dumps(json.loads((WRITTEN / "3.3" / "inference.json").read_bytes()), indent=4) + "\n"
    prefix.with_suffix(".json").write_text(text, encoding, newline=end)
    shutil.copy(WRITTEN / "3.3" / "inference.pdiparams", prefix.with_suffix(".pdiparams"))
    assert paddle.jit.load(prefix)(paddle.to_tensor([[1.0, 2, 3]])).tolist() == [[1.5, 2.25]]
    assert {"w", "b"} <= {variable.name for variable in paddle.load(prefix.with_suffix(".json")).list_vars()}


@pytest.mark.parametrize("package", [b"numpy.core", b"numpy._core"])
@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_arrays_as_numpy_1_and_2_pickle_them(package, protocol):
    values = [
        np.asfortranarray(np.arange(6, dtype=">f8").reshape(2, 3)),
        np.arange(24, dtype="int16").reshape(2, 3, 4).transpose(1, 0, 2),
        np.array([[1], "a"], object),
        np.array([(1, [2, 3])], [("a", "i4"), ("b", "f4", (2,))]),
        np.array(["2020-01-02"], "M8[D]"),
        np.array(["模型"]),
        np.ones((0, 2)),
        np.float32(0.5),
    ]
    data = pickle.dumps(values, protocol)
    if protocol >= 4:  # These give the lengths of names and of the one frame.
        data = data[:2] + data[11:]
    for old in (b"numpy.core", b"numpy._core"):
        for module in (b".multiarray", b".numeric"):
            before, after = (bytes([len(one + module)]) * (protocol >= 4) + one + module for one in (old, package))
            data = data.replace(before, after)
    assert package in data
    loaded = paddle.load(io.BytesIO(data), return_numpy=True)
    assert [(one.tolist() if one.dtype.names is None else one.tobytes(), one.shape) for one in loaded] == [
        (one.tolist() if one.dtype.names is None else one.tobytes(), one.shape) for one in values
    ]
    assert [one.dtype.name for one in loaded] == [one.dtype.name for one in values]
