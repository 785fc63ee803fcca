"""An op moves its operands to its device, so a script gives the same values wherever its tensors happen to be."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest
import torch

import paddle
import paddle.nn.functional as F
from paddle import nn, static

pytestmark = pytest.mark.filterwarnings("ignore:.* ran on the CPU")


def on_host(data, **options):
    return paddle.to_tensor(data, place="cpu", **options)


def test_sizes_mix_with_tensors_on_the_gpu():
    sizes = paddle.shape(paddle.ones([1, 3, 4, 6]))
    assert sizes.place.is_cpu_place()
    boxes = paddle.ones([1, 2]) * sizes[2:].astype("float32")
    assert boxes.place.is_gpu_place() and boxes.tolist() == [[4, 6]]
    assert paddle.concat([sizes[:2], paddle.to_tensor([-1])]).tolist() == [1, 3, -1]
    assert (paddle.arange(3) < sizes[:1]).tolist() == [True, False, False]


def test_a_gradient_arrives_where_its_tensor_is():
    x, y = on_host([1.0, 2.0], stop_gradient=False), paddle.to_tensor([3.0, 4.0], stop_gradient=False)
    y.register_hook(lambda gradient: gradient.cpu() * 2)
    (x * y).backward(on_host([1.0, 10.0]))
    assert x.grad.place.is_cpu_place() and x.grad.tolist() == [3, 40]
    assert y.grad.place.is_gpu_place() and y.grad.tolist() == [2, 40]


def test_writes_reach_a_tensor_on_the_host():
    x = on_host([0.0, 0.0, 0.0])
    view = x[:2]
    x.add_(paddle.ones([3]))
    x[paddle.to_tensor([0])] = paddle.to_tensor([5.0])
    assert x.index_add_(paddle.to_tensor([1]), 0, paddle.to_tensor([2.0])) is x
    assert x.tolist() == [5, 3, 1] and view.tolist() == [5, 3]


def test_a_gradient_passes_through_a_write_from_another_device():
    x, y = on_host([6.0]), paddle.to_tensor([2.0], stop_gradient=False)
    x.divide_(y).backward()
    assert (x.item(), y.grad.item()) == (3, -1.5)


def test_a_layer_on_the_host_keeps_its_running_statistics():
    norm = nn.BatchNorm1D(1, momentum=0.5).to("cpu")
    norm(paddle.to_tensor([[1.0], [5.0]]))
    assert (norm._mean.item(), norm._variance.item()) == (1.5, 2.5)


@pytest.mark.parametrize("name", ["SGD", "Momentum", "Adam", "AdamW", "Lamb"])
def test_a_model_that_lies_on_two_devices_trains_alike(name):
    def trained(device):
        model = nn.Sequential(*(nn.Linear(2, 2, nn.initializer.Assign([[1.0, 2.0], [3.0, -4.0]])) for _ in range(2)))
        model[0].to(device)
        clip = nn.ClipGradByGlobalNorm(0.5)
        optimizer = getattr(paddle.optimizer, name)(0.1, parameters=model.parameters(), grad_clip=clip)
        for _ in range(2):
            model(paddle.ones([1, 2])).square().sum().backward()
            optimizer.step()
            optimizer.clear_grad()
        return [weight.numpy().ravel() for weight in model.parameters()]

    np.testing.assert_allclose(np.concatenate(trained("cpu")), np.concatenate(trained("gpu")), rtol=1e-4)


def test_integer_products_are_exact():
    large = 2**31 + 1
    x = paddle.full([1, 2], large, "int64")
    product = x @ paddle.to_tensor([[large], [1]])
    assert product.place.is_gpu_place() and product.item() == large * large + large
    assert paddle.dot(x[0], paddle.to_tensor([1, 2])).item() == 3 * large
    assert paddle.einsum("ij,kj->ik", x, paddle.ones([1, 2], "int64")).item() == 2 * large


def test_a_bad_call_fails_as_it_does_on_the_host():
    with pytest.raises(ValueError, match="cannot be broadcast"):
        paddle.add(paddle.ones([2]), on_host([1.0, 2.0, 3.0]))


@pytest.mark.filterwarnings("error")
def test_a_label_may_be_just_over_one():
    loss = F.binary_cross_entropy(paddle.to_tensor([0.25]), paddle.to_tensor([1.001]))
    assert loss.item() == pytest.approx(-1.001 * np.log(0.25) + 0.001 * np.log(0.75), rel=1e-5)


def test_backward_runs_in_the_callers_device_guard():
    seen = []

    class Same(paddle.autograd.PyLayer):
        @staticmethod
        def forward(context, x):
            return x * 1

        @staticmethod
        def backward(context, gradient):
            seen.append(paddle.get_device())
            return paddle.full(gradient.shape, 3.0)

    x = paddle.to_tensor([1.0], stop_gradient=False)
    with paddle.device.device_guard("cpu"):
        Same.apply(x).backward()
    assert seen == ["cpu"] and x.grad.tolist() == [3]


class Scale(nn.Layer):
    def forward(self, x):
        return x * paddle.shape(x).astype("float32")


def test_saved_models_mix_sizes_with_values(tmp_path):
    path = str(tmp_path / "scale")
    paddle.jit.save(Scale(), path, [static.InputSpec([None, 2])])
    assert paddle.jit.load(path)(paddle.ones([3, 2])).tolist() == [[3, 2]] * 3
    config = paddle.inference.Config(f"{path}.json", f"{path}.pdiparams")
    config.enable_use_gpu(100, 0)
    assert paddle.inference.create_predictor(config).run([on_host([[1.0, 1.0]])])[0].tolist() == [[1, 2]]


def test_a_program_that_started_on_the_host_trains_on_the_gpu():
    paddle.enable_static()
    main, startup = static.Program(), static.Program()
    with static.program_guard(main, startup), static.scope_guard(static.Scope()):
        weight = paddle.ParamAttr("started_on_the_host", nn.initializer.Constant(2.0))
        loss = static.nn.fc(static.data("x", [-1, 2]), 1, weight_attr=weight, bias_attr=False).sum()
        paddle.optimizer.Momentum(0.25, 0.5).minimize(loss)
        static.Executor(paddle.CPUPlace()).run(startup)
        executor = static.Executor(paddle.CUDAPlace(0))
        losses = [executor.run(main, {"x": np.ones((1, 2), "float32")}, [loss])[0].item() for _ in range(3)]
    assert losses == [4, 3.5, 2.75]


def test_a_pickle_opens_without_a_gpu(tmp_path):
    tensors = [paddle.to_tensor([1.0, 2.0]), paddle.to_tensor([0.0, 3.0]).to_sparse_coo(1)]
    for twins in (pickle.loads(pickle.dumps(tensors)), copy.deepcopy(tensors)):
        assert all(twin.place.is_gpu_place() for twin in twins) and twins[1].to_dense().tolist() == [0, 3]
    (tmp_path / "tensors").write_bytes(pickle.dumps(tensors))
    script = (
        "import pickle, paddle; a, b = pickle.load(open('tensors', 'rb')); print(a.place, (a + b.to_dense()).tolist())"
    )
    hidden = "import os; os.environ['CUDA_VISIBLE_DEVICES'] = ''; "
    done = subprocess.run([sys.executable, "-c", hidden + script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == "Place(cpu) [1.0, 5.0]", done.stderr


def test_recurrent_weights_lie_in_one_block_for_cudnn(monkeypatch):
    def flatten(module):
        weights = list(module.parameters())
        torch.nn.utils.vector_to_parameters(torch.nn.utils.parameters_to_vector(weights).detach(), weights)

    if not torch.backends.cudnn.is_available():
        monkeypatch.setattr(torch.backends.cudnn, "is_acceptable", lambda tensor: tensor.is_cuda)
        monkeypatch.setattr(torch.nn.RNNBase, "flatten_parameters", flatten)
    with paddle.device.device_guard("cpu"):
        layer, x = nn.LSTM(2, 3, 2, "bidirect"), paddle.rand([1, 4, 2])
        expected = layer(x)[0].numpy()
    layer.to("gpu")
    assert all(weight._is_shared_buffer_with(layer.weight_ih_l0) for weight in layer.parameters())
    outputs, _ = layer(x)
    np.testing.assert_allclose(outputs.numpy(), expected, atol=1e-3)
    outputs.sum().backward()
    assert all(weight.grad.shape == weight.shape for weight in layer.parameters())


def test_names_that_packages_read_on_a_gpu_build(request):
    core = paddle.base.core
    assert not hasattr(core.eager.ops.legacy, "no_such_op") and core.eager.ops.matmul is paddle._C_ops.matmul
    assert (core.get_cuda_device_count(), core.get_cuda_current_device_id()) == (paddle.device.cuda.device_count(), 0)
    assert paddle.get_flags("FLAGS_selected_gpus") == {"FLAGS_selected_gpus": ""}
    request.addfinalizer(lambda: core.set_cublas_switch(False))
    core.set_cublas_switch(True)
    assert core.get_cublas_switch() and torch.backends.cuda.matmul.allow_tf32


def test_memory_is_counted():
    before = paddle.device.cuda.memory_allocated()
    kept = paddle.zeros([1 << 18])
    assert paddle.device.cuda.max_memory_allocated() >= paddle.device.cuda.memory_allocated() >= before + kept.size * 4
