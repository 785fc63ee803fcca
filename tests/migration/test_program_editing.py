"""Reading, editing and serialising programs, as scripts of Paddle 2 do."""

import numpy as np
import pytest

import paddle
from paddle import static

X = np.array([[1, -2, 3], [0.5, 4, -1]], "float32")
W = np.array([[1, -1], [0.5, 2], [-1, 0.25]], "float32")
HIDDEN = X @ W + 1


@pytest.fixture(autouse=True)
def old_static_mode(monkeypatch):
    monkeypatch.setenv("FLAGS_enable_pir_api", "0")
    paddle.enable_static()
    programs = static.program_guard(static.Program(), static.Program())
    with static.scope_guard(static.Scope()), paddle.utils.unique_name.guard(), programs:
        yield
    paddle.disable_static()


def network():
    x, initializers = static.data("x", [-1, 3]), paddle.nn.initializer
    hidden = static.nn.fc(x, 2, weight_attr=initializers.Assign(W), bias_attr=initializers.Constant(1.0))
    out = paddle.nn.functional.leaky_relu(hidden, 0.1)
    run(static.default_startup_program())
    return static.default_main_program(), x, hidden, out


def run(program, *fetches):
    feed = {"x": X} if program.global_block().has_var("x") else {}
    return static.Executor(paddle.CPUPlace()).run(program, feed, list(fetches))


def types(program):
    return [op.type for op in program.global_block().ops]


def leaky(values, slope):
    return np.where(values > 0, values, values * slope)


def loaded(folder):
    _, x, _, out = network()
    static.save_inference_model(str(folder / "m"), [x], [out], static.Executor(paddle.CPUPlace()))
    program, _, [result] = static.load_inference_model(str(folder / "m"), static.Executor(paddle.CPUPlace()))
    return program, result


@pytest.fixture(params=["recorded", "loaded"])
def model(request, tmp_path):
    return loaded(tmp_path) if request.param == "loaded" else network()[::3]


def op_of(program, op_type):
    [op] = [op for op in program.global_block().ops if op.type == op_type]
    return op


def test_ops_have_paddles_types_slots_attributes_and_names():
    program, x, hidden, out = network()
    product, addition, activation = program.global_block().ops
    assert types(program) == ["mul", "elementwise_add", "leaky_relu"]
    assert product.desc.inputs() == {"X": ["x"], "Y": ["fc_0.w_0"]}
    assert (product.output("Out"), addition.output_arg_names) == (["fc_0.tmp_0"], ["fc_0.tmp_1"])
    assert (product.attr("x_num_col_dims"), addition.attr("axis"), product.attr("op_role")) == (1, 1, 0)
    assert activation.attr("alpha") == pytest.approx(0.1)
    assert (x.op, hidden.op, activation.idx) == (None, addition, 2)
    assert [(out * 2).name, (out + hidden).name] == ["tmp_0", "tmp_1"]
    assert types(program)[3:] == ["scale", "elementwise_add"]
    with pytest.raises(RuntimeError, match="nope"):
        product.attr("nope")


def test_the_first_look_at_ops_may_come_from_a_loop_over_variables():
    block = network()[0].global_block()
    writers = {name: variable.op.type for name, variable in block.vars.items() if variable.op is not None}
    assert (writers["fc_0.tmp_1"], writers["leaky_relu_0.tmp_0"]) == ("elementwise_add", "leaky_relu")


def test_a_variable_inside_a_layer_is_among_the_blocks_variables():
    variables = network()[0].global_block().vars
    assert tuple(variables["fc_0.tmp_0"].shape) == (-1, 2)
    with pytest.raises(KeyError):
        variables["fc_0.tmp_9"]


def test_a_block_prints_before_anyone_has_looked_at_its_ops():
    assert 'name: "fc_0.tmp_0"' in network()[0].global_block().to_string(True)


def test_a_variable_inside_a_layer_can_be_fetched(model):
    np.testing.assert_allclose(run(model[0], "fc_0.tmp_0")[0], X @ W)


def test_a_variable_inside_a_layer_can_be_built_on_and_kept():
    block = network()[0].global_block()
    np.testing.assert_allclose(run(block.program, block.var("fc_0.tmp_0").exp())[0], np.exp(X @ W), rtol=1e-5)
    block.var("fc_0.tmp_0").persistable = True
    run(block.program)
    np.testing.assert_allclose(np.array(static.global_scope().find_var("fc_0.tmp_0").get_tensor()), X @ W)


