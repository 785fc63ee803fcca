"""Ten steps of each optimizer, dynamic and static, and runs of each schedule."""

from collections.abc import Callable

from devtools.fuzz import FULL_FLOATS, Code, Draw, known, snippet

SET_UP = """
with paddle.utils.unique_name.guard():
    ws = [
        paddle.create_parameter(
            v.shape, str(v.dtype), attr=paddle.ParamAttr(f"w{at}", paddle.nn.initializer.Assign(v), **attr)
        )
        for at, (v, attr) in enumerate(zip(starts, attrs))
    ]
    schedule = paddle.optimizer.lr.ExponentialDecay(rate, 0.8) if scheduled else None
"""
DYNAMIC = f"""{SET_UP}
    given = [dict(groups[0], params=ws[:2]), dict(groups[1], params=ws[2:])] if groups else ws
    o = getattr(paddle.optimizer, kind)(schedule or rate, parameters=given, **options)
    for step in range(10):
        used = [w for at, w in enumerate(ws) if (at, step) not in unused]
        sum(((w - 0.3 * step).sin() * w).sum() for w in used).backward()
        o.step()
        o.clear_grad(keep_zeros)
        if schedule:
            schedule.step()
state = {{key: value.numpy() if hasattr(value, "numpy") else value for key, value in o.state_dict().items()}}
return [w.numpy() for w in ws], list(state), state
"""
STATIC = """
paddle.enable_static()
try:
    main, start = paddle.static.Program(), paddle.static.Program()
    with paddle.static.program_guard(main, start), paddle.static.scope_guard(paddle.static.Scope()):
{}
            x = paddle.static.data("x", [1], str(starts[0].dtype))
            loss = paddle.add_n([((w - x).sin() * w).sum() for w in ws])
            getattr(paddle.optimizer, kind)(schedule or rate, **options).minimize(loss)
        executor, losses = paddle.static.Executor(), []
        executor.run(start)
        for step in range(10):
            losses += executor.run(main, {{"x": np.array([0.3 * step], starts[0].dtype)}}, [loss])
            if schedule:
                schedule.step()
        return losses
finally:
    paddle.disable_static()
""".format("\n".join(f"        {line}" for line in SET_UP.splitlines()))

BETAS = {"beta1": (0.5, 0.95), "beta2": (0.7, 0.999), "epsilon": (1e-4, 1e-2)}
# A range is drawn from, and so is a list. The second dict holds the options that a group cannot set.
OPTIONS = {
    "SGD": ({}, {}),
    "Momentum": ({"momentum": (0.0, 0.95), "use_nesterov": [True]}, {"use_multi_tensor": [False]}),
    "ASGD": ({}, {"batch_num": [2, 3]}),
    "Adam": (BETAS, {"amsgrad": [True], "name": ["mine"]}),
    "AdamW": (
        {**BETAS, "weight_decay": (0.0, 0.5)},
        {"amsgrad": [True], "apply_decay_param_fun": [Code("lambda name: '1' in name")]},
    ),
    "Adamax": (BETAS, {}),
    "NAdam": ({**BETAS, "momentum_decay": (0.0, 2.0)}, {}),
    "RAdam": (BETAS, {}),
    "Lamb": (
        {**BETAS, "lamb_weight_decay": [0.0, 0.2]},
        {"always_adapt": [True], "exclude_from_weight_decay_fn": [Code("lambda p: len(p.shape) == 1")]},
    ),
    "Adagrad": ({"epsilon": (1e-4, 1e-2), "initial_accumulator_value": (0.0, 1.0)}, {}),
    "Adadelta": ({"epsilon": (1e-4, 1e-2), "rho": (0.5, 0.99)}, {}),
    "RMSProp": ({"rho": (0.5, 0.99), "epsilon": (1e-4, 1e-2), "momentum": (0.0, 0.9), "centered": [True]}, {}),
    "Rprop": ({}, {"etas": [(0.3, 1.5)], "learning_rate_range": [(0.005, 0.12)]}),
}
REGULARIZERS = [Code("paddle.regularizer.L1Decay(0.1)"), Code("paddle.regularizer.L2Decay(0.3)")]
CLIPS = [Code(f"paddle.nn.ClipGradBy{rule}") for rule in ("Value(0.5, -0.2)", "Norm(0.8)", "GlobalNorm(1.5)")]


def some(draw: Draw, options: dict, share: float = 0.5) -> dict:
    """A random part of the options, each with a random value."""
    return {
        name: draw.choice(values) if isinstance(values, list) else draw.float(*values)
        for name, values in options.items()
        if draw.chance(share)
    }


