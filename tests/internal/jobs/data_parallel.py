"""A job of two workers that also runs on real Paddle with PADDLE_DISTRI_BACKEND=gloo. Each prints its results."""

import json
import os

import numpy as np

import paddle
import paddle.distributed as dist
from paddle import nn


class Net(nn.Layer):
    def __init__(self, seed):
        super().__init__()
        self.first, self.last, self.unused = nn.Linear(3, 2), nn.Linear(2, 2), nn.Linear(1, 1)
        draws = np.random.RandomState(seed)
        for parameter in self.parameters():
            parameter.set_value(draws.randn(*parameter.shape).astype("float32"))

    def forward(self, x):
        return self.last(paddle.tanh(self.first(x)))


def samples(count):
    draws = np.random.RandomState(7)
    return draws.randn(count, 3).astype("float32"), draws.randint(0, 2, (count, 1)).astype("int64")


def loop(rank):
    model = paddle.DataParallel(Net(seed=rank))
    optimizer = paddle.optimizer.Momentum(0.1, parameters=model.parameters(), grad_clip=nn.ClipGradByGlobalNorm(0.5))
    x, y = (paddle.to_tensor(values[rank::2]) for values in samples(8))
    for _ in range(3):
        nn.functional.cross_entropy(model(x[:2]), y[:2]).backward()
        optimizer.step()
        optimizer.clear_grad()
        with model.no_sync():
            nn.functional.cross_entropy(model(x[:2]), y[:2]).backward()
        nn.functional.cross_entropy(model(x[2:]), y[2:]).backward()
        optimizer.step()
        optimizer.clear_grad()
    return {"keys": list(model.state_dict()), "loop": model.state_dict()["first.weight"].flatten().tolist()}


def fit(rank):
    class Samples(paddle.io.Dataset):
        def __getitem__(self, at):
            return tuple(values[at] for values in samples(11))

        def __len__(self):
            return 11

    model = paddle.Model(network := Net(seed=rank))
    model.prepare(paddle.optimizer.SGD(0.1, network.parameters()), nn.CrossEntropyLoss(), paddle.metric.Accuracy())
    model.fit(Samples(), batch_size=2, epochs=2, verbose=0)
    return {
        "fit": network.first.weight.flatten().tolist(),
        "accuracy": float(model.evaluate(Samples(), batch_size=2, verbose=0)["acc"]),
    }


if __name__ == "__main__":
    dist.init_parallel_env()
    names = "TRAINER_ID TRAINERS_NUM RANK_IN_NODE NNODES".split()
    place = [int(os.environ[f"PADDLE_{name}"]) for name in names]
    print(json.dumps({"place": place, **loop(dist.get_rank()), **fit(dist.get_rank())}))
