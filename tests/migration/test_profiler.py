"""paddle.profiler."""

import json
import re

import pytest

import paddle
from paddle import profiler


def test_schedule():
    schedule = profiler.make_scheduler(closed=1, ready=1, record=2, repeat=2, skip_first=1)
    assert [schedule(step).value for step in range(11)] == [0, 0, 1, 2, 3, 0, 1, 2, 3, 0, 0]


def test_only_the_scheduled_steps_are_traced(tmp_path, capsys):
    handler = profiler.export_chrome_tracing(str(tmp_path), "worker")
    with profiler.Profiler(targets=[profiler.ProfilerTarget.CPU], scheduler=(2, 4), on_trace_ready=handler) as running:
        for step in range(6):
            with profiler.RecordEvent(f"mine_{step}"):
                paddle.ones([2, 2]) @ paddle.ones([2, 2])
            running.step()
    (path,) = tmp_path.glob("worker_time_*.paddle_trace.json")
    names = " ".join(event.get("name", "") for event in json.loads(path.read_text())["traceEvents"])
    assert set(re.findall(r"mine_(\d)", names)) == {"2", "3"}
    running.summary(sorted_by=profiler.SortedKeys.CPUAvg, time_unit="us")
    tables = capsys.readouterr().out
    assert re.search(r"mine_3 +1 ", tables)
    assert re.search(r"matmul\D+2 ", tables)


def test_step_info(capsys):
    loader = paddle.io.DataLoader(paddle.io.TensorDataset([paddle.ones([24, 1])]), batch_size=2)
    with profiler.Profiler(timer_only=True) as running:
        for _ in loader:
            running.step(2)
        assert re.fullmatch(r" reader_cost: \S+ s batch_cost: \S+ s ips: \S+ images/s", running.step_info("images"))
        assert running.step_info() == ""
    assert "|   reader_cost   |" in capsys.readouterr().out


@pytest.mark.known_difference("traces are always JSON")
def test_protobuf_falls_back_to_json(tmp_path):
    with pytest.warns(UserWarning, match="JSON"):
        handler = profiler.export_protobuf(str(tmp_path))
    with profiler.Profiler(on_trace_ready=handler), profiler.RecordEvent("mine"):
        paddle.ones([1])
    (path,) = tmp_path.iterdir()
    assert "mine" in [event.get("name") for event in profiler.load_profiler_result(str(path)).get_data()]
