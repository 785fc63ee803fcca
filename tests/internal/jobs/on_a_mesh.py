"""A job of two or four workers. Each check compares tensors on a mesh with plain ones, and prints its name."""

import copy
import itertools
import pathlib
import sys

import numpy as np
import pytest
from every_mode import IDS, LABELS, RANK, T, loss_of, momentum, plain, same, seeded, train, trained_alone

import paddle
import paddle.distributed as dist
from paddle import nn
from paddle.distributed import Partial, Replicate, Shard

WORKERS = dist.get_world_size()
LINE = dist.ProcessMesh(list(range(WORKERS)), ["x"])
# With two workers, data and tensor parallelism share one axis.
GRID = dist.ProcessMesh([[0, 1], [2, 3]], ["dp", "mp"]) if WORKERS == 4 else LINE
FOLDER = pathlib.Path(sys.argv[1])
VALUES = np.arange(15.0).reshape(5, 3)


def by_rows(value):
    return dist.shard_tensor(value, GRID, [Shard(0)])


def split_layers(name, layer, mesh):
    axes = {"0": {"weight": 0}, "1": {"weight": 1, "bias": 0}, "3": {"weight": 0}, "4": {"weight": 1}}
    for key, axis in axes.get(name, {}).items():
        placements = [Replicate()] * (mesh.ndim - 1) + [Shard(axis)]
        setattr(layer, key, dist.shard_tensor(getattr(layer, key), mesh, placements))


def same_state(model, expected):
    for actual, wanted in zip(model.state_dict().values(), expected.state_dict().values(), strict=True):
        same(actual, wanted)


