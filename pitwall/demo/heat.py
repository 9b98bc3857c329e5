"""The demo's Heat league: a finished season, and a running one that waits for the demo driver."""

from accounts.models import User
from garage.models import Vehicle
from garage.services.vehicles import add_vehicle
from league.models import Entry, League, Round, Season
from league.services.drivers import add_guest, join_league
from league.services.leagues import found_league
from league.services.results import Line
from league.services.seasons import create_season, finish_season, start_season
from pitwall.demo.club import Cast, enter, photograph, play, weekly_rounds
from pitwall.demo.pictures import Livery, racing_car
from races.models import Race
from races.services.hosting import Setup, create_round_race, start_race
from races.services.results import report_race

# Driver, vehicle and livery. The first is the demo driver's, and the last a guest's.
FIELD = [
    ("Demo Driver", "Scarlet Special", Livery("#c8281e", "#f5f0e0", 1)),
    ("Demo Blue", "Cobalt Comet", Livery("#1d5fc4", "#f5f0e0", 2)),
    ("Demo Yellow", "Mustard Missile", Livery("#eab513", "#1c1f26", 3)),
    ("Demo Green", "Moss Monoposto", Livery("#176b3a", "#eab513", 4)),
    ("Demo Guest", "Silver Sliver", Livery("#b9c0ca", "#c8281e", 5)),
]
STORY = "Demo data. A real story would tell how the model was stripped, converted and painted."
CIRCUITS = {"usa": "United States", "italy": "Italy", "france": "France"}


def seed(cast: Cast) -> None:
    league = found_league(
        cast.organiser,
        name="Demo Racing Club",
        description="Demo data: a club that races Heat, online and at the table.",
        time_zone="Europe/Budapest",
    )
    owners = [cast.driver, *cast.rivals[: len(FIELD) - 2], None]
    *vehicles, guest_vehicle = [
        _vehicle(cast, league, owner, *figures)
        for owner, figures in zip(owners, FIELD, strict=True)
    ]
    _finished_season(cast, league, vehicles)
    _running_season(cast, league, vehicles, guest_vehicle)


def _vehicle(
    cast: Cast, league: League, owner: User | None, driver_name: str, name: str, livery: Livery
) -> Vehicle:
    keeper = owner or cast.organiser
    if owner:
        driver = join_league(owner, league, driver_name)
    else:
        driver = add_guest(keeper, league, driver_name)
    vehicle = add_vehicle(keeper, driver, name=name, game="heat", story=STORY)
    photograph(keeper, vehicle, [racing_car(livery), racing_car(livery, mirrored=True)])
    return vehicle


def _finished_season(cast: Cast, league: League, vehicles: list[Vehicle]) -> None:
    season, entries = _season(cast, league, "Demo Cup I", vehicles)
    rounds = weekly_rounds(cast.organiser, season, CIRCUITS.values(), first=-8)
    for round, circuit in zip(rounds, CIRCUITS, strict=True):
        play(_started(cast, round, entries, Setup(options={"circuit": circuit, "laps": 1})))
    finish_season(cast.organiser, season)


def _running_season(
    cast: Cast, league: League, vehicles: list[Vehicle], guest_vehicle: Vehicle
) -> None:
    season, entries = _season(cast, league, "Demo Cup II", vehicles)
    enter(cast.organiser, season, guest_vehicle, judge=None)
    names = ["Club night", "Great Britain", "Finale"]
    at_table, online, _finale = weekly_rounds(cast.organiser, season, names, first=-1)
    order = [*entries[1:3], entries[0], *entries[3:]]
    lines = [Line(entry, "finished", place) for place, entry in enumerate(order, start=1)]
    report_race(cast.organiser, at_table, lines)
    # The rivals cannot log in, so the demo driver races the autopilot.
    setup = Setup(options={"circuit": "great-britain", "laps": 1}, cars=5)
    play(_started(cast, online, entries[:1], setup), until_awaited=cast.driver)


def _season(
    cast: Cast, league: League, name: str, vehicles: list[Vehicle]
) -> tuple[Season, list[Entry]]:
    organiser = cast.organiser
    season = create_season(
        organiser, league, name=name, game="heat", requires_approved_vehicle=True
    )
    entries = [
        enter(vehicle.driver.user or organiser, season, vehicle, judge=organiser)
        for vehicle in vehicles
    ]
    return start_season(organiser, season), entries


def _started(cast: Cast, round: Round, entries: list[Entry], setup: Setup) -> Race:
    return start_race(cast.organiser, create_round_race(cast.organiser, round, setup, entries))
