"""A job of two workers. Each check compares with one process on the whole batch, and prints its name if it holds."""

import sys

import numpy as np

import paddle
import paddle.distributed as dist
from paddle import nn
from paddle.distributed import fleet
from paddle.distributed.fleet import meta_parallel as split
from paddle.distributed.fleet.utils import recompute
from paddle.distributed.fleet.utils import sequence_parallel_utils as sequence
from paddle.distributed.fleet.utils.hybrid_parallel_util import (
    fused_allreduce_gradients,
    fused_allreduce_gradients_with_group,
)
from paddle.distributed.sharding import group_sharded_parallel, save_group_sharded_model

T, RANK = paddle.to_tensor, dist.get_rank()
IDS, LABELS = T(np.random.RandomState(0).randint(0, 6, (2, 8)))
OWN = slice(4 * RANK, 4 * RANK + 4)
loss_of = nn.functional.cross_entropy


def same(actual, expected):
    np.testing.assert_allclose(np.array(actual), np.array(expected), rtol=1e-4, atol=1e-5)


def seeded(*layers):
    draws = np.random.RandomState(1)
    for parameter in (model := nn.Sequential(*layers)).parameters():
        if parameter.trainable:
            parameter.set_value(draws.randn(*parameter.shape).astype("float32"))
    return model


def plain():
    return seeded(nn.Embedding(6, 3), nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 3), nn.Linear(3, 6))


def momentum(model):  # Unlike Adam, it shows a wrong scale of the gradients.
    return paddle.optimizer.Momentum(0.1, parameters=model.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1.5))


def train(optimizer, loss, steps=3):
    for _ in range(steps):
        loss().backward()
        optimizer.step()
        optimizer.clear_grad()


def trained_alone(model, steps=3):
    train(momentum(model), lambda: loss_of(model(IDS), LABELS), steps)
    return model


def same_weights(model, expected):
    for actual, wanted in zip(model.parameters(), expected.parameters(), strict=True):
        same(actual, own_part(actual, wanted))


def own_part(parameter, whole):
    return whole.chunk(2, parameter.split_axis)[RANK] if parameter.is_distributed else whole


def start(**degrees):
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = degrees
    strategy.pipeline_configs = {"accumulate_steps": 4, "micro_batch_size": 2}
    fleet.init(is_collective=True, strategy=strategy)


def collectives():
    for op, expected in zip(range(5), (5, 3, 2, 6, 2.5)):
        dist.all_reduce(value := T([RANK + 2.0]), op, sync_op=False).wait()
        same(value, [expected])
    dist.all_reduce((grid := paddle.ones([2, 2]))[:, 0])
    same(grid, [[2, 1], [2, 1]])
    dist.reduce(value := T([RANK + 1.0]), 0)
    same(value, [[3], [2]][RANK])
    dist.broadcast(value := T([RANK == 1]), 1)
    assert value.item() is True
    dist.all_gather(parts := [], T(RANK))
    same(parts, [0, 1])
    dist.stream.all_gather(value := paddle.zeros([4]), T([RANK + 1.0, 5]))
    same(value, [1, 5, 2, 5])
    dist.gather(T([RANK]), parts := [], 1)
    assert [part.item() for part in parts] == [[], [0, 1]][RANK]
    mine = [T([10.0 * RANK]), T([10.0 * RANK + 1])]
    dist.scatter(value := paddle.zeros([1]), mine, 1)
    same(value, [10 + RANK])
    dist.reduce_scatter(value, mine)
    same(value, [10 + 2 * RANK])
    dist.alltoall(parts := [], mine)
    same(parts, [[RANK], [10 + RANK]])
    dist.alltoall_single(value := paddle.zeros([2 + 2 * RANK]), T([1.0, 2, 3]) + RANK, [1, 2], [RANK + 1] * 2)
    same(value, [[1, 2], [2, 3, 3, 4]][RANK])


def messages():
    (dist.recv if RANK else dist.send)(value := T([RANK + 7]), 1 - RANK)
    same(value, [7])
    batch = [dist.P2POp(dist.isend, T([RANK]), 1 - RANK), dist.P2POp(dist.irecv, value, 1 - RANK)]
    for task in dist.batch_isend_irecv(batch):
        task.wait()
    same(value, [1 - RANK])
    dist.all_gather_object(objects := ["kept"], {"rank": RANK})
    assert objects == ["kept", {"rank": 0}, {"rank": 1}]
    dist.broadcast_object_list(objects := [T([RANK])], 1)
    same(objects, [[1]])
    dist.scatter_object_list(objects, ["a", "b"])
    assert objects == ["ab"[RANK]]
    (dist.recv_object_list if RANK else dist.send_object_list)(objects, 1 - RANK)
    assert objects == ["a"]
    assert repr(dist.new_group([1, 0])) == f"rank: {RANK}, nranks: 2, id: 10, ranks: 0, 1; name: _default_pg10"