def parts():
    rows = dist.shard_tensor(VALUES, LINE, [Shard(0)])
    length = -(-5 // WORKERS)
    same(rows._local_value(), VALUES[length * RANK : length * (RANK + 1)])
    assert (rows.shape, rows.placements, rows.process_mesh, rows.is_dist()) == ([5, 3], [Shard(0)], LINE, True)
    assert "placements=[Shard(dim=0)], GlobalDenseTensor=" in str(rows)
    same(dist.shard_tensor(VALUES, LINE, [Partial()])._local_value(), VALUES * (RANK == 0))
    with pytest.raises(NotImplementedError, match="must hold all"):
        dist.shard_tensor(VALUES, dist.ProcessMesh([0]), [Replicate()])


def every_move():
    for before, after in itertools.product([Replicate(), Shard(0), Shard(1), Partial()], repeat=2):
        x = dist.shard_tensor(VALUES, GRID, [before, Shard(1)][: GRID.ndim], stop_gradient=False)
        moved = dist.reshard(x, GRID, [after])
        assert moved.placements[0] == after
        whole = dist.unshard_dtensor(moved)
        assert not whole.is_dist()
        same(whole, VALUES)
        (whole.square().sum() + moved.mean()).backward()
        same(x.grad, 2 * VALUES + 1 / 15)


def writes_through_views():
    x, expected = by_rows(VALUES), VALUES.copy()
    column = x[:, 1]
    for value in (x, expected):
        value[3:] *= 2
        value[[0, 4], 1] = -1
    column.add_(T(1.0, "float64"))
    expected[:, 1] += 1
    same(x, expected)
    same(column, expected[:, 1])


def layers():
    for shard_fn, place in itertools.product((None, split_layers), (by_rows, T)):
        model = dist.shard_layer(plain(), GRID, shard_fn)
        train(momentum(model), lambda model=model, place=place: loss_of(model(place(IDS)), place(LABELS)))
        same_state(model, trained_alone(plain()))
    assert model[1].weight._local_shape == model[1].weight.grad._local_shape == [3, 2]
    same_state(copy.deepcopy(model), model)


def convolution_and_batch_norm():
    images = T(np.random.RandomState(2).randn(8, 2, 3, 3), "float32")
    models = [seeded(nn.Conv2D(2, 3, 2), nn.BatchNorm2D(3), nn.MaxPool2D(2), nn.Flatten()) for _ in range(2)]
    dist.shard_layer(models[0], GRID, input_fn=lambda inputs, mesh: by_rows(inputs[0]))
    for model in models:
        train(momentum(model), lambda model=model: loss_of(model(images), LABELS % 3))
    same_state(*models)


def optimizers():
    names = "SGD Momentum Adam AdamW Adamax Adagrad Adadelta RMSProp Lamb NAdam RAdam Rprop ASGD".split()
    stages = itertools.cycle([dist.ShardingStage1, dist.ShardingStage2, dist.ShardingStage3])
    for name, stage in zip(names * (3 if "optimizers" in sys.argv else 1), stages):
        model, alone = dist.shard_layer(plain(), GRID), plain()
        kind, clip = getattr(paddle.optimizer, name), nn.ClipGradByGlobalNorm(1.5)
        optimizer = dist.shard_optimizer(kind(0.01, parameters=model.parameters(), grad_clip=clip), stage(0, GRID))
        train(optimizer, lambda model=model: loss_of(model(by_rows(IDS)), by_rows(LABELS)), 2)
        train(kind(0.01, parameters=alone.parameters(), grad_clip=clip), lambda net=alone: loss_of(net(IDS), LABELS), 2)
        same_state(model, alone)
        state = [one._local_shape for one in optimizer.state_dict().values() if one.shape == [6, 3]]
        assert name == "SGD" or ([3, 3] in state and [6, 3] not in state), name
        assert model[0].weight._local_shape == [3 if stage is dist.ShardingStage3 else 6, 3]


def loader():
    samples = paddle.io.DataLoader(paddle.io.TensorDataset([paddle.arange(8)]), batch_size=4)
    batches = [batch[0] for batch in dist.shard_dataloader(samples, LINE, shard_dims="x")]
    assert [batch.tolist() for batch in batches] == [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert batches[0]._local_shape == [4 // WORKERS]


def mesh_overflow():
    layer, scaler = dist.shard_layer(nn.Linear(1, 1), GRID), dist.shard_scaler(paddle.amp.GradScaler())
    scaler._enable, scaler._use_dynamic_loss_scaling = True, False  # A CPU has it switched off.
    scaler.set_init_loss_scaling(2.0)
    before, optimizer = layer.weight.numpy(), paddle.optimizer.SGD(1.0, layer.parameters())
    for last, change in ((np.inf, 0), (2.0, 3)):
        scaler.scale(layer(by_rows([[1.0], [last]])).sum()).backward()
        scaler.step(optimizer)
        scaler.update()
        layer.clear_gradients(set_to_zero=False)
        same(layer.weight, before - change)


def resuming_under_another_layout():
    def make(shard_fn):
        with paddle.utils.unique_name.guard():
            model = plain() if shard_fn == "no mesh" else dist.shard_layer(plain(), GRID, shard_fn)
            optimizer = dist.shard_optimizer(paddle.optimizer.Adam(0.1, parameters=model.parameters()))
            return model, optimizer, {"model": model.state_dict(), "optimizer": optimizer.state_dict()}

    folder = FOLDER / "模型 1"
    for is_resumed, shard_fn in enumerate((split_layers, None, split_layers)):
        model, optimizer, state = make(shard_fn)
        if is_resumed:
            dist.load_state_dict(state, folder)
        train(optimizer, lambda model=model: loss_of(model(by_rows(IDS)), by_rows(LABELS)), 2)
        dist.save_state_dict({"model": model.state_dict(), "optimizer": optimizer.state_dict()}, folder)
    alone, optimizer, _ = make("no mesh")
    train(optimizer, lambda: loss_of(alone(IDS), LABELS), 6)
    same_state(model, alone)
    dist.load_state_dict({"model": (loaded := plain()).state_dict()}, folder)
    same_state(loaded, alone)
    assert len(list(folder.iterdir())) == WORKERS + 1


CHECKS = [
    parts, every_move, writes_through_views, layers, convolution_and_batch_norm, optimizers, loader, mesh_overflow,
    resuming_under_another_layout,
]  # fmt: skip

if __name__ == "__main__":
    for check in CHECKS:
        if check.__name__ in sys.argv[2:] or not sys.argv[2:]:
            check()
            print(f"holds: {check.__name__}")
