"""A saved gather keeps its own kind of gradient."""

import numpy as np
import pytest

pytestmark = pytest.mark.era("1.8")


@pytest.mark.parametrize(("overwrite", "expected"), [(True, [1, 1]), (False, [1, 2])])
def test_a_row_that_is_taken_twice(fluid, overwrite, expected):
    program = fluid.Program()
    with fluid.program_guard(program, fluid.Program()):
        x, index = fluid.data("x", [2, 1]), fluid.data("index", [3], "int64")
        x.stop_gradient = False
        [gradient] = fluid.gradients(fluid.layers.reduce_sum(fluid.layers.gather(x, index, overwrite)), x)
    loaded = fluid.Program.parse_from_string(program.desc.serialize_to_string())
    feed = {"x": np.ones([2, 1], "float32"), "index": np.int64([1, 0, 1])}
    [found] = fluid.Executor(fluid.CPUPlace()).run(loaded, feed, [gradient.name])
    assert found.ravel().tolist() == expected
