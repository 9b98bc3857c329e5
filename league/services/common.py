"""Steps that several writes share."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db.models import ForeignObjectRel, Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from core.errors import Conflict, Invalid
from core.queue import nudge
from league.models import Season


def lock(row: Model) -> None:
    """Hold a row until the transaction ends, and bring the caller's copy of it up to date."""
    try:
        row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update())
    except ObjectDoesNotExist:
        raise Conflict("removed", _("That has just been removed.")) from None


def lock_unfinished(season: Season) -> None:
    lock(season)
    if season.is_finished:
        message = _("%(season)s is finished. An organiser can reopen it.")
        raise Conflict("season_finished", message % {"season": season.name})


def assign(row: Model, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        setattr(row, name, value.strip() if isinstance(value, str) else value)
    validate(row, *values)


def validate(row: Model, *fields: str) -> None:
    """Hold the named fields to what the model declares: length, choices, blank or not."""
    try:
        row.clean_fields(exclude=[f.name for f in row._meta.fields if f.name not in fields])
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Invalid("invalid", " ".join(messages), field=field) from None


def references_to(row: Model) -> Iterator[tuple[str, QuerySet[Any]]]:
    """Each foreign key to a row, with the rows that use it, even in apps that import this one."""
    for relation in row._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            key = relation.field.name
            yield key, relation.field.model._base_manager.filter(**{key: row})


def mark_standings_stale(season: Season) -> None:
    season.standings_stale, season.changed_at = True, timezone.now()
    season.save(update_fields=["standings_stale", "changed_at"])
    nudge("league.tasks.update_standings", season.pk)


def checked_reason(reason: str) -> str:
    """A ruling is public, and must say why."""
    if not 0 < len(reason.strip()) <= 200:
        raise Invalid("invalid", _("Give a reason, of up to 200 characters."), field="reason")
    return reason.strip()
