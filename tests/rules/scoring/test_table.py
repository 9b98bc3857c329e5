from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from rules.scoring.points import points_table
from rules.scoring.table import rank_drivers

POINTS = points_table([9, 6, 4, 3, 2, 1])


def table(points=POINTS, **places):
    return [(r.driver, r.rank, r.points, r.tie_break) for r in rank_drivers(points, places)]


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

    for row in rank_drivers(POINTS, dict(enumerate(records))):
        assert row.rank == 1 + sum(merit(other) > merit(records[row.driver]) for other in records)
