from hypothesis import given, settings
from hypothesis import strategies as st

from rules import draw

fields = st.lists(st.integers(0, 40), min_size=1, max_size=14, unique=True)


@settings(max_examples=30)
@given(fields, st.integers(1, 5), st.text("abc"), st.lists(fields, max_size=4))
def test_every_draw_seats_everyone_once_at_balanced_tables(drivers, tables, seed, earlier):
    for drawn in [
        draw.in_order(drivers, tables),
        draw.at_random(drivers, tables, seed),
        draw.with_fewest_repeats(drivers, tables, seed, earlier),
    ]:
        sizes = [len(table) for table in drawn]
        assert sorted(driver for table in drawn for driver in table) == sorted(drivers)
        assert len(sizes) == tables
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[0] - sizes[-1] <= 1


@settings(max_examples=20)
@given(fields, st.integers(1, 5), st.text("abc"))
def test_the_search_repeats_no_more_than_the_random_draw(drivers, tables, seed):
    earlier = draw.in_order(drivers, tables)
    searched = draw.with_fewest_repeats(drivers, tables, seed, earlier)
    random = draw.at_random(drivers, tables, seed)
    assert draw.repeat_meetings(earlier + searched) <= draw.repeat_meetings(earlier + random)


def test_the_seed_decides_the_draw():
    one, again, other = (draw.with_fewest_repeats(range(12), 3, seed, []) for seed in "aab")
    assert one == again != other


def test_the_leaders_sit_together():
    assert draw.in_order([7, 3, 9, 1, 5], 2) == [[7, 3, 9], [1, 5]]


def test_every_meeting_after_the_first_is_a_repeat():
    assert draw.repeat_meetings([[1, 2, 3], [2, 1], [1, 2, 4]]) == 2


def test_24_drivers_at_4_tables_repeat_40_percent_less_in_4_rounds():
    fewest, random = [], []
    for seed in "abcd":
        fewest += draw.with_fewest_repeats(range(24), 4, seed, fewest)
        random += draw.at_random(range(24), 4, seed)
    assert draw.repeat_meetings(fewest) <= 0.6 * draw.repeat_meetings(random)
