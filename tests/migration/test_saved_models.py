"""Models that real Paddle 1.8.5, 2.6.2 and 3.3.1 exported. saved_models/export.py makes them."""

import json
import shutil
import tarfile
import threading
from pathlib import Path

import numpy as np
import pytest

import paddle
from paddle import inference

ARCHIVES = Path(__file__).parent / "saved_models"
RELEASES = ("1.8.5", "2.6.2", "3.3.1")
OLDER = pytest.mark.known_difference("Paddle 3.3 opens older formats only with a predictor")


def models_of(release):
    with tarfile.open(ARCHIVES / f"paddle-{release}.tar.xz") as archive:
        names = sorted({name.split("/")[0] for name in archive.getnames()} - {"layer", "methods"})
    return [pytest.param(release, name, marks=[] if release == "3.3.1" else OLDER) for name in names]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    root = tmp_path_factory.mktemp("models")
    for release in RELEASES:
        with tarfile.open(ARCHIVES / f"paddle-{release}.tar.xz") as archive:
            for member in archive:
                path = root / release / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return root


@pytest.fixture
def layer(models, tmp_path):
    """Copies the files of the exported layer, and gives their prefix, their program file and what Paddle computed."""

    def copy(release):
        folder = shutil.copytree(models / release / "layer", tmp_path / "my 模型")
        program = folder / ("model.json" if release == "3.3.1" else "model.pdmodel")
        return str(folder / "model"), program, np.load(folder / "expected.npz")

    return copy


def assert_same(got, want, message=""):
    got = np.array(got)
    assert (got.shape, got.dtype) == (want.shape, want.dtype), message
    np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-5, err_msg=message)


def config_of(program):
    config = inference.Config(str(program), str(program.with_suffix(".pdiparams")))
    config.disable_glog_info()
    config.disable_mkldnn()
    return config


def predict(predictor, x):
    predictor.get_input_handle("x").copy_from_cpu(x)
    predictor.run()
    return predictor.get_output_handle(predictor.get_output_names()[0]).copy_to_cpu()


@pytest.mark.parametrize(("release", "name"), [model for release in RELEASES for model in models_of(release)])
def test_each_op_gives_what_paddle_gave(models, release, name):
    folder = models / release / name
    expected, source = np.load(folder / "expected.npz"), (folder / "source.txt").read_text()
    paddle.enable_static()
    executor = paddle.static.Executor()
    with paddle.static.scope_guard(paddle.static.Scope()):
        path = folder if release == "1.8.5" else folder / "model"
        program, feeds, fetches = paddle.static.load_inference_model(str(path), executor)
        results = executor.run(program, {name: expected[name] for name in feeds}, fetches, return_numpy=False)
    assert len(results) == len(expected.files) - len(feeds)
    for position, result in enumerate(results):
        assert_same(result, expected[f"arr_{position}"], f"result {position} of {source}")


def fine_tune(prefix, expected):
    loaded, x, losses = paddle.jit.load(prefix), paddle.to_tensor(expected["x"]), []
    assert not loaded.training
    assert_same(loaded(x).numpy(), expected["arr_0"])
    loaded.train()
    optimizer = paddle.optimizer.SGD(0.1, parameters=loaded.parameters())
    for _ in range(3):
        losses.append(loaded(x).square().mean())
        losses[-1].backward()
        optimizer.step()
        optimizer.clear_grad()
    return np.array([loss.numpy() for loss in losses])


def test_a_loaded_layer_trains_as_in_paddle(layer):
    prefix, _, expected = layer("3.3.1")
    assert_same(fine_tune(prefix, expected), np.array([expected[f"arr_{step}"] for step in (1, 2, 3)]))


@pytest.mark.known_difference("Paddle 2.6 gives the first loss, and then passes no gradient to the parameters")
def test_a_layer_from_paddle_2_trains_with_the_statistics_of_the_batch(layer):
    prefix, _, expected = layer("2.6.2")
    losses = fine_tune(prefix, expected)
    assert_same(losses[0], expected["arr_1"])
    assert losses[0] > losses[1] > losses[2]


@pytest.mark.parametrize("release", [pytest.param("2.6.2", marks=OLDER), "3.3.1"])
def test_each_saved_method_runs(models, release):
    folder = models / release / "methods"
    loaded, expected = paddle.jit.load(str(folder / "model")), np.load(folder / "expected.npz")
    m = paddle.to_tensor(expected["m"])
    assert len(loaded.parameters()) == 2
    for position, result in enumerate([loaded(m), *loaded.rows(m)]):
        assert_same(result.numpy(), expected[f"arr_{position}"])
    assert loaded.rows(paddle.concat([m, m]))[2].shape == [5, 2]