def sync_batch_norm():
    def make():
        return seeded(nn.Embedding(6, 3), nn.BatchNorm1D(3), nn.Linear(3, 6))

    model = paddle.DataParallel(nn.SyncBatchNorm.convert_sync_batchnorm(make()))
    train(momentum(model), lambda: loss_of(model(IDS[OWN]), LABELS[OWN]))
    same_weights(model, trained_alone(make()))


def unused_parameters():
    class Either(nn.LayerList):
        def forward(self, which):
            return self[which].weight.sum()

    layers = Either([nn.Linear(1, 1) for _ in range(3)])
    model = paddle.DataParallel(layers, find_unused_parameters=True)
    model(RANK).backward()
    assert [layer.weight.grad and layer.weight.grad.item() for layer in layers] == [0.5, 0.5, None]
    model.clear_gradients()
    model(2).backward()
    assert [layer.weight.grad.item() for layer in layers] == [0, 0, 1]
    model.clear_gradients(set_to_zero=False)
    with model.no_sync():
        model(RANK).backward()
    fused_allreduce_gradients(model.parameters(), None)
    assert [layer.weight.grad and layer.weight.grad.item() for layer in layers] == [0.5, 0.5, None]
    fused_allreduce_gradients_with_group(model.parameters(), dist.get_group(), scale=4.0)
    same(layers[0].weight.grad, [[4]])


def fleet_data_and_sharding():
    for degrees in ({}, {"sharding_degree": 2}):
        start(**degrees)
        model = fleet.distributed_model(plain())
        train(fleet.distributed_optimizer(momentum(model)), lambda model=model: loss_of(model(IDS[OWN]), LABELS[OWN]))
        same_weights(model, trained_alone(plain()))


def split_like_plain(*middle):
    head = split.ColumnParallelLinear(3, 6, has_bias=True, gather_output=False)
    model = nn.Sequential(split.VocabParallelEmbedding(6, 3), *middle, head)
    for parameter, whole in zip(model.parameters(), plain().parameters(), strict=True):
        parameter.set_value(own_part(parameter, whole))
    sequence.register_sequence_parallel_allreduce_hooks(model, 1, False)
    model, loss = fleet.distributed_model(model), split.ParallelCrossEntropy()
    train(fleet.distributed_optimizer(momentum(model)), lambda: loss(model(IDS * (1 - RANK)), LABELS).mean())
    same_weights(model, trained_alone(plain()))


def tensor_parallel():
    start(mp_degree=2)
    dist.all_gather(weights := [], split.ColumnParallelLinear(2, 2).weight)
    assert not np.allclose(*weights)
    split_like_plain(split.ColumnParallelLinear(3, 4, has_bias=True), nn.Tanh(), split.RowParallelLinear(4, 3))


def sequence_parallel():
    class Apply(nn.Layer):
        def __init__(self, exchange):
            super().__init__()
            self.forward = exchange.apply

    start(mp_degree=2)
    column = sequence.ColumnSequenceParallelLinear(3, 4, has_bias=True, gather_output=False)
    row = sequence.RowSequenceParallelLinear(4, 3, input_is_parallel=True)
    split_like_plain(Apply(sequence.ScatterOp), column, nn.Tanh(), row, Apply(sequence.GatherOp))


def pipeline():
    def project(embedding, x):
        return paddle.matmul(x, embedding.weight, transpose_y=True)

    start(pp_degree=2, pp_configs={"delay_scale_loss": True})
    whole, own = (seeded(nn.Embedding(6, 3), nn.Linear(3, 3), nn.Linear(3, 3)) for _ in range(2))
    initial = nn.initializer.Assign(whole[0].weight.numpy() * (1 - RANK))
    ends = [
        split.SharedLayerDesc("e", nn.Embedding, how, "weight", 6, 3, weight_attr=initial) for how in (None, project)
    ]
    layers = [ends[0], own[1], lambda x: (x, T([2, 0, 1]), None), lambda xs: xs[0].gather(xs[1], 1), own[2], ends[1]]
    model = fleet.distributed_model(split.PipelineLayer(layers, 2, loss_fn=loss_of, recompute_interval=2))
    optimizer = fleet.distributed_optimizer(momentum(model))

    def whole_loss():
        return loss_of(project(whole[0], whole[2](whole[1](whole[0](IDS))[:, [2, 0, 1]])), LABELS)

    losses = [model.train_batch([IDS, LABELS], optimizer)]
    model._delay_scale_loss = False
    model.train_batch([IDS, LABELS], optimizer)
    model.accumulate_steps, model.micro_batch_size = 1, 8
    model.train_batch([IDS, LABELS], optimizer)
    same(losses[0], whole_loss())
    train(momentum(whole), whole_loss)
    same_weights(own[RANK + 1], whole[RANK + 1])
    same(model.state_dict()["shared_layers.e.weight"], whole[0].weight)
    same(model.eval_batch([IDS, LABELS], compute_loss=True), whole_loss())


