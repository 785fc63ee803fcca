"""What whole fluid projects lean on beside the documented names. Python 3.7 runs this file on Paddle 1.8."""

import importlib

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")


def seq(*shape):
    return np.arange(1, np.prod(shape) + 1, dtype="float32").reshape(shape)


def summed_product(fluid):
    """A loss whose gradient for the weight `w`, which starts at [1, 2], is the fed `x`."""
    start = fluid.initializer.NumpyArrayInitializer(seq(2))
    weight = fluid.layers.create_parameter([2], "float32", name="w", default_initializer=start)
    return fluid.layers.reduce_sum(fluid.data("x", [2]) * weight)


@pytest.mark.parametrize("operator", "add sub mul truediv pow lt ge eq".split())
def test_an_operator_lines_a_batch_vector_up_with_the_rows(fluid, run, operator):
    result = getattr(fluid.data("x", [None, 2]), f"__{operator}__")(fluid.data("y", [None]))
    x, y = seq(2, 2), np.array([2, 3], "float32")
    np.testing.assert_allclose(run([result], x=x, y=y)[0], getattr(x, f"__{operator}__")(y[:, None]), rtol=1e-6)


def test_the_left_side_of_lower_rank_starts_at_axis_0_too(fluid, run):
    result = fluid.data("x", [2]) - fluid.data("y", [None, 2])
    np.testing.assert_array_equal(run([result], x=seq(2), y=seq(2, 2))[0], seq(2, 1) - seq(2, 2))


def test_a_known_first_size_lines_up_with_the_last_axis(fluid, run):
    result = fluid.data("x", [None, 2]) * fluid.data("y", [2])
    np.testing.assert_array_equal(run([result], x=seq(2, 2), y=seq(2))[0], seq(2, 2) * seq(2))


def test_a_feed_may_lack_last_axes_but_not_have_others(fluid, run):
    result = fluid.data("y", [None, 1]) * 2
    assert run([result], y=seq(3))[0].tolist() == [2, 4, 6]
    for shape in [(3, 2), (3, 1, 1)]:
        with pytest.raises(ValueError, match="should have dimensions = 2"):
            run([result], y=seq(*shape))


def test_a_variable_is_true(fluid):
    assert bool(fluid.data("mask", [None, 2])) is True


@pytest.mark.parametrize("guard", ["_optimized_guard", "_lr_schedule_guard"])
def test_guarded_ops_run_in_training_and_leave_a_test_clone(fluid, run, guard):
    loss, main = summed_product(fluid), fluid.default_main_program()
    ((weight, gradient),) = fluid.optimizer.SGD(0.5).minimize(loss)[1]
    with getattr(main, guard)([weight, gradient]):
        fluid.layers.assign(weight * 4.0, output=weight)
    test = main.clone(for_test=True)
    run([loss], x=seq(2))
    assert [run([loss], test, x=seq(2))[0].item() for _ in range(2)] == [10, 10]


def test_a_clone_from_before_the_gradients_moves_a_decay_on(fluid, run):
    loss, rate = summed_product(fluid), fluid.layers.exponential_decay(1.0, 1, 0.5)
    early = fluid.default_main_program().clone(for_test=True)
    fluid.optimizer.SGD(rate).minimize(loss)
    late = fluid.default_main_program().clone(for_test=True)
    for program in (early, late):
        run([loss], program, x=seq(2))
    assert run([rate], x=seq(2))[0].item() == 0.5


def test_a_rate_in_the_map_replaces_the_optimizers_own(fluid, run):
    loss, optimizer = summed_product(fluid), fluid.optimizer.SGD(100.0)
    rate = fluid.layers.create_global_var([1], 0.25, "float32", persistable=True)
    optimizer._learning_rate_map[fluid.default_main_program()] = rate
    optimizer.minimize(loss)
    assert optimizer._global_learning_rate() is rate
    assert run(["w"], x=seq(2))[0].tolist() == [0.75, 1.5]


def test_a_decay_is_the_global_rate_before_minimize(fluid):
    rate = fluid.layers.piecewise_decay([2], [0.5, 0.1])
    assert fluid.optimizer.Momentum(rate, 0.9)._global_learning_rate() is rate