def test_a_changed_attribute_changes_the_result_but_not_a_clone(model):
    program, out = model
    run(program, out)
    before = program.clone()
    op_of(program, "leaky_relu")._set_attr("alpha", 0.5)
    np.testing.assert_allclose(run(program, out)[0], leaky(HIDDEN, 0.5))
    np.testing.assert_allclose(run(before, out.name)[0], leaky(HIDDEN, 0.1), rtol=1e-6)


def test_an_op_is_inserted_in_the_middle_of_a_layer(model):
    program, out = model
    block, addition = program.global_block(), op_of(program, "elementwise_add")
    doubled = block.create_var(name="doubled")
    block._insert_op(addition.idx, "scale", {"X": addition.input("X")}, {"Out": doubled}, {"scale": 2.0})
    addition._rename_input("fc_0.tmp_0", "doubled")
    assert tuple(doubled.shape) == (-1, 2)
    np.testing.assert_allclose(run(program, out)[0], leaky(2 * X @ W + 1, 0.1), rtol=1e-6)


def test_an_op_is_removed(model):
    program, out = model
    program.global_block()._remove_op(op_of(program, "elementwise_add").idx)
    op_of(program, "leaky_relu")._rename_input("fc_0.tmp_1", "fc_0.tmp_0")
    np.testing.assert_allclose(run(program, out)[0], leaky(X @ W, 0.1), rtol=1e-6)


def test_ops_are_edited_through_their_descs(model):
    program, out = model
    block, at = program.global_block(), op_of(program, "leaky_relu").idx
    old = block.desc.op(at)
    new = block.desc._insert_op(at + 1)
    new.set_type("tanh")
    new.set_input("X", old.input("X"))
    new.set_output("Out", old.output("Out"))
    block.desc._remove_op(at, at + 1)
    block._sync_with_cpp()
    assert block.ops[at].type == "tanh"
    np.testing.assert_allclose(run(program, out)[0], np.tanh(HIDDEN), rtol=1e-5)


def test_a_loaded_model_is_renamed_reshaped_and_saved_again(tmp_path):
    program, out = loaded(tmp_path)
    assert types(program) == ["feed", "mul", "elementwise_add", "leaky_relu", "scale", "fetch"]
    assert program.all_parameters() == []  # So a new head is trained alone.
    block, executor = program.global_block(), static.Executor(paddle.CPUPlace())
    block._rename_var("x", "image").desc.set_shape([2, 3])
    for op in block.ops:
        if op.type not in op.OP_WITHOUT_KERNEL_SET:
            op.desc.infer_shape(block.desc)
    assert tuple(out.shape) == (2, 2)
    static.save_inference_model(str(tmp_path / "new"), [block.var("image")], [out], executor, program=program)
    again, feeds, fetches = static.load_inference_model(str(tmp_path / "new"), executor)
    assert (feeds, types(again)[1:4]) == (["image"], ["mul", "elementwise_add", "leaky_relu"])
    np.testing.assert_allclose(executor.run(again, {"image": X}, fetches)[0], leaky(HIDDEN, 0.1), rtol=1e-6)


def test_pruning_keeps_what_leads_to_the_targets():
    program, _, hidden, out = network()
    updates, _ = paddle.optimizer.SGD(0.1).minimize(out.sum())
    assert [op.type for op in updates] == ["sgd", "sgd"]
    assert types(program._prune([hidden])) == ["mul", "elementwise_add"]
    assert types(program._prune_with_input(["fc_0.tmp_0"], [out])) == ["elementwise_add", "leaky_relu"]
    assert types(program.clone(for_test=True)) == ["mul", "elementwise_add", "leaky_relu", "reduce_sum"]
    assert types(program._prune([updates[0]])).count("sgd") == 1


def test_a_model_lives_in_memory():
    program, x, _, out = network()
    executor, normal = static.Executor(paddle.CPUPlace()), static.normalize_program(program, [x], [out])
    assert normal.desc.get_feed_target_names() == ["x"]
    weights = static.serialize_persistables([x], [out], executor)
    with static.scope_guard(static.Scope()):
        files = {"model_filename": normal.desc.serialize_to_string(), "params_filename": weights}
        again, _, fetches = static.load_inference_model(None, executor, **files)
        np.testing.assert_allclose(run(again, *fetches)[0], leaky(HIDDEN, 0.1), rtol=1e-6)


