"""Making sheets and importing them."""

import io

from openpyxl import Workbook

from league.classification import counted
from races.services.imports import import_sheet
from races.sheets.loading import load


def workbook(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(output := io.BytesIO())
    return output.getvalue()


def bring_in(organiser, season, content, **options):
    cells = load(content.encode() if isinstance(content, str) else content)
    return import_sheet(organiser, season, cells, **options)


def results_of(season):
    names = dict(season.entries.values_list("pk", "driver__name"))
    return [(c.round_number, names[c.entry_id], c.place or c.status) for c in counted(season)]
