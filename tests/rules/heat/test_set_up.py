from collections import Counter

import pytest

from rules.chance import Stream
from rules.game import RETIRE
from rules.heat.cards import SPONSORS, UPGRADES
from rules.heat.circuits import CIRCUITS
from rules.heat.set_up import draw_weather
from rules.heat.weather import CORNER_TOKENS
from tests.rules.heat.positions import play
from tests.rules.heat.starts import HEAT, begin, cards_of, me

SEEDS = [str(number) for number in range(40)]


def engine(match):
    return match.view(None)["cars"][0]["engine"]


def under(card, **options):
    matches = (begin(seed=seed, weather=True, **options) for seed in SEEDS)
    return next(match for match in matches if match.race.state.weather.card == card)


def test_three_dealt_upgrades_replace_the_starting_ones():
    match = begin(garage="deal")
    for car in match.view(None)["cars"]:
        assert len(car["upgrades"]) == 3
        expected = [*"1234" * 3, *["stress"] * 3, *car["upgrades"]]
        assert cards_of(match, car["seat"]) == sorted(expected)


@pytest.mark.parametrize(
    ("tiers", "boxes", "size"),
    [(["basic"], [], 34), (["advanced"], [], 62), (["basic", "advanced"], ["heavy-rain"], 108)],
)
def test_the_supply_has_two_of_each_from_the_chosen_tiers_and_boxes(tiers, boxes, size):
    config = HEAT.configure({"garage": "deal", "tiers": tiers, "boxes": boxes}, [{}, {}])
    supply = Counter(HEAT.start(config, "seed").dump()["upgrades"])
    assert supply.total() == size
    assert supply.pop("heat") == 2 * len(tiers)
    assert set(supply.values()) == {2}
    assert {UPGRADES[card].tier for card in supply} == set(tiers)


@pytest.mark.parametrize(
    ("card", "in_engine", "in_deck", "discarded", "stress"),
    [
        ("clouds", 6, 1, 0, 2),
        ("fog", 7, 1, 0, 3),
        ("storm", 6, 1, 0, 4),
        ("snow", 5, 1, 0, 3),
        ("rain", 3, 4, 0, 3),
        ("sun", 3, 1, 3, 3),
    ],
)
def test_the_weather_changes_heat_and_stress(card, in_engine, in_deck, discarded, stress):
    match = under(card)
    own = me(match, 0)
    cards = Counter(own["hand"] + own["deck"])
    assert (engine(match), cards["heat"], cards["stress"]) == (in_engine, in_deck, stress)
    assert own["discard"] == ["heat"] * discarded


def test_the_weather_moves_no_more_heat_than_the_engine_has():
    circuit = {"spaces": 30, "heat": 3, "corners": [{"space": 10, "limit": 3}]}
    match = under("sun", circuit=circuit, event="safety-rules")
    assert (engine(match), me(match, 0)["discard"]) == (0, ["heat"])


def test_a_chicane_shares_a_token_and_the_bag_has_two_of_each():
    for seed in SEEDS:
        first, *others = draw_weather(CIRCUITS["japan"], Stream(seed)).tokens
        assert first == (others[0] if others[0] in CORNER_TOKENS else None)
        assert None not in others
        assert max(Counter(others).values()) <= 2


def test_the_bag_is_refilled_for_a_circuit_with_more_corners_than_tokens():
    corners = [{"space": 5 * number, "limit": 4} for number in range(1, 15)]
    match = begin(circuit={"spaces": 90, "corners": corners}, weather=True)
    tokens = match.race.state.weather.tokens
    assert (len(tokens), set(Counter(tokens[:12]).values())) == (14, {2})


@pytest.mark.parametrize(
    ("event", "heat", "stress", "hand", "sponsors"),
    [
        ("bigger-engines", 7, 3, 7, 2),
        ("record-crowds", 6, 3, 8, 1),
        ("safety-rules", 4, 2, 6, 1),
        ("sponsor-leaves", 6, 4, 7, 0),
        ("title-sponsor", 6, 3, 7, 3),
    ],
)
def test_an_event_changes_the_deal(event, heat, stress, hand, sponsors):
    match = begin(event=event)
    held = me(match, 0)["hand"]
    assert (engine(match), cards_of(match, 0).count("stress"), len(held)) == (heat, stress, hand)
    assert sum(card in SPONSORS for card in held) == sponsors


def test_a_championships_grid_is_by_standing_and_then_by_lot():
    loadouts = [{}, {"standing": 2}, {"standing": 2}, {"legend": 0, "standing": 1}, {}]
    views = [begin(loadouts, seed, garage="championship").view(None) for seed in SEEDS]
    grids = {tuple(car["place"] for car in view["cars"]) for view in views}
    assert grids == {(4, 2, 3, 1, 5), (4, 3, 2, 1, 5), (5, 2, 3, 1, 4), (5, 3, 2, 1, 4)}


def test_outside_a_championship_kits_and_standings_play_no_part():
    loadout = {"kit": {"upgrades": ["body-1"]}, "standing": 1}
    assert begin([{}, {}, loadout]).dump() == begin().dump()


@pytest.mark.parametrize(
    ("event", "bonuses"), [("strike", [2, 0, 0]), ("bent-committee", [1, 1, 0]), (None, [0, 0, 0])]
)
def test_an_events_points_go_to_finishers_only(event, bonuses):
    match = begin([{}, {"legend": 0}, {"legend": 1}], event=event)
    play(match, (0, RETIRE))
    assert [(each.bonus, each.kit) for each in match.result()] == [(n, None) for n in bonuses]
