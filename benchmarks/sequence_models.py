"""Time for a forward and backward pass of a Transformer, an LSTM and a cross entropy, as a ratio to plain torch.

Run it as `python -m paddle_compat run benchmarks/sequence_models.py`.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator

import torch

import paddle

ROUNDS = 20
Pass = Callable[[], object]


def cases() -> Iterator[tuple[str, Pass, Pass]]:
    """Each case's name, and its pass on both sides."""
    x, torch_x = paddle.randn([8, 64, 128]), torch.randn(8, 64, 128)
    encoder = paddle.nn.TransformerEncoder(paddle.nn.TransformerEncoderLayer(128, 4, 512), 2)
    torch_encoder = torch.nn.TransformerEncoder(torch.nn.TransformerEncoderLayer(128, 4, 512, batch_first=True), 2)
    yield "TransformerEncoder", lambda: encoder(x).sum().backward(), lambda: torch_encoder(torch_x).sum().backward()

    lstm, torch_lstm = paddle.nn.LSTM(128, 128, 2), torch.nn.LSTM(128, 128, 2, batch_first=True)
    yield "LSTM", lambda: lstm(x)[0].sum().backward(), lambda: torch_lstm(torch_x)[0].sum().backward()

    logits, labels = paddle.randn([512, 5000]), paddle.randint(0, 5000, [512])
    logits.stop_gradient = False
    torch_logits, torch_labels = torch.randn(512, 5000, requires_grad=True), torch.randint(0, 5000, [512])
    yield (
        "cross_entropy",
        lambda: paddle.nn.functional.cross_entropy(logits, labels).backward(),
        lambda: torch.nn.functional.cross_entropy(torch_logits, torch_labels).backward(),
    )


def seconds(run: Pass) -> float:
    """The processor time of one pass."""
    start = time.process_time()
    run()
    return time.process_time() - start


if __name__ == "__main__":
    paddle.set_device("cpu")
    torch.set_num_threads(1)
    for name, ours, theirs in cases():
        best, torch_best = map(min, zip(*((seconds(ours), seconds(theirs)) for _ in range(ROUNDS))))
        print(f"{name:20} {best / torch_best:.2f}x torch")
