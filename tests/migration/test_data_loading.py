"""Datasets, samplers and the DataLoader."""

import os

import numpy as np
import pytest

import paddle
from paddle import io


class Items(io.Dataset):
    def __init__(self, make, count=4):
        self.make, self.count = make, count

    def __getitem__(self, index):
        return self.make(index)

    def __len__(self):
        return self.count


class Shares(io.IterableDataset):
    def __iter__(self):
        worker = io.get_worker_info()
        return iter(range(worker.id, 5, worker.num_workers) if worker else range(5))


def fields(index):
    return {"x": np.full(2, index, "float32"), "name": f"n{index}", "pair": (index, index / 2, paddle.full([1], index))}


def draw(index):
    return np.random.randint(1000)


def fail(index):
    raise KeyError(f"sample {index} is missing")


def die(index):
    os._exit(3)


@pytest.mark.parametrize("options", [{}, {"num_workers": 2}, {"num_workers": 1, "use_shared_memory": False}])
def test_fields_are_stacked_in_order(options):
    loader = io.DataLoader(Items(fields, 5), batch_size=2, **options)
    batches = list(loader)
    assert len(loader) == len(batches) == 3
    assert batches[1]["x"].tolist() == [[2, 2], [3, 3]]
    assert [batch["name"] for batch in batches] == [["n0", "n1"], ["n2", "n3"], ["n4"]]
    assert [part.dtype for part in batches[0]["pair"]] == [paddle.int64, paddle.float64, paddle.float32]


def test_a_custom_collate_keeps_what_is_no_array():
    loader = io.DataLoader(Items(int), batch_size=2, collate_fn=lambda batch: (np.array(batch), tuple(batch), None))
    tensor, numbers, nothing = next(iter(loader))
    assert (tensor.tolist(), numbers, nothing) == ([0, 1], [0, 1], None)


def test_a_batch_does_not_share_the_datasets_memory():
    data = np.zeros(3, "float32")
    next(iter(io.DataLoader(Items(lambda _: data), batch_size=None))).add_(paddle.ones([3]))
    assert not data.any()


def test_streams_are_batched_by_each_worker():
    def read(**options):
        return [batch.tolist() for batch in io.DataLoader(Shares(), batch_size=2, **options)]

    assert read() == [[0, 1], [2, 3], [4]]
    assert read(drop_last=True) == [[0, 1], [2, 3]]
    assert sorted(read(num_workers=2)) == [[0, 2], [1, 3], [4]]


def test_numpy_seeds_the_shuffle_and_the_workers():
    np.random.seed(1)
    assert list(io.RandomSampler(range(6))) == [2, 1, 4, 0, 3, 5]
    np.random.seed(0)
    loader = io.DataLoader(Items(draw), batch_size=2, num_workers=2)
    epochs = [[batch.tolist() for batch in loader] for _ in range(2)]
    assert epochs == [[[522, 297], [234, 407]], [[68, 784], [142, 434]]]


@pytest.mark.known_difference("Paddle may hang, or report only that its queue was killed")
def test_a_failure_in_a_worker_reaches_the_script():
    with pytest.raises(KeyError, match=r"(?s)in fail.*sample 0 is missing"):
        list(io.DataLoader(Items(fail), num_workers=1))
    with pytest.raises(RuntimeError, match="exited unexpectedly"):
        list(io.DataLoader(Items(die), num_workers=1))


def test_workers_take_batches_in_turn():
    shares = [list(io.DistributedBatchSampler(range(11), 3, 3, rank)) for rank in range(3)]
    assert shares == [[[0, 1, 2], [9]], [[3, 4, 5], [10]], [[6, 7, 8], [0]]]
    sampler = io.DistributedBatchSampler(range(11), 3, 2, 1, shuffle=True, drop_last=True)
    assert [list(sampler), list(sampler)] == [[[10, 2, 8], [3, 0, 5]], [[10, 1, 6], [9, 8, 5]]]


@pytest.mark.parametrize("seed", range(5))
def test_shares_cover_the_dataset_evenly(seed):
    size, batch, workers = (int(number) for number in np.random.RandomState(seed).randint(1, [40, 6, 5]))
    samplers = [io.DistributedBatchSampler(range(size), batch, workers, rank, True) for rank in range(workers)]
    shares = [list(sampler) for sampler in samplers]
    assert {len(share) for share in shares} == {len(samplers[0])}
    assert {index for share in shares for indices in share for index in indices} == set(range(size))


def test_datasets_combine_and_split():
    assert io.ComposeDataset([Items(lambda i: (i, 1)), Items(lambda i: i * 2)])[1] == (1, 1, 2)
    assert [io.ConcatDataset([range(2), range(3)])[at] for at in (1, 2, -1)] == [1, 0, 2]
    parts = io.random_split(range(10), [0.33, 0.33, 0.34])
    assert list(map(len, parts)) == [4, 3, 3]
    assert sorted(index for part in parts for index in part.indices) == list(range(10))


def test_a_static_loader_gives_feeds():
    paddle.enable_static()
    with paddle.static.program_guard(paddle.static.Program()):
        x = paddle.static.data("x", [None], "int64")
        total, executor = x.sum(), paddle.static.Executor()
        loader = io.DataLoader(Items(lambda i: (i,)), [x], paddle.CPUPlace(), return_list=False, batch_size=2)
        assert [executor.run(feed=feed, fetch_list=[total])[0] for feed in loader()] == [1, 5]
