"""Who may see and run a race, and which parts of its log."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.current import Viewer
from accounts.models import User
from core.errors import Forbidden
from league.access import is_organiser, visible_leagues
from league.models import League, Official, Sanction
from races.models import Action, Circuit, Course, Event, Race, Report, Seat
from rules.game import REFEREE


def races_of(viewer: Viewer) -> QuerySet[Race]:
    """The races in which the viewer has a seat, and their own friendlies outside any league."""
    if viewer.pk is None:
        return Race.objects.none()
    seated = Seat.objects.filter(Q(user=viewer.pk) | Q(driver__user=viewer.pk))
    return Race.objects.filter(Q(pk__in=seated.values("race")) | Q(host=viewer.pk, league=None))


def visible_races(viewer: Viewer) -> QuerySet[Race]:
    return Race.objects.filter(league__in=visible_leagues(viewer)) | races_of(viewer)


def is_invited(race: Race, invitation: str) -> bool:
    return bool(race.invitation) and constant_time_compare(race.invitation, invitation)


def seat_of(viewer: Viewer, race: Race) -> Seat | None:
    if viewer.pk is None:
        return None
    return next((seat for seat in race.seats.all() if seat.user_id == viewer.pk), None)


def acting_seat(viewer: Viewer, race: Race) -> int | None:
    """The seat that the viewer plays. At a table only the referee acts, whoever is seated."""
    if race.is_refereed:
        return REFEREE if runs(viewer, race) else None
    seat = seat_of(viewer, race)
    return seat.number if seat else None


def require_acting_seat(actor: Viewer, race: Race) -> int:
    seat = acting_seat(actor, race)
    if seat is None and race.is_refereed:
        raise Forbidden(_("Only the Game Master acts in a race that is refereed at a table."))
    if seat is None:
        raise Forbidden(_("You have no seat in this race."))
    return seat


def runs(viewer: Viewer, race: Race) -> bool:
    """Organisers run their league's races, and hosts their own friendlies."""
    if race.round_id is None and viewer.pk is not None and race.host_id == viewer.pk:
        return True
    return race.league is not None and is_organiser(viewer, race.league)


def races_run_by(viewer: Viewer) -> QuerySet[Race]:
    offices = Official.objects.filter(user=viewer.pk, role=Official.Role.ORGANISER)
    own = Q(round=None, host__isnull=False, host=viewer.pk)
    return Race.objects.filter(own | Q(league__in=offices.values("league")))


def require_runs(actor: Viewer, race: Race) -> None:
    if not runs(actor, race):
        raise Forbidden(_("Only the race's host or an organiser can do that."))


def visible_events(race: Race, seat: int | None) -> QuerySet[Event]:
    public = Q(is_secret=False)
    return race.events.filter(public if seat is None else public | Q(seat=seat))


def visible_actions(race: Race, seat: int | None) -> QuerySet[Action]:
    """An action can hold a plan or name cards, so others' stay hidden until the finish."""
    if race.status == Race.Status.FINISHED:
        return race.actions.all()
    return race.actions.none() if seat is None else race.actions.filter(seat=seat)


def visible_courses(viewer: Viewer) -> QuerySet[Course]:
    return Course.objects.filter(league__in=visible_leagues(viewer))


def visible_circuits(viewer: Viewer) -> QuerySet[Circuit]:
    return _circuits(visible_races(viewer), visible_courses(viewer))


def circuits_of(league: League) -> QuerySet[Circuit]:
    return _circuits(league.races.all(), league.courses.all())


def _circuits(races: QuerySet[Race], courses: QuerySet[Course]) -> QuerySet[Circuit]:
    """Those that are shipped, and those of these races and tracks."""
    raced, kept = (Exists(rows.filter(circuit=OuterRef("key"))) for rows in (races, courses))
    return Circuit.objects.filter(Q(is_shipped=True) | raced | kept)


def drivers_at(race: Race) -> QuerySet[User]:
    """The accounts of those seated, including a guest who has claimed their record since."""
    seats = race.seats.all()
    return User.objects.filter(
        Q(pk__in=seats.values("user")) | Q(pk__in=seats.values("driver__user"))
    )


def sits_in(viewer: Viewer, race: Race) -> bool:
    return viewer.pk is not None and drivers_at(race).filter(pk=viewer.pk).exists()


def visible_reports(viewer: Viewer) -> QuerySet[Report]:
    return Report.objects.filter(race__in=visible_races(viewer))


def visible_sanctions(viewer: Viewer) -> QuerySet[Sanction]:
    return Sanction.objects.filter(entry__season__league__in=visible_leagues(viewer))
