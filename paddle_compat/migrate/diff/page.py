"""A comparison as one HTML file with no scripts: the error by step, and a map of it by tensor and step."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from html import escape

from .history import History

_KINDS = {
    "Results and layer outputs": (("batch", "op", "layer"), "#1f6fb2"),
    "Gradients": (("gradient",), "#d17c00"),
    "Weights": (("initial", "weight"), "#2e8b57"),
}
_LOWEST, _HIGHEST = -5, 2  # Powers of ten of the allowed error.
_STYLE = """body { font: 15px system-ui, sans-serif; margin: 2em auto; max-width: 72em; padding: 0 1em; color: #222 }
pre { background: #f4f4f4; padding: 1em; white-space: pre-wrap } svg { width: 100%; max-width: 48em; font-size: 12px }
table { border-spacing: 1px; font-size: 12px } th { font-weight: normal; text-align: left; padding-right: 1em }
th { white-space: nowrap } td { min-width: 9px; width: 28px } span { padding: .1em .6em }"""


def _power(share: float) -> float:
    return min(max(math.log10(share or 1e-99), _LOWEST), _HIGHEST)


def _color(share: float) -> str:
    return "#c62828" if share > 1 else f"hsl(210 65% {45 + 50 * _power(share) / _LOWEST:.0f}%)"


def _plot(history: History, columns: int) -> Iterator[str]:
    def x(column: float) -> float:
        return round(70 + 600 * column / max(columns - 1, 1), 1)

    def y(power: float) -> float:
        return round(30 + 210 * (_HIGHEST - power) / (_HIGHEST - _LOWEST), 1)

    yield '<svg viewBox="0 0 700 285" role="img" aria-label="worst error by step">'
    for power in range(_LOWEST, _HIGHEST + 1):
        yield f'<path d="M70 {y(power)}H670" stroke="{"#e4e4e4" if power else "#c62828"}"/>'
        yield f'<text x="62" y="{y(power) + 4}" text-anchor="end">{f"1e{power}" if power else "allowed"}</text>'
    for column in range(0, columns, math.ceil(columns / 10)):
        yield f'<text x="{x(column)}" y="258" text-anchor="middle">{column * history.steps_per_column}</text>'
    yield '<text x="370" y="278" text-anchor="middle">step</text>'
    for number, (title, (kinds, color)) in enumerate(_KINDS.items()):
        rows = [row for (kind, _), row in history.rows.items() if kind in kinds]
        points = [
            (x(at), y(_power(max(row.get(at, 0) for row in rows)))) for at in sorted({a for r in rows for a in r})
        ]
        yield f'<polyline points="{" ".join(f"{a},{b}" for a, b in points)}" fill="none" stroke="{color}"/>'
        yield from (f'<circle cx="{a}" cy="{b}" r="2.5" fill="{color}"/>' for a, b in points)
        yield f'<text x="{70 + 200 * number}" y="14" fill="{color}">● {title}</text>'
    yield "</svg>"


def _map(history: History, kinds: Sequence[str], columns: int) -> Iterator[str]:
    yield "<table>"
    for (kind, subject), row in history.rows.items():
        if kind in kinds:
            yield f"<tr><th>{escape(subject)}</th>"
            for column in range(columns):
                hint = f"step {column * history.steps_per_column}: {row.get(column, 0):.2g} of the allowed error"
                yield f'<td style="background:{_color(row[column])}" title="{hint}"></td>' if column in row else "<td>"
    yield "</table>"


def page(script: str, summary: str, history: History) -> str:
    """The whole file."""
    columns = 1 + max((column for row in history.rows.values() for column in row), default=0)
    key = [f'<span style="background:{_color(share)}"></span>' for share in (0, 1, 2)]
    parts = [
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(script)}</title><style>{_STYLE}</style>',
        f"<h1>{escape(script)}</h1><pre>{escape(summary)}</pre><h2>Worst error by step, as a share of the allowed</h2>",
        *_plot(history, columns),
        f"<p>Below, each column is {history.steps_per_column} step{'s' * (history.steps_per_column > 1)}. "
        f"{key[0]} equal, {key[1]} at the limit, {key[2]} past it.</p>",
    ]
    for title, (kinds, _) in _KINDS.items():
        parts += [f"<h2>{title}</h2>", *_map(history, kinds, columns)]
    return "\n".join(parts)
