"""Reading a season's tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple, Self

from django.db.models import Prefetch, prefetch_related_objects
from django.http import Http404
from django.utils.translation import gettext as _

from core.charts.lines import MOST_LINES, LineChart, Series, line_chart
from core.collation import by_name, sort_key
from league.classification import Penalties
from league.group_tables import GroupTable, class_tables, zones_in
from league.models import Division, Entry, Round, Season, Signing, Stage, Standing, TeamStanding
from league.scoring import Scoresheet, regulations_of, scores_of, standings_of, team_standings_of
from league.title import title_prospects
from rules.divisions import Zone
from rules.scoring.points import ZERO, rounded
from rules.scoring.tally import tally
from rules.scoring.tie_breaks import TIE_BREAKS
from rules.scoring.title import CLINCHED, CONTENDER, OUT

LATEST = 5
SHOWN = ("entry__driver", "entry__division", "entry__racing_class")
NEVER_SHOWN = ("entry__status_since", "entry__created_at", "entry__driver__created_at")
"""Times are slow to read."""


@dataclass(frozen=True)
class Cell:
    scores: list[dict[str, Any]]
    is_dropped_absence: bool


@dataclass(frozen=True)
class GridRow:
    standing: Standing
    stage: Stage | None
    shares_rank: bool
    title: str
    zone: Zone | None
    rounds: Sequence[Round]

    @property
    def entry(self) -> Entry:
        return self.standing.entry

    @property
    def cells(self) -> list[Cell]:
        """One for each round."""
        by_round = defaultdict(list)
        for score in self.standing.scores:
            by_round[score["round"]].append(score)
        dropped = self.standing.dropped_absences
        return [Cell(by_round[round.pk], round.pk in dropped) for round in self.rounds]

    @property
    def starts(self) -> int:
        return sum(score["status"] != "dns" for score in self.standing.scores)

    @property
    def wins(self) -> int:
        return sum(score["place"] == 1 for score in self.standing.scores)

    @property
    def latest(self) -> list[Cell]:
        """What a ladder shows in place of `cells`: the last few results, newest first."""
        cells = [Cell([score], False) for score in self.standing.scores[: -LATEST - 1 : -1]]
        return cells + [Cell([], False)] * (LATEST - len(cells))


class DivisionTable(NamedTuple):
    division: Division | None
    grid: list[GridRow]
    is_top: bool
    """The highest that has raced, whose winner is the season's champion."""
    clinched: list[Standing]
    contenders: list[Standing]
    """Empty until someone is out of the running: before that it is no news."""

    @classmethod
    def of(cls, division: Division | None, grid: list[GridRow], *, is_top: bool) -> Self:
        titled = defaultdict(list)
        for row in grid:
            titled[row.title].append(row.standing)
        contenders = titled[CONTENDER] if titled[OUT] else []
        return cls(division, grid, is_top, titled[CLINCHED], contenders)


def table_of(*seasons: Season) -> list[Standing]:
    """Division by division, and best first."""
    standings = Standing.objects.filter(entry__season__in=seasons)
    return sorted(standings.select_related(*SHOWN).defer(*NEVER_SHOWN), key=_order)


