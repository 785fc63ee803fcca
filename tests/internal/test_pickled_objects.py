"""Objects that an earlier version pickled still load, wherever their classes have moved since."""

import pickle
from pathlib import Path

from paddle_compat import fluid


def test_optimizers_and_a_tensor_on_a_mesh_load():
    found = pickle.loads((Path(__file__).parent / "written/pickled/objects-0.1.pickle").read_bytes())
    assert type(found["adam"]) is fluid.optimizer.Adam and found["adam"].current_step_lr() == 0.5
    assert type(found["ftrl"]) is fluid.optimizer.Ftrl and found["ftrl"].current_step_lr() == 0.25
    assert found["mesh"].is_dist() and found["mesh"].tolist() == [1.0, 2.0]