def _training(kind: str, static: bool) -> Callable[[Draw], dict]:
    def training(draw: Draw) -> dict:
        own, fixed = OPTIONS[kind]
        shared = {"grad_clip": CLIPS, **own}
        if kind not in ("AdamW", "Lamb", "Rprop"):
            shared["weight_decay"] = [0.2, *REGULARIZERS]
        dtype, attrs = draw.choice(FULL_FLOATS), {"learning_rate": (0.2, 2.0), "regularizer": REGULARIZERS}
        arguments = {
            "kind": kind,
            "starts": [draw.rng.normal(size=shape).astype(dtype) for shape in ([2, 2], [3], [1])],
            "attrs": [some(draw, {**attrs, "need_clip": [False]}, 0.2) for _ in range(3)],
            "rate": draw.choice([0.01, 0.1]),
            "scheduled": kind != "Rprop" and draw.chance(0.3),
            "options": some(draw, {**shared, **fixed}),
        }
        if not static:
            groups = [some(draw, {**shared, "learning_rate": (0.2, 2.0)}, 0.4) for _ in range(2)]
            arguments["groups"] = groups if draw.chance(0.4) else None
            arguments["unused"] = [(draw.int(0, 1), draw.int(0, 4)) for _ in range(draw.int(0, 3))]
            arguments["keep_zeros"] = draw.bool()
        return arguments

    return training


for _kind in OPTIONS:
    snippet(f"optimizer.{_kind}", DYNAMIC, invalid=0)(_training(_kind, static=False))
    snippet(f"optimizer.static.{_kind}", STATIC, invalid=0, tol=5e-5)(_training(_kind, static=True))

SCHEDULE = """
s, seen = getattr(paddle.optimizer.lr, kind)(**options), []
for epoch in jumps:
    seen.append((float(s()), s.last_epoch))
    s.step(epoch)
return seen, s.state_dict()
"""
RATE, COUNT, GAMMA = {"learning_rate": (0.1, 2.0)}, [1, 2, 3, 5], (0.1, 0.9)
INNER = ["StepDecay(0.5, 2)", "CosineAnnealingDecay(0.5, 4)", "LinearLR(0.5, 4)", "CosineAnnealingWarmRestarts(0.5, 2)"]
SCHEDULES = {
    "NoamDecay": ({"d_model": [4, 64], "warmup_steps": COUNT}, RATE),
    "PiecewiseDecay": ({"boundaries": [[2, 5], [0], [3, 3]], "values": [[0.5, 0.2, 0.1], [1.0, 0.3, 0.2, 0.1]]}, {}),
    "NaturalExpDecay": ({**RATE, "gamma": GAMMA}, {}),
    "InverseTimeDecay": ({**RATE, "gamma": GAMMA}, {}),
    "ExponentialDecay": ({**RATE, "gamma": GAMMA}, {}),
    "PolynomialDecay": ({**RATE, "decay_steps": COUNT}, {"end_lr": (0.0, 0.1), "power": (0.5, 3.0), "cycle": [True]}),
    "LinearWarmup": (
        {
            "learning_rate": [0.7, *(Code(f"paddle.optimizer.lr.{inner}") for inner in INNER)],
            "warmup_steps": COUNT,
            "start_lr": (0.0, 0.1),
            "end_lr": (0.2, 1.0),
        },
        {},
    ),
    "MultiStepDecay": ({**RATE, "milestones": [[], [0, 4], [2, 3, 9]]}, {"gamma": GAMMA}),
    "StepDecay": ({**RATE, "step_size": COUNT}, {"gamma": GAMMA}),
    "LambdaDecay": ({**RATE, "lr_lambda": [Code("lambda epoch: 1 / (2 + epoch)")]}, {}),
    "MultiplicativeDecay": ({**RATE, "lr_lambda": [Code("lambda epoch: 1 - 1 / (2 + epoch)")]}, {}),
    "LinearLR": ({**RATE, "total_steps": COUNT}, {"start_factor": GAMMA, "end_factor": [0.0, 0.5]}),
    "CosineAnnealingDecay": ({**RATE, "T_max": COUNT}, {"eta_min": (0.0, 0.1)}),
    "CosineAnnealingWarmRestarts": ({**RATE, "T_0": COUNT}, {"T_mult": [2, 3], "eta_min": (0.0, 0.1)}),
    "OneCycleLR": (
        {"max_learning_rate": (0.1, 2.0), "total_steps": [15, 17, 30]},
        {"divide_factor": (2.0, 9.0), "phase_pct": (0.0, 0.6), "anneal_strategy": ["linear"], "three_phase": [True]},
    ),
    "CyclicLR": (
        {"base_learning_rate": (0.0, 0.3), "max_learning_rate": (0.5, 1.0), "step_size_up": COUNT},
        {
            "step_size_down": COUNT,
            "mode": ["triangular2", "exp_range"],
            "exp_gamma": GAMMA,
            "scale_fn": [None, Code("lambda count: 1 / (1 + count)")],
            "scale_mode": ["iterations"],
        },
    ),
}


def _schedule(kind: str) -> Callable[[Draw], dict]:
    def schedule(draw: Draw) -> dict:
        required, optional = SCHEDULES[kind]
        options = {**some(draw, required, 1), **some(draw, optional), **some(draw, {"last_epoch": [0, 2]}, 0.2)}
        jump = draw.choice([0, 0, 0.2])
        return {
            "kind": kind,
            "options": options,
            "jumps": [draw.int(0, 9) if draw.chance(jump) else None for _ in range(12)],
        }

    return schedule


