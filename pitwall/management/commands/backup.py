from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from pitwall.backups.command import explained
from pitwall.backups.taking import back_up


class Command(BaseCommand):
    help = (
        "Write the database, the photos and the secret key to one archive. The site may be running."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the archive to write, such as club.tar.gz")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        with explained("No archive was written."):
            manifest = back_up(file, overwrite=overwrite, warn=self.stderr.write)
        self.stdout.write(f"Wrote {file}: {manifest}.")
