"""Classify sentences of different lengths with a stacked LSTM and a convolution, written for Paddle 1.8.

A generated sentence is positive when it has more words from the first third of the vocabulary than from the second.

paddle-compat run examples/fluid/sentiment_lstm.py
"""

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers

WORDS, WIDTH = 30, 12


def batches(count, size=16):
    rng = np.random.RandomState(0)
    for _ in range(count):
        sentences = [rng.randint(WORDS, size=rng.randint(2, 10)) for _ in range(size)]
        yield [(words, int(np.sum(words // 10 == 0) > np.sum(words // 10 == 1))) for words in sentences]


def build():
    """The fed variables, the loss and the accuracy."""
    words = layers.data("words", [1], dtype="int64", lod_level=1)
    label = layers.data("label", [1], dtype="int64")
    vectors = layers.embedding(words, [WORDS, WIDTH], is_sparse=True)

    below = [vectors]
    for depth in range(2):
        projected = layers.fc(below, 4 * WIDTH)
        hidden, _ = layers.dynamic_lstm(projected, 4 * WIDTH, is_reverse=depth == 1)
        below = [projected, hidden]
    phrases = layers.sequence_conv(vectors, WIDTH, filter_size=3, act="tanh")

    features = [layers.sequence_pool(hidden, "max"), layers.sequence_pool(phrases, "sqrt")]
    chances = layers.fc(features, 2, act="softmax")
    loss, accuracy = layers.mean(layers.cross_entropy(chances, label)), layers.accuracy(chances, label)
    fluid.optimizer.Adagrad(learning_rate=0.05).minimize(loss)
    return [words, label], loss, accuracy


def main():
    inputs, loss, accuracy = build()
    executor, feeder = fluid.Executor(fluid.CPUPlace()), fluid.DataFeeder(inputs, fluid.CPUPlace())
    executor.run(fluid.default_startup_program())
    for step, batch in enumerate(batches(100), 1):
        cost, right = executor.run(feed=feeder.feed(batch), fetch_list=[loss, accuracy])
        if step % 20 == 0:
            print(f"step {step}: loss {cost[0]:.3f}, accuracy {right[0]:.2f}")


if __name__ == "__main__":
    main()
