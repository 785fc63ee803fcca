"""Meanings that changed between releases. Those of 2.0 to 2.5 are as their sources have them."""

import numpy as np
import pytest

import paddle
import paddle.nn.functional as F


@pytest.fixture
def set_flag():
    before = {}

    def set_flag(name, value):
        before.update(paddle.get_flags(name) | before)
        paddle.set_flags({name: value})

    yield set_flag
    paddle.set_flags(before)


VIEWS = {
    "row": (lambda x: x[0], False),
    "reversed": (lambda x: x[::-1], False),
    "transposed": (lambda x: x.transpose([1, 0]), False),
    "unbound": (lambda x: x.unbind()[0], False),
    "whole": (lambda x: x[:], True),
    "new axis": (lambda x: x[None], True),
    "reshaped": (lambda x: x.reshape([-1]), True),
    "detached": (lambda x: x.detach(), True),
}


def sees_a_write(view):
    x = paddle.zeros([2, 2])
    seen = view(x)
    x.add_(paddle.ones([2, 2]))
    return bool(seen.numpy().any())


@pytest.mark.parametrize("name", VIEWS)
def test_without_strides_only_reshapes_are_views(set_flag, name):
    set_flag("FLAGS_use_stride_kernel", False)
    assert sees_a_write(VIEWS[name][0]) is VIEWS[name][1]


def test_the_check_for_nan_and_inf(set_flag):
    set_flag("FLAGS_check_nan_inf", True)
    with pytest.raises(RuntimeError, match="num_nan=1"):
        paddle.log(-paddle.ones([1]))
    with pytest.raises(RuntimeError, match="num_inf=1"):
        paddle.ones([1]) / 0
    with pytest.raises(RuntimeError, match="sqrt_grad"):
        paddle.to_tensor([0.0], stop_gradient=False).sqrt().backward()
    set_flag("FLAGS_check_nan_inf_level", 1)
    assert np.isnan(paddle.log(-paddle.ones([1])).item())


def test_paddle_3_ignores_set_to_1d(set_flag):
    set_flag("FLAGS_set_to_1d", True)
    assert paddle.ones([]).numpy().shape == ()


@pytest.mark.era("2.6")
def test_set_to_1d(set_flag):
    set_flag("FLAGS_set_to_1d", True)
    assert (paddle.ones([]).numpy().shape, paddle.ones([3])[0].shape, paddle.ones([]).shape) == ((1,), [1], [])


@pytest.mark.era("2.6")
def test_vsplit_takes_sizes():
    assert [part.shape[0] for part in paddle.vsplit(paddle.ones([7, 1]), [1, -1, 2])] == [1, 4, 2]


@pytest.mark.era("2.6")
def test_adamw_takes_its_callbacks_at_their_old_positions():
    weight = paddle.create_parameter([1], "float32", default_initializer=paddle.nn.initializer.Constant(1.0))
    optimizer = paddle.optimizer.AdamW(0.1, 0.9, 0.999, 1e-8, [weight], 0.5, None, lambda name: False)
    weight.sum().backward()
    optimizer.step()
    assert weight.item() == pytest.approx(0.9)


