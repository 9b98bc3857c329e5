"""Cells as an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils.translation import gettext as _
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import column_index_from_string, get_column_letter

from core.errors import Problem
from core.rationing import rationed
from races.sheets import limits
from races.sheets.delimited import Cell
from races.sheets.header import Grid
from races.sheets.words import tidy

MOST_PARTS = 500
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})([0-9]{1,7})"[^<>]*(?<!/)><(?!/)')


def read_workbook(content: bytes) -> dict[str, Grid]:
    """Each visible tab's cells. A formula gives the value that was saved with it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(_unpacked(content), read_only=True, data_only=True)
            text = _TextMeter()
            tabs = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
            return {tab.title: _grid(tab, text) for tab in tabs}
    except Problem:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes.
        message = _("That is not an XLSX workbook, or it is damaged. Save it as XLSX or CSV.")
        raise limits.unreadable(message) from error


def write_workbook(title: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    book = Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = title, "A2"
    for row_number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = tab.cell(row_number, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # Never a formula, even if edited.
            if row_number == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows, strict=True), start=1):
        width = max(len(str(value or "")) for value in values)
        tab.column_dimensions[get_column_letter(column)].width = width + 3
    book.save(output := io.BytesIO())
    return output.getvalue()


def _unpacked(content: bytes) -> IO[bytes]:
    """An uncompressed copy, measured before the slow parser sees it."""
    output = io.BytesIO()
    with ZipFile(io.BytesIO(content)) as source, ZipFile(output, "w") as copy:
        parts = [part for part in source.infolist() if part.filename.endswith((".xml", ".rels"))]
        limits.require_within(len(parts), MOST_PARTS, _("parts"))
        size = sum(part.file_size for part in parts)
        limits.require_within(size, limits.MOST_UNPACKED_BYTES, _("bytes, unpacked,"))
        cells = []
        for part in {part.filename: part for part in parts}.values():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadZipFile
            with source.open(part) as stream:
                xml = stream.read(part.file_size)  # No more, even if the stated size is a lie.
            cells += _FILLED_CELL.findall(xml)
            copy.writestr(part.filename, xml)
    limits.require_shape(
        max((int(row) for _column, row in cells), default=0),
        max((column_index_from_string(column.decode()) for column, _row in cells), default=0),
        len(cells),
    )
    # A tab is read twice. Any more, and the workbook lists one part as tab after tab.
    return rationed(output, reads=20 * MOST_PARTS, size=3 * output.tell())


class _TextMeter:
    """Cells can share one long string, so their text is not bounded by the file's size."""

    length = 0

    def add(self, row: Sequence[object]) -> None:
        self.length += sum(len(value) for value in row if isinstance(value, str))
        limits.require_within(self.length, limits.MOST_UNPACKED_BYTES, _("bytes, unpacked,"))


def _grid(tab: Any, text: _TextMeter) -> Grid:
    # One row more than is allowed, since cells need not state where they are.
    rows = tab.iter_rows(
        max_row=limits.MOST_ROWS + 1, max_col=limits.MOST_COLUMNS, values_only=True
    )
    grid = [_texts(row, text) if row.count(None) < len(row) else [] for row in rows]
    while grid and not grid[-1]:
        grid.pop()
    limits.require_within(len(grid), limits.MOST_ROWS, _("rows"))
    return grid


def _texts(row: Sequence[object], text: _TextMeter) -> list[str]:
    text.add(row)
    cells = ["" if value is None else tidy(str(value)) for value in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells
