"""What the runner restores of Python and its common libraries."""

import subprocess
import sys

import pytest

SCRIPT = """
import json, random, time
from collections import Iterable
import numpy as np, pytest, yaml
from PIL import Image
import paddle

loss = np.array([[2.5]], "float32")
assert (float(loss), int(loss), "%.1f" % loss, float(np.array(1.5))) == (2.5, 2, "2.5", 1.5)
row = np.zeros(2)
row[0] = loss[0]
assert row.tolist() == [2.5, 0]
assert np.array([[1], [2, 3]])[[1]].tolist() == [[2, 3]]
pytest.raises(ValueError, np.array, [[1], [2, 3]], "int64")
pytest.raises(ValueError, paddle.to_tensor, [[1], [2, 3]])
assert np.array([1], copy=False).tolist() == np.reshape([[1]], newshape=[1]).tolist() == [1]
assert np.percentile([1, 2], 40, interpolation="lower") == 1 and np.array([1, 4]).ptp() == 3
decoded = np.fromstring(b"ab", np.uint8)
decoded += 1
assert decoded.tolist() == np.fromstring("98 99", sep=" ").tolist() == np.lib.pad([98, 99], 0).tolist()
assert random.sample({"a": 1}.keys(), 1) == ["a"] and issubclass(np.VisibleDeprecationWarning, Warning)
order = [0, 1, 2]
random.shuffle(order, lambda: 0.0)
assert order == [1, 2, 0]
from old_pb2 import Pair
assert Pair.FromString(Pair(left=3).SerializeToString()).left == 3
assert loss.tostring() == loss.tobytes()
pytest.raises(TypeError, float, np.ones(2))
pytest.raises(TypeError, setattr, np.ndarray, "anything", 1)
assert isinstance([], Iterable) and time.clock() > 0 and Image.ANTIALIAS == Image.LANCZOS
assert json.loads("[1]", encoding="utf-8") == yaml.load("[1]") == yaml.load("[1]", yaml.SafeLoader) == [1]
pytest.raises(yaml.YAMLError, yaml.load, "!!python/object/apply:os.getcwd []")
"""
# The form that protoc wrote before 3.19, for `message Pair { optional int32 left = 1; }`.
OLD_MESSAGES = r"""
from google.protobuf import descriptor
described = b'\n\told.proto"\x14\n\x04Pair\x12\x0c\n\x04left\x18\x01 \x01(\x05'
DESCRIPTOR = descriptor.FileDescriptor(name="old.proto", package="", serialized_pb=described)
_PAIR = descriptor.Descriptor("Pair", "Pair", None, None, [], [], [], [], file=DESCRIPTOR)
"""


def test_old_spellings_work_under_the_runner(tmp_path):
    pytest.importorskip("yaml")
    (tmp_path / "old.py").write_text(SCRIPT)
    (tmp_path / "old_pb2.py").write_text(OLD_MESSAGES)
    command = [sys.executable, "-m", "paddle_compat", "run", "--paddle-version", "2.4", str(tmp_path / "old.py")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
