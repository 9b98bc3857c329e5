"""What an archive says about itself. A change to the format needs a new `VERSION`."""

import json
from typing import Annotated, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from pitwall.backups.errors import BackupError, Damaged

FORMAT = "pitwall-backup"
VERSION = 1
NOT_AN_ARCHIVE = "This is not a Pitwall backup."

Count = Annotated[int, Field(ge=0, lt=2**63)]
Migration = tuple[str, str]


class Contents(BaseModel):
    """Of one table."""

    model_config = ConfigDict(extra="forbid", strict=True)

    columns: list[str]
    rows: Count
    last_id: Count
    """The highest ever given out. The audit trail and old links still name deleted rows."""


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    format: str = FORMAT
    version: int = VERSION
    taken_at: AwareDatetime
    database: str
    secret_key: str = Field(min_length=1, repr=False)
    migrations: list[Migration] = Field(min_length=1)
    tables: dict[str, Contents]
    table_bytes: Count
    files: Count
    file_bytes: Count
    lost_files: Count
    """How many files the rows name that the site's storage no longer had."""

    @classmethod
    def parse(cls, text: bytes) -> Self:
        try:
            found = json.loads(text)
        except (ValueError, RecursionError):
            raise Damaged("its manifest is not JSON") from None
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise BackupError(NOT_AN_ARCHIVE)
        if (version := found.get("version")) != VERSION:
            raise BackupError(
                f"The archive has format version {version!r:.20}, and this Pitwall reads version "
                f"{VERSION}. Upgrade Pitwall to restore it."
            )
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise Damaged(f"its manifest is wrong at {place!r:.100} ({first['msg']})") from None

    def __str__(self) -> str:
        rows = sum(table.rows for table in self.tables.values())
        taken = f"{self.taken_at:%Y-%m-%d %H:%M %Z}"
        return f"{rows:,} rows and {self.files:,} photo files, as of {taken}"