for _kind in SCHEDULES:
    snippet(f"optimizer.lr.{_kind}", SCHEDULE, invalid=0)(_schedule(_kind))


@snippet(
    "optimizer.lr.ReduceOnPlateau",
    "s = paddle.optimizer.lr.ReduceOnPlateau(1.0, **options)\nreturn [(s.step(m), s.state_dict())[1] for m in metrics]",
    invalid=0,
)
def plateau(draw: Draw) -> dict:
    options = {"mode": ["max"], "factor": GAMMA, "threshold": (0.0, 0.5), "threshold_mode": ["abs"], "cooldown": [1, 2]}
    return {
        "options": {**some(draw, {**options, "min_lr": [0.05], "epsilon": [0.05]}), "patience": draw.int(0, 2)},
        "metrics": [draw.float(-1, 3) for _ in range(15)],
    }


LBFGS = """
w = paddle.create_parameter([3], "float64")
w.set_value(start)
o, calls = paddle.optimizer.LBFGS(parameters=[w], **options), []
def closure():
    o.clear_grad()
    loss = ((w[1:] - w[:-1] ** 2) ** 2).sum() + ((1 - w) ** 2).sum()
    loss.backward()
    calls.append(float(loss))
    return loss
losses = [float(o.step(closure)) for _ in range(3)]
return losses, w.numpy(), len(calls), [o.state_dict()["state"][key] for key in ("func_evals", "n_iter")]
"""


@snippet("optimizer.LBFGS", LBFGS, invalid=0, tol=1e-4)
def lbfgs(draw: Draw) -> dict:
    options = {
        "learning_rate": (0.1, 1.0),
        "max_eval": [2, 9],
        "history_size": [1, 2],
        "line_search_fn": ["strong_wolfe"],
        "tolerance_grad": [0.1],
        "tolerance_change": [0.01],
    }
    return {"start": draw.rng.normal(size=3).round(2), "options": {**some(draw, options), "max_iter": draw.int(1, 5)}}


OBJECTIVE = "lambda w: (((w[1:] - w[:-1] ** 2) ** 2).sum() + ((1 - w) ** 2).sum()) * steepness"
MINIMIZE = "paddle.incubate.optimizer.functional.{}({}, paddle.to_tensor(start), dtype='float64', **options)"


def _quasi_newton(extra: dict) -> Callable[[Draw], dict]:
    def quasi_newton(draw: Draw) -> dict:
        options = {
            "initial_step_length": (0.1, 3.0),
            "max_line_search_iters": [2, 4],
            "tolerance_grad": [0.1],
            "initial_inverse_hessian_estimate": [Code("paddle.eye(3, dtype='float64') * 0.5 + 0.1")],
        }
        return {
            "start": draw.rng.normal(size=3).round(2),
            "steepness": draw.choice([0.01, 1.0, 5.0]),
            "options": {**some(draw, {**options, **extra}, 0.4), "max_iters": draw.int(1, 6)},
        }

    return quasi_newton


for _name, _extra in ("minimize_bfgs", {}), ("minimize_lbfgs", {"history_size": [1, 3, 4, 5]}):
    snippet(f"optimizer.{_name}", MINIMIZE.format(_name, OBJECTIVE), invalid=0, tol=1e-4)(_quasi_newton(_extra))

AVERAGING = """
with paddle.utils.unique_name.guard():
    w = paddle.create_parameter([2], "float32", default_initializer=paddle.nn.initializer.Constant(1.5))
    o = paddle.incubate.LookAhead(paddle.optimizer.Momentum(0.1, parameters=[w]), alpha, k)
    average, seen = paddle.incubate.ModelAverage(share, [w], *window), []
    for step in range(12):
        (w.sin() * w).sum().backward()
        o.step()
        average.step()
        o.clear_grad()
        with average.apply():
            seen.append(w.numpy())
        seen.append(w.numpy())
state = {key: value.numpy() for key, value in {**o.state_dict(), **average.state_dict()}.items()}
return seen, list(state), state
"""


@snippet("optimizer.averaging", AVERAGING, invalid=0)
def averaging(draw: Draw) -> dict:
    window = [draw.int(1, 3), draw.int(3, 6)]
    return {"alpha": draw.float(0, 1), "k": draw.int(1, 4), "share": draw.choice([0.15, 0.45, 0.95]), "window": window}


known(
    r"optimizer\.static\.\w+",
    "Paddle 3 cannot clip by value in a static program, nor by norm in float64",
    kind="accepts",
    when=lambda found: "ClipGradByValue" in found.call or "clip_by_norm" in found.paddle,
)
known(
    r"optimizer\.static\.ASGD",
    "in a static program Paddle's ASGD keeps one gradient, whatever batch_num is",
    kind="value",
    when=lambda found: "batch_num" in found.args["options"],
)
known(
    r"optimizer\.minimize_lbfgs",
    "Paddle's direction differs once its ring of past moves has wrapped round",
    kind="value",
    when=lambda found: found.args["options"]["max_iters"] > found.args["options"].get("history_size", 100) > 1,
)
