import json
import logging
from datetime import UTC, datetime

from django.http import HttpRequest

from pitwall.operations.logs.context import Fields, describe, request_fields
from pitwall.operations.logs.redaction import redact


class Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class JsonLines(logging.Formatter):
    """One object a line. A call adds to it with `extra={"fields": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line: Fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": redact(record.getMessage()),
            "process": record.process,
            **describe.get()(),
            **_given_by_library(record),
            **getattr(record, "fields", {}),
        }
        if "arguments" in line:
            line["arguments"] = redact(str(line["arguments"]))
        if record.exc_info and record.exc_info[0]:
            line["exception"] = record.exc_info[0].__name__
            line["traceback"] = redact(self.formatException(record.exc_info))
        return json.dumps({k: v for k, v in line.items() if v is not None}, default=str)


def _given_by_library(record: logging.LogRecord) -> Fields:
    """Django and Celery report a failure once the request or the task is over."""
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return request_fields(request) | {"status": getattr(record, "status_code", None)}
    if record.name.startswith("celery.") and isinstance(task := vars(record).get("data"), dict):
        return {"task": task.get("name"), "task_id": task.get("id"), "arguments": task.get("args")}
    return {}
