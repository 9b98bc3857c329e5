"""From a file of any kind to its cells."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import IO

from django.utils.translation import gettext as _

from races.sheets.decoding import decode
from races.sheets.delimited import read_text, write_text
from races.sheets.header import Grid, find_header
from races.sheets.limits import MOST_BYTES, MOST_TEXT_BYTES, require_within, unreadable
from races.sheets.words import name_key
from races.sheets.workbook import read_workbook

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class Cells:
    """`notes` tell of whatever had to be inferred."""

    grid: Grid
    notes: list[str] = field(default_factory=list)

    def as_text(self) -> str:
        """The same rows as if pasted, which is how a page carries them from step to step."""
        text = write_text(self.grid, "\t")
        require_within(len(text.encode()), MOST_TEXT_BYTES, _("bytes of text"))
        return text


def load(content: bytes, *, encoding: str = "", tab: str = "") -> Cells:
    """The content says what kind of file it is. Its name is not asked."""
    require_within(len(content), MOST_BYTES, _("bytes"))
    if content.startswith(_OLD_EXCEL):
        raise unreadable(_("That workbook is an old XLS or has a password. Save it as XLSX."))
    if content.startswith(_ZIP):
        return _one_tab(read_workbook(content), tab)
    text, notes = decode(content, encoding)
    return Cells(read_text(text), notes)


def _one_tab(tabs: Mapping[str, Grid], wanted: str) -> Cells:
    filled = {name: grid for name, grid in tabs.items() if grid}
    names = {"tabs": ", ".join(filled)}
    if wanted:
        for name, grid in filled.items():
            if name_key(name) == name_key(wanted):
                return Cells(grid)
        raise unreadable(_("There is no such tab. The workbook has: %(tabs)s.") % names)
    if len(filled) < 2:
        return Cells(next(iter(filled.values()), []))
    chosen = max(filled, key=lambda name: _promise(filled[name]))
    note = _("Of the tabs %(tabs)s, only “%(tab)s” was read. Name another tab to read that one.")
    return Cells(filled[chosen], [note % (names | {"tab": chosen})])


def _promise(grid: Grid) -> tuple[bool, ...]:
    found = find_header(grid, {})
    if found is None:
        return ()
    header = found[1]
    return "round" in header.columns, bool(header.rounds), "place" in header.columns


def load_either(file: IO[bytes] | None, cells: str, *, encoding: str = "", tab: str = "") -> Cells:
    """A file if one was sent, or else pasted cells."""
    if file is None:
        return load(cells.encode(), encoding="utf-8")
    return load(file.read(MOST_BYTES + 1), encoding=encoding, tab=tab)
