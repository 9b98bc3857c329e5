import random
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.scoring import title
from rules.scoring.points import points_table
from rules.scoring.regulations import RaceResult, Regulations
from rules.scoring.table import rank_drivers
from rules.scoring.tie_breaks import TIE_BREAKS
from rules.scoring.title import CLINCHED, OUT, RunIn, prospects
from tests.adjudicator import rule

POINTS = points_table([9, 6, 4, 3, 2, 1])
ABSENT = 0


def outcomes(places):
    return {
        who: [RaceResult(n, n, place) for n, place in enumerate(own, start=1) if place != ABSENT]
        for who, own in places.items()
    }


def table(places, points=POINTS, **settings):
    rows = rank_drivers(Regulations(points, **settings), outcomes(places))
    return [(row.driver, row.rank, row.tally.net, row.tie_break) for row in rows]


def random_season(seed):
    chance = random.Random(seed)
    regulations = Regulations(
        POINTS,
        tuple(chance.sample(list(TIE_BREAKS), chance.randint(0, 4))),
        best=chance.choice([None, 2, 4]),
        by_average=chance.random() < 0.4,
        min_rounds=chance.choice([0, 0, 3, 5]),
    )
    results = {who: [] for who in "abcd"}
    for round in range(1, 7):
        times = Decimal(chance.choice(["1", "1", "0.5", "2"]))
        for place, who in enumerate(chance.sample("abcd", chance.randint(1, 4)), start=1):
            ending = (place, "finished") if chance.random() < 0.8 else (None, "dnf")
            results[who].append(RaceResult(round, round, *ending, multiplier=times))
    return regulations, results, {"a": Decimal(chance.choice([0, 5, 30]))}


def test_a_win_beats_the_same_points_without_one():
    assert table({"a": [2, 4], "b": [1, None]}) == [
        ("b", 1, 9, "countback"),
        ("a", 2, 9, "countback"),
    ]


def test_countback_reaches_places_that_score_nothing():
    rows = table({"a": [None], "b": [8], "c": [7], "d": [7, 9]})
    assert [row[0] for row in rows] == ["d", "c", "b", "a"]


def test_without_tie_breaks_the_same_points_share_a_rank():
    assert [row[1] for row in table({"a": [2, 4], "b": [1, None]}, tie_breaks=())] == [1, 1]


def test_head_to_head_counts_only_the_races_in_which_they_met():
    rows = table({"a": [8, 7, ABSENT], "b": [7, ABSENT, 9]}, tie_breaks=("head_to_head",))
    assert rows == [("b", 1, 0, "head_to_head"), ("a", 2, 0, "head_to_head")]


def test_the_driver_who_met_stronger_opponents_is_ahead():
    places = {"a": [2, ABSENT], "b": [ABSENT, 2], "weak": [3, ABSENT], "strong": [ABSENT, 1]}
    rows = table(places, tie_breaks=("countback", "opponents"))
    assert rows[1:3] == [("b", 2, 6, "opponents"), ("a", 3, 6, "opponents")]


def test_an_average_needs_the_minimum_attendance():
    rows = table(
        {"a": [1, ABSENT, ABSENT], "b": [2, 1, ABSENT], "c": [3, 3, 3]},
        by_average=True,
        min_rounds=2,
    )
    assert [row[:3] for row in rows] == [("b", 1, Decimal("7.5")), ("c", 2, 4), ("a", 3, 9)]


def test_fractions_add_up_exactly():
    assert table({"a": [1, 1, 1]}, points_table([0.1])) == [("a", 1, Decimal("0.3"), "")]


def test_bonuses_are_capped_and_then_multiplied():
    regulations = Regulations(POINTS, start_bonus=Decimal(1), most_bonus=Decimal(2))
    assert regulations.worth(RaceResult(1, 1, 1, bonus=Decimal(5), multiplier=Decimal(2))) == 24
    assert regulations.worth(RaceResult(1, 1, None, "dns")) == 0


def test_the_adjudicator_rules_on_standings():
    rounds = [{"multiplier": 0.5, "results": [{"driver": "a", "place": 1}]}]
    question = {"kind": "standings", "scoring": {"points": [9]}, "rounds": rounds}
    assert rule(question)["table"]["a"]["points"] == 4.5
    with pytest.raises(Refusal, match="either a place"):
        rule(question | {"rounds": [{"results": [{"driver": "a"}]}]})


@given(st.lists(st.lists(st.none() | st.integers(1, 8), max_size=4), max_size=8))
def test_a_rank_is_one_more_than_the_drivers_with_a_better_record(records):
    def merit(record):
        counts = [record.count(place) for place in range(1, 9)]
        return sum(n * value for n, value in zip(counts, POINTS, strict=False)), counts

    for driver, rank, *_ in table(dict(enumerate(records))):
        assert rank == 1 + sum(merit(other) > merit(records[driver]) for other in records)


def test_the_order_of_the_input_changes_no_rank():
    for seed in range(200):
        regulations, results, penalties = random_season(seed)
        backwards = {who: own[::-1] for who, own in reversed(results.items())}
        first, second = (
            {row.driver: row.rank for row in rank_drivers(regulations, each, penalties)}
            for each in (results, backwards)
        )
        assert first == second, seed


def test_whoever_is_ruled_out_never_wins():
    clinches = 0
    for seed in range(500):
        regulations, results, penalties = random_season(seed)
        calendar = {each.round: each.multiplier for own in results.values() for each in own}
        winners = {r.driver for r in rank_drivers(regulations, results, penalties) if r.rank == 1}
        for held in range(1, 7):
            to_come = [race for race in calendar.items() if race[0] > held]
            rows = rank_drivers(regulations, results, penalties, after_round=held)
            run_ins = {row.driver: RunIn(row.scores, to_come, row.tally.penalty) for row in rows}
            verdicts = prospects(regulations, run_ins, range(1, held + 1))
            assert all(verdicts[winner] != OUT for winner in winners), seed
            clinches += held < 6 and CLINCHED in verdicts.values()
    assert clinches


def test_passing_over_distant_drivers_changes_no_verdict(monkeypatch):
    def verdicts():
        for seed in range(200):
            regulations, results, penalties = random_season(seed)
            for held in (2, 5, 6):
                to_come = [(round, Decimal(1)) for round in range(held + 1, 7)]
                rows = rank_drivers(regulations, results, penalties, after_round=held)
                run_ins = {
                    row.driver: RunIn(row.scores, to_come, row.tally.penalty) for row in rows
                }
                yield prospects(regulations, run_ins, range(1, held + 1))

    quick = list(verdicts())
    monkeypatch.setattr(title, "_ceiling", lambda *_: (True, Decimal("Infinity")))
    assert quick == list(verdicts())
