"""The errors of a run of any length, in a table of bounded size."""

from __future__ import annotations

COLUMNS, ROWS = 64, 2000


class History:
    """For each tensor of the script, its worst error in each stretch of steps, as a share of what is allowed."""

    def __init__(self) -> None:
        self.steps_per_column = 1
        self.rows: dict[tuple[str, str], dict[int, float]] = {}

    def add(self, kind: str, subject: str, step: int, share: float) -> None:
        """Once the table is full, new tensors of a kind share one row."""
        while step >= COLUMNS * self.steps_per_column:
            self._halve()
        is_listed = len(self.rows) < ROWS or (kind, subject) in self.rows
        row, column = (
            self.rows.setdefault((kind, subject if is_listed else "others"), {}),
            step // self.steps_per_column,
        )
        row[column] = max(share, row.get(column, 0))

    def _halve(self) -> None:
        self.steps_per_column *= 2
        for key, row in self.rows.items():
            self.rows[key] = {at // 2: max(row.get(at & ~1, 0), row.get(at | 1, 0)) for at in row}
