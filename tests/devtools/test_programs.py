"""Training programs against real Paddle 2.6's, as `python -m devtools.programs 2.6 PYTHON --record` kept them."""

import pytest

import paddle_compat as paddle
from devtools.programs import recorded, worker
from devtools.programs.__main__ import differences

CASES = recorded.read()


@pytest.fixture(autouse=True)
def back_to_dynamic_mode():
    yield
    paddle.disable_static()


@pytest.mark.parametrize("case", CASES, ids=" ; ".join)
def test_paddles_bytes_and_ours_train_as_paddle_did(case):
    theirs = CASES[case]
    ours = worker.build(paddle, *case, theirs["state"])
    assert (ours["types"], ours["name"]) == (theirs["types"], theirs["name"])
    assert recorded.outline(ours["main"]) == theirs["accepted"]
    for run in (ours["trained"], worker.resume(paddle, theirs), worker.resume(paddle, ours)):
        assert run.keys() == theirs["trained"].keys()
        assert not list(differences(run, theirs["trained"]))
