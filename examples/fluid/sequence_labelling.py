"""Find names in sentences with a two-way GRU and a CRF, written for Paddle 1.8.

In the generated sentences, a run of words from 0 to 4 is a name of one type, and a run from 5 to 9 one of another.

paddle-compat run examples/fluid/sequence_labelling.py
"""

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers

WORDS, TYPES, WIDTH = 20, 2, 12
OUTSIDE = 2 * TYPES  # Type t begins with tag 2t and goes on with 2t + 1.


def tags_of(words):
    types = words // 5
    goes_on = np.append(False, types[1:] == types[:-1])
    return np.where(types < TYPES, 2 * types + goes_on, OUTSIDE)


def batches(count, size=16):
    rng = np.random.RandomState(0)
    for _ in range(count):
        sentences = [rng.randint(WORDS, size=rng.randint(1, 12)) for _ in range(size)]
        yield [(words, tags_of(words)) for words in sentences]


def build():
    """The fed variables, the loss and the F1 score of the names."""
    words, tags = (layers.data(name, [1], dtype="int64", lod_level=1) for name in ("words", "tags"))
    vectors = layers.embedding(words, [WORDS, WIDTH])
    both_ways = [layers.dynamic_gru(layers.fc(vectors, 3 * WIDTH), WIDTH, is_reverse=back) for back in (False, True)]
    scores = layers.fc(layers.concat(both_ways, axis=1), OUTSIDE + 1)

    transitions = fluid.ParamAttr(name="transitions", learning_rate=0.5)
    loss = layers.mean(layers.linear_chain_crf(scores, tags, transitions))
    f1 = layers.chunk_eval(layers.crf_decoding(scores, transitions), tags, "IOB", TYPES)[2]
    fluid.optimizer.Adam(learning_rate=0.02).minimize(loss)
    return [words, tags], loss, f1


def main():
    inputs, loss, f1 = build()
    executor, feeder = fluid.Executor(fluid.CPUPlace()), fluid.DataFeeder(inputs, fluid.CPUPlace())
    executor.run(fluid.default_startup_program())
    for step, batch in enumerate(batches(60), 1):
        cost, score = executor.run(feed=feeder.feed(batch), fetch_list=[loss, f1])
        if step % 10 == 0:
            print(f"step {step}: loss {cost[0]:.3f}, F1 {score[0]:.2f}")


if __name__ == "__main__":
    main()
