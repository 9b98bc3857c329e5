"""From an archive's rows to a database."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from django.core.management import call_command
from django.db import DataError, IntegrityError, connection

from pitwall.backups import connecting, database, rows
from pitwall.backups.errors import Damaged
from pitwall.backups.folder import Folder
from pitwall.backups.manifest import Contents
from pitwall.backups.schema import Schema, applied_migrations

# The room that SQLite takes, with its indexes and its log, against the rows as text.
SQLITE_GROWTH = 3


@dataclass(frozen=True)
class Dump:
    schema: Schema
    tables: Mapping[str, Contents]
    folder: Folder

    @property
    def bytes_in_sqlite(self) -> int:
        return SQLITE_GROWTH * sum(self.folder.table(name).stat().st_size for name in self.tables)

    def load(self) -> None:
        """Inside `connecting.all_or_nothing`, where the database has none of the tables."""
        self.schema.create()
        for table in self.schema.tables:
            with _blaming(f"the rows of {table.name}"):
                database.fill(table, rows.read(table, self.folder.table(table.name)))
        with _blaming("its rows"):
            connection.check_constraints()
        self._number_on(self.schema)

    @contextmanager
    def on_trial(self) -> Iterator[None]:
        """Load it into a throwaway database, which is the default one for the block."""
        self.folder.require_room(self.bytes_in_sqlite)
        path = self.folder.root / "trial.sqlite3"
        with connecting.throwaway(path):
            with connecting.all_or_nothing():
                self.load()
            yield
        path.unlink()

    def migrated(self) -> "Dump":
        """The same data at this release's schema.

        It is migrated in SQLite, which holds any value as it is. An earlier schema on PostgreSQL
        may not: the first one's jsonb columns would reorder the keys of a race's state.
        """
        if self.schema.is_current:
            return self
        with self.on_trial():
            migrate()
            schema = Schema(applied_migrations())
            self._number_on(schema)  # SQLite forgets as it rebuilds a table.
            tables = {t.name: rows.dump(t, self.folder.table(t.name)) for t in schema.tables}
        return Dump(schema, tables, self.folder)

    def _number_on(self, schema: Schema) -> None:
        for table in schema.tables:
            if contents := self.tables.get(table.name):
                database.number_after(table, contents.last_id)


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError, OverflowError, UnicodeError) as error:
        cause = str(error).partition("\n")[0].removesuffix(".")  # The rest may quote a secret.
        raise Damaged(f"the database refuses {culprit} ({cause})") from None
