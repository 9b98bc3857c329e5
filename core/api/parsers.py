from collections.abc import Mapping
from typing import IO, Any

from rest_framework.parsers import JSONParser

from core.json_input import read_json


class BoundedJSONParser(JSONParser):
    most_bytes: int | None = None
    """In place of the site's own limit."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        return read_json(stream, self.most_bytes)
