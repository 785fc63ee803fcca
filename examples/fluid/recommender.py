"""Predict ratings from the similarity of a user's and a film's features, written for Paddle 1.8.

A generated film has one to three genres and a title of a few words. Each user likes some genres.

paddle-compat run examples/fluid/recommender.py
"""

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers

USERS, JOBS, FILMS, GENRES, WORDS = 12, 4, 20, 5, 25


def batches(count, size=32):
    rng = np.random.RandomState(0)
    tastes = rng.uniform(1, 5, (USERS, GENRES))
    genres = [rng.permutation(GENRES)[: rng.randint(1, 4)] for _ in range(FILMS)]
    titles = [rng.randint(WORDS, size=rng.randint(1, 6)) for _ in range(FILMS)]
    for _ in range(count):
        pairs = zip(rng.randint(USERS, size=size), rng.randint(FILMS, size=size))
        yield [(u, u % JOBS, f, genres[f], titles[f], tastes[u, genres[f]].mean()) for u, f in pairs]


def build():
    """The fed variables, the loss and the mean absolute error."""
    inputs = []

    def embedded(name, count, lod_level=0):
        inputs.append(layers.data(name, [1], dtype="int64", lod_level=lod_level))
        return layers.embedding(inputs[-1], [count, 8], param_attr=f"{name}_table", is_sparse=True)

    user = [layers.fc(embedded("user", USERS), 8), layers.fc(embedded("job", JOBS), 4)]
    film = [
        layers.fc(embedded("film", FILMS), 8),
        layers.sequence_pool(embedded("genres", GENRES, lod_level=1), "sum"),
        fluid.nets.sequence_conv_pool(embedded("title", WORDS, lod_level=1), 8, 3, act="tanh", pool_type="sum"),
    ]
    user, film = (layers.fc(layers.concat(parts, axis=1), 16, act="tanh") for parts in (user, film))
    predicted = layers.scale(layers.cos_sim(user, film), scale=5.0)

    rating = layers.data("rating", [1])
    loss = layers.mean(layers.square_error_cost(predicted, rating))
    error = layers.mean(layers.abs(predicted - rating))
    fluid.optimizer.SGD(learning_rate=0.02).minimize(loss)
    return [*inputs, rating], loss, error


def main():
    inputs, loss, error = build()
    executor, feeder = fluid.Executor(fluid.CPUPlace()), fluid.DataFeeder(inputs, fluid.CPUPlace())
    executor.run(fluid.default_startup_program())
    for step, batch in enumerate(batches(300), 1):
        cost, stars = executor.run(feed=feeder.feed(batch), fetch_list=[loss, error])
        if step % 60 == 0:
            print(f"step {step}: loss {cost[0]:.3f}, off by {stars[0]:.2f} stars")


if __name__ == "__main__":
    main()
