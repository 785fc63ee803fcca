"""A saved model keeps its gradients: `no_grad`, the `stop_gradient` of its inputs, and the rules for ties."""

import pytest

import paddle
from paddle.static import InputSpec


class Net(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.frozen, self.head = paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 2)

    def forward(self, x):
        with paddle.no_grad():
            features = self.frozen(x)
        return self.head(features), features, x * 2, self.head(x).detach()


@pytest.mark.parametrize("stop_gradient", [False, True])
def test_no_gradient_passes_through_what_was_saved_under_no_grad(stop_gradient, tmp_path):
    spec = InputSpec([None, 2], stop_gradient=stop_gradient)
    paddle.jit.save(paddle.jit.to_static(Net(), [spec], full_graph=True), str(tmp_path / "model"))
    model = paddle.jit.load(str(tmp_path / "model"))
    model.train()
    results = model(paddle.ones([1, 2]))
    assert [result.stop_gradient for result in results] == [False, True, stop_gradient, True]
    results[0].sum().backward()
    assert sum(parameter.grad is not None for parameter in model.parameters()) == 2


def test_a_saved_amax_shares_the_gradient_among_ties(tmp_path):
    def largest(x):
        return paddle.amax(x, 1)

    spec = InputSpec([None, 3], stop_gradient=False)
    paddle.jit.save(paddle.jit.to_static(largest, [spec], full_graph=True), str(tmp_path / "model"))
    x = paddle.to_tensor([[2.0, 1.0, 2.0]], stop_gradient=False)
    model = paddle.jit.load(str(tmp_path / "model"))
    model.train()
    model(x).sum().backward()
    assert x.grad.tolist() == [[0.5, 0, 0.5]]
