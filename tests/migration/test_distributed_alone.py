"""Code for several workers, run in one process with no launcher."""

import numpy as np
import pytest

import paddle
import paddle.distributed as dist
from paddle.distributed import fleet
from paddle.distributed.fleet.utils import recompute


def test_one_process_joins_no_group():
    assert dist.init_parallel_env() is None
    assert (dist.get_rank(), dist.get_world_size(), dist.ParallelEnv().nranks, dist.is_initialized()) == (
        0,
        1,
        1,
        False,
    )
    with pytest.raises(RuntimeError, match="global group is not initialized"):
        dist.all_reduce(paddle.ones([1]))


def test_data_parallel_hides_itself_in_the_state_dict_only():
    model = paddle.DataParallel(paddle.nn.Linear(2, 2))
    assert list(model.state_dict()) == ["weight", "bias"]
    assert [name for name, _ in model.named_parameters()] == ["_layers.weight", "_layers.bias"]


def test_a_strategy_updates_only_the_given_keys():
    strategy = fleet.DistributedStrategy()
    strategy.hybrid_configs = {"mp_degree": 2, "pp_configs": {"delay_scale_loss": True}}
    configs = strategy.hybrid_configs
    assert (configs["mp_degree"], configs["dp_degree"], configs["pp_configs"].delay_scale_loss) == (2, -1, True)
    with pytest.raises(TypeError):
        strategy.no_such_switch = True


def test_the_last_axis_of_a_topology_varies_fastest():
    grid = fleet.CommunicateTopology(["data", "pipe", "model"], [2, 3, 2])
    assert tuple(grid.get_coord(9)) == (1, 1, 1)
    assert grid.get_comm_list("pipe") == [[0, 2, 4], [1, 3, 5], [6, 8, 10], [7, 9, 11]]
    assert grid.get_axis_list("pipe", 2) == [4, 5, 10, 11]
    assert grid.get_rank_from_stage(9, pipe=0) == 7


def test_stages_are_cut_by_count_or_by_class():
    from paddle.distributed.fleet.meta_parallel.parallel_layers.pp_layers import SegmentLayers

    plain, counted = paddle.nn.ReLU(), fleet.meta_parallel.LayerDesc(paddle.nn.Linear, 1, 1)
    assert SegmentLayers([plain] * 10, 4).do_segment() == [0, 2, 4, 7, 10]
    assert SegmentLayers([plain, counted] * 4 + [plain], 2, "layer:linear").do_segment() == [0, 4, 9]


@pytest.mark.parametrize("use_reentrant", [True, False])
def test_recompute_draws_the_same_dropout_again(use_reentrant):
    calls, x = [], paddle.to_tensor(np.random.rand(32) + 1, stop_gradient=False)

    def block(x):
        calls.append(1)
        return paddle.nn.functional.dropout(x * x)

    y = recompute(block, x, use_reentrant=use_reentrant)
    y.sum().backward()
    assert len(calls) == 2
    np.testing.assert_allclose(x.grad.numpy(), 2 * y.numpy() / x.numpy())


@pytest.mark.filterwarnings("ignore:No argument of recompute")
def test_reentrant_recompute_needs_an_argument_that_takes_a_gradient():
    layer, x = paddle.nn.Linear(2, 2), paddle.ones([1, 2])
    assert recompute(layer, x).stop_gradient
    assert not recompute(layer, x, use_reentrant=False).stop_gradient


def test_a_mesh_keeps_the_names_of_the_axes_that_remain():
    mesh = dist.ProcessMesh([[0, 1], [2, 3]], ["x", "y"])
    assert str(mesh[1]) == "shape [2], process_ids [2, 3], dim_names ['y']"
    assert str(mesh.get_mesh_with_dim("y", 1)) == "shape [2], process_ids [1, 3], dim_names ['x']"
    assert (
        str([dist.Shard(0), dist.Replicate(), dist.Partial()])
        == "[Shard(dim=0), Replicate(), Partial(reduce_type=SUM)]"
    )