@pytest.mark.known_difference("Paddle cannot save a model again in its other format")
@pytest.mark.parametrize("release", ["2.6.2", "3.3.1"])
def test_a_loaded_layer_is_saved_again(layer, release):
    prefix, _, expected = layer(release)
    paddle.jit.save(paddle.jit.load(prefix), prefix + "_again", [paddle.static.InputSpec([None, 4, None, None])])
    again = paddle.jit.load(prefix + "_again")
    assert_same(again(expected["x"]).numpy(), expected["arr_0"])
    paddle.save(again.program(), prefix + "_program")
    names = [
        {one.name for one in program.all_parameters()}
        for program in (paddle.load(prefix + "_program"), again.program())
    ]
    assert names[0] == names[1]


def test_a_loaded_layer_has_paddles_state_dict(layer):
    prefix, _, expected = layer("3.3.1")
    first, second = paddle.jit.load(prefix), paddle.jit.load(prefix)
    state = first.state_dict()
    assert list(state) == [f"param_{number}" for number in range(13)]
    assert sum(not value.stop_gradient for value in state.values()) == 8
    assert {one.name for one in first.parameters()}.isdisjoint(one.name for one in second.parameters())
    second.set_state_dict({key: paddle.zeros_like(value) for key, value in state.items()})
    assert_same(second(expected["x"]).numpy(), np.zeros([2, 2], "float32"))
    assert_same(first(expected["x"]).numpy(), expected["arr_0"])
    assert list(first._input_spec()[0].shape) == [-1, 4, -1, -1]
    with pytest.raises(ValueError):
        first()


@pytest.mark.parametrize("release", ["2.6.2", "3.3.1"])
def test_a_predictor_takes_any_batch_and_image_size(layer, release):
    _, program, expected = layer(release)
    predictor = inference.create_predictor(config_of(program))
    assert predictor.get_input_names() == ["x"]
    assert predictor.get_output_names() == ["fetch_name_0" if release == "3.3.1" else "save_infer_model/scale_0.tmp_0"]
    output = predictor.get_output_handle(predictor.get_output_names()[0])
    assert_same(predict(predictor, expected["x"]), expected["arr_0"])
    assert_same(predict(predictor, expected["x"][1:]), expected["arr_0"][1:])
    flat = predict(predictor, np.ones([3, 4, 9, 7], "float32"))
    assert (output.shape(), output.type()) == ([3, 2], inference.DataType.FLOAT32)
    assert_same(predict(predictor, np.ones([3, 4, 3, 3], "float32")), flat)
    [result] = predictor.run([paddle.to_tensor(expected["x"])])
    assert_same(result.numpy(), expected["arr_0"])
    with pytest.raises(RuntimeError, match="nothing"):
        predictor.get_input_handle("nothing")
    with pytest.raises(TypeError):
        predictor.get_input_handle("x").copy_from_cpu([1.0])


@pytest.mark.parametrize("release", ["2.6.2", pytest.param("3.3.1", marks=pytest.mark.known_difference("PIR buffers"))])
def test_a_predictor_reads_from_memory(layer, release):
    _, program, expected = layer(release)
    content, weights = program.read_bytes(), program.with_suffix(".pdiparams").read_bytes()
    config = inference.Config()
    config.set_model_buffer(content, len(content), weights, len(weights))
    config.disable_mkldnn()
    assert config.model_from_memory()
    assert_same(predict(inference.create_predictor(config), expected["x"]), expected["arr_0"])


