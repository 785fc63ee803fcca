"""These tests need a GPU, real or pretend, and `--device gpu`."""

import pytest


@pytest.fixture(autouse=True)
def needs_a_gpu(request):
    if request.config.getoption("--device") == "cpu":
        pytest.skip("needs --device gpu")
