"""`to_static`, and what `jit.save` takes from it."""

import copy

import numpy as np
import pytest

import paddle
from paddle.static import InputSpec


class Scaled(paddle.nn.Layer):
    def __init__(self, gain):
        super().__init__()
        self.gain, self.linear = gain, paddle.nn.Linear(2, 2)

    @paddle.jit.to_static(input_spec=[InputSpec([None, 2], name="x"), InputSpec([None, 2], name="y")], full_graph=True)
    def forward(self, x, y):
        return self.linear(x) * self.gain, x + y


def add(x, y, times=1):
    return (x + y) * times


@pytest.mark.parametrize(("full_graph", "kind"), [(True, paddle.Tensor), (False, np.ndarray)])
def test_a_whole_graph_gets_tensors_for_arrays(full_graph, kind):
    result = paddle.jit.to_static(add, full_graph=full_graph)(np.ones(2), np.ones(2))
    assert isinstance(result, kind) and result.tolist() == [2, 2]


def test_an_array_of_the_last_call_is_an_input(tmp_path):
    function = paddle.jit.to_static(add, full_graph=True)
    function(paddle.ones([2]), np.ones(2, "float32"))
    paddle.jit.save(function, str(tmp_path / "model"))
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.ones([2]), paddle.full([2], 5.0)).tolist() == [6, 6]


def test_calls_that_differ_have_programs_of_their_own():
    function, x = paddle.jit.to_static(add, full_graph=True), paddle.ones([2])
    for arguments in ((x, x), (x, x + 1, 1), (x, x, 2), (x[:1], x)):
        function(*arguments)
    assert function.get_traced_count() == len(function.program_cache) == 3
    assert [list(one.shape) for one in (*function.inputs, *function.outputs)] == [[1], [2], [2]]


def test_a_copy_of_a_layer_runs_its_own_method():
    net, x = Scaled(1.0), paddle.ones([1, 2])
    before = net(x, x)[0]
    twin = copy.copy(net)
    twin.gain = 3.0
    np.testing.assert_allclose(twin(x, x)[0], before * 3, rtol=1e-6)


def test_the_specs_of_the_decorator_come_first(tmp_path):
    path, x = str(tmp_path / "model"), paddle.ones([3, 2])
    paddle.jit.save(Scaled(1.0), path, [InputSpec([1, 2]), InputSpec([1, 2])])
    assert paddle.jit.load(path)(x, x)[1].shape == [3, 2]
    with pytest.raises(ValueError, match="conflict"):
        paddle.jit.save(Scaled(1.0), path, [InputSpec([1, 3]), InputSpec([1, 2])])


def test_inputs_and_results_can_be_picked(tmp_path):
    net, path, x = Scaled(2.0), str(tmp_path / "model"), paddle.ones([3, 2])
    paddle.jit.save(net, path, [InputSpec([None, 2], name="x")], output_spec=[0])
    np.testing.assert_allclose(paddle.jit.load(path)(x), net(x, x)[0], rtol=1e-6)


class TwoMethods(paddle.nn.Layer):
    def __init__(self):
        super().__init__()
        self.first, self.second = paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 3)

    @paddle.jit.to_static(input_spec=[InputSpec([None, 2])], full_graph=True)
    def forward(self, x):
        return self.first(x)

    @paddle.jit.to_static(input_spec=[InputSpec([None, 2])], full_graph=True)
    def other(self, x):
        return self.second(x)

    @paddle.jit.to_static(property=True, full_graph=True)
    def rate(self):
        return 0.5


def test_methods_can_share_one_file_of_weights(tmp_path):
    from paddle.jit.layer import Layer

    net, path, x = TwoMethods(), str(tmp_path / "model"), paddle.ones([1, 2])
    paddle.jit.save(net, path, combine_params=True)
    assert (tmp_path / "model.pdiparams").stat().st_size > 4 * 15 + 4 * 16  # All four weights, with their headers.
    (properties := paddle.framework.core.Property()).parse_from_string((tmp_path / "model.meta").read_bytes())
    assert properties.get_float("TwoMethods.rate") == 0.5
    loaded = Layer()
    loaded.load(path, paddle.CPUPlace())
    np.testing.assert_allclose(loaded.forward(x)[0], net(x), rtol=1e-6)
    np.testing.assert_allclose(loaded.other(x)[0], net.other(x), rtol=1e-6)
    paddle.jit.save(net, path)
    np.testing.assert_allclose(paddle.jit.load(path).other(x), net.other(x), rtol=1e-6)


def test_the_inputs_in_a_dict_come_in_the_order_of_its_keys(tmp_path):
    def difference(batch):
        return batch["b"] - batch["a"]

    paddle.jit.save(difference, str(tmp_path / "model"), [{"b": InputSpec([1]), "a": InputSpec([1])}])
    assert paddle.jit.load(str(tmp_path / "model"))(paddle.ones([1]), paddle.full([1], 5.0)).tolist() == [4]


def test_dropout_starts_from_the_seed_of_the_default_program():
    with paddle.static.program_guard(program := paddle.static.Program()):
        program.random_seed = 5
        first, second = (paddle.nn.functional.dropout(paddle.ones([64])).tolist() for _ in range(2))
    assert first == second and set(first) == {0, 2}


class Dropping(paddle.nn.Layer):
    def forward(self, x):
        return paddle.nn.functional.dropout(x), x + 1


@pytest.mark.era("2.6")
class TestPaddle2:
    def test_a_whole_graph_in_eval_mode_drops_nothing(self):
        net, x = paddle.jit.to_static(Dropping(), full_graph=True), paddle.ones([64])
        assert net(x)[0].min() == 0
        net.eval()
        assert net(x)[0].tolist() == [1] * 64

    def test_a_result_of_a_call_picks_an_output_and_other_sizes_can_be_fed(self, tmp_path):
        net, path = paddle.jit.to_static(Dropping(), full_graph=True), str(tmp_path / "model")
        paddle.jit.save(net, path, output_spec=[net(paddle.ones([2]))[1]])
        paddle.enable_static()
        try:
            program, (name,), results = paddle.static.load_inference_model(path, executor := paddle.static.Executor())
            found = executor.run(program, {name: np.ones(3, "float32")}, results)
        finally:
            paddle.disable_static()
        assert [one.tolist() for one in found] == [[2, 2, 2]]

    def test_the_seed_of_the_default_program_reaches_each_initializer(self):
        with paddle.static.program_guard(program := paddle.static.Program()):
            program.random_seed = 5
            first, second = (paddle.nn.Linear(2, 2).weight.tolist() for _ in range(2))
        assert first == second
