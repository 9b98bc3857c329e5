from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from core.errors import Problem
from league.models import League
from pitwall.management.files import new_private_file
from pitwall.transfer.exporting import write_archive


class Command(BaseCommand):
    help = "Write a whole league to a new ZIP file, which any Pitwall site can import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("league", help="Its slug: the name in its address.")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, league: str, file: Path, **options: Any) -> None:
        found = League.objects.filter(slug=league).first()
        if found is None:
            raise CommandError(f"No league has the address /leagues/{league}/.")
        try:
            with new_private_file(file) as archive:
                write_archive(found, archive)
        except Problem as problem:
            file.unlink()
            raise CommandError(problem.message) from problem
        self.stdout.write(f"Wrote {found} to {file}.")
