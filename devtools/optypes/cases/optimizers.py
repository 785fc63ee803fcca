"""Optimizers, and the op types around their step."""

from __future__ import annotations

import numpy as np

from ..recipes import Draw, recipe

# Paddle's CPU kernels do not read these, or give no power when they are told not to move it.
FIXED = "lazy_mode multi_precision rescale_grad use_global_beta_pow"
POSITIVE = """moment2 moment2_max inf_norm avg_squared_grad avg_squared_update squared_accumulator momentum_decay_pow
    mu_product""".split()


def _state(draw: Draw) -> dict:
    numbers = {name: draw.positive(1) for name in ("learning_rate", "LearningRate", "beta1_pow", "beta2_pow")}
    return {**numbers, **{name: draw.positive(2, 3) for name in (*POSITIVE, "moment", "Moment")}, "mu": 0.8}


@recipe(
    "sgd_ adam_ adamw_ adamax_ adagrad_ decayed_adagrad adadelta_ ftrl proximal_gd proximal_adagrad asgd_",
    fixed=f"{FIXED} lr_ratio",
    skip="master_param_out moment2_max_out",  # Written only in mixed precision, and with amsgrad.
)
def step(draw: Draw) -> dict:
    return _state(draw) | {"n": draw.positive(1)}


@recipe("momentum_", fixed=FIXED, skip="master_param_out")
def momentum(draw: Draw) -> dict:
    return _state(draw) | {"regularization_method": draw.choice("", "l2_decay")}


@recipe("lamb_", fixed=FIXED, skip="master_param_outs")
def lamb(draw: Draw) -> dict:
    return _state(draw) | {"weight_decay": draw.choice(0.0, 0.25)}


@recipe("rmsprop_", fixed=FIXED, skip="master_param_outs")
def rmsprop(draw: Draw) -> dict:
    return _state(draw) | {"mean_square": draw.positive(2, 3) + 4, "mean_grad": draw.positive(2, 3)}


@recipe("nadam_ radam_", fixed=FIXED, skip="master_param_out")
def with_a_power_for_each_element(draw: Draw) -> dict:
    powers = {name: draw.positive(2, 3) for name in ("beta1_pow", "beta2_pow")}
    return (
        _state(draw)
        | powers
        | {"rho": np.full([2, 3], draw.choice(1, 998), "float32"), "beta2": draw.choice(0.99, 0.75)}
    )


@recipe("rprop_", fixed=FIXED, skip="master_param_out")
def rprop(draw: Draw) -> dict:
    limits = {"learning_rate_range": np.float32([0.2, 0.7]), "etas": np.float32([0.5, 1.25])}
    return {"learning_rate": draw.positive(2, 3), **limits}


@recipe("dpsgd", fixed="sigma")
def dpsgd(draw: Draw) -> dict:
    return _state(draw) | {"sigma": 0.0, "clip": draw.choice(1.0, 10.0)}


@recipe(
    "merged_adam_ merged_momentum_ lars_momentum_ fused_adam_",
    fixed=FIXED,
    skip="master_param_out master_params_out moment2_max_out moments2_max_out",
)
def merged(draw: Draw) -> dict:
    count = 1 if draw.op_type.startswith("lars") else 2
    lists = {name: [draw.floats(2, 3) for _ in range(count)] for name in ("param", "grad", "velocity")}
    lists |= {
        name: [draw.positive(1) for _ in range(count)]
        for name in ("beta1_pow", "beta2_pow", "beta1_pows", "beta2_pows")
    }
    lists |= {
        name: [draw.positive(2, 3) for _ in range(count)]
        for name in ("moment2", "moments2", "moment2_max", "moments2_max")
    }
    rate = draw.positive(1) if draw.op_type.startswith("fused") else [draw.positive(1) for _ in range(count)]
    decay = draw.choice(0.0, 0.25)
    settings = {"beta1": 0.75, "beta2": 0.875, "epsilon": 0.125, "chunk_size": 64, "weight_decay": decay, "mu": 0.75}
    flags = {"multi_precision": False, "use_global_beta_pow": False, "use_adamw": draw.choice(True, False)}
    return (
        lists
        | settings
        | flags
        | {"learning_rate": rate, "lars_weight_decay": decay if draw.release == "1.8" else [decay]}
    )


@recipe("clip_by_norm dgc_clip_by_norm")
def clip_by_norm(draw: Draw) -> dict:
    return {"max_norm": draw.choice(1.0, 10.0), "current_step": np.float32([5]), "rampup_begin_step": 2.0}


@recipe("check_finite_and_unscale_")
def unscale(draw: Draw) -> dict:
    return {"scale": draw.positive(1)}


@recipe("update_loss_scaling_")
def update_loss_scaling(draw: Draw) -> dict:
    counts = {name: draw.ints(2, 1, dtype="int32") for name in ("in_good_steps", "in_bad_steps")}
    settings = {"incr_every_n_steps": 2, "decr_every_n_nan_or_inf": 2, "incr_ratio": 2.0, "decr_ratio": 0.5}
    return (
        {"found_infinite": draw.ints(2, 1, dtype="bool"), "prev_loss_scaling": draw.positive(1) * 8} | counts | settings
    )


@recipe("average_accumulates_")
def average_accumulates(draw: Draw) -> dict:
    counts = {name: draw.ints(6, 1) for name in ("in_num_accumulates", "in_old_num_accumulates", "in_num_updates")}
    return counts | {"average_window": 0.5, "max_average_window": 8, "min_average_window": 3}


@recipe("pow2_decay_with_linear_warmup")
def pow2_decay(draw: Draw) -> dict:
    settings = {"warmup_steps": 3, "total_steps": 8, "base_lr": 0.5, "end_lr": 0.125}
    return {"LearningRate": draw.positive(1), "Step": draw.ints(10, 1), **settings}


@recipe("dgc_momentum sparse_momentum", fixed=FIXED, skip="master_param_out")
def other_momenta(draw: Draw) -> dict:
    steps = {
        "current_step_tensor": np.float32([draw.choice(1, 5)]),
        "nranks_tensor": np.float32([2]),
        "rampup_begin_step": 3.0,
    }
    return _state(draw) | steps | {"index": np.int64([1, 1])}