def sharded(level):
    class Recomputing(nn.Linear):
        def forward(self, x):
            return recompute(super().forward, x)

    def make():
        with paddle.utils.unique_name.guard():
            model = seeded(nn.Embedding(6, 3), Recomputing(3, 3), nn.Tanh(), nn.Linear(3, 6))
        return model, momentum(model)

    def loss():
        return loss_of(model(IDS[OWN]), LABELS[OWN])

    folder = f"{sys.argv[1]}/{level}"
    for is_resumed in (False, True, True):
        model, optimizer, _ = group_sharded_parallel(*make(), level, segment_size=4)
        with paddle.utils.unique_name.guard():
            if is_resumed:
                model.set_state_dict(paddle.load(f"{folder}/model.pdmodel"))
                optimizer.set_state_dict(paddle.load(f"{folder}/model.pdopt"))
            train(optimizer, loss, 2)
        assert sum(int(value.size) for value in optimizer.state_dict().values()) <= 33  # Of 54.
        save_group_sharded_model(model, folder, optimizer)
    same_weights(model, trained_alone(make()[0], 6))


def sharded_state():
    sharded("os_g")


def sharded_gradients():
    class Chosen(nn.LayerList):
        def forward(self, *which):
            return sum(self[one].weight.sum() * (one + 1) for one in which)

    layers = Chosen([nn.Linear(1, 1, bias_attr=False) for _ in range(4)])
    model, optimizer, _ = group_sharded_parallel(layers, momentum(layers), "os_g")

    def gradients():
        return [layer.weight.grad and layer.weight.grad.item() for layer in layers]

    model(RANK).backward()
    assert gradients() == [[0.5, None, None, None], [None, 1, None, None]][RANK]
    model(*[(0, 3), (2, 0)][RANK]).backward()
    assert gradients() == [[1.5, None, 1.5, None], [None, 1, None, 2]][RANK]
    assert paddle.grad(model(1), layers[1].weight)[0].item() == 2
    optimizer.clear_grad()
    layers[0].weight.stop_gradient = True
    model(0, 3).backward()
    assert gradients() == [[0, None, 0, None], [None, 0, None, 4]][RANK]


def sharded_parameters():
    sharded("p_g_os")


def sparse_tables():
    def lazy(model):
        clip = nn.ClipGradByGlobalNorm(0.5)
        return paddle.optimizer.Adam(0.1, epsilon=0.1, parameters=model.parameters(), lazy_mode=True, grad_clip=clip)

    alone, shared = (seeded(nn.Embedding(9, 3, sparse=True), nn.Linear(3, 6)) for _ in range(2))
    parallel, optimizers = paddle.DataParallel(shared), [lazy(alone), lazy(shared)]
    for ids in (IDS, T([8, 8, 8, 8, 1, 2, 3, 7])):
        loss_of(alone(ids), LABELS).backward()
        with parallel.no_sync():
            (loss_of(parallel(ids[OWN][:2]), LABELS[OWN][:2]) / 2).backward()
        (loss_of(parallel(ids[OWN][2:]), LABELS[OWN][2:]) / 2).backward()
        assert shared[0].weight.grad.rows() == sorted(set(ids.tolist()))
        for optimizer in optimizers:
            optimizer.step()
            optimizer.clear_grad()
    same_weights(shared, alone)
    if RANK:  # Only one worker has a gradient, and a script sums it by hand.
        shared[0](T([4])).sum().backward()
    fused_allreduce_gradients_with_group([shared[0].weight], dist.get_group())
    dist.all_reduce(shared[0].weight.grad)
    assert [part.tolist() for part in shared[0].weight.gradient()] == [[[1, 1, 1]], [4]]


def overflow():
    start(mp_degree=2)
    layer, scaler = nn.Linear(1, 1), fleet.distributed_scaler(paddle.amp.GradScaler())
    scaler._enable, scaler._use_dynamic_loss_scaling = True, False  # A CPU has it switched off.
    scaler.set_init_loss_scaling(2.0)
    before, optimizer = layer.weight.numpy(), fleet.distributed_optimizer(momentum(layer))
    scaler.scale(layer(T([[1.0], [np.inf]][RANK])).sum()).backward()
    scaler.step(optimizer)
    same(layer.weight, before)


def split_classes():
    cosines, labels = T([[0.5, 0.1]]), T([0])
    with np.testing.assert_raises(NotImplementedError):
        nn.functional.margin_cross_entropy(cosines, labels)
    same(nn.functional.margin_cross_entropy(cosines, labels, 1.0, 0.0, scale=1.0, group=False), np.log1p(np.exp(-0.4)))


CHECKS = [
    collectives, messages, sync_batch_norm, unused_parameters, fleet_data_and_sharding, tensor_parallel,
    sequence_parallel, pipeline, sharded_state, sharded_gradients, sharded_parameters, sparse_tables, overflow,
    split_classes,
]  # fmt: skip

if __name__ == "__main__":
    dist.init_parallel_env()
    for check in CHECKS:
        if check.__name__ in sys.argv[2:] or not sys.argv[2:]:
            check()
            print(f"holds: {check.__name__}")
