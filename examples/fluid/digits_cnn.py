"""Classify noisy copies of ten patterns with a small CNN, and test it with a clone of the program."""

import numpy as np

import paddle.fluid as fluid


def digits(count, seed):
    patterns = np.random.RandomState(0).rand(10, 1, 16, 16) > 0.5

    def reader():
        rng = np.random.RandomState(seed)
        for label in rng.randint(10, size=count):
            yield patterns[label] + 0.3 * rng.randn(1, 16, 16), label

    return reader


def weights(*shape):
    return fluid.initializer.NumpyArrayInitializer(0.1 * np.random.RandomState(1).randn(*shape).astype("float32"))


def network(image):
    first = fluid.nets.simple_img_conv_pool(image, 6, 3, 2, 2, param_attr=weights(6, 1, 3, 3), act="relu")
    first = fluid.layers.batch_norm(first)
    second = fluid.nets.simple_img_conv_pool(first, 8, 4, 2, 2, param_attr=weights(8, 6, 4, 4), act="relu")
    return fluid.layers.fc(second, 10, param_attr=weights(32, 10), act="softmax")


def train(steps=20):
    """Yields each step's loss, and at the end the loss and accuracy on new samples."""
    image = fluid.data("image", [None, 1, 16, 16])
    label = fluid.data("label", [None, 1], "int64")
    prediction = network(image)
    loss = fluid.layers.mean(fluid.layers.cross_entropy(prediction, label))
    accuracy = fluid.layers.accuracy(prediction, label)
    test_program = fluid.default_main_program().clone(for_test=True)
    fluid.optimizer.Adam(learning_rate=0.01).minimize(loss)

    place = fluid.CPUPlace()
    executor = fluid.Executor(place)
    executor.run(fluid.default_startup_program())
    loader = fluid.io.DataLoader.from_generator([image, label], capacity=8)
    loader.set_sample_generator(digits(32 * steps, seed=2), batch_size=32, places=place)
    for feed in loader():
        yield executor.run(feed=feed, fetch_list=[loss])[0][0]

    feed = fluid.DataFeeder([image, label], place).feed(digits(100, seed=3)())
    for value in executor.run(test_program, feed, [loss, accuracy]):
        yield value[0]


if __name__ == "__main__":
    *losses, test_loss, test_accuracy = train()
    print(f"training loss {losses[0]:.3f} -> {losses[-1]:.3f}; test loss {test_loss:.3f}, accuracy {test_accuracy:.2f}")
