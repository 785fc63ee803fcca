"""Op types that stand for several others."""

from __future__ import annotations

from ..recipes import Draw, recipe

recipe("fusion_squared_mat_sub", skip="squared_x squared_y squared_xy")(lambda d: {"y": d.floats(3, 2)})
recipe("fusion_repeated_fc_relu", skip="relu_out")(
    lambda d: {"w": [d.floats(3, 2), d.floats(2, 2)], "bias": [d.floats(1, 2), d.floats(1, 2)], "ReluOut": 1}
)
recipe("fused_softmax_mask")(lambda d: {"x": d.floats(1, 2, 2, 3), "mask": d.floats(1, 1, 2, 3)})
recipe("self_dp_attention")(lambda d: {"x": d.floats(1, 2, 3, 1, 2)})


@recipe("fused_elemwise_activation fused_elemwise_add_activation")
def elemwise(draw: Draw) -> dict:
    functors = draw.choice(["elementwise_add", "relu"], ["scale", "elementwise_add"], ["relu", "elementwise_add"])
    return {"functor_list": functors, "save_intermediate_out": True}


@recipe("fused_bias_residual_layernorm fused_rms_norm_quant", skip="mean variance inv_var")
def norms(draw: Draw) -> dict:
    vectors = {name: draw.floats(3) for name in ("bias", "norm_weight", "norm_bias")}
    unquantized = {"quant_scale": -1.0, "quant_round_type": 0, "quant_max_bound": 0.0, "quant_min_bound": 0.0}
    return (
        vectors
        | unquantized
        | {"residual": draw.floats(2, 3), "epsilon": 1e-5, "residual_alpha": 1.0, "begin_norm_axis": 1}
    )
