from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from pitwall.management.files import new_private_file
from pitwall.privacy.export import archive_of
from pitwall.privacy.management.accounts import account_named


class Command(BaseCommand):
    help = "Write all that the site holds about one person to a new ZIP file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("account", help="A username or an email address.")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, account: str, file: Path, **options: Any) -> None:
        user = account_named(account)
        with new_private_file(file) as archive:
            archive.writelines(archive_of(user))
        self.stdout.write(f"Wrote the data of {user.username} to {file}.")
