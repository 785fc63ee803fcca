"""`on_paddle_3.3.1` is its recording: `paddle-compat diff --paddle-python PYTHON --record FILE train.py`."""

import os

import numpy as np

import paddle
from paddle import nn

FAULT = os.environ.get("FAULT")
paddle.seed(3)
layers = [nn.Conv2D(1, 2, 3), nn.BatchNorm2D(2), nn.ReLU(), nn.Flatten(), nn.Dropout(0.25), nn.Linear(8, 3)]
net = nn.Sequential(*layers)
optimizer = paddle.optimizer.Adam(0.02 if FAULT == "rate" else 0.01, parameters=net.parameters())
data = [(np.random.rand(1, 4, 4).astype("float32"), at % 3) for at in range(12)]
if FAULT == "gradient":
    layers[-1].bias.register_hook(lambda gradient: gradient * 1.05)
if FAULT == "layer":
    layers[1]._epsilon = 1e-3
for images, labels in paddle.io.DataLoader(data, batch_size=4, shuffle=True):
    scores = net(images) * (1.001 if FAULT == "op" else 1.0)
    if FAULT == "path":
        scores = scores.tanh()
    loss = nn.functional.cross_entropy(scores, labels, axis=5 if FAULT == "error" else -1)
    loss.backward()
    optimizer.step()
    optimizer.clear_grad()
    if FAULT == "end":
        break
large = paddle.full([90, 100], 1.0, "float16")
large[7, 1] = 2.0 if FAULT == "element" else 1.0
