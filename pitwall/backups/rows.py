"""A table as a file with one JSON array for each row."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from pitwall.backups import database
from pitwall.backups.errors import BackupError, Damaged
from pitwall.backups.folder import Folder, with_parents
from pitwall.backups.manifest import Contents, Manifest
from pitwall.backups.schema import Schema, Table
from pitwall.backups.values import Codec, codec_of

MOST_ROW_BYTES = 16 * 10**6
MOST_MISFITS_SHOWN = 20

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dump(table: Table, path: Path) -> Contents:
    codecs = _codecs(table)
    count = 0
    with with_parents(path).open("wb") as file:
        for row in database.select(table, list(table.columns)):
            pairs = zip(codecs, row, strict=True)
            values = [None if value is None else codec.to_json(value) for codec, value in pairs]
            if file.write(f"{_encode(values)}\n".encode()) > MOST_ROW_BYTES:
                raise BackupError(f"Row {row[0]} of {table.name} is too large for an archive.")
            count += 1
    return Contents(columns=list(table.columns), rows=count, last_id=database.last_id(table))


def read(table: Table, path: Path) -> Iterator[list[Any]]:
    """Rows that are ready to insert."""
    codecs = _codecs(table)
    with path.open("rb") as file:
        for number, line in enumerate(iter(lambda: file.readline(MOST_ROW_BYTES), b""), 1):
            try:
                row = _decode(codecs, line)
            except (ValueError, OverflowError, RecursionError):
                raise Damaged(f"line {number} of {path.name} is not a row of its table") from None
            yield row


def file_names(schema: Schema, folder: Folder) -> Iterator[str]:
    for table in schema.tables:
        if places := [list(table.columns).index(column) for column in table.file_columns]:
            for row in read(table, folder.table(table.name)):
                yield from filter(None, (row[place] for place in places))


def check(schema: Schema, manifest: Manifest, folder: Folder) -> None:
    """That the rows are those of this schema, and that the manifest counts them and their files."""
    expected = {table.name: list(table.columns) for table in schema.tables}
    found = {name: contents.columns for name, contents in manifest.tables.items()}
    for name in sorted(expected | found):
        if expected.get(name) != found.get(name):
            raise Damaged(f"the table {name!r:.80} is not as its migrations leave it")
    for table in schema.tables:
        count, due = sum(1 for _ in read(table, folder.table(table.name))), manifest.tables
        if count != due[table.name].rows:
            raise Damaged(f"{table.name} has {count} rows, not {due[table.name].rows}")
    lost = sum(not folder.file(name).is_file() for name in file_names(schema, folder))
    if lost != manifest.lost_files:
        raise Damaged(f"it lacks {lost} of the files that its rows name")


def check_fit_for_postgresql(schema: Schema, folder: Folder) -> None:
    misfits = (each for table in schema.tables for each in _misfits(table, folder))
    if shown := list(islice(misfits, MOST_MISFITS_SHOWN)):
        if more := sum(1 for _ in misfits):
            shown.append(f"and {more} more")
        listed = "".join(f"  {line}\n" for line in shown)
        raise BackupError(
            f"PostgreSQL cannot hold these values:\n{listed}"
            "Correct them on the SQLite site, and back it up again."
        )


def _misfits(table: Table, folder: Folder) -> Iterator[str]:
    codecs = _codecs(table)
    for row in read(table, folder.table(table.name)):
        for column, codec, value in zip(table.columns, codecs, row, strict=True):
            try:
                problem = value is not None and codec.misfit(value)
            except (ValueError, RecursionError):
                problem = "is not JSON"
            if problem:
                yield f"table {table.name}, {table.key} {row[0]!r:.50}, column {column}: {problem}"


def _codecs(table: Table) -> list[Codec]:
    return [codec_of(column) for column in table.columns.values()]


def _decode(codecs: list[Codec], line: bytes) -> list[Any]:
    values = json.loads(line)
    if not isinstance(values, list) or not line.endswith(b"\n"):
        raise ValueError
    for place, (codec, value) in enumerate(zip(codecs, values, strict=True)):
        if type(value) is codec.json_type:
            values[place] = codec.from_json(value)
        elif value is not None or place == 0:  # SQLite would make up a missing primary key.
            raise ValueError
    return values
