"""A club whose seasons are raced through the API, at a pace that a test sets."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from testbed.players import PatientPerson
from testbed.processes import wait_for

DRIVERS = 4
OPTIONS = {"heat": {"circuit": "usa", "laps": 1}, "kessel": {"laps": 2, "round_limit": 7}}
ORDERS = {"cool": "all", "boost": "safe", "adrenaline": 0, "slipstream": 0, "discard": []}


class Driver(PatientPerson):
    def decide(self, race):
        """Standing orders cut a Heat race to a third of its requests."""
        submission = super().decide(race)
        if submission and submission["action"]["type"] == "plan":
            submission["action"]["orders"] = ORDERS
        return submission


class Club:
    def __init__(self, webs):
        self.organiser = organiser = PatientPerson(webs, "organiser")
        self.drivers = [Driver(webs, f"driver{number}") for number in range(DRIVERS)]
        league = organiser.post("leagues/", name="Fault League", time_zone="UTC")["id"]
        self.seasons, self.entries = {}, {}
        for game in OPTIONS:
            season = organiser.post("seasons/", league=league, name=game, game=game)["id"]
            self.seasons[game] = season
            self.entries[game] = {
                driver.post("entries/", season=season)["id"]: driver for driver in self.drivers
            }

    def setbacks(self):
        return [each for person in [self.organiser, *self.drivers] for each in person.setbacks]

    def forget_setbacks(self):
        for person in [self.organiser, *self.drivers]:
            person.setbacks.clear()


class Table:
    """A new round's race between the drivers and one autopilot.

    They take only as many decisions as are allowed, so a slow test cannot miss the race.
    """

    def __init__(self, club, game):
        self.organiser, entries = club.organiser, club.entries[game]
        round = self.organiser.post("rounds/", season=club.seasons[game], name="Round")["id"]
        setup = {"options": OPTIONS[game], "cars": DRIVERS + 1, "turn_minutes": 60}
        self.id = self.organiser.post("races/", round=round, entries=list(entries), **setup)["id"]
        seats = self.organiser.post(f"races/{self.id}/start/")["seats"]
        self.people = {seat["number"]: entries[seat["entry"]] for seat in seats if seat["entry"]}
        self.allowed = self.taken = 0

    def look(self):
        """The race's status, and the people whom it waits for."""
        shown = self.organiser.get(f"races/{self.id}/view/")
        return shown["status"], [self.people[at] for at in shown["awaited"] if at in self.people]

    def play(self, abandoned):
        with ThreadPoolExecutor(DRIVERS) as pool:
            while not abandoned.wait(0.03):
                if self.taken < self.allowed:
                    status, awaited = self.look()
                    if status != "running":
                        return
                    acting = awaited[: self.allowed - self.taken]
                    for _ in pool.map(lambda person: person.take_decision(self.id), acting):
                        self.taken += 1


class Meeting:
    """A race of each game, played in the background."""

    def __init__(self, cluster, club, chance):
        self.cluster, self.chance = cluster, chance
        self.tables = self.heat, self.kessel = [Table(club, game) for game in OPTIONS]
        self._abandoned = Event()
        self._pool = ThreadPoolExecutor(len(self.tables))
        self._playing = [self._pool.submit(table.play, self._abandoned) for table in self.tables]

    def close(self):
        self._abandoned.set()
        self._pool.shutdown()

    def wait_for(self, condition, what):
        """A driver's failure ends the wait."""

        def check():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return condition()

        return wait_for(check, what)

    def allow(self, decisions):
        for table in self.tables:
            table.allowed += decisions

    def taken(self):
        return sum(table.taken for table in self.tables)

    def settle(self):
        """Until what was allowed has been played, and both races wait for a person."""
        for table in self.tables:
            self.wait_for(
                lambda table=table: (
                    table.taken == table.allowed
                    and not self.cluster.needs_resolving(table.id)
                    and table.look()[1]
                ),
                "the race to wait for a driver",
            )

    def strike_at_random(self, fault):
        """Among the next few decisions of races that are both in progress. More follow it."""
        self.settle()
        moment = self.taken() + self.chance.randrange(3)
        self.allow(2)
        self.wait_for(lambda: self.taken() >= moment, "the moment")
        time.sleep(self.chance.uniform(0, 0.1))
        fault()
        self.allow(2)

    def finish(self):
        self.settle()  # Neither race has ended, so every fault struck in the middle of both.
        self.allow(10**6)
        self.wait_for(lambda: all(each.done() for each in self._playing), "the flag")
        for playing in self._playing:
            playing.result()
