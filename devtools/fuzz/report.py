"""Tallies the outcomes of a run and prints them."""

from __future__ import annotations

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator

from .cases import Case
from .compare import Finding, differences, lacks_kernel, lacks_package
from .observe import Outcome
from .registry import Known, explain

FEWEST_VALID = 0.15


class Report:
    """Findings by op and kind. `errors` are faults of recipes, which fail the run as findings do."""

    def __init__(self, known: list[Known], strict: bool) -> None:
        self.known, self.strict = known, strict
        self.groups: dict[tuple[str, str], list[tuple[Finding, Case]]] = defaultdict(list)
        self.outcomes: dict[str, list[Outcome]] = defaultdict(list)
        self.excused: Counter[str] = Counter()
        self.skipped: Counter[str] = Counter()
        self.unavailable: Counter[str] = Counter()
        self.warnings: list[str] = []
        self.errors: dict[str, str] = {}
        self.compared = self.matched = 0

    @property
    def passed(self) -> bool:
        """Whether something was compared and nothing is wrong."""
        return self.matched == self.compared > 0 and not self.errors

    def add(self, case: Case, theirs: Outcome, ours: Outcome | None) -> None:
        """Judge one call. `ours` is None if our process died."""
        op = case.target.name
        self.outcomes[op].append(theirs)
        if reason := self._why_not_compared(case, theirs, ours):
            self.skipped[reason] += 1
            return
        self.unavailable.update(set(ours.unavailable if ours else []))
        dtypes, clean = {tensor.dtype for tensor in case.tensors}, True
        for difference in differences(theirs, ours, dtypes, case.target.recipe.tol):
            finding = Finding(op, *difference, case.call.text, case.arguments, case.tensors, theirs, ours)
            if excuse := next((each for each in self.known if self._covers(each, finding)), None):
                self.excused[excuse.reason] += 1
            else:
                self.groups[op, _heading(finding, case)].append((finding, case))
                clean = False
        self.compared += 1
        self.matched += clean

    def _why_not_compared(self, case: Case, theirs: Outcome, ours: Outcome | None) -> str:
        if ours is None:
            return ""
        if theirs.skipped:
            return f"Paddle {theirs.skipped}"
        if ours.skipped:
            return f"we {ours.skipped}"
        if lacks_kernel(theirs):
            return "Paddle has no CPU kernel for the op or dtype"
        if lacks_package(theirs):
            return "Paddle needs a package that is not installed beside it"
        if theirs.error and case.disguised and not self.strict:
            return "Paddle refused a call with an argument in an unusual form (see --strict)"
        return ""

    def _covers(self, known: Known, finding: Finding) -> bool:
        try:
            return known.covers(finding)
        except Exception as error:
            self.errors[f"the known difference {known.reason!r}"] = explain(error)
            return False

    def lines(self, examples: int) -> Iterator[str]:
        """The report. Each group shows its shortest calls."""
        for (op, heading), group in sorted(self.groups.items()):
            yield f"{op}: {heading} x{len(group)}  [{' '.join(sorted(set().union(*(f.dtypes for f, _ in group))))}]"
            for finding, case in sorted(group, key=lambda pair: len(pair[0].call))[:examples]:
                yield textwrap.indent(f"{case.call.definition}\n{finding.call}".strip(), "    ")
                yield f"      paddle: {finding.paddle}\n      ours:   {finding.ours}"
        for op, outcomes in self.outcomes.items():
            valid = sum(not (outcome.skipped or outcome.error) for outcome in outcomes)
            if valid < FEWEST_VALID * len(outcomes):
                causes = Counter(each.skipped or (each.error and each.error.message[:110]) for each in outcomes)
                cause = " ".join(next(str(cause) for cause, _ in causes.most_common() if cause is not None).split())
                yield f"warning: {op}: only {valid} of {len(outcomes)} calls were valid on Paddle. Mostly: {cause}"
        yield from (f"warning: {warning}" for warning in self.warnings)
        yield from (f"warning: not checked x{count}: {check}" for check, count in self.unavailable.items())
        yield from (f"error: {where}: {error}" for where, error in self.errors.items())
        yield from (f"known x{count}: {reason}" for reason, count in self.excused.most_common())
        yield from (f"not compared x{count}: {reason}" for reason, count in self.skipped.most_common())
        yield f"{self.matched}/{self.compared} match"


def _heading(finding: Finding, case: Case) -> str:
    """The kind, with what sets a call apart, so that a short odd call does not hide a fault in ordinary ones."""
    heading = finding.kind
    error = finding.paddle_outcome.error
    if error and finding.kind in ("accepts", "exception"):
        return f"{heading}, Paddle raises {error.type}{f'({error.code})' if error.code else ''}"
    traits = {"zero-size": finding.empty, "nan/inf": finding.nonfinite, "odd argument": case.spoiled or case.disguised}
    return next((f"{heading}, {trait}" for trait, present in traits.items() if present and not error), heading)
