"""An ordinary Paddle script: a small network learns to tell three spirals apart.

paddle-compat run examples/train_spirals.py
"""

import numpy as np

import paddle
from paddle import nn


def spirals(count, seed):
    rng = np.random.RandomState(seed)
    labels, radius = rng.randint(3, size=count), rng.uniform(0.1, 1, count)
    angle = labels * 2 * np.pi / 3 + radius * 4 + rng.normal(0, 0.15, count)
    points = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=1)
    return paddle.to_tensor(points, "float32"), paddle.to_tensor(labels, "int64")


paddle.seed(0)
network = nn.Sequential(nn.Linear(2, 64), nn.Tanh(), nn.Linear(64, 64), nn.ReLU(), nn.Linear(64, 3))
optimizer = paddle.optimizer.Adam(0.01, parameters=network.parameters())
points, labels = spirals(600, seed=0)

for step in range(201):
    loss = nn.functional.cross_entropy(network(points), labels)
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    if step % 50 == 0:
        print(f"step {step:3}  loss {loss.item():.4f}")

points, labels = spirals(600, seed=1)
print(f"accuracy on new points: {(network(points).argmax(1) == labels).astype('float32').mean().item():.1%}")
