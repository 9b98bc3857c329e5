import csv
import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from core.errors import Problem
from races.sheets.decoding import ENCODINGS
from races.sheets.limits import MOST_BYTES
from races.sheets.loading import load
from races.sheets.reading import read_sheet


class Command(BaseCommand):
    help = "Print the results that an import would read from a sheet. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--preview", metavar="FILE", required=True, help="CSV, TSV or XLSX")
        parser.add_argument("--round", type=int, help="for a sheet that names no round")
        parser.add_argument("--encoding", choices=list(ENCODINGS), default="")
        parser.add_argument("--tab", default="", help="of a workbook that has several")

    def handle(self, *args: Any, preview: str, **options: Any) -> None:
        try:
            with Path(preview).open("rb") as file:
                content = file.read(MOST_BYTES + 1)
            cells = load(content, encoding=options["encoding"], tab=options["tab"])
            sheet = read_sheet(cells, round=options["round"])
        except OSError as error:
            raise CommandError(f"Cannot read {preview}: {error.strerror}.") from None
        except Problem as problem:
            raise CommandError("\n".join([problem.message, *problem.reasons])) from None
        if not sheet.finishes:
            raise CommandError("The sheet has no results. It needs a Place column, or R1, R2...")
        for note in sheet.notes:
            self.stderr.write(note, style_func=str)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        output = csv.writer(self.stdout, lineterminator="\n")
        output.writerow(["round", "driver", "place", "status"])
        for finish in sorted(sheet.finishes, key=lambda finish: finish.order):
            output.writerow([finish.round, finish.who.name, finish.place, finish.status])
