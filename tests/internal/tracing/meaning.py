"""A saved function equals the dynamic one at every size and on both sides of each condition, or is refused."""

import os

import numpy as np
import pytest

import paddle
from paddle.static import InputSpec

VECTORS = [[-2.0], [1.0, 2.0], [3.0, -1.0, 4.0], [-5.0, -1.0, 2.0, -3.0, 1.0], list(range(-4, 6))]


def load(function, folder):
    paddle.jit.save(function, str(folder / "model"), [InputSpec([None], name="x")])
    return paddle.jit.load(str(folder / "model"))


class Cases:
    """The functions of one file, each of one vector."""

    def __init__(self):
        self._saved, self._refused = [], []

    def saved(self, function):
        self._saved.append(function)
        return function

    def refused(self, function):
        self._refused.append(function)
        return function

    def test_of_saved(self):
        @pytest.mark.parametrize("function", self._saved)
        def test(function, tmp_path):
            runs = load(function, tmp_path), function
            for values in VECTORS:
                found, expected = (paddle.utils.flatten(run(paddle.to_tensor(values, "float32"))) for run in runs)
                for got, wanted in zip(found, expected, strict=True):
                    assert (got.shape, got.dtype) == (wanted.shape, wanted.dtype)
                    np.testing.assert_allclose(got.numpy(), wanted.numpy(), rtol=1e-6)

        return test

    def test_of_refused(self):
        @pytest.mark.parametrize("function", self._refused)
        def test(function, tmp_path):
            file = os.path.basename(function.__code__.co_filename)
            with pytest.raises(NotImplementedError, match=rf"cannot become a static program.*{file}:\d+"):
                load(function, tmp_path)
            assert paddle.in_dynamic_mode() and not list(tmp_path.iterdir())

        return test
