"""Model fields that behave alike on SQLite and PostgreSQL."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models.functions import Cast
from pydantic_core import from_json


class VerbatimJSONField(models.JSONField):
    """JSON that comes back as it was saved, for whatever the rules read or a page lists.

    It is stored as text, because PostgreSQL's jsonb sorts an object's keys and rewrites numbers
    (-0.0 as 0.0, 1e22 as an integer). Either could make a race part from its replay.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str:
        return json.dumps(value, cls=self.encoder, allow_nan=False)

    def get_transform(self, name: str) -> Any:
        transform: Any = super().get_transform(name)
        return lambda column: transform(Cast(column, models.JSONField()))


class BulkyJSONField(VerbatimJSONField):
    """For JSON of the site's own making, of which a page reads megabytes. It parses faster."""

    def from_db_value(self, value: Any, expression: Any, connection: BaseDatabaseWrapper) -> Any:
        return value and from_json(value)
