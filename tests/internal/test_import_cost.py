"""What `import paddle` leaves for later."""

import copy
import gc
import inspect
import pickle
import subprocess
import sys

import paddle_compat as paddle
from paddle_compat._alias import collector


def test_dynamic_code_loads_no_part_of_a_program():
    code = """import sys, paddle_compat as paddle
x = paddle.to_tensor([1.0], stop_gradient=False)
(x * x)[0].backward()
print("paddle_compat._ir.program" in sys.modules, x.block.idx)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "0"]


def test_a_deferred_signature_is_a_whole_one():
    signature = inspect.signature(paddle.bitwise_and)
    plain = inspect.Signature(list(signature.parameters.values()), return_annotation=signature.return_annotation)
    assert list(signature.parameters) == inspect.getfullargspec(paddle.bitwise_and).args == ["x", "y", "out", "name"]
    assert (
        signature == plain == signature.replace() == copy.deepcopy(signature) == pickle.loads(pickle.dumps(signature))
    )
    assert (str(signature), repr(signature)) == (str(plain), repr(plain))
    assert signature.bind(1, y=2).arguments == {"x": 1, "y": 2}


def test_frozen_objects_stay_frozen(monkeypatch):
    monkeypatch.setattr(collector, "_LIBRARY", -1)
    gc.freeze()
    try:
        with collector.importing():
            assert not gc.isenabled()
        assert gc.get_freeze_count()
    finally:
        gc.unfreeze()
