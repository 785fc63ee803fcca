"""Datasets of slots, their data generators, and `train_from_dataset`."""

import gzip
import importlib
import io

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")

LINES = ["2 1 0 2 0.5 1\n", "1 0 2 0 2\n", "3 4 2 2 2 3 -1.5\n"]


@pytest.fixture
def dataset(fluid, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Paddle leaves a description of each run in the working folder.

    def make(kind, lines=LINES, command="cat"):
        (tmp_path / "first part").write_text("".join(lines[:1]))
        (tmp_path / "second.gz").write_bytes(gzip.compress("".join(lines[1:]).encode()))
        made = fluid.DatasetFactory().create_dataset(kind)
        made.set_use_var(slots)
        made.set_batch_size(2)
        made.set_pipe_command(command)
        made.set_filelist([str(tmp_path / "first part"), str(tmp_path / "second.gz")])
        if kind == "InMemoryDataset":
            made.load_into_memory()
        return made

    make.slots = slots = [fluid.data("ids", [None, 1], "int64", lod_level=1), fluid.data("dense", [None, 2])]
    return make


def batches(fluid, dataset, drop_last=False):
    loader = fluid.io.DataLoader.from_dataset(dataset, fluid.cpu_places(1), drop_last)
    return [(np.array(f["ids"]).ravel().tolist(), f["ids"].lod(), np.array(f["dense"]).tolist()) for (f,) in loader]


def test_batches_span_files(fluid, dataset):
    expected = [([1, 0, 0], [[0, 2, 3]], [[0.5, 1], [0, 2]]), ([4, 2, 2], [[0, 3]], [[3, -1.5]])]
    assert batches(fluid, dataset("QueueDataset")) == expected
    assert batches(fluid, dataset("QueueDataset", command="sed s/0.5/8/"), drop_last=True)[0][2][0] == [8, 1]


def test_each_place_reads_its_own_files(fluid, dataset):
    made = dataset("QueueDataset", lines=LINES + LINES[:1])
    steps = fluid.io.DataLoader.from_dataset(made, fluid.cpu_places(2), drop_last=False)
    # The second file's last batch has no partner. In Paddle, either place may get either file.
    assert [sorted(np.array(feed["dense"]).tolist() for feed in step) for step in steps] == [
        [[[0, 2], [3, -1.5]], [[0.5, 1]]]
    ]


def test_sequences_in_memory_lose_their_zeros(fluid, dataset):
    held = dataset("InMemoryDataset")
    assert held.get_memory_data_size() == 3
    assert batches(fluid, held)[0] == ([1, 0], [[0, 1, 2]], [[0.5, 1], [0, 2]])


def test_shuffling_keeps_each_sample_whole(fluid, dataset):
    ids = [[2**64 - 1 - at, *range(1, 1 + at % 3)] for at in range(1500)]
    held = dataset(
        "InMemoryDataset", [f"{len(own)} {' '.join(map(str, own))} 2 {at} 1\n" for at, own in enumerate(ids)]
    )
    held.local_shuffle()
    found = [
        (dense[0], numbers[start:end])
        for numbers, (offsets,), rows in batches(fluid, held)
        for dense, start, end in zip(rows, offsets, offsets[1:])
    ]
    assert found != sorted(found) == [(at, [-1 - at, *own[1:]]) for at, own in enumerate(ids)]


@pytest.mark.parametrize("kind", ["QueueDataset", "InMemoryDataset"])
def test_training_takes_a_step_for_each_batch(fluid, executor, dataset, kind):
    weight = fluid.layers.create_parameter([2], "float32", "w", default_initializer=fluid.initializer.Constant(0))
    fluid.optimizer.SGD(1.0).minimize(fluid.layers.reduce_mean(dataset.slots[1] * weight))
    executor.run(fluid.default_startup_program())
    executor.train_from_dataset(fluid.default_main_program(), dataset(kind))
    assert np.array(fluid.global_scope().find_var("w").get_tensor()).tolist() == [-1.625, 0]


@pytest.mark.known_difference("Paddle reads a short line as zeros, and ignores how the command ended")
def test_bad_data_is_refused(fluid, dataset):
    with pytest.raises(Exception, match=r"Line 1 of the slots from .*second.gz is bad: the slot 'dense'"):
        batches(fluid, dataset("QueueDataset", [LINES[0], "1 0 2 0\n"]))
    with pytest.raises(RuntimeError, match="ended with status 3"):
        batches(fluid, dataset("QueueDataset", command="cat; exit 3"))


def test_a_generator_writes_slots(monkeypatch, capsys):
    class Generator(importlib.import_module("paddle.fluid.incubate.data_generator").MultiSlotDataGenerator):
        def generate_sample(self, line):
            return lambda: [[("ids", list(map(int, line.split()))), ("weight", [0.5])], None]

        def generate_batch(self, samples):
            return lambda: reversed(samples)

    generator = Generator()
    generator.set_batch(2)
    monkeypatch.setattr("sys.stdin", io.StringIO("1 2\n3\n4\n"))
    generator.run_from_stdin()
    assert capsys.readouterr().out == "1 3 1 0.5\n2 1 2 1 0.5\n1 4 1 0.5\n"
