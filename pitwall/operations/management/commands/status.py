import json
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from pitwall.operations import dependencies
from pitwall.operations.status import Status, status


class Command(BaseCommand):
    help = "Show overdue work. Exits with 1 if there is any, or 2 if the database cannot be used."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json", help="print JSON")

    def handle(self, *args: Any, as_json: bool, **options: Any) -> None:
        found = status(dependencies.states(least_patience=10))
        if as_json:
            report = {"ok": found.is_sound, **asdict(found)}
            self.stdout.write(json.dumps(report, cls=DjangoJSONEncoder))
        else:
            self.stdout.write("\n".join(_lines(found)))
        database = found.dependencies["database"]
        if not database.is_sound:
            is_behind = database == dependencies.State.UNMIGRATED
            advice = "Run `pitwall migrate`." if is_behind else "Check it, and DATABASE_URL."
            raise CommandError(f"The database is {database}. {advice}", returncode=2)
        if not found.is_sound:
            raise CommandError("Something is overdue or failing: see the lines marked with !.")


def _lines(found: Status) -> Iterator[str]:
    for name, state in found.dependencies.items():
        yield _line(name, state, is_bad=not state.is_sound)
    for sweep in found.sweeps:
        ran = f"ran {_age(sweep.last_ran)} ago" if sweep.last_ran else "has never run"
        yield _line(sweep.task, ran, is_bad=sweep.is_overdue)
    if found.sweep_advice:
        yield f"    {found.sweep_advice}"
    for backlog in found.work:
        text = f"{backlog.waiting} waiting, {backlog.overdue} overdue"
        if backlog.oldest_since:
            text += f"; oldest: {backlog.oldest}, for {_age(backlog.oldest_since)}"
        yield _line(backlog.label, text, is_bad=backlog.overdue > 0)
        if backlog.advice:
            yield f"    {backlog.advice}"


def _line(name: str, text: str, *, is_bad: bool) -> str:
    return f"{'!' if is_bad else ' '} {name:<30}{text}"


def _age(moment: datetime) -> str:
    return str(abs(timezone.now() - moment)).partition(".")[0]
