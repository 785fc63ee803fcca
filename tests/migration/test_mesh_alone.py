"""Tensors on a mesh of one worker, and distributed checkpoints in one process."""

from pathlib import Path

import numpy as np
import pytest

import paddle
import paddle.distributed as dist

VALUES = np.arange(15, dtype="float32").reshape(5, 3)


def test_a_tensor_on_a_mesh_is_a_new_leaf():
    mesh, source = dist.ProcessMesh([0], ["x"]), paddle.to_tensor(VALUES, stop_gradient=False)
    x = dist.shard_tensor(source, mesh, [dist.Shard(1)])
    assert (x.is_dist(), x.placements, x.process_mesh.shape, source.is_dist()) == (True, [dist.Shard(1)], [1], False)
    (x * x).sum().backward()
    np.testing.assert_array_equal(x.grad.numpy(), 2 * VALUES)
    assert source.grad is None


def test_shard_layer_replicates_what_it_is_not_told_to_split():
    def split(name, layer, mesh):
        if name == "1":
            layer.weight = dist.shard_tensor(layer.weight, mesh, [dist.Shard(0)])

    model = paddle.nn.Sequential(paddle.nn.Linear(2, 2), paddle.nn.Linear(2, 2))
    dist.shard_layer(model, dist.ProcessMesh([0], ["x"]), split)
    assert [one.placements[0].is_shard() for one in model.parameters()] == [False, False, True, False]
    assert all(one.name.endswith(".dist") and one.trainable for one in model.parameters())


def test_a_checkpoint_fills_tensors_in_place(tmp_path):
    dist.save_state_dict({"w": paddle.to_tensor(VALUES), "b": paddle.to_tensor([3, 4])}, str(tmp_path))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["0.metadata", "0_0.distcp"]
    dist.load_state_dict({"w": (loaded := paddle.zeros([5, 3]))}, str(tmp_path))
    np.testing.assert_array_equal(loaded.numpy(), VALUES)


def test_a_checkpoint_holds_tensors_only(tmp_path):
    with pytest.raises(ValueError, match=r"should be dict or paddle\.Tensor"):
        dist.save_state_dict({"LR_Scheduler": {"last_epoch": 3}}, str(tmp_path))


def test_the_blocks_of_two_paddle_workers_are_joined():
    """Paddle 3.3.1 wrote VALUES split by rows, split by columns under a nested key, and replicated."""
    state = {key: paddle.zeros([5, 3]) for key in ("rows", "nested.columns", "whole")}
    dist.load_state_dict(state, str(Path(__file__).parent / "two_workers"))
    for loaded in state.values():
        np.testing.assert_array_equal(loaded.numpy(), VALUES)