def test_the_header_of_a_saved_variable_is_read_with_paddles_message(fluid, executor, run, tmp_path):
    kinds = importlib.import_module("paddle.fluid.proto.framework_pb2").VarType
    run([summed_product(fluid)], x=seq(2))
    fluid.io.save_params(executor, str(tmp_path))
    saved, header = (tmp_path / "w").read_bytes(), kinds.TensorDesc()
    header.ParseFromString(saved[20 : 20 + saved[16]])
    assert (header.data_type, list(header.dims)) == (kinds.FP32, [2])


@pytest.mark.parametrize("is_dynamic", [False, True])
def test_an_optimizer_of_the_scripts_own(fluid, run, is_dynamic):
    class Summing(fluid.optimizer.Optimizer):
        def backward(self, loss, **kwargs):
            return super().backward(loss, **kwargs)

        def _create_accumulators(self, block, parameters):
            for parameter in parameters:
                self._add_accumulator("total", parameter)

        def _append_optimize_op(self, block, param_and_grad):
            weight, gradient = param_and_grad
            total = self._get_accumulator("total", weight)
            inputs = {"Param": weight, "Grad": gradient, "Velocity": total}
            return block.append_op(
                type="momentum",
                inputs={**inputs, "LearningRate": self._create_param_lr(param_and_grad)},
                outputs={"ParamOut": weight, "VelocityOut": total},
                attrs={"mu": 1.0},
                stop_gradient=True,
            )

    if is_dynamic:
        with fluid.dygraph.guard():
            weight = fluid.dygraph.Layer().create_parameter([2], default_initializer=fluid.initializer.Constant(1))
            optimizer = Summing(0.5, [weight])
            for _ in range(2):
                loss = fluid.layers.reduce_sum(weight * fluid.dygraph.to_variable(seq(2)))
                loss.backward()
                optimizer.minimize(loss)
            assert weight.numpy().tolist() == [-0.5, -2]
    else:
        Summing(0.5).minimize(summed_product(fluid))
        assert [run(["w"], x=seq(2))[0].tolist() for _ in range(2)] == [[0.5, 1], [-0.5, -1]]


def test_inputs_and_results_that_are_made_persistable_are_saved(fluid, executor, run, tmp_path):
    loss, block = summed_product(fluid), fluid.default_main_program().global_block()
    unused = fluid.data("unused", [1])
    block.var("x").persistable = unused.persistable = loss.persistable = True
    x = seq(2)
    run([loss], x=x, unused=seq(1))
    x[:] = 0
    fluid.io.save_persistables(executor, str(tmp_path))
    assert {path.name for path in tmp_path.iterdir()} == {"w", "x", "unused", loss.name}
    assert np.array(fluid.global_scope().find_var("x").get_tensor()).tolist() == [1, 2]


def test_a_fed_parameter_keeps_that_value(fluid, run):
    loss = summed_product(fluid)
    assert [run([loss], x=seq(2), **more)[0].item() for more in ({}, {"w": seq(2) * 2}, {})] == [5, 10, 10]


def test_a_loader_with_declared_fields_gives_tensors_in_dygraph(fluid):
    with fluid.dygraph.guard(fluid.CPUPlace()):
        loader = fluid.io.PyReader([fluid.layers.data(name, [2]) for name in "xy"], 4, return_list=True)
        loader.decorate_batch_generator(lambda: iter([[seq(1, 2), seq(1, 2)]]), fluid.CPUPlace())
        assert fluid.in_dygraph_mode()
        assert [(x + y).numpy().tolist() for x, y in loader()] == [[[2, 4]]]


def test_an_empty_fetch_is_none(fluid, run):
    assert run([fluid.data("x", [None, 1])], x=np.zeros((0, 1), "float32")) == [None]


def test_a_single_sample_of_a_volume_lies_at_its_start(fluid, run):
    out = fluid.layers.resize_trilinear(fluid.data("x", [1, 1, 1, 1, 4]), [1, 1, 1], align_corners=False, align_mode=0)
    assert run([out], x=seq(1, 1, 1, 1, 4))[0].item() == 1