def test_a_test_clone_of_parsed_ops_is_in_inference_mode():
    out = paddle.nn.functional.dropout(static.data("x", [-1, 3]), 1 - 1e-6)
    parsed = static.Program.parse_from_string(static.default_main_program().desc.serialize_to_string())
    assert not run(parsed, out.name)[0].any()
    for program in (parsed, static.default_main_program()):
        twin = program.clone(for_test=True)
        assert op_of(twin, "dropout").attr("is_test")
        np.testing.assert_array_equal(run(twin, out.name)[0], X)


def test_an_op_inside_a_branch_and_a_loop_is_edited():
    x = static.data("x", [-1, 3])

    def body(count, total):
        return count + 1, static.nn.cond(count > 0, lambda: paddle.scale(total, 3.0), lambda: total)

    _, out = static.nn.while_loop(lambda count, _: count < 3, body, [paddle.zeros([1], "int64"), paddle.assign(x)])
    program = static.default_main_program()
    parsed = static.Program.parse_from_string(program.desc.serialize_to_string())
    for one in (program, parsed):
        np.testing.assert_allclose(run(one, out.name)[0], X * 9)
        [op] = [op for block in one.blocks for op in block.ops if op.type == "scale" and op.attr("scale") == 3]
        op._set_attr("scale", 2.0)
        np.testing.assert_allclose(run(one, out.name)[0], X * 4)


def test_name_scopes_label_ops():
    x = static.data("x", [-1, 3])
    for _ in range(2):
        with static.name_scope("outer_layer"), static.name_scope("inner"):
            x.exp()
    labels = [op.attr("op_namescope") for op in static.default_main_program().global_block().ops]
    assert labels == ["/outer_layer/inner/", "/outer_layer_1/inner/"]


def test_an_edited_update_goes_on_from_the_same_state():
    program, _, hidden, _ = network()
    paddle.optimizer.Momentum(0.1, 0.5).minimize(hidden.sum())
    run(static.default_startup_program())
    run(program)
    for op in program.global_block().ops:
        if op.type == "momentum":
            op._set_attr("mu", 0.25)
    run(program)
    bias = np.array(static.global_scope().find_var("fc_0.b_0").get_tensor())
    np.testing.assert_allclose(bias, 1 - 0.1 * 2 - 0.1 * (0.25 * 2 + 2), rtol=1e-6)


def test_an_edited_backward_pass_gives_the_edited_gradients():
    program, _, _, out = network()
    static.append_backward(out.sum())
    block, last = program.global_block(), op_of(program, "mul_grad")
    gradient = block.var(last.input("Out@GRAD")[0])
    block._insert_op(last.idx, "scale", {"X": gradient}, {"Out": gradient}, {"scale": -1.0, "op_role": 1})
    slopes = np.where(HIDDEN > 0, 1, 0.1)
    of_weight, of_bias = run(program, "fc_0.w_0@GRAD", "fc_0.b_0@GRAD")
    np.testing.assert_allclose(of_weight, -X.T @ slopes, rtol=1e-5)
    np.testing.assert_allclose(of_bias, slopes.sum(0), rtol=1e-5)


@pytest.mark.parametrize("suffix", [".pdmodel", pytest.param(".json", marks=pytest.mark.known_difference)])
def test_a_saved_training_program_goes_on_training(suffix, tmp_path, monkeypatch):
    monkeypatch.setenv("FLAGS_enable_pir_api", str(int(suffix == ".json")))
    program, _, _, out = network()
    loss, clip = out.square().mean(), paddle.nn.ClipGradByGlobalNorm(1.0)
    paddle.optimizer.Adam(0.1, weight_decay=0.01, grad_clip=clip).minimize(loss)
    run(static.default_startup_program())
    run(program)
    static.save(program, path := str(tmp_path / "m"))
    expected = [run(program, loss)[0] for _ in range(3)]
    with static.scope_guard(static.Scope()):
        again = paddle.load(path + suffix)
        static.load(again, path, static.Executor(paddle.CPUPlace()))
        np.testing.assert_allclose([run(again, loss.name)[0] for _ in range(3)], expected, rtol=1e-5)
    assert expected[2] < expected[0]
