"""A benchmark's figures, and the table in which they are printed."""

import sys
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

HEADINGS = ("Work", "Measured", "Baseline", "Target", "Holds")
WIDTHS = (38, 26, 26, 22, 5)


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    baseline: str
    target: str
    holds: bool


def table(figures: Sequence[Figure]) -> str:
    rows = [HEADINGS, tuple("-" * width for width in WIDTHS)]
    rows += [
        (f.work, f.measured, f.baseline, f.target, "yes" if f.holds else "NO") for f in figures
    ]
    return "\n".join(line for row in rows for line in _lines(row))


def report(figures: Sequence[Figure]) -> None:
    """Print the figures, and exit with an error if one misses its target."""
    print(table(figures), flush=True)
    if not all(figure.holds for figure in figures):
        sys.exit(1)


def _lines(row: Sequence[str]) -> list[str]:
    cells = map(textwrap.wrap, row, WIDTHS)
    return [
        "  ".join(map(str.ljust, parts, WIDTHS)).rstrip()
        for parts in zip_longest(*cells, fillvalue="")
    ]