def test_a_pool_serves_several_threads(layer):
    _, program, expected = layer("3.3.1")
    config = config_of(program)
    config.set_cpu_math_library_num_threads(1)
    pool, found = inference.PredictorPool(config, 2), {}

    def work(row):
        found[row] = [predict(pool.retrieve(row), expected["x"][row : row + 1]) for _ in range(20)]

    threads = [threading.Thread(target=work, args=[row]) for row in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    for row in range(2):
        assert_same(np.concatenate(found[row]), expected["arr_0"][[row] * 20])


def test_hints_are_remembered_and_change_nothing(layer):
    _, program, expected = layer("3.3.1")
    config = config_of(program)
    config.switch_ir_optim(False)
    config.set_mkldnn_cache_capacity(10)
    config.delete_pass("fc_fuse_pass")
    assert (config.ir_optim(), config.mkldnn_enabled(), config.glog_info_disabled()) == (False, False, True)
    assert inference.Config(str(program.parent), "model").prog_file() == str(program)
    assert_same(predict(inference.create_predictor(inference.Config(config)), expected["x"]), expected["arr_0"])
    with pytest.raises(RuntimeError, match="Cannot open file"):
        inference.create_predictor(inference.Config("no.json", "no.pdiparams"))


@OLDER
def test_load_gives_an_exports_weights(models, layer):
    prefix, program, _ = layer("2.6.2")
    weights = paddle.load(prefix)
    assert {"conv.weight", "norm._mean", "offset"} < weights.keys()
    assert weights["offset"].tolist() == [0.5, -1.0]
    kept = {variable.name for variable in paddle.load(str(program)).list_vars() if variable.persistable}
    assert len(kept - {"feed", "fetch"}) == len(weights) == 13
    folder = shutil.copytree(models / "1.8.5" / "line2", program.parent / "old")
    by_program = paddle.load(str(folder))
    for name in ("__model__", "expected.npz", "source.txt"):
        (folder / name).unlink()
    by_files = paddle.load(str(folder))
    assert by_files.keys() == by_program.keys()
    assert sorted(value.shape for value in by_files.values()) == [(2,), (3,), (4, 2), (80, 3)]


@OLDER
@pytest.mark.parametrize("release", ["2.6.2", "3.3.1"])
def test_a_model_loads_from_bytes_and_from_its_folder(layer, release):
    prefix, program, expected = layer(release)
    assert_same(paddle.jit.load(program.parent)(expected["x"]).numpy(), expected["arr_0"])
    paddle.enable_static()
    executor, static = paddle.static.Executor(), paddle.static
    content, weights = static.load_from_file(str(program)), static.load_from_file(prefix + ".pdiparams")
    with static.scope_guard(static.Scope()):
        _, _, [output] = static.load_inference_model(None, executor, model_filename=content, params_filename=weights)
    with static.scope_guard(static.Scope()):
        again = static.deserialize_program(content)
        static.deserialize_persistables(again, weights, executor)
        assert_same(executor.run(again, {"x": expected["x"]}, [output.name])[0], expected["arr_0"])


@pytest.mark.known_difference("a clear error for each kind of bad file")
@pytest.mark.parametrize("release", ["2.6.2", "3.3.1"])
@pytest.mark.parametrize("is_program", [True, False])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: b"", "it is empty"),
        (lambda content: b"<!DOCTYPE html><title>404</title>", "web page"),
        (lambda content: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(layer, release, is_program, spoil, cause):
    prefix, program, _ = layer(release)
    path = program if is_program else program.with_suffix(".pdiparams")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=f"{path.name}.*{cause}"):
        paddle.jit.load(prefix)


@pytest.mark.known_difference("a clear error for each kind of bad file")
def test_other_files_are_refused(models, layer):
    prefix, program, _ = layer("3.3.1")
    weights = program.with_suffix(".pdiparams")
    with pytest.raises(ValueError, match="holds weights, not a program"):
        inference.create_predictor(inference.Config(str(weights), str(program)))
    with pytest.raises(ValueError, match="takes the prefix"):
        paddle.jit.load(str(program))
    for content in (weights.read_bytes() * 2, next(models.glob("3.3.1/line*/*.pdiparams")).read_bytes()):
        weights.write_bytes(content)
        with pytest.raises(ValueError, match=r"model\.pdiparams.*weights of another model"):
            paddle.jit.load(prefix)
    weights.unlink()
    with pytest.raises(ValueError, match=r"model\.pdiparams.*no such file"):
        paddle.jit.load(prefix)


@pytest.mark.known_difference("a clear error for each kind of bad file")
@pytest.mark.parametrize("release", ["2.6.2", "3.3.1"])
def test_a_damaged_program_loads_or_gets_a_clear_error(layer, release):
    prefix, program, _ = layer(release)
    content, random, refused = program.read_bytes(), np.random.RandomState(0), 0
    for _ in range(60):
        damaged = bytearray(content)
        damaged[random.randint(len(content))] ^= 1 << random.randint(7)
        program.write_bytes(damaged)
        try:
            paddle.jit.load(prefix)
        except (ValueError, NotImplementedError) as error:
            assert "Cannot load" in str(error)
            refused += 1
    assert refused > 5


@pytest.mark.known_difference("Paddle stops at the first op that it does not know")
def test_all_unknown_ops_and_attributes_are_listed(layer):
    prefix, program, _ = layer("3.3.1")
    text = program.read_text().replace('"1.tanh"', '"1.my_tanh"').replace('"1.matmul"', '"1.my_matmul"')
    program.write_text(text.replace('"keepdim"', '"keep_everything"'))
    with pytest.raises(NotImplementedError, match="my_matmul, my_tanh.*mean does not take .* keep_everything"):
        paddle.jit.load(prefix)


@pytest.mark.known_difference("Paddle's parser takes no BOM")
def test_a_program_survives_an_editor(layer):
    prefix, program, expected = layer("3.3.1")
    text = json.dumps(json.loads(program.read_text()), indent=2).replace("\n", "\r\n")
    program.write_bytes(text.encode("utf-8-sig"))
    Path(prefix + ".config.json").write_text('{"labels": 2}')
    assert_same(paddle.jit.load(prefix)(expected["x"]).numpy(), expected["arr_0"])
