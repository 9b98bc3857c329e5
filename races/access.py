"""Who may see and run a race."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.current import Viewer, account_behind, league_limit
from accounts.models import User
from core.errors import Forbidden
from garage.models import Vehicle
from league.access import is_organiser, listed_leagues, organised_leagues, visible_leagues
from league.limits import within_limit
from league.models import League, Official, Sanction
from races.models import Circuit, Evidence, Import, LadderReport, Race, Report, Seat, Track


def races_of(viewer: Viewer) -> QuerySet[Race]:
    """The races in which the viewer has a seat, and their own friendlies outside any league."""
    viewer = account_behind(viewer)
    if viewer.pk is None:
        return Race.objects.none()
    # A union, because each part has an index and their OR would read every seat.
    seats = Seat.objects.order_by().values("race")
    hosted = Race.objects.filter(host=viewer.pk, league=None)
    own = seats.filter(user=viewer.pk).union(
        seats.filter(driver__user=viewer.pk), hosted.values("pk"), all=True
    )
    return within_limit(viewer, Race.objects.filter(pk__in=own))


def visible_races(viewer: Viewer) -> QuerySet[Race]:
    return _races(viewer, visible_leagues(viewer))


def races_of_vehicle(viewer: Viewer, vehicle: Vehicle) -> QuerySet[Race]:
    return visible_races(viewer).filter(pk__in=vehicle.seats.values("race"))


def may_see(viewer: Viewer, race: Race) -> bool:
    """As `visible_races`, with no query for a seat's own driver or a public league's race."""
    if league_limit(viewer) not in (None, race.league_id):
        return False
    if (race.league and race.league.is_public) or seat_of(account_behind(viewer), race):
        return True
    return visible_races(viewer).filter(pk=race.pk).exists()


def listed_races(viewer: Viewer) -> QuerySet[Race]:
    return _races(viewer, listed_leagues(viewer))


def _races(viewer: Viewer, leagues: QuerySet[League]) -> QuerySet[Race]:
    """Asked of each race. Given a list of leagues, SQLite would fetch and sort all their races."""
    in_sight = Exists(leagues.filter(pk=OuterRef("league")))
    return Race.objects.filter(in_sight) | races_of(viewer)


def is_invited(race: Race, invitation: str) -> bool:
    return bool(race.invitation) and constant_time_compare(race.invitation, invitation)


def seat_of(viewer: Viewer, race: Race, seats: Sequence[Seat] = ()) -> Seat | None:
    """A caller that has fetched the race's seats can give them."""
    if viewer.pk is None:
        return None
    return next((seat for seat in seats or race.seats.all() if seat.user_id == viewer.pk), None)


def runs(viewer: Viewer, race: Race) -> bool:
    """Organisers run their league's races, and hosts their own friendlies."""
    if race.round_id is None and viewer.pk is not None and race.host_id == viewer.pk:
        return True
    return race.league is not None and is_organiser(viewer, race.league)


def runners_of(races: Collection[Race]) -> dict[Race, set[int]]:
    """The ids of all the accounts for which `runs` holds."""
    offices = Official.objects.filter(
        league__in={race.league_id for race in races}, role=Official.Role.ORGANISER
    )
    organisers: defaultdict[int | None, set[int]] = defaultdict(set)
    for league_id, user_id in offices.values_list("league", "user"):
        organisers[league_id].add(user_id)
    return {
        race: organisers[race.league_id]
        | ({race.host_id} if race.host_id and race.round_id is None else set())
        for race in races
    }


def races_run_by(viewer: Viewer) -> QuerySet[Race]:
    own = Q(round=None, host__isnull=False, host=viewer.pk)
    return Race.objects.filter(own | Q(league__in=organised_leagues(viewer)))


def require_runs(actor: Viewer, race: Race) -> None:
    if not runs(actor, race):
        raise Forbidden(_("Only the race's host or an organiser can do that."))


def visible_tracks(viewer: Viewer) -> QuerySet[Track]:
    return Track.objects.filter(league__in=visible_leagues(viewer))


def visible_circuits(viewer: Viewer) -> QuerySet[Circuit]:
    return _circuits(visible_races(viewer), visible_tracks(viewer))


def listed_circuits(viewer: Viewer) -> QuerySet[Circuit]:
    return _circuits(listed_races(viewer), Track.objects.filter(league__in=listed_leagues(viewer)))


def circuits_of(league: League) -> QuerySet[Circuit]:
    return _circuits(league.races.all(), league.tracks.all())


def _circuits(races: QuerySet[Race], tracks: QuerySet[Track]) -> QuerySet[Circuit]:
    """Those that are shipped, and those of these races and tracks."""
    raced, kept = (Exists(rows.filter(circuit=OuterRef("key"))) for rows in (races, tracks))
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


def tables_of(viewer: Viewer) -> QuerySet[Race]:
    """The tables at which the viewer sits, in leagues that they are still in."""
    seats = Seat.objects.filter(driver__user__in=[viewer.pk], driver__left_at=None)
    return Race.objects.filter(pk__in=seats.values("race"), mode=Race.Mode.REPORTED)


def tables_run_or_driven_by(viewer: Viewer) -> QuerySet[Race]:
    """The viewer sees and sets their links to the game, and may add evidence to them."""
    organised = Q(league__in=organised_leagues(viewer), mode=Race.Mode.REPORTED)
    return Race.objects.filter(organised) | tables_of(viewer)


def takes_part_in(viewer: Viewer, race: Race | LadderReport) -> bool:
    """As a driver or an organiser, in a race that is not played on the site."""
    if isinstance(race, LadderReport):
        return raced_in(viewer, race) or is_organiser(viewer, race.league)
    return viewer.pk is not None and tables_run_or_driven_by(viewer).filter(pk=race.pk).exists()


def require_takes_part(actor: Viewer, race: Race | LadderReport) -> None:
    if not takes_part_in(actor, race):
        raise Forbidden(_("Only the drivers at this table and the organisers can do that."))


def drivers_in(report: LadderReport) -> QuerySet[User]:
    """The accounts of those whom it names, and who are still in the league."""
    members = report.lines.filter(driver__left_at=None)
    return User.objects.filter(pk__in=members.values("driver__user"))


def raced_in(viewer: Viewer, report: LadderReport) -> bool:
    return viewer.pk is not None and drivers_in(report).filter(pk=viewer.pk).exists()


def visible_ladder_reports(viewer: Viewer) -> QuerySet[LadderReport]:
    """One's own stay in sight after leaving the league, so that they can be withdrawn."""
    in_sight = Q(season__league__in=visible_leagues(viewer))
    return LadderReport.objects.filter(in_sight | Q(reporter__in=[viewer.pk]))


def visible_evidence(viewer: Viewer) -> QuerySet[Evidence]:
    """Whoever added it can always reach it, to remove it."""
    in_sight = Q(league__in=visible_leagues(viewer)) | Q(race__in=races_of(viewer))
    return Evidence.objects.filter(in_sight | Q(uploader__in=[viewer.pk]))


def visible_sanctions(viewer: Viewer) -> QuerySet[Sanction]:
    return Sanction.objects.filter(entry__season__league__in=visible_leagues(viewer))


def visible_imports(viewer: Viewer) -> QuerySet[Import]:
    return Import.objects.filter(league__in=organised_leagues(viewer))
