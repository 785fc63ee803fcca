"""Layers, control flow and arrays as Paddle saves them: a saved function equals the dynamic one, or is refused."""

import numpy as np
import pytest

import paddle
from paddle.static import InputSpec
from tests.internal.tracing.meaning import Cases, load

cases = Cases()


class Sign(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x.sign() if x.sum() > 0 else x


@paddle.no_grad()
def grown(x):
    while x.abs().sum() < 20:
        x = x * 2
    return x


@cases.saved
def py_layers_and_decorators(x):
    return Sign.apply(x), grown(x)


@cases.saved
def squeeze_of_unknown_axes(x):
    return x.unsqueeze(1).squeeze() * 2, x.squeeze(0)


@cases.saved
def branches_of_two_ranks(x):
    return x.sum() if x[0] > 0 else x[:1]


@cases.saved
def static_control_flow(x):
    y, calls = x * 1, [0]

    def body(at, total):
        calls[0] += 1
        return at + 1, total + y[at]

    paddle.static.nn.cond(x.sum() > 0, lambda: y[:1].scale_(2.0), lambda: y[:1])
    start = [paddle.zeros([], "int64"), paddle.zeros([])]
    return paddle.static.nn.while_loop(lambda at, _: at < len(x), body, start)[1] + calls[0]


@cases.saved
def members_in_torchs_spelling(x):
    y = paddle.ones([1], device=x.device).requires_grad_(False)
    return x + y * (3 if y.requires_grad or x.is_cuda else 2)


def counts_of_two_ranks(x):
    counts = []
    for at in range(len(x)):
        count = paddle.ones([1]) if x[at] < 0 else x[at]
        counts.append(count)
    return counts


@cases.saved
def concat_of_elements_and_vectors(x):
    return paddle.concat(counts_of_two_ranks(x))


@cases.refused
def rank_of_an_element_or_a_vector(x):
    return x * counts_of_two_ranks(x)[0].ndim


@cases.saved
def largest_in_no_order(x):
    return paddle.concat([x, x * 3, -x, x + 2, x * x]).topk(4, sorted=False)[0]


@cases.saved
def looks_through_numpy(x):
    total = paddle.zeros([])
    for value in x.numpy():
        total = total + value
    for _ in range(paddle.shape(x).numpy()[0]):
        total = total + 1
    if x.sum().numpy() and x.numpy()[0] > -3:
        total = total * 2
    kept = (x.numpy() > -2) & (x.numpy() < 3)
    if kept.sum() > 1:
        total = total + x[kept].sum() + paddle.to_tensor(x.numpy()[kept]).max()
    return total, paddle.to_tensor(x.astype("int32").numpy() / 2), x * int(x.numpy()[-1])


@cases.saved
def has_an_array_on_the_left(x):
    return paddle.to_tensor(np.ones(1) - x.numpy()), paddle.to_tensor(np.float32(1) < x.numpy()).sum()


@cases.refused
def calls_a_function_of_numpy(x):
    return paddle.to_tensor(np.exp(x.numpy()))


def test_what_comes_before_a_fork_is_in_the_program_once():
    layer = paddle.nn.Linear(4, 4)
    function = paddle.jit.to_static(lambda x: layer(x).squeeze(0) + 1, [InputSpec([None, 4])])
    types = [one.type for block in function.main_program.blocks for one in block.instructions]
    assert (types.count("linear"), types.count("add")) == (1, 2)


def test_a_guard_chooses_the_format(tmp_path):
    net = paddle.nn.Linear(2, 2)
    with paddle.pir_utils.OldIrGuard():
        assert not paddle.in_dynamic_mode()
        paddle.jit.save(net, str(tmp_path / "old"), [InputSpec([None, 2])])
    paddle.jit.save(net, str(tmp_path / "new"), [InputSpec([None, 2])])
    names = ["new.json", "new.pdiparams", "old.pdiparams", "old.pdiparams.info", "old.pdmodel"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names


class CountingCell(paddle.nn.LSTMCell):
    steps = 0

    def forward(self, inputs, states):
        self.steps += 1
        return super().forward(inputs * self.steps, states)


@pytest.mark.parametrize("is_reverse", [False, True])
def test_a_cell_runs_over_any_number_of_steps(is_reverse, tmp_path):
    net = paddle.nn.RNN(CountingCell(2, 3), is_reverse)
    paddle.jit.save(net, str(tmp_path / "model"), [InputSpec([None, None, 2])])
    x = paddle.rand([2, 5, 2])
    for got, wanted in zip(paddle.jit.load(str(tmp_path / "model"))(x), paddle.utils.flatten(net(x)), strict=True):
        np.testing.assert_allclose(got.numpy(), wanted.numpy(), atol=1e-6)


def test_beam_search_decodes_as_in_dynamic_mode(tmp_path):
    class Net(paddle.nn.Layer):
        def __init__(self):
            super().__init__()
            self.cell = paddle.nn.GRUCell(4, 4)
            self.embed, self.score = paddle.nn.Embedding(6, 4), paddle.nn.Linear(4, 6)

        def forward(self, state):
            decoder = paddle.nn.BeamSearchDecoder(self.cell, 0, 1, 2, self.embed, self.score)
            return paddle.nn.dynamic_decode(decoder, state, max_step_num=4)[0]

    net, state = Net(), paddle.rand([3, 4])
    traced = paddle.jit.to_static(net, [InputSpec([None, 4], name="state")]).forward.concrete_program
    feed = {"state": state.numpy()}
    (found,) = paddle.static.Executor().run(traced.main_program, feed, [traced.outputs], scope=traced.scope)
    assert found.tolist() == net(state).tolist()


def test_a_gradient_is_saved_in_a_pdmodel(tmp_path):
    def slope(x):
        x.stop_gradient = False
        return paddle.grad(x * x * x, x)[0]

    with paddle.pir_utils.DygraphOldIrGuard():
        assert load(slope, tmp_path)(paddle.to_tensor([1.0, 2.0])).tolist() == [3, 12]


def test_the_temporaries_of_a_pdmodel_have_names_of_their_own(tmp_path):
    with paddle.pir_utils.DygraphOldIrGuard():
        paddle.jit.save(
            lambda x: paddle.where(x > 1, paddle.zeros([]), x), str(tmp_path / "model"), [InputSpec([None, None])]
        )
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.to_tensor([[1.0, 2.0, 0.5]])).tolist() == [[1, 0, 0.5]]


test_a_saved_function_equals_the_dynamic_one = cases.test_of_saved()
test_what_cannot_be_kept_is_refused_with_its_line = cases.test_of_refused()