@pytest.mark.era("2.2")
class TestPaddle22:
    @pytest.mark.parametrize("name", VIEWS)
    def test_a_slice_is_a_copy(self, name):
        assert sees_a_write(VIEWS[name][0]) is VIEWS[name][1]

    def test_an_index_of_one_element_is_a_number(self):
        values = np.arange(24).reshape(2, 3, 4)
        x, one = paddle.to_tensor(values), paddle.to_tensor([1])
        assert x[one].tolist() == values[1].tolist()
        assert x[None, ..., one, 1:].tolist() == values[None, ..., 1, 1:].tolist()
        assert x[one, 2, one].tolist() == [values[1, 2, 1]]
        assert x[paddle.to_tensor([1, 0])].shape == [2, 3, 4]

    def test_integers_divide_towards_zero(self):
        x, y = paddle.to_tensor([-7]), paddle.to_tensor([2])
        assert [(x // y).item(), (x / y).item(), (x / 2).item(), (x % y).item()] == [-3, -3, -3.5, 1]

    @pytest.mark.parametrize(("ignored", "share"), [(-1, 1), (-100, 0.5)])
    def test_only_the_default_ignored_label_counts_in_the_mean(self, ignored, share):
        loss = F.cross_entropy(paddle.zeros([2, 3]), paddle.to_tensor([0, ignored]), ignore_index=ignored)
        assert loss.item() == pytest.approx(np.log(3) * share)

    def test_dtypes_of_new_tensors(self):
        paddle.set_default_dtype("float64")
        made = paddle.zeros([1]), paddle.arange(3.0), paddle.rand([1])
        assert [tensor.dtype for tensor in made] == [paddle.float32, paddle.int64, paddle.float64]

    def test_fluid_dropout_follows_the_last_mode_and_not_the_gradients(self):
        layer, ones = paddle.nn.Linear(1, 1), paddle.ones([100])
        layer.eval()
        assert paddle.fluid.layers.dropout(ones, 0.5).tolist() == [0.5] * 100
        layer.train()
        with paddle.no_grad():
            assert set(paddle.fluid.layers.dropout(ones, 0.5).tolist()) == {0, 1}

    def test_fluid_has_the_classes_of_paddle_2(self):
        from paddle.fluid.dygraph import Flatten, Layer, parallel

        assert isinstance(Flatten(), Layer) and Layer is paddle.fluid.Layer is paddle.nn.Layer
        assert parallel.DataParallel is paddle.DataParallel and paddle.device.ParallelEnv().device_id == 0
        assert not (paddle.is_compiled_with_npu() or paddle.fluid.core.is_compiled_with_mlu())

    def test_the_loader_of_paddle_io_reads_a_generator(self):
        loader = paddle.io.DataLoader.from_generator(capacity=2, return_list=True)
        loader.set_batch_generator(lambda: ([np.full([1], step)] for step in range(2)))
        assert [batch[0].item() for batch in loader] == [0, 1]

    def test_fluid_pools_regions_by_their_counts(self):
        images = paddle.arange(2.0, dtype="float32").reshape([2, 1, 1, 1]).tile([1, 1, 4, 4])
        boxes, counts = paddle.to_tensor([[0.0, 0, 2, 2]] * 3), paddle.to_tensor([2, 1], "int32")
        assert paddle.fluid.layers.roi_align(images, boxes, 1, 1, 1.0, -1, counts).flatten().tolist() == [0, 0, 1]
        assert paddle.fluid.layers.roi_pool(images, boxes, 1, 1, 1.0, counts).flatten().tolist() == [0, 0, 1]

    def test_collectives_take_the_input_first_and_a_stream(self, monkeypatch):
        stream = paddle.distributed.communication.stream
        monkeypatch.setattr(stream, "alltoall_single", lambda out_tensor, in_tensor, *rest: (out_tensor, in_tensor))
        monkeypatch.setattr(stream, "all_reduce", lambda tensor, op, group, sync_op: sync_op)
        assert paddle.distributed.alltoall_single("sent", "received") == ("received", "sent")
        assert paddle.distributed.all_reduce("sent", use_calc_stream=False) is False

    def test_resnet_takes_the_classes_third(self):
        from paddle.vision.models.resnet import BasicBlock, ResNet

        assert ResNet(BasicBlock, 18, 7).fc.weight.shape == [512, 7]


@pytest.mark.era("1.8")
def test_batch_is_a_module_and_stays_a_function():
    import paddle.batch

    assert list(paddle.batch(lambda: range(3), 2)()) == [[0, 1], [2]]


@pytest.mark.era("1.8")
def test_without_include_sublayers_there_are_none():
    with paddle.fluid.dygraph.guard():
        outer = paddle.fluid.dygraph.Sequential(paddle.fluid.dygraph.Linear(1, 1))
        assert (len(outer.sublayers()), outer.sublayers(False)) == (1, [])


@pytest.mark.era("2.6")
def test_lstsq_of_2_6_gives_residuals_with_every_driver():
    x, y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([[0.0], [2], [1]])
    residuals = paddle.linalg.lstsq(paddle.to_tensor(x), paddle.to_tensor(y), driver="gelsy")[1]
    np.testing.assert_allclose(residuals.numpy(), [1.5])


@pytest.mark.era("2.6")
def test_adam_of_2_6_has_no_result_for_the_largest_moment():
    parameter, first, second, rate = (paddle.full([1], value) for value in (1.0, 0.0, 0.0, 0.5))
    powers = paddle.full([1], 0.9), paddle.full([1], 0.99)
    options = 0.9, 0.99, 1e-8, False, 1000, False, False
    results = paddle._C_ops.adam_(parameter, paddle.ones([1]), rate, first, second, *powers, None, None, *options)
    assert len(results) == 6
    np.testing.assert_allclose([results[0].item(), results[3].item()], [0.5, 0.81], rtol=1e-5)


@pytest.mark.era("2.6")
def test_a_rate_rises_on_a_line_and_falls_on_a_parabola():
    from paddle.incubate.layers.nn import pow2_decay_with_linear_warmup

    paddle.enable_static()
    main, startup, executor = paddle.static.Program(), paddle.static.Program(), paddle.static.Executor()
    with paddle.static.program_guard(main, startup):
        rate = pow2_decay_with_linear_warmup(2, 4, 5.0, 1.0)
    executor.run(startup)
    assert [executor.run(main, fetch_list=[rate])[0].item() for _ in range(5)] == [2.5, 5, 2, 1, 1]
