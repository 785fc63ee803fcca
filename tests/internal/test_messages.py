"""Messages speak of what the user wrote."""

import importlib

import pytest

import paddle
from paddle_compat._alias.deep_paths import DEEP_PATHS
from paddle_compat._alias.namespaces import public_names


def test_a_missing_attribute_names_the_path_that_the_user_wrote():
    modules = [*(f"paddle.{path}" for path in DEEP_PATHS), *(name for name in public_names() if "Tensor" not in name)]
    wrong = {}
    for name in modules:
        try:
            module = importlib.import_module(name)
        except ImportError:
            continue
        with pytest.raises(AttributeError) as raised:
            _ = module.no_such_name
        if f"'{name}'" not in str(raised.value):
            wrong[name] = str(raised.value)
    assert not wrong


def test_a_function_can_be_called_once_the_module_of_its_name_is_imported():
    importlib.import_module("paddle.text.viterbi_decode")
    scores, _ = paddle.text.viterbi_decode(paddle.ones([1, 2, 3]), paddle.zeros([3, 3]), paddle.to_tensor([2]), False)
    assert scores.tolist() == [2]


def test_an_error_names_the_function_that_the_user_called():
    with pytest.raises(ValueError, match=r"\) __setitem__: the shapes"):
        paddle.ones([2, 3])[0] = paddle.ones([2])
    with pytest.raises(ValueError, match=r"\) clip_: the shapes"):
        paddle.ones([2]).clip_(paddle.ones([2]))


def test_a_refusal_to_save_a_layer_names_its_op(tmp_path):
    with pytest.raises(NotImplementedError, match=r"test_messages.py:\d+: rnn: "):
        paddle.jit.save(paddle.nn.LSTM(2, 4, proj_size=2), str(tmp_path / "net"), [paddle.static.InputSpec([1, 3, 2])])


def test_a_refusal_to_save_names_the_function_that_the_user_called(tmp_path):
    paddle.enable_static()
    try:
        with paddle.static.program_guard(paddle.static.Program(), paddle.static.Program()):
            feeds = [paddle.static.data("x", [-1, 2]), paddle.static.data("label", [-1, 1], "int64")]
            area = paddle.static.auc(*feeds)[0]
            with pytest.raises(NotImplementedError, match=r"\.\n +\S+test_messages.py:\d+: auc: [^\n]*$"):
                paddle.static.save_inference_model(str(tmp_path / "model"), feeds, [area], paddle.static.Executor())
    finally:
        paddle.disable_static()


def test_a_function_that_shares_its_name_with_a_deep_path_says_that_it_is_not_built():
    from paddle.distributed.fsdp import fully_shard

    with pytest.raises(NotImplementedError, match="fully_shard"):
        fully_shard(paddle.nn.Layer())
