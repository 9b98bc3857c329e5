"""Cells as text: CSV, TSV and what a spreadsheet puts on the clipboard."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice

from django.utils.translation import gettext as _

from races.sheets.header import ROWS_SEARCHED, Grid, find_header
from races.sheets.limits import MOST_COLUMNS, in_row, require_shape, unreadable
from races.sheets.words import tidy

Cell = str | int | Decimal | None

SEPARATORS = "\t;,|:~^ "
_END = "\ue000"
_FORMULA = re.compile(r"'*[=+\-@]")


def read_text(text: str) -> Grid:
    text = re.sub(r"(?m)^(```\w*|\|?( ?:?-{3,}:? ?\|)+.*)\r?$", "", text).rstrip()
    if told := re.match(r'"?sep=(.)"?(?=[\r\n])', text, re.IGNORECASE):
        separator, text = told[1], text[told.end() :]
    else:
        separator = _separator(text)
    if separator == " " and re.search(r"\S  +\S", text):
        separator, text = "\t", re.sub("  +", "\t", text)
    text = text.rstrip(f"{separator} \r\n")
    grid: Grid = []
    cells = 0
    # An unclosed quote swallows the rest of the file, and with it the mark at the end.
    for row in _rows(f"{text}\n{_END}", separator):
        if row == [_END]:
            return grid
        cells += len(row) - row.count("")
        require_shape(len(grid) + 1, len(row) if any(row[MOST_COLUMNS:]) else 0, cells)
        grid.append([_unguarded(tidy(cell)) for cell in row[:MOST_COLUMNS]] if any(row) else [])
    raise unreadable(in_row(len(grid), _("A quotation mark is opened and never closed.")))


def write_text(rows: Iterable[Sequence[Cell]], separator: str) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which reading removes."""

    def written(cell: Cell) -> str:
        if not isinstance(cell, str):
            number = "" if cell is None else f"{Decimal(cell).normalize():f}"
            return number.replace(".", ",") if separator == ";" else number
        cell = f"'{cell}" if _FORMULA.match(cell) else cell
        # `csv` would quote only its own separator, but Excel may split at another.
        return '"{}"'.format(cell.replace('"', '""')) if re.search('[",;]', cell) else cell

    return "".join(separator.join(map(written, row)) + "\r\n" for row in rows)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _separator(text: str) -> str:
    """The one that makes the best header. Counting would be misled by titles and names."""
    top = text[:20_000]

    def fit(separator: str) -> tuple[bool, int, int]:
        rows = islice(filter(any, _rows(top, separator)), ROWS_SEARCHED)
        found = find_header([row[:MOST_COLUMNS] for row in rows], {})
        known = len(found[1].used) if found else 0
        is_prose = separator in ": "
        if not found or (is_prose and known < 2):
            return False, 0, 0
        return known > 1 and not is_prose, known, len(found[1].cells)

    return max((each for each in SEPARATORS if each == "\t" or each in top), key=fit)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        cause = _("A cell is far too long. Is a quotation mark left open?")
        raise unreadable(in_row(reader.line_num, cause)) from None
