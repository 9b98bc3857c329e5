"""Steps that several writes share."""

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _

from core.errors import Conflict, Invalid
from core.queue import nudge
from league.models import Season


def lock(row: Model) -> None:
    """Hold a row until the transaction ends, and bring the caller's copy of it up to date."""
    row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update())


def lock_unfinished(season: Season) -> None:
    lock(season)
    if season.status == Season.Status.FINISHED:
        message = _("%(season)s is finished. An organiser can reopen it.")
        raise Conflict("season_finished", message % {"season": season.name})


def validate(row: Model, *fields: str) -> None:
    """Hold the named fields to what the model declares: length, choices, blank or not."""
    others = [field.name for field in row._meta.fields if field.name not in fields]
    try:
        row.clean_fields(exclude=others)
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Invalid("invalid", " ".join(messages), field=field) from None


def mark_standings_stale(season: Season) -> None:
    season.standings_stale = True
    season.save(update_fields=["standings_stale"])
    nudge("league.tasks.update_standings", season.pk)
