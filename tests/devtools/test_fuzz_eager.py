"""Random eager programs against real Paddle's recorded answers, and the generator's own parts."""

import functools

import paddle
from devtools.fuzz_eager import compare, generate, known, observe, recorded

ours = functools.partial(observe.answer_all, paddle)


def test_recorded_programs_give_paddles_answers():
    answers = recorded.read()
    assert len(answers) > 1800
    findings = compare.find(list(answers), lambda programs: [answers[one] for one in programs], ours)
    assert not findings, "\n\n".join(map(str, findings[:3]))


def test_the_recording_is_of_todays_generator():
    assert set(recorded.read()) <= {generate.program(seed) for seed in range(2000)}


def test_a_fault_is_found_shrunk_and_not_explained_away():
    def with_lost_writes(programs):
        return ours([tuple(line.replace("scale_", "scale") for line in program) for program in programs])

    program = (
        "t0 = leaf([1.0, 2.0])",
        "t1 = tensor([3.0])",
        "t2 = t0 * 2",
        "t3 = t2[:1]",
        "t2.scale_(3.0)",
        "t1.zero_()",
    )
    findings = compare.find([program, program[:3]], ours, with_lost_writes)
    (smallest,) = compare.shrink(findings, ours, with_lost_writes, known.explain)
    assert smallest.program == ("t0 = leaf([1.0, 2.0])", "t2 = t0 * 2", "t2.scale_(3.0)")
    assert smallest.differences == {"t2": ([6.0, 12.0], [2.0, 4.0])}
    assert known.explain(smallest) is None
