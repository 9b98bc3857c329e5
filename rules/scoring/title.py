"""Who can still win. A driver is out only if their best case is behind someone's worst.

A tie on points is left open, whatever the tie-breaks would make of it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from operator import itemgetter

from rules.scoring.points import ZERO, Exact, total
from rules.scoring.regulations import Regulations
from rules.scoring.tally import Score, tally
from rules.scoring.tie_breaks import Who

CLINCHED, CONTENDER, OUT = "clinched", "contender", "out"

Finish = tuple[bool, Exact]
"""Whether the driver has the minimum attendance, and their points. The higher, the better."""


@dataclass(frozen=True)
class RunIn:
    scores: Sequence[Score]
    to_come: Sequence[tuple[int, Decimal]]
    """The round and multiplier of each race that the driver might yet run."""
    penalty: Exact = ZERO


def prospects(
    regulations: Regulations, run_ins: Mapping[Who, RunIn], rounds_held: Collection[int]
) -> dict[Who, str]:
    """Someone must have raced. A race to come may be missed, but never scores below 0."""
    calendar = {*rounds_held, *(round for each in run_ins.values() for round, _ in each.to_come)}
    # A driver without a result may leave the table again, and so puts nobody out.
    raced = [(_ceiling(each, []), each) for each in run_ins.values() if each.scores]
    (_so_far, first), *rest = sorted(raced, key=itemgetter(0), reverse=True)
    bar = _worst(regulations, first, rounds_held, calendar)
    for so_far, run_in in rest:
        if so_far > bar:  # Otherwise their worst cannot raise it.
            bar = max(bar, _worst(regulations, run_in, rounds_held, calendar))
    most = cache(regulations.most_for_a_race)

    def can_win(run_in: RunIn) -> bool:
        wins = [Score(round, most(times)) for round, times in run_in.to_come]
        wins.sort(key=lambda win: win.points, reverse=True)
        is_near = _ceiling(run_in, wins) >= bar
        return is_near and _best(regulations, run_in, wins, rounds_held, calendar) >= bar

    alive = {driver for driver, run_in in run_ins.items() if can_win(run_in)}
    verdict = CLINCHED if len(alive) == 1 else CONTENDER
    return {driver: verdict if driver in alive else OUT for driver in run_ins}


def _ceiling(run_in: RunIn, wins: Sequence[Score]) -> Finish:
    """What these results cannot exceed. It is quick to find: nothing is dropped or averaged."""
    gains = [score.points for score in [*run_in.scores, *wins] if score.points > ZERO]
    return True, max(ZERO, total([*gains, -run_in.penalty]))


def _worst(
    regulations: Regulations, run_in: RunIn, held: Collection[int], calendar: Collection[int]
) -> Finish:
    now = tally(regulations, run_in.scores, held, run_in.penalty)
    blanks = [Score(round, ZERO) for round, _ in run_in.to_come]
    points = min(_totals(regulations, run_in, blanks, held))
    return now.attended >= regulations.rounds_needed(len(calendar)), points


def _best(
    regulations: Regulations,
    run_in: RunIn,
    wins: Sequence[Score],
    held: Collection[int],
    calendar: Collection[int],
) -> Finish:
    attended = {score.round for score in [*run_in.scores, *wins] if score.started}
    points = max(_totals(regulations, run_in, wins, calendar))
    return len(attended) >= regulations.rounds_needed(len(held)), points


def _totals(
    regulations: Regulations, run_in: RunIn, more: Sequence[Score], held: Collection[int]
) -> list[Exact]:
    """The points after running none, some or all of `more`. Only an average can peak midway."""
    counts = range(len(more) + 1) if regulations.by_average else {0, len(more)}
    return [
        tally(regulations, [*run_in.scores, *more[:count]], held, run_in.penalty).net
        for count in counts
    ]
