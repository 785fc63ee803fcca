"""What published packages need beyond the public API."""

import importlib
import subprocess
import sys

import numpy as np
import pytest

import paddle


def leaf(value):
    return paddle.to_tensor(np.array(value, "float32"), stop_gradient=False)


def test_a_deep_module_can_be_searched_through_its_dict():
    by_lower_name = {name.lower(): value for name, value in vars(paddle.nn.layer.activation).items()}
    assert by_lower_name["relu"] is paddle.nn.ReLU
    assert by_lower_name["hardswish"] is paddle.nn.Hardswish


@pytest.mark.parametrize(
    "name",
    [
        "distributed.communication.reduce:_get_reduce_op",
        "distributed.fleet.layers.mpu.mp_ops:_c_identity",
        "distributed.fleet.meta_optimizers.dygraph_optimizer.hybrid_parallel_optimizer:HybridParallelOptimizer",
        "distributed.flex_checkpoint.dcp.sharded_weight:build_sharded_state_dict",
        "incubate.multiprocessing:Queue",
        "incubate.nn.functional:masked_multihead_attention",
        "nn.quant.format:ConvertibleQuantedLayer",
        "optimizer.fusion_utils:FusionStorageHelper",
        "pir:Value",
        "utils.cpp_extension.extension_utils:_jit_compile",
    ],
)
def test_a_name_that_packages_import_at_the_top_of_a_file(name):
    module, member = name.split(":")
    assert callable(getattr(importlib.import_module(f"paddle.{module}"), member))


def test_the_build_command_can_be_subclassed():
    from paddle.utils.cpp_extension.cpp_extension import BuildExtension

    class Command(BuildExtension):
        pass

    assert Command.__bases__ == (BuildExtension,)


@pytest.mark.known_difference
def test_what_cannot_work_says_why_when_it_is_called():
    with pytest.raises(NotImplementedError, match="custom C"):
        paddle.utils.cpp_extension.BuildExtension()
    with pytest.raises(NotImplementedError, match=r"cal_aux_loss: .*GPU kernels"):
        paddle.incubate.nn.functional.cal_aux_loss()


