"""A line chart. Pass it to `core/charts/lines.html` as `chart`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

MOST_LINES = 8
"""More would be hard to tell apart, unless each has a place of its own."""
MOST_X_LABELS = 8
Y_STEPS = 4

Value = Decimal | float


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[Value | None]
    """One for each label. The line passes over a None."""
    car_number: int | None = None
    """Gives the line that car's colour."""


@dataclass(frozen=True)
class Mark:
    """Positions are percentages, so that the plot stretches while its text keeps its size."""

    x: str
    y: str


@dataclass(frozen=True)
class Line:
    series: Series
    marks: list[Mark]


@dataclass(frozen=True)
class LineChart:
    title: str
    labels: Sequence[str]
    lines: list[Line]
    x_ticks: list[tuple[str, str]]
    y_ticks: list[tuple[str, float]]


def line_chart(title: str, labels: Sequence[str], series: Sequence[Series]) -> LineChart:
    """The first `MOST_LINES` series, over evenly spaced labels."""
    series = series[:MOST_LINES]
    ticks = _round_steps([float(v) for each in series for v in each.values if v is not None])
    return _chart(title, labels, series, ticks)


def place_chart(title: str, labels: Sequence[str], series: Sequence[Series]) -> LineChart:
    """The places of a field of up to 12, with the first at the top."""
    return _chart(title, labels, series, range(max(len(series), 2), 0, -1))


def _chart(
    title: str, labels: Sequence[str], series: Sequence[Series], ticks: Sequence[float]
) -> LineChart:
    """The ticks run from the bottom to the top."""

    def x(index: int) -> str:
        return f"{100 * index / (len(labels) - 1) if len(labels) > 1 else 50:.2f}"

    def y(value: Value) -> str:
        return f"{100 * (ticks[-1] - float(value)) / (ticks[-1] - ticks[0]):.2f}"

    lines = [
        Line(each, [Mark(x(i), y(v)) for i, v in enumerate(each.values) if v is not None])
        for each in series
    ]
    every = math.ceil(len(labels) / MOST_X_LABELS) or 1
    x_ticks = [(x(index), labels[index]) for index in range(len(labels) - 1, -1, -every)]
    return LineChart(title, labels, lines, x_ticks, [(y(tick), tick) for tick in ticks])


def _round_steps(values: Sequence[float]) -> list[float]:
    """At least two ticks that span the values, a step of 1, 2 or 5 times a power of ten apart."""
    low, high = min(values, default=0), max(values, default=0)
    rough = (high - low) / Y_STEPS or 1
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * each for each in (1, 2, 5, 10, 20) if power * each >= rough)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return [round(step * index, 6) for index in range(first, last + 1)]
