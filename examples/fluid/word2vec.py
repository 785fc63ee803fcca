"""Predict a word from the four before it, through one shared table of sparse embeddings."""

import numpy as np

import paddle
import paddle.fluid as fluid

WORDS, WIDTH, HIDDEN, CONTEXT = 30, 8, 16, 4


def ngrams():
    """A text in which each word mostly follows from the one before."""
    rng, text = np.random.RandomState(0), [0]
    while len(text) < 640 + CONTEXT:
        text.append((7 * text[-1] + 3) % WORDS if rng.rand() < 0.8 else rng.randint(WORDS))
    return zip(*(text[start:] for start in range(CONTEXT + 1)))


def weights(name, *shape):
    values = 0.3 * np.random.RandomState(1).randn(*shape).astype("float32")
    return fluid.ParamAttr(name, fluid.initializer.NumpyArrayInitializer(values))


def train():
    *context, following = words = [fluid.layers.data(f"word_{at}", [1], dtype="int64") for at in range(CONTEXT + 1)]
    reader = fluid.io.PyReader(words, capacity=4, iterable=False)
    table = weights("table", WORDS, WIDTH)
    vectors = [fluid.layers.embedding(word, [WORDS, WIDTH], is_sparse=True, param_attr=table) for word in context]
    joined = fluid.layers.concat(vectors, axis=1)
    hidden = fluid.layers.fc(joined, HIDDEN, param_attr=weights("hidden", CONTEXT * WIDTH, HIDDEN), act="sigmoid")
    prediction = fluid.layers.fc(hidden, WORDS, param_attr=weights("output", HIDDEN, WORDS), act="softmax")
    loss = fluid.layers.mean(fluid.layers.cross_entropy(prediction, following))
    rate = fluid.layers.exponential_decay(0.2, decay_steps=10, decay_rate=0.5, staircase=True)
    fluid.optimizer.Adagrad(rate, regularization=fluid.regularizer.L2Decay(8e-4)).minimize(loss)

    executor = fluid.Executor(fluid.CPUPlace())
    executor.run(fluid.default_startup_program())
    reader.decorate_sample_list_generator(paddle.batch(ngrams, 32))
    reader.start()
    try:
        while True:
            yield executor.run(fetch_list=[loss])[0][0]
    except fluid.core.EOFException:
        reader.reset()


if __name__ == "__main__":
    for step, value in enumerate(train()):
        print(f"step {step}: loss {value:.4f}")