class Tables:
    """All that the page and the API show of a season's standings."""

    after_round: Round | None = None
    stage: Stage | None = None

    def __init__(self, season: Season) -> None:
        self.season = season
        self.stages = list(season.stages.prefetch_related(Prefetch("rounds", season.rounds.all())))
        self.rounds = [round for stage in self.stages for round in stage.rounds.all()]
        self.table = table_of(season)
        self.rounds_to_date = self._rounds_raced()

    @property
    def is_final_order(self) -> bool:
        """Whether drivers rank by the stage that they reached, before their points."""
        return len(self.stages) > 1 and self.stage is None

    @cached_property
    def rounds_held(self) -> list[Round]:
        return self._rounds_raced()

    def _rounds_raced(self) -> list[Round]:
        raced = {score["round"] for standing in self.table for score in standing.scores}
        return [round for round in self.rounds if round.pk in raced]

    @cached_property
    def divisions(self) -> list[DivisionTable]:
        """A season without divisions has one such table."""
        is_today = self.after_round is None and self.stage is None
        titles = title_prospects(self.season, self.table, self.stages) if is_today else {}
        stages = {stage.pk: stage for stage in self.stages}
        zones = {} if self.stage else zones_in(self.table)
        divisions = []
        for division, lines in groupby(self.table, lambda each: each.entry.division):
            table = list(lines)
            drivers_at = Counter(each.rank for each in table)
            grid = [
                GridRow(
                    each,
                    stages.get(each.stage_id or 0),
                    drivers_at[each.rank] > 1,
                    titles.get(each.entry_id, ""),
                    zones.get(each.entry_id),
                    self.rounds,
                )
                for each in table
            ]
            divisions.append(DivisionTable.of(division, grid, is_top=table[0] is self.top_table[0]))
        return divisions

    @property
    def grid(self) -> list[GridRow]:
        return [row for each in self.divisions for row in each.grid]

    @cached_property
    def top_table(self) -> list[Standing]:
        """That of the highest division that has raced."""
        top = [each.entry.division_id for each in self.table if each.attended][:1]
        return [each for each in self.table if not top or each.entry.division_id in top]

    @property
    def champions(self) -> list[int]:
        """Entries' ids, once the season is finished. Several share the title if they are level."""
        is_decided = self.season.is_finished and self.after_round is None
        winners = [each for each in self.top_table if each.rank == 1 and each.attended]
        return [each.entry_id for each in winners if is_decided]

    @cached_property
    def classes(self) -> list[GroupTable]:
        return class_tables(self.table)

    @cached_property
    def teams(self) -> list[TeamStanding]:
        standings = TeamStanding.objects.filter(team__season=self.season).select_related("team")
        return list(standings.order_by("rank", by_name("team__name")))

    @cached_property
    def shows_gross(self) -> bool:
        return any(standing.gross + standing.carried != standing.points for standing in self.table)

    @cached_property
    def shows_carried(self) -> bool:
        return any(standing.carried for standing in self.table)

    @cached_property
    def shows_penalties(self) -> bool:
        return any(standing.penalty for standing in self.table)

    @property
    def tie_breaks_used(self) -> list[str]:
        used = {standing.tie_break for standing in self.table}
        return [name for name in TIE_BREAKS if name in used]

    @cached_property
    def chart(self) -> LineChart | None:
        """The leaders' points after each round, once there are two rounds to join."""
        if len(self.rounds_held) < 2 or len(self.stages) > 1:
            return None
        numbers = [round.number for round in self.rounds_held]
        labels = [_("R%(number)s") % {"number": number} for number in numbers]
        penalties = Penalties(self.season)
        leaders = [self._progress(each, numbers, penalties) for each in self.top_table[:MOST_LINES]]
        return line_chart(_("The leaders' points after each round"), labels, leaders)

    def _progress(self, standing: Standing, numbers: Sequence[int], penalties: Penalties) -> Series:
        regulations = regulations_of(self.season, self.stages[0])
        scores = scores_of(standing, self.rounds)
        values = []
        for count, number in enumerate(numbers, start=1):
            so_far = [score for score in scores if score.round <= number]
            penalty = penalties.after(number).get(standing.entry_id, ZERO)
            values.append(rounded(tally(regulations, so_far, numbers[:count], penalty).net))
        return Series(str(standing.entry.driver), values)


class PastTables(Tables):
    """The standings after an earlier round, worked out from the results as they count today."""

    def __init__(self, season: Season, after_round: Round) -> None:
        super().__init__(season)
        self.after_round = after_round
        sheet = Scoresheet(season)
        self.table = _in_order(standings_of(sheet, after_round.number))
        self.teams = team_standings_of(sheet, after_round.number)
        self.teams.sort(key=lambda each: (each.rank, sort_key(each.team.name)))


class StageTables(Tables):
    """One stage's own table, worked out from the results."""

    def __init__(self, sheet: Scoresheet, stage: Stage) -> None:
        self.season, self.stages, self.stage = sheet.season, sheet.stages, stage
        self.rounds = [sheet.rounds[number] for number in sheet.rounds_of(stage)]
        self.table = _in_order(standings_of(sheet, stage=stage))


def tables_of(season: Season, after_round: str = "") -> Tables:
    """`after_round` is a round's number as a query string has it, or blank for today's tables."""
    if not after_round:
        return Tables(season)
    for round in season.rounds.all():
        if str(round.number) == after_round:
            return PastTables(season, round)
    raise Http404


def _in_order(table: list[Standing]) -> list[Standing]:
    prefetch_related_objects(table, *SHOWN)
    return sorted(table, key=_order)


def _order(standing: Standing) -> tuple[object, ...]:
    entry, division = standing.entry, standing.entry.division
    place = (False, division.order, division.pk) if division else (True,)
    return place, standing.rank, sort_key(entry.driver.name), entry.pk


def with_drivers(teams: list[TeamStanding]) -> list[TeamStanding]:
    signings = Signing.objects.select_related("entry__driver").order_by("from_round", "pk")
    prefetch_related_objects(teams, Prefetch("team__signings", signings))
    return teams
