"""Fit a line with readers, a DataFeeder and an Executor, as the first tutorial of Paddle 1 did."""

import numpy as np

import paddle
import paddle.fluid as fluid


def samples():
    rng = np.random.RandomState(0)
    slopes = rng.randn(13)
    for features in rng.randn(200, 13):
        yield features, features @ slopes + 3 + 0.1 * rng.randn()


def train(epochs=5):
    x = fluid.data("x", [None, 13])
    y = fluid.data("y", [None, 1])
    prediction = fluid.layers.fc(x, 1, param_attr=fluid.initializer.Constant(0.0))
    loss = fluid.layers.mean(fluid.layers.square_error_cost(prediction, y))
    fluid.optimizer.SGD(learning_rate=0.05).minimize(loss)

    place = fluid.CPUPlace()
    executor = fluid.Executor(place)
    executor.run(fluid.default_startup_program())
    feeder = fluid.DataFeeder([x, y], place)
    for _ in range(epochs):
        for batch in paddle.batch(samples, 40)():
            (value,) = executor.run(feed=feeder.feed(batch), fetch_list=[loss])
            yield value[0]


if __name__ == "__main__":
    for step, value in enumerate(train()):
        print(f"step {step}: loss {value:.4f}")
