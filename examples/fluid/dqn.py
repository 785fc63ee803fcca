"""Deep Q-learning in a corridor with a reward at its right end: three programs that share their parameters."""

import numpy as np

import paddle.fluid as fluid
from paddle.fluid import layers

CELLS, HIDDEN, DISCOUNT = 5, 16, 0.9


def q_values(state, network):
    def dense(x, part, size, act=None):
        values = 0.3 * np.random.RandomState(1).randn(x.shape[1], size).astype("float32")
        weight = fluid.ParamAttr(f"{network}_{part}_w", fluid.initializer.NumpyArrayInitializer(values))
        return layers.fc(x, size, param_attr=weight, bias_attr=f"{network}_{part}_b", act=act)

    return dense(dense(state, "hidden", HIDDEN, "tanh"), "output", 2)


def transitions(rng, count):
    cell, action = rng.randint(CELLS - 1, size=count), rng.randint(2, size=count)
    reached = np.maximum(cell + 2 * action - 1, 0)
    cells, won = np.eye(CELLS, dtype="float32"), (reached == CELLS - 1).astype("float32")
    return {"state": cells[cell], "action": action[:, None].astype("int64"), "next": cells[reached], "won": won}


def copying_program():
    """A program that gives the target network the weights of the policy."""
    program, trained = fluid.Program(), fluid.default_main_program().global_block()
    with fluid.program_guard(program):
        for part in ("hidden_w", "hidden_b", "output_w", "output_b"):
            shape = trained.var(f"policy_{part}").shape
            policy, target = (
                program.global_block().create_var(name=f"{one}_{part}", shape=shape, dtype="float32", persistable=True)
                for one in ("policy", "target")
            )
            layers.assign(policy, target)
    return program


def train(steps=30):
    """Yields each step's loss, and at the end how much better it finds right than left in each cell."""
    state, following = layers.data("state", [CELLS]), layers.data("next", [CELLS])
    action, won = layers.data("action", [1], dtype="int64"), layers.data("won", [])
    values = q_values(state, "policy")
    predict_program = fluid.default_main_program().clone()

    best_next = layers.reduce_max(q_values(following, "target"), dim=1)
    best_next.stop_gradient = True
    chosen = layers.reduce_sum(layers.one_hot(action, 2) * values, dim=1)
    loss = layers.reduce_mean(layers.square_error_cost(chosen, won + (1.0 - won) * DISCOUNT * best_next))
    sync_program = copying_program()
    fluid.optimizer.Adam(0.02, epsilon=1e-3).minimize(loss)

    executor, rng = fluid.Executor(fluid.CPUPlace()), np.random.RandomState(0)
    executor.run(fluid.default_startup_program())
    for step in range(steps):
        if step % 5 == 0:
            executor.run(sync_program)
        yield executor.run(feed=transitions(rng, 32), fetch_list=[loss])[0][0]
    (learnt,) = executor.run(predict_program, {"state": np.eye(CELLS, dtype="float32")[:-1]}, [values])
    yield from learnt[:, 1] - learnt[:, 0]


if __name__ == "__main__":
    results = list(train(200))
    print(
        f"loss {results[0]:.4f} -> {results[-CELLS]:.4f}; advantage of going right:", np.round(results[1 - CELLS :], 2)
    )
