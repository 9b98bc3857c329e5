import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.scoring.points import MOST_POINTS, as_number, points_for, points_table


@pytest.mark.parametrize("value", ["nine", "-1", "NaN", "sNaN", "Infinity", "1e99", "0.125", ""])
def test_a_value_that_is_not_points_is_named(value):
    with pytest.raises(Refusal) as refusal:
        points_table(["9", value])
    assert f"“{value}”" in refusal.value.reason


@pytest.mark.parametrize("places", [0, 101])
def test_a_table_has_a_limited_length(places):
    with pytest.raises(Refusal, match="1 to 100 places"):
        points_table([1] * places)


def test_only_places_in_the_table_score():
    table = points_table([3, 1])
    assert [points_for(table, place) for place in (1, 2, 3, None)] == [3, 1, 0, 0]


@given(st.decimals(0, MOST_POINTS, places=2))
def test_points_survive_json(points):
    assert points_table(json.loads(json.dumps([as_number(points)]))) == (points,)
