"""Single layers, most of them on sequences or boxes."""

import numpy as np
from fluid_recording import CPU, case, cases, given, rand, started

import paddle.fluid as fluid
from paddle.fluid import dygraph as D
from paddle.fluid import layers as L


def words(width, lengths, name="x", seed=0):
    variable = L.data(name, [width], lod_level=len(lengths), stop_gradient=False)
    return variable, {name: fluid.create_lod_tensor(rand(sum(lengths[-1]), width, seed=seed), lengths, CPU)}


def with_gradient(result, x, feed):
    fluid.backward.append_backward(L.reduce_sum(L.square(result)))
    out, gradient = started().run(feed=feed, fetch_list=[result, x.name + "@GRAD"], return_numpy=False)
    return out, np.array(gradient)


@case
def concat_keeps_sequences():
    x, feed = words(2, [[1, 2]])
    return with_gradient(L.concat([x, x * 2]), x, feed)


@case
def a_batch_of_sequences_counts_them():
    x, feed = words(2, [[1, 2]])
    return started().run(feed=feed, fetch_list=[L.fill_constant_batch_size_like(x, [3, -1], "float32", 1, 0, 1)])


@case
def dygraph_tensors_are_variables():
    return [isinstance(one, fluid.Variable) for one in (D.to_variable(rand(2)), D.Linear(1, 1).weight, rand(2))]


@case
def gradient_op_of_an_op():
    x, y = fluid.data("x", [2]), fluid.data("y", [2])
    (op,), sources = fluid.core.get_grad_op_desc(L.elementwise_mul(x, y).op.desc, {"y@GRAD"}, [])
    return [op.type(), sorted(op.input_arg_names()), op.output_arg_names(), sources]


def quadrilaterals(count, seed=0):
    """Askew, and some not convex. Those that follow each other lie near each other."""
    square = np.float32([0, 0, 4, 0, 4, 3, 0, 3])
    return square + rand(count, 8, seed=seed) * 0.6 + np.arange(count, dtype="float32")[:, None] // 2


def suppress_polygons(layer):
    boxes, scores = fluid.data("boxes", [1, 9, 8]), fluid.data("scores", [1, 1, 9])
    found = layer(boxes, scores, 0.1, 20, 20, 0.35, background_label=-1)
    feed = {"boxes": quadrilaterals(9)[None], "scores": abs(rand(1, 1, 9))}
    return started().run(feed=feed, fetch_list=[found], return_numpy=False)


cases("polygons", suppress_polygons, {name: getattr(L, name) for name in ("multiclass_nms", "locality_aware_nms")})


@case
def straightened_regions():
    x, quads = L.data("x", [2, 5, 6], stop_gradient=False), fluid.data("quads", [None, 8], lod_level=1)
    out, mask, maps = L.roi_perspective_transform(x, quads, 3, 6, 0.9)
    fluid.backward.append_backward(L.reduce_sum(L.square(out)))
    feed = {"x": rand(2, 2, 5, 6), "quads": fluid.create_lod_tensor(quadrilaterals(5), [[2, 3]], CPU)}
    sums = [L.reduce_sum(L.cast(one, "float32"), [1, 2, 3]) for one in (out, mask)]
    return list(map(np.array, started().run(feed=feed, fetch_list=[*sums, maps, "x@GRAD"], return_numpy=False)))


def mean_with_padding(options):
    out = L.pool2d(fluid.data("x", [None, 1, None, 4]), 3, "avg", 2, exclusive=False, **options)
    return started().run(feed={"x": rand(1, 1, 6, 4)}, fetch_list=[out])


cases("whole windows", mean_with_padding, {
    "same": {"pool_padding": "SAME"}, "uneven": {"pool_padding": [0, 1, 1, 2]}, "even": {"pool_padding": 1},
    "ceil": {"pool_padding": 1, "ceil_mode": True},
})  # fmt: skip


@case
def decay_by_hand():
    weight = given(2, 1, regularizer=fluid.regularizer.L1Decay(0.5))
    pairs = fluid.backward.append_backward(
        L.mean(L.fc(fluid.data("x", [3, 2]), 1, param_attr=weight, bias_attr=given(1)))
    )
    decayed = fluid.regularizer.append_regularization_ops(pairs, fluid.regularizer.L2Decay(0.1))
    return started().run(feed={"x": rand(3, 2)}, fetch_list=[gradient for _, gradient in decayed])


@case
def conditional_block():
    x, out = fluid.data("x", [1]), L.zeros([1], "float32")
    for step, test, is_scalar in ((1, x > 0, True), (10, x, False)):
        with L.control_flow.ConditionalBlock([test], is_scalar).block():
            L.assign(out + step, out)
    executor = started()
    return [executor.run(feed={"x": np.float32([value])}, fetch_list=[out]) for value in (1, -1)]


@case
def generated_layer():
    layer = L.layer_function_generator.generate_layer_fn("smooth_l1_loss")
    x, y = fluid.data("x", [2, 3]), fluid.data("y", [2, 3])
    out = layer(x, y, inside_weight=y, outside_weight=x, sigma=2.0, act="tanh")
    return started().run(feed={"x": rand(2, 3), "y": rand(2, 3, seed=1) / 4}, fetch_list=[out])


def through_an_array(level):
    x, feed = words(2, [[1, 2], [2, 1, 3]])
    table = L.control_flow.lod_rank_table(x, level)
    steps = L.control_flow.lod_tensor_to_array(x, table)
    first, whole = L.array_read(steps, L.zeros([1], "int64")), L.control_flow.array_to_lod_tensor(steps, table)
    return started().run(
        feed=feed, fetch_list=[first, whole, L.control_flow.max_sequence_len(table)], return_numpy=False
    )


cases("ranked", through_an_array, {"outer": 0, "inner": 1})


@case
def text_matching():
    (x, feed), (y, other), layers = words(2, [[2, 3]]), words(2, [[3, 1]], "y", 1), fluid.contrib.layers
    scores = layers.match_matrix_tensor(x, y, 2, "tanh", given(2, 2, 2))[0]
    image = layers.var_conv_2d(scores, x, y, 2, 3, [2, 3], param_attr=given(3, 12))
    return with_gradient(layers.sequence_topk_avg_pooling(image, x, y, [1, 2], 3), x, {**feed, **other})


@case
def dygraph_tree_conv():
    layer = D.TreeConv(2, 3, 2, param_attr=given(2, 3, 3, 2))
    return layer(D.to_variable(rand(1, 4, 2)), D.to_variable(np.int32([[[1, 2], [1, 3], [3, 4]]])))


@case
def data_norm_by_slots():
    x, values = L.data("x", [4], stop_gradient=False), rand(3, 4)
    values[1, 2] = 0
    out = L.data_norm(x, slot_dim=2, enable_scale_and_shift=True, param_attr={"bias": 0.5}, name="dn")
    fluid.backward.append_backward(L.reduce_sum(L.square(out)))
    names = ["x", "dn.batch_size", "dn.batch_sum", "dn.batch_square_sum", "dn.bias"]
    return started().run(feed={"x": values}, fetch_list=[out] + [name + "@GRAD" for name in names])
