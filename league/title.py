"""Who has clinched a season's title, or can still win it.

It is worked out on reading, because a new round or a drawn final changes it and no result.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from league.models import Round, Season, Standing
from league.scoring import regulations_of, scores_of
from rules.scoring.title import CLINCHED, CONTENDER, OUT, RunIn, prospects

NEWCOMER = 0
"""Stands in for an entry's id: whoever enters late, and so has only the races to come."""


def title_prospects(
    season: Season, table: Sequence[Standing], rounds: Sequence[Round]
) -> dict[int, str]:
    """By entry id. Empty while nothing can be said for certain."""
    unsettled = _unsettled_seats(season)
    if season.standings_stale or not any(standing.scores for standing in table):
        return {}
    if season.is_finished:
        return {each.entry_id: CLINCHED if each.rank == 1 else OUT for each in table}
    if season.most_bonus is None and _awards_bonuses(table, rounds):
        return {}

    scores = {standing.entry_id: scores_of(standing, rounds) for standing in table}
    raced = {entry: Counter(score.round for score in own) for entry, own in scores.items()}
    held = {number for own in raced.values() for number in own}
    usual = max(count for own in raced.values() for count in own.values())
    still_open = {*unsettled, max(held)}

    def to_come(entry: int) -> list[tuple[int, Decimal]]:
        races = []
        for round in rounds:
            count = unsettled[round.number][entry]
            if round.number in still_open or round.number not in held:
                count = max(count, usual - raced.get(entry, Counter())[round.number])
            races += [(round.number, round.multiplier)] * count
        return races

    run_ins = {
        each.entry_id: RunIn(scores[each.entry_id], to_come(each.entry_id), each.penalty)
        for each in table
    }
    run_ins[NEWCOMER] = RunIn([], to_come(NEWCOMER))
    verdicts = prospects(regulations_of(season), run_ins, held)
    # A withdrawn driver could come back and so delays a clinch, but is no contender meanwhile.
    return {
        each.entry_id: verdicts[each.entry_id]
        for each in table
        if each.entry.is_entered or verdicts[each.entry_id] != CONTENDER
    }


def _unsettled_seats(season: Season) -> defaultdict[int, Counter[int]]:
    """For each round number that has races without a result, each entry's seats in those."""
    live = season.rounds.filter(
        races__status__in=["open", "running", "finished"],
        races__result=None,
        races__is_practice=False,
    )
    seats: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for number, entry in live.values_list("number", "races__seats__entry"):
        seats[number][entry] += 1
    return seats


def _awards_bonuses(table: Sequence[Standing], rounds: Sequence[Round]) -> bool:
    """Whether a result has had a bonus, or a round has an event, which may give one."""
    return any(score.get("bonus") for each in table for score in each.scores) or any(
        round.all_race_options.get("event") for round in rounds
    )
