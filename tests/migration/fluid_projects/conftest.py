"""These tests hold for Paddle 1.8, so they stay valid Python 3.7."""

import importlib

import pytest


@pytest.fixture(autouse=True)
def fresh_state():
    """Paddle 1 has none of the calls with which the other tests reset it. `fluid` gives each test its own state."""


@pytest.fixture
def fluid():
    fluid = importlib.import_module("paddle.fluid")
    programs = fluid.program_guard(fluid.Program(), fluid.Program())
    with programs, fluid.scope_guard(fluid.Scope()), fluid.unique_name.guard():
        yield fluid


@pytest.fixture
def executor(fluid):
    return fluid.Executor(fluid.CPUPlace())


@pytest.fixture
def run(fluid, executor):
    """Runs a program, and before the first the startup program."""
    pending = [fluid.default_startup_program()]

    def run(fetch_list, program=None, **feed):
        if pending:
            executor.run(pending.pop())
        return executor.run(program, feed=feed, fetch_list=fetch_list)

    return run
