"""The private names that published packages use."""

import numpy as np
import pytest

import paddle


def test_modes():
    framework = paddle.framework
    assert (framework.in_pir_mode(), framework.use_pir_api(), framework.in_dynamic_or_pir_mode()) == (False, True, True)
    doubled = framework.dygraph_only(lambda x: 2 * x)
    assert doubled(2) == 4
    paddle.enable_static()
    assert (framework.in_pir_mode(), framework._dygraph_tracer()) == (True, None)
    with pytest.raises(AssertionError):
        doubled(2)


def test_the_tracer_shows_the_grad_mode():
    tracer = paddle.framework._dygraph_tracer()
    with paddle.no_grad():
        assert not tracer._has_grad
        paddle.base.core._set_has_grad(True)
        assert paddle.is_grad_enabled()
    assert tracer._has_grad


def test_the_expected_place_is_where_tensors_go():
    place = paddle.framework._current_expected_place()
    assert str(paddle.to_tensor(1, place=place).place) == str(paddle.ones([1]).place)


def test_the_default_generator_restores_draws():
    paddle.set_device("cpu")
    generator = paddle.base.core.default_cpu_generator()
    generator.manual_seed(3)
    first = paddle.rand([3]).tolist()
    generator.manual_seed(3)
    assert paddle.rand([3]).tolist() == first


def test_dtype_helpers():
    from paddle.common_ops_import import check_variable_and_dtype, convert_dtype, convert_np_dtype_to_dtype_

    assert [convert_dtype(one) for one in (paddle.float32, np.int64, "bfloat16")] == ["float32", "int64", "uint16"]
    assert convert_np_dtype_to_dtype_(np.dtype("int32")) == paddle.int32
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program()):
        x = paddle.static.data("x", [2], "int64")
        check_variable_and_dtype(x, "x", ["int64"], "my_op")
        with pytest.raises(TypeError, match="my_op"):
            check_variable_and_dtype(x, "x", ["float32"], "my_op")


def scaled(x):
    helper = paddle.base.layer_helper.LayerHelper("scaled", act="relu")
    out = helper.create_variable_for_type_inference(x.dtype)
    helper.append_op("scale", {"X": x}, {"Out": out}, {"scale": 3.0, "bias": 1.0})
    return helper.append_activation(out)


@pytest.mark.old_code
def test_a_layer_from_op_types_runs_in_both_modes():
    x = paddle.to_tensor([-1.0, 2.0], stop_gradient=False)
    scaled(x).backward()
    assert x.grad.tolist() == [0, 3]
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program()):
        out = scaled(paddle.static.data("x", [2]))
        assert paddle.static.Executor().run(feed={"x": x.numpy()}, fetch_list=[out])[0].tolist() == [0, 7]


@pytest.mark.old_code
def test_a_running_total_of_losses_still_takes_an_index():
    total = paddle.ones([2]).sum().numpy()
    total += paddle.ones([3]).sum().numpy()
    assert total[0] == 5


@pytest.mark.old_code
def test_pruning_drops_the_inputs_that_a_target_does_not_need():
    paddle.enable_static()
    with paddle.static.program_guard(program := paddle.static.Program()):
        x, y = (paddle.static.data(name, [2]) for name in "xy")
        doubled, _ = x * 2, x + y
    pruned = program._prune(targets=[doubled])
    assert pruned.global_block().has_var("x") and not pruned.global_block().has_var("y")
    assert program.global_block().has_var("y")
    [result] = paddle.static.Executor().run(pruned, {"x": np.ones(2, "float32")}, [doubled.name])
    assert result.tolist() == [2, 2]


@pytest.mark.old_code
def test_sums_are_joined_as_when_they_had_one_axis():
    assert paddle.concat([paddle.ones([2]).sum(), paddle.ones([3]).sum(), paddle.ones([1])]).tolist() == [2, 3, 1]


@pytest.mark.old_code
def test_the_outputs_of_a_static_function_belong_to_its_program():
    forward = paddle.jit.to_static(paddle.nn.Linear(2, 2), [paddle.static.InputSpec([None, 2], name="x")]).forward
    assert forward.main_program._prune(forward.outputs).global_block().has_var("x")


def test_the_switches_for_primitive_ops_are_remembered():
    core = paddle.base.core
    core._set_prim_all_enabled(True)
    core._set_prim_forward_enabled(False)
    assert (core._is_fwd_prim_enabled(), core._is_bwd_prim_enabled()) == (False, True)
    core._set_prim_all_enabled(False)
    assert not core._is_bwd_prim_enabled()


def test_an_op_type_declares_its_slots():
    holder = paddle.base.framework.OpProtoHolder.instance()
    proto = holder.get_op_proto("tile")
    slots = [(one.name, one.duplicable, one.dispensable) for one in proto.inputs]
    assert slots == [("X", False, False), ("RepeatTimes", False, True), ("repeat_times_tensor", True, True)]
    assert (proto.attrs[0].name, proto.attrs[0].type) == ("repeat_times", 3)
    with pytest.raises(ValueError, match="not been registered"):
        holder.get_op_proto("no_such_op")


@pytest.mark.era("2.6")
def test_what_2_6_kept_of_fluid():
    paddle.enable_static()
    main, startup = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, startup):
        x = paddle.static.data("x", [2, 3], "float32")
        loader = paddle.base.io.DataLoader.from_generator([x], capacity=1)
        loader.set_batch_generator(lambda: [[np.ones((2, 3), "float32")]], paddle.CPUPlace())
        weight = paddle.create_parameter([2], "float32", default_initializer=paddle.nn.initializer.Constant(1))
        loss = paddle.tensor.math._multiply_with_axis(x, weight, axis=0).sum()
        paddle.nn.clip.set_gradient_clip(paddle.nn.ClipGradByValue(0.25))
        paddle.optimizer.SGD(1.0).minimize(loss)
    executor = paddle.static.Executor(paddle.CPUPlace())
    executor.run(startup)
    assert executor.run(main, next(iter(loader))[0], [weight])[0].tolist() == [0.75, 0.75]