def test_setuptools_can_be_imported_after_pip():
    if not (importlib.util.find_spec("pip") and importlib.util.find_spec("setuptools")):
        pytest.skip("needs pip and setuptools")
    done = subprocess.run([sys.executable, "-c", "import paddle, pip, setuptools"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_an_initializer_takes_the_block_of_its_tensor():
    weight = paddle.nn.Linear(2, 1).weight
    paddle.nn.initializer.Constant(3.0)(weight, weight.block)
    assert weight.tolist() == [[3.0], [3.0]]


def test_add_n_takes_0d_tensors_beside_others():
    total = paddle.add_n([paddle.to_tensor(1.0), paddle.to_tensor([2.0]), paddle.to_tensor(4.0)])
    assert total.tolist() == [7.0]


@pytest.mark.known_difference
def test_labels_may_be_overwritten_between_a_loss_and_its_backward():
    logits, labels = leaf([[0, 0], [0, 0]]), paddle.to_tensor([1, 255])
    loss = paddle.nn.functional.cross_entropy(logits, labels, ignore_index=255, reduction="sum")
    labels[labels == 255] = 0
    loss.backward()
    assert logits.grad.tolist() == [[0.5, -0.5], [0, 0]]


def test_the_typed_constructors_are_classes_for_annotations():
    assert (paddle.LongTensor | None).__args__ == (paddle.LongTensor, type(None))
    assert type(paddle.LongTensor([1])) is paddle.Tensor


def test_timers_that_are_off_raise_what_trainers_catch():
    from paddle.distributed.fleet.utils.timer_helper import get_timers

    with pytest.raises(AssertionError):
        get_timers()


def test_declarative_mode_is_on_only_while_code_is_recorded(tmp_path):
    from paddle.nn.layer.layers import in_declarative_mode

    class Net(paddle.nn.Linear):
        def forward(self, x):
            return x + self.bias + (5 if in_declarative_mode() else 0)

    net, x = Net(1, 1), paddle.ones([1])
    assert net(x).item() == 1
    paddle.jit.save(net, str(tmp_path / "net"), [paddle.static.InputSpec([1])])
    assert paddle.jit.load(str(tmp_path / "net"))(x).item() == 6
    assert not in_declarative_mode()


def test_a_layer_that_is_marked_unified_is_the_same_layer():
    class Double(paddle.nn.Layer):
        def forward(self, x):
            return x * 2

    assert paddle.jit.marker.unified(Double) is Double
    assert Double()(paddle.ones([1])).item() == 2


def test_saved_tensors_hooks_can_be_registered_by_hand():
    packed, x = [], leaf([3.0])
    paddle.base.core.eager.register_saved_tensors_hooks(lambda t: packed.append(t) or t.numpy(), paddle.to_tensor)
    y = x * x
    paddle.base.core.eager.reset_saved_tensors_hooks()
    (y * x).backward()
    assert len(packed) == 2
    assert x.grad.item() == 27


def test_parse_every_object_converts_through_containers():
    from paddle.framework.io import _parse_every_object

    found = _parse_every_object({"a": [1, "x", (2,)], "b": {3}}, lambda v: isinstance(v, int), lambda v: -v)
    assert found == {"a": [-1, "x", (-2,)], "b": {-3}}


@pytest.mark.known_difference  # Paddle needs a GPU.
def test_offloading_copies():
    from paddle.incubate.tensor import manipulation

    x, loader, target = paddle.arange(4.0), manipulation.create_async_load(), paddle.zeros([3])
    copy, task = manipulation.async_offload(x, loader)
    task.cpu_wait()
    manipulation.async_offload_with_offset(x, target, 2, 1, 2, loader).cpu_wait()
    x.zero_()
    assert (copy.tolist(), target.tolist()) == ([0, 1, 2, 3], [0, 2, 3])


@pytest.mark.era("2.6")
def test_an_empty_part_of_concat_gets_no_gradient():
    x, y = leaf([1, 2]), leaf([3])
    paddle.concat([(x * 2)[:0], y]).sum().backward()
    assert x.grad is None
    assert y.grad.tolist() == [1]


@pytest.mark.era("2.6")
def test_a_chosen_release_widens_a_small_box_in_the_gradient_of_roi_align():
    x = leaf([[[[1, 2], [3, 4]]]])
    out = paddle.vision.ops.roi_align(x, paddle.to_tensor([[0.7, 0.7, 1.1, 1.1]]), paddle.to_tensor([1], "int32"), 1)
    out.sum().backward()
    np.testing.assert_allclose(out.item(), 2.2, rtol=1e-6)
    np.testing.assert_allclose(x.grad.numpy().ravel(), [0.09, 0.21, 0.21, 0.49], rtol=1e-5)


def test_modules_list_their_public_names():
    assert "Adam" in paddle.optimizer.__all__
    assert "StepDecay" in paddle.optimizer.lr.__all__
    assert "Linear" in paddle.nn.__all__
    assert "functional" not in paddle.nn.__all__


def test_small_private_helpers():
    from paddle.nn.initializer.lazy_init import lazy_init_helper
    from paddle.vision.transforms.transforms import _check_input

    with paddle.LazyGuard():
        assert lazy_init_helper()._state
    assert not lazy_init_helper()._state
    assert (_check_input(2, "a"), _check_input(0, "a")) == ([0, 3], None)


@pytest.mark.known_difference("Paddle's passes rewrite its own graphs")
def test_graph_passes_can_be_imported_and_refuse_to_run():
    from paddle.static.quantization import PostTrainingQuantization

    with pytest.raises(NotImplementedError, match="QAT"):
        PostTrainingQuantization(None, "model")


@pytest.mark.old_code
def test_batch_norm_takes_an_op_type_as_its_activation():
    norm = paddle.nn.BatchNorm(1, "hard_swish", epsilon=0.0)
    np.testing.assert_allclose(norm(paddle.to_tensor([[-1.0], [1.0]])), [[-1 / 3], [2 / 3]], rtol=1e-6)


@pytest.mark.old_code
def test_a_predictor_finds_what_was_just_saved_under_the_older_name(tmp_path):
    paddle.jit.save(paddle.nn.ReLU(), str(tmp_path / "m"), [paddle.static.InputSpec([2])])
    config = paddle.inference.Config(str(tmp_path / "m.pdmodel"), str(tmp_path / "m.pdiparams"))
    assert paddle.inference.create_predictor(config).run([paddle.to_tensor([-1.0, 2.0])])[0].tolist() == [0, 2]


def test_a_layer_appends_ops_through_its_helper():
    layer = paddle.nn.Layer()
    out = layer._helper.create_variable_for_type_inference("float32")
    layer._helper.append_op(type="scale", inputs={"X": leaf([1, 2])}, outputs={"Out": out}, attrs={"scale": 3.0})
    assert out.tolist() == [3, 6]


def test_padding_may_be_a_numpy_integer():
    assert paddle.nn.Pad1D(np.int64(1), "reflect")(leaf([[[1, 2]]])).tolist() == [[[2, 1, 2, 1]]]


@pytest.mark.old_code
def test_an_initializer_of_ones_own_appends_an_op_to_its_block():
    class Sevens(paddle.nn.initializer.Initializer):
        def __call__(self, var, block=None):
            attrs = {"shape": var.shape, "dtype": var.dtype, "value": 7.0}
            self._check_block(block).append_op("fill_constant", outputs={"Out": var}, attrs=attrs, stop_gradient=True)

    weight = paddle.nn.Linear(1, 2, paddle.ParamAttr(initializer=Sevens())).weight
    assert (weight.tolist(), weight.stop_gradient) == ([[7, 7]], False)
