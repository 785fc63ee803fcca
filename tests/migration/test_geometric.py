"""Graph ops, against values from Paddle and loops in NumPy."""

import numpy as np
import pytest

import paddle
from paddle import geometric
from paddle import to_tensor as T

ROW, COLPTR = [3, 7, 0, 9, 1, 4, 2, 9, 3, 9, 1, 9, 7], [0, 2, 4, 5, 6, 7, 9, 11, 11, 13, 13]


@pytest.mark.parametrize("reduction", ["sum", "mean", "max", "min"])
def test_reductions_agree_with_a_loop(reduction):
    rng = np.random.default_rng(0)
    x, edge = rng.normal(size=(5, 3)), rng.normal(size=(9, 1))
    source, target = rng.integers(5, size=9), np.sort(rng.choice([0, 1, 4], size=9))

    def check(out, rows):
        groups = [rows[target == node] for node in range(5)]
        expected = [getattr(group, reduction)(0) if len(group) else np.zeros(3) for group in groups]
        np.testing.assert_allclose(out.numpy(), expected)

    check(getattr(geometric, f"segment_{reduction}")(T(x[source]), T(target)), x[source])
    check(geometric.send_u_recv(T(x), T(source), T(target), reduction), x[source])
    check(geometric.send_ue_recv(T(x), T(edge), T(source), T(target), "mul", reduction), x[source] * edge)


def test_each_tie_gets_the_whole_gradient():
    x = T([[1.0, 2.0], [1.0, 5.0], [3.0, 2.0]], stop_gradient=False)
    geometric.segment_max(x, T([0, 0, 2])).backward()
    assert x.grad.tolist() == [[1, 0], [1, 1], [1, 1]]


def test_integer_means_and_vectors_of_features():
    assert geometric.segment_mean(T([1, 2, 4]), T([1, 1, 3])).tolist() == [0, 1, 0, 4]
    x = T([1.0, 2.0, 3.0])
    assert geometric.send_uv(x, x, T([0, 2]), T([1, 1]), "sub").tolist() == [[-1], [1]]


def test_unsorted_segments_are_refused():
    with pytest.raises(ValueError, match="should be sorted"):
        geometric.segment_sum(T([1.0, 2.0]), T([1, 0]))


def test_reindexing_numbers_nodes_as_they_appear():
    out = geometric.reindex_graph(T([5, 1, 2]), T([8, 9, 5, 4, 7, 6, 7]), T([2, 3, 2], "int32"))
    assert [part.tolist() for part in out] == [[3, 4, 0, 5, 6, 7, 6], [0, 0, 1, 1, 1, 2, 2], [5, 1, 2, 8, 9, 4, 7, 6]]


def test_samples_are_distinct_edges_of_their_node():
    row, colptr = T(np.arange(9) + 10), T([0, 6, 6, 9])
    neighbors, counts, ids = geometric.sample_neighbors(row, colptr, T([2, 1, 0]), 4, paddle.arange(9), True)
    assert (counts.tolist(), counts.dtype, neighbors.tolist()[:3]) == ([3, 0, 4], paddle.int32, [16, 17, 18])
    assert len(set(neighbors.tolist()[3:]) & set(range(10, 16))) == 4
    assert (ids + 10).tolist() == neighbors.tolist()


def test_weighted_samples_follow_the_weights():
    paddle.seed(0)
    nodes = paddle.zeros([2000], "int64")
    neighbors = geometric.weighted_sample_neighbors(T([0, 1]), T([0, 2]), T([1.0, 3.0]), nodes, 1)[0]
    assert neighbors.numpy().mean() == pytest.approx(0.75, abs=0.05)


def test_khop_sampler_expands_each_node_once():
    source, target, nodes, own = paddle.incubate.graph_khop_sampler(T(ROW), T(COLPTR), T([1, 0]), [2, 2])
    assert (source.shape, nodes.tolist(), own.tolist()) == ([5, 1], [1, 0, 3, 7, 9, 4], [0, 1])
    edges = nodes.numpy()[np.hstack([source.numpy(), target.numpy()])]
    assert edges.tolist() == [[0, 1], [9, 1], [3, 0], [7, 0], [4, 3]]


def test_segments_in_a_static_program():
    paddle.enable_static()
    try:
        with paddle.static.program_guard(program := paddle.static.Program()):
            out = geometric.segment_sum(paddle.static.data("x", [3, 2]), paddle.static.data("ids", [3], "int64"))
        feed = {"x": np.ones((3, 2), "float32"), "ids": np.array([0, 0, 1])}
        assert list(out.shape) == [-1, 2]
        assert paddle.static.Executor().run(program, feed, [out])[0].tolist() == [[2, 2], [1, 1]]
    finally:
        paddle.disable_static()