def test_a_saved_mean_counts_the_padding_same(fluid, executor, run, tmp_path):
    out = fluid.layers.pool2d(fluid.data("x", [1, 1, 2, 2]), 3, "avg", 2, "SAME", exclusive=False)
    fluid.io.save_inference_model(str(tmp_path), ["x"], [out], executor)
    program, _, fetches = fluid.io.load_inference_model(str(tmp_path), executor)
    assert run(fetches, program, x=seq(1, 1, 2, 2))[0].item() == pytest.approx(10 / 9)


def test_a_subclass_updates_outside_the_graph(fluid):
    class Decaying(fluid.optimizer.SGD):
        def apply_optimize(self, loss, startup_program, params_grads):
            super().apply_optimize(loss, startup_program, params_grads)
            for weight, _ in params_grads:
                fluid.layers.assign(weight * 0.5, weight)

    with fluid.dygraph.guard():
        layer = fluid.dygraph.Linear(1, 1, fluid.initializer.Constant(3.0), bias_attr=False)
        optimizer = Decaying(0.5, parameter_list=layer.parameters())
        for _ in range(3):
            loss = layer(fluid.layers.ones([1, 1], "float32"))
            loss.backward()
            optimizer.minimize(loss)
            layer.clear_gradients()
        assert layer.weight.numpy().item() == -0.0625


def test_the_guesses_of_accuracy_have_names(fluid, run):
    share = fluid.layers.accuracy(fluid.data("x", [None, 3]), fluid.data("label", [None, 1], "int64"), k=2)
    found = run([share.name, "top_k_0.tmp_0", "top_k_0.tmp_1"], x=seq(1, 3), label=np.array([[1]]))
    assert (share.name, [one.tolist() for one in found]) == ("accuracy_0.tmp_0", [[1], [[3, 2]], [[2, 1]]])


def test_to_variable_shares_an_array_in_row_order(fluid):
    array = np.zeros((2, 3), "float32")
    with fluid.dygraph.guard(fluid.CPUPlace()):
        given = (array, None), (array, False), (array.T, None)
        tensors = [fluid.dygraph.to_variable(value, zero_copy=shares) for value, shares in given]
        array += 1
        assert [tensor.numpy().sum() for tensor in tensors] == [6, 0, 0]


def test_py_func_gets_lod_tensors(fluid, executor):
    x = fluid.data("x", [None, 1], lod_level=1)
    out = fluid.default_main_program().current_block().create_var(name="out", dtype="float32", shape=[-1, 1])
    fluid.layers.py_func(lambda rows: np.square(rows) + rows.lod()[0][1], x, out)
    rows = fluid.create_lod_tensor(np.float32([[1], [2], [3]]), [[2, 1]], fluid.CPUPlace())
    (result,) = executor.run(feed={"x": rows}, fetch_list=[out], return_numpy=False)
    assert np.array(result).ravel().tolist() == [3, 6, 11]


def test_sparse_adam_corrects_by_the_old_powers_if_it_keeps_them(fluid):
    scope, place = fluid.core.Scope(), fluid.CPUPlace()
    given = {"Param": 0, "Moment1": 0, "Moment2": 0, "Beta1Pow": 0.5, "Beta2Pow": 0.75}
    for name, value in dict(given, LearningRate=1).items():
        scope.var(name).get_tensor().set(np.full((1, 1), value, "float32"), place)
        scope.var(name + "Out").get_tensor()
    gradient = scope.var("Grad").get_selected_rows()
    gradient.set_height(1)
    gradient.set_rows([0])
    gradient.get_tensor().set(np.float32([[2]]), place)
    slots = {name: name for name in [*given, "LearningRate", "Grad", *(name + "Out" for name in given)]}
    importlib.import_module(fluid.__name__ + ".op").Operator("adam", beta1=0.5, beta2=0.75, **slots).run(scope, place)
    np.testing.assert_allclose(np.array(scope.find_var("ParamOut").get_tensor()), [[-1]], rtol=1e-6)


def test_create_var_takes_an_initializer(fluid, run):
    declared = {"name": "table", "dtype": "int32", "shape": [2], "persistable": True}
    fluid.default_startup_program().global_block().create_var(initializer=fluid.initializer.Constant(7), **declared)
    table = fluid.default_main_program().global_block().create_var(**declared)
    assert run([table + table])[0].tolist() == [14, 14]
