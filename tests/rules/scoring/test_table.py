from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from rules.scoring.points import points_table
from rules.scoring.table import Outcome, rank_drivers

POINTS = points_table([9, 6, 4, 3, 2, 1])


def outcomes(places):
    return {who: [Outcome(*race) for race in enumerate(own)] for who, own in places.items()}


def table(points=POINTS, tie_breaks=("countback",), **places):
    rows = rank_drivers(points, outcomes(places), tie_breaks)
    return [(row.driver, row.rank, row.points, row.tie_break) for row in rows]


def test_the_last_race_compares_places_and_not_points():
    assert table(tie_breaks=["last_race"], a=[7, 8], b=[8, 7]) == [
        ("b", 1, 0, "last_race"),
        ("a", 2, 0, "last_race"),
    ]


def test_level_drivers_share_a_rank_and_the_next_is_skipped():
    assert table(c=[3, 3], a=[1, 2], b=[2, 1]) == [
        ("a", 1, 15, ""),
        ("b", 1, 15, ""),
        ("c", 3, 8, ""),
    ]


def test_a_win_beats_the_same_points_without_one():
    assert table(a=[2, 4], b=[1, None]) == [("b", 1, 9, "countback"), ("a", 2, 9, "countback")]


def test_countback_reaches_places_that_score_nothing():
    assert [row[0] for row in table(a=[None], b=[8], c=[7], d=[7, 9])] == ["d", "c", "b", "a"]


def test_fractions_add_up_exactly():
    assert table(points_table([0.1]), a=[1, 1, 1]) == [("a", 1, Decimal("0.3"), "")]


def test_a_season_of_thirty_rounds_adds_up():
    assert table(a=[1] * 30, b=[]) == [("a", 1, 270, ""), ("b", 2, 0, "")]


@given(st.lists(st.lists(st.none() | st.integers(1, 8), max_size=4), max_size=8))
def test_a_rank_is_one_more_than_the_drivers_with_a_better_record(records):
    def merit(record):
        counts = [record.count(place) for place in range(1, 9)]
        return sum(n * value for n, value in zip(counts, POINTS, strict=False)), counts

    for row in rank_drivers(POINTS, outcomes(dict(enumerate(records)))):
        assert row.rank == 1 + sum(merit(other) > merit(records[row.driver]) for other in records)
