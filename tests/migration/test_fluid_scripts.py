"""What fluid scripts rely on beside their numbers: modes, refusals, and files that survive a failure."""

import os
import pathlib
import subprocess
import sys

import numpy as np
import pytest

import paddle

pytestmark = pytest.mark.old_code
EXAMPLES = pathlib.Path(__file__).parents[2] / "examples" / "fluid"


@pytest.fixture
def fluid():
    return paddle.fluid


@pytest.fixture
def executor(fluid):
    paddle.enable_static()
    programs = fluid.program_guard(fluid.Program(), fluid.Program())
    with programs, fluid.scope_guard(fluid.Scope()), fluid.unique_name.guard():
        yield fluid.Executor(fluid.CPUPlace())


def linear(fluid, width=2):
    ones = fluid.initializer.Constant(1.0)
    return fluid.layers.mean(fluid.layers.fc(fluid.data("x", [None, width]), 1, param_attr=ones))


def weight(fluid):
    return np.array(fluid.global_scope().find_var("fc_0.w_0").get_tensor()).ravel().tolist()


def test_a_script_runs_with_no_flag():
    done = subprocess.run([sys.executable, EXAMPLES / "digits_cnn.py"], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "training loss 2.410 -> 0.274; test loss 1.157, accuracy 1.00"


def test_a_test_clone_leaves_the_schedule_alone(fluid, executor):
    loss, rate = linear(fluid), fluid.layers.exponential_decay(1.0, 1, 0.5)
    fluid.optimizer.SGD(rate).minimize(loss)
    test_program, feed = fluid.default_main_program().clone(for_test=True), {"x": np.ones((1, 2), "float32")}
    executor.run(fluid.default_startup_program())
    for _ in range(3):
        executor.run(test_program, feed, [loss])
    assert [executor.run(feed=feed, fetch_list=[rate])[0][0] for _ in range(2)] == [1, 0.5]


def test_batches_for_several_places_make_one_step(fluid, executor):
    loss = linear(fluid)
    fluid.optimizer.SGD(1.0).minimize(loss)
    loader = fluid.io.DataLoader.from_generator([fluid.default_main_program().global_block().var("x")], 2)
    loader.set_sample_generator(lambda: ([[at, 0]] for at in (1, 3, 100)), 1, places=fluid.cpu_places(2))
    executor.run(fluid.default_startup_program())
    for feeds in loader:
        executor.run(fluid.CompiledProgram(fluid.default_main_program()).with_data_parallel(loss.name), feeds)
    assert weight(fluid) == [-1, 1]


def test_a_synchronized_batch_norm_sees_all_places(fluid, executor):
    out, strategy = fluid.layers.batch_norm(fluid.data("x", [None, 1]), epsilon=1e-8), fluid.BuildStrategy()
    strategy.sync_batch_norm = True
    program = fluid.CompiledProgram(fluid.default_main_program()).with_data_parallel(
        None, strategy, places=fluid.cpu_places(2)
    )
    executor.run(fluid.default_startup_program())
    (found,) = executor.run(program, {"x": np.float32([[0], [0], [2], [2]])}, [out])
    assert found.ravel().tolist() == pytest.approx([-1, -1, 1, 1])


def test_a_loader_that_has_not_begun_says_so(fluid, executor):
    x = fluid.data("x", [None, 2])
    fluid.io.DataLoader.from_generator([x], 2, iterable=False)
    with pytest.raises(RuntimeError, match="start"):
        executor.run(fetch_list=[x * 2])


@pytest.mark.parametrize("seed", range(5))
def test_the_feeder_keeps_sequences_whole(fluid, executor, seed):
    rng = np.random.RandomState(seed)
    sequences = [rng.randint(9, size=length).tolist() for length in rng.randint(1, 5, size=4)]
    words = fluid.layers.data("words", [1], dtype="int64", lod_level=1)
    fed = fluid.DataFeeder([words], fluid.CPUPlace()).feed([one] for one in sequences)["words"]
    assert [part.ravel().tolist() for part in np.split(np.array(fed), fed.lod()[0][1:-1])] == sequences


def test_samples_that_do_not_fit_are_refused(fluid, executor):
    feeder = fluid.DataFeeder([fluid.layers.data("x", [2, 2])], fluid.CPUPlace())
    with pytest.raises(ValueError, match="'x'"):
        feeder.feed([([1, 2, 3],)])
    with pytest.raises(AssertionError, match="2 fields"):
        feeder.feed([([1, 2, 3, 4], 0)])
    with pytest.raises(ValueError, match="4 rows"):
        fluid.create_lod_tensor(np.ones((4, 1)), [[2, 1]], fluid.CPUPlace())


@pytest.mark.parametrize("filename", [None, "all of them"])
def test_a_failed_load_changes_nothing(fluid, executor, tmp_path, filename):
    linear(fluid)
    executor.run(fluid.default_startup_program())
    fluid.io.save_params(executor, tmp_path / "模型", filename=filename)
    bias = fluid.global_scope().find_var("fc_0.b_0").get_tensor()
    bias.set(np.float32([7]), fluid.CPUPlace())
    last = tmp_path / "模型" / (filename or "fc_0.w_0")
    os.truncate(last, last.stat().st_size - 1)
    with pytest.raises(ValueError, match="cut short"):
        fluid.io.load_params(executor, tmp_path / "模型", filename=filename)
    assert np.array(bias).tolist() == [7]


def test_weights_of_another_shape_are_refused(fluid, executor, tmp_path):
    linear(fluid)
    executor.run(fluid.default_startup_program())
    fluid.io.save_params(executor, tmp_path)
    with fluid.program_guard(fluid.Program(), fluid.Program()), fluid.unique_name.guard():
        linear(fluid, 3)
        with pytest.raises((RuntimeError, ValueError), match=r"fc_0\.w_0"):
            fluid.io.load_params(executor, tmp_path)


def test_truncation_is_at_two_deviations(fluid):
    with fluid.dygraph.guard():
        values = fluid.dygraph.Embedding([500, 4], param_attr=fluid.initializer.TruncatedNormal(5, 0.5)).weight.numpy()
    assert 4 <= values.min() < 4.1
    assert 5.9 < values.max() <= 6


def test_random_seed_fixes_dygraph_weights(fluid):
    def first_weights(seed):
        with fluid.dygraph.guard():
            fluid.default_main_program().random_seed = seed
            return fluid.dygraph.Linear(2, 2).weight.numpy().tolist()

    assert first_weights(90) == first_weights(90) != first_weights(91)


def test_eval_ends_with_the_guard(fluid):
    with fluid.dygraph.guard():
        fluid.dygraph.Linear(1, 1).eval()
        assert not paddle.is_grad_enabled()
    assert paddle.is_grad_enabled()


def test_set_dict_needs_every_weight(fluid):
    with fluid.dygraph.guard():
        layer = fluid.dygraph.Linear(1, 1, fluid.initializer.Constant(3.0))
        with pytest.raises(RuntimeError, match="bias"):
            layer.set_dict({"weight": np.ones((1, 1), "float32")})
        assert layer.weight.numpy() == 3


def test_one_process_is_the_whole_job(fluid, monkeypatch):
    with fluid.dygraph.guard():
        inner = fluid.dygraph.Linear(1, 1)
        assert list(fluid.dygraph.DataParallel(inner, fluid.dygraph.prepare_context()).state_dict()) == [
            "weight",
            "bias",
        ]
        monkeypatch.setenv("PADDLE_TRAINERS_NUM", "2")
        with pytest.raises(NotImplementedError, match="one process"):
            fluid.dygraph.DataParallel(inner, None)


def test_nce_with_a_certain_noise(fluid):
    with fluid.dygraph.guard():
        zeros = fluid.initializer.Constant(0.0)
        layer = fluid.dygraph.NCE(2, 3, param_attr=zeros, num_neg_samples=1, sampler="uniform")
        loss = layer(
            fluid.dygraph.to_variable(np.ones((2, 3), "float32")), fluid.dygraph.to_variable(np.int64([[0], [1]]))
        )
    # The model and the noise both give each class a half.
    np.testing.assert_allclose(loss.numpy(), [[np.log(2)]] * 2, rtol=1e-6)


def test_a_traced_layer_takes_other_batches(fluid):
    with fluid.dygraph.guard():
        layer = fluid.dygraph.Linear(2, 1, fluid.initializer.Constant(2.0), act="relu")
        first, traced = fluid.dygraph.TracedLayer.trace(layer, [fluid.dygraph.to_variable(np.ones((1, 2), "float32"))])
        (second,) = traced([fluid.dygraph.to_variable(np.float32([[1, 2], [-3, 1]]))])
    assert (first.numpy().tolist(), second.tolist()) == ([[4]], [[6], [0]])


def test_the_profiler_reports_ops(fluid, tmp_path, capsys):
    with fluid.profiler.profiler("CPU", "total", tmp_path / "trace"):
        paddle.ones([2]).tanh()
    assert "tanh" in capsys.readouterr().out
    assert "tanh" in (tmp_path / "trace").read_text()


def test_the_plotter_writes_an_image(tmp_path):
    pytest.importorskip("matplotlib").use("Agg")
    curves = paddle.utils.plot.Ploter("train $cost^$", "test")
    for step in range(3):
        curves.append("train $cost^$", step, np.float32([1 / (step + 1)]))
    curves.plot(tmp_path / "cost.png")
    assert (tmp_path / "cost.png").read_bytes().startswith(b"\x89PNG")
