"""Telling drivers that a race waits for them.

A sweep reads it off the seats, so a turn pays only for withdrawing the reminder that it answers.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.faults import contained
from inbox.kinds import REMINDERS, Kind
from inbox.models import Notice
from inbox.services import notify, withdraw_reminders
from races.models import Race, Seat

NEAR_SHARE = 0.25
NEAR_AT_MOST = timedelta(hours=12)

Reminder = tuple[int | None, str, str]
"""A notice's user, kind and key."""


def stop_reminding(race: Race, seats: Collection[Seat]) -> None:
    if user_ids := [seat.user_id for seat in seats if seat.user_id]:
        withdraw_reminders(user_ids, _key(race.pk))


def update_reminders() -> None:
    """Leave each awaited person one reminder a race, and nobody else any."""
    if _needed().keys() == _standing().keys():
        return
    # Only now take the write lock, and look again under it.
    with transaction.atomic():
        needed, standing = _needed(), _standing()
        Notice.objects.filter(pk__in=[standing[it] for it in standing.keys() - needed]).delete()
        for reminder, seat in needed.items():
            if reminder not in standing:
                with contained("remind seat", seat.pk), transaction.atomic():
                    _remind(seat, Kind(reminder[1]))


def _key(race_id: int) -> str:
    return f"race:{race_id}"


def _awaited() -> QuerySet[Seat]:
    seats = Seat.objects.filter(
        race__status=Race.Status.RUNNING,
        race__mode=Race.Mode.ONLINE,
        awaited_in_round__isnull=False,
        user__is_active=True,
    )
    return seats.select_related("user", "race__league").defer("race__state", "race__config")


def _needed() -> dict[Reminder, Seat]:
    now = timezone.now()
    return {
        (seat.user_id, _kind(seat, now), _key(seat.race_id)): seat
        for seat in _awaited()
        if seat.late_in_round != seat.awaited_in_round
    }


def _standing() -> dict[Reminder, int]:
    rows = Notice.objects.filter(kind__in=REMINDERS).values_list("user", "kind", "key", "pk")
    return {(user, kind, key): pk for user, kind, key, pk in rows}


def _kind(seat: Seat, now: datetime) -> Kind:
    allowed = timedelta(minutes=seat.race.turn_minutes or 0)
    is_near = seat.due_at and seat.due_at - now <= min(allowed * NEAR_SHARE, NEAR_AT_MOST)
    return Kind.DEADLINE_NEAR if is_near else Kind.YOUR_TURN


def _remind(seat: Seat, kind: Kind) -> None:
    race = seat.race
    notify(
        seat.user,
        kind,
        about=race.name,
        link=race.get_absolute_url(),
        key=_key(race.pk),
        due_at=seat.due_at,
        time_zone=race.league.time_zone if race.league else "UTC",
    )
