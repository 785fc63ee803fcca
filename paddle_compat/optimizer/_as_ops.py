"""A static update as the ops that Paddle has for it. It runs as one instruction, until a script edits these."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from .._core import era
from .._core.dtype import VarType
from .._ir.variable import Variable
from ._hooks import Pairs, pairs_of

_MOMENTS = {"Moment1": "moment1", "Moment2": "moment2", "Beta1Pow": "beta1_pow_acc", "Beta2Pow": "beta2_pow_acc"}
# By op type: the accumulator in each slot,
_SLOTS: dict[str, Mapping[str, str]] = {
    "sgd": {},
    "dpsgd": {},
    "momentum": {"Velocity": "velocity"},
    "lars_momentum": {"Velocity": "velocity"},
    "adagrad": {"Moment": "moment"},
    "decayed_adagrad": {"Moment": "moment"},
    **dict.fromkeys(["adam", "adamw", "lamb"], _MOMENTS),
    "adamax": {"Moment": "moment", "InfNorm": "inf_norm", "Beta1Pow": "beta1_pow_acc"},
    "adadelta": {"AvgSquaredGrad": "_avg_squared_grad", "AvgSquaredUpdate": "_avg_squared_update"},
    "rmsprop": {"Moment": "momentum", "MeanSquare": "mean_square", "MeanGrad": "mean_grad"},
    "ftrl": {"SquaredAccumulator": "squared", "LinearAccumulator": "linear"},
}
# the attributes that are options of the optimizer, as `attribute` or `attribute=option`,
_OPTIONS = {
    "dpsgd": "clip batch_size sigma",
    "momentum": "mu=momentum use_nesterov rescale_grad",
    "lars_momentum": "mu=momentum lars_coeff lars_weight_decay",
    "adagrad": "epsilon",
    "decayed_adagrad": "decay epsilon",
    "adam": "beta1 beta2 epsilon lazy_mode",
    "adamw": "beta1 beta2 epsilon lazy_mode coeff=weight_decay",
    "lamb": "beta1 beta2 epsilon",
    "adamax": "beta1 beta2 epsilon",
    "adadelta": "rho epsilon",
    "rmsprop": "decay=rho epsilon momentum centered",
    "ftrl": "l1 l2 lr_power",
}
# and those that follow from its `_setting` for one parameter.
_SETTINGS: dict[str, Callable[[Any, Any], dict[str, Any]]] = {
    "momentum": lambda _, decay: {"regularization_method": "l2_decay", "regularization_coeff": decay} if decay else {},
    "adamw": lambda _, setting: {"lr_ratio": setting[0], "with_decay": setting[1]},
    "lamb": lambda optimizer, decay: {"weight_decay": decay, "always_adapt": getattr(optimizer, "always_adapt", None)},
}


def is_customized(instance: Any, methods: str) -> bool:
    """Whether a script's subclass replaces one of these methods."""
    package = __name__.partition(".")[0]
    owners = (getattr(getattr(instance, name, None), "__module__", package) for name in methods.split())
    return any(owner.partition(".")[0] != package for owner in owners)


def _check(optimizer: Any, pairs: Pairs) -> None:
    steps = """_apply_optimize _create_optimization_pass _append_optimize_op _finish_update _update
        append_regularization_ops"""
    name = type(optimizer).__name__
    if getattr(optimizer, "type", None) not in _SLOTS or is_customized(optimizer, steps):
        raise NotImplementedError(f"{name} has no op type")
    if getattr(optimizer, "_amsgrad", False) or optimizer._is_older_than_its_op:
        raise NotImplementedError(f"this release's op type {optimizer.type} cannot do what {name} does")
    if getattr(optimizer, "_takes_step", None) is not None:
        raise NotImplementedError(f"{name} skips the steps that overflow")
    for param, grad in pairs:
        has_terms = optimizer._grad_clip or optimizer.regularization or getattr(param, "regularizer", None)
        if grad.type is VarType.SELECTED_ROWS and (has_terms or optimizer._has_groups()):
            raise NotImplementedError(f"{name} clips or decays the rows of a sparse gradient")


def _append_update(optimizer: Any, param: Any, grad: Variable) -> None:
    op_type = optimizer.type
    state = {slot: optimizer._get_accumulator_master(kind, param) for slot, kind in _SLOTS[op_type].items()}
    state["Param"] = param
    if optimizer._has_master(param):
        state["MasterParam"] = optimizer._master_weights[param.name]
    inputs = {**state, "Grad": grad, "LearningRate": optimizer._create_param_lr((param, grad))}
    attributes = {"multi_precision": True} if "MasterParam" in state else {}
    for name, _, option in (entry.partition("=") for entry in _OPTIONS.get(op_type, "").split()):
        value = getattr(optimizer, f"_{option or name}")
        if not isinstance(value, Variable):
            attributes[name] = value
        elif op_type.startswith("adam") and op_type != "adamax" and name != "coeff":
            inputs[f"{name.title()}Tensor"] = value
        else:
            raise NotImplementedError(f"the op type {op_type} cannot take a tensor as its {name}")
    if op_type in _SETTINGS:
        attributes.update(_SETTINGS[op_type](optimizer, optimizer._setting(param)))
    outputs = {f"{slot.replace('Accumulator', 'Accum')}Out": variable for slot, variable in state.items()}
    if era.STARTS_STATIC and op_type == "lamb":
        del outputs["Beta1PowOut"], outputs["Beta2PowOut"]
    if era.STARTS_STATIC and op_type == "adadelta":
        del inputs["LearningRate"]
    param.block.append_op(op_type, inputs, outputs, attributes)
    if op_type == "adamax":
        param.block.append_op(
            "scale", {"X": state["Beta1Pow"]}, {"Out": state["Beta1Pow"]}, {"scale": optimizer._beta1}
        )


def record_step(optimizer: Any, params_grads: Pairs) -> None:
    """Record clipping, weight decay and an update for each parameter."""
    _check(optimizer, params_grads)
    for group in optimizer._by_group(params_grads):
        pairs, clip = pairs_of(group), optimizer._grad_clip
        if isinstance(group, dict):
            clip = group.get("grad_clip", clip)
        pairs = optimizer.append_regularization_ops(pairs if clip is None else clip(pairs), optimizer.regularization)
        if isinstance(group, dict):
            optimizer._update_param_group(group)
        for param, grad in pairs:
            if not param.stop_gradient:
                _append_update(optimizer, param, grad)
