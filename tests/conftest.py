"""`tests/migration` is ordinary Paddle code. It runs on paddle_compat, and with --real-paddle on Paddle itself."""

import os
import random

import numpy as np
import pytest


def pytest_addoption(parser):
    parser.addoption("--real-paddle", action="store_true", help="test the installed Paddle, to prove the expectations")
    parser.addoption("--paddle-version", help="test one release's behaviour; only its `era` tests run")
    parser.addoption("--device", default="cpu", help="where tensors go: cpu, gpu or gpu:N")


def pytest_configure(config):
    for marker in (
        "era(release): holds in that release only, and runs under --paddle-version",
        "old_code: code of an older release that runs here with no flag, and not on the latest Paddle",
        "known_difference(reason): we differ from real Paddle on purpose, as the migration guide says",
        "cpu_only(reason): Paddle does otherwise on a GPU, or checking there would stall it",
    ):
        config.addinivalue_line("markers", marker)
    os.environ.pop("PADDLE_COMPAT_VERSION", None)
    if not config.getoption("--real-paddle"):
        import paddle_compat

        paddle_compat.install(config.getoption("--paddle-version") or "3.3+")


def pytest_ignore_collect(collection_path, config):
    """Paddle 2.6 and later have no `fluid` to import."""
    if (config.getoption("--paddle-version") or "") >= "2.6" and collection_path.name.startswith("test_fluid_"):
        return True


def pytest_collection_modifyitems(config, items):
    import paddle

    is_real, release = config.getoption("--real-paddle"), config.getoption("--paddle-version")

    def applies(item):
        era = item.get_closest_marker("era")
        if item.get_closest_marker("cpu_only") and config.getoption("--device") != "cpu":
            return False
        if not is_real:
            return (era and era.args[0]) == release
        if item.get_closest_marker("old_code") or item.get_closest_marker("known_difference"):
            return False
        return paddle.__version__.startswith(era.args[0] if era else "3.3")

    config.hook.pytest_deselected(items=[item for item in items if not applies(item)])
    items[:] = filter(applies, items)


@pytest.fixture(autouse=True)
def fresh_state(request):
    """Each test starts seeded, in dynamic mode, with float32 as the default dtype."""
    import paddle

    random.seed(0)
    np.random.seed(0)
    paddle.set_device(request.config.getoption("--device"))
    if hasattr(paddle, "seed"):
        paddle.seed(0)
    yield
    paddle.disable_static()
    paddle.set_default_dtype("float32")
