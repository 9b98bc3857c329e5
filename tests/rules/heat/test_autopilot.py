"""Choices in set positions. USA has 69 spaces; corners 12/33/49/57 have limits 7/3/3/2."""

import pytest

from rules.heat.autopilot import drafting
from rules.heat.events import EVENTS
from rules.heat.weather import Weather
from tests.rules.heat.positions import car, cool, discard, match_of, plan, play, slipstream

SLOW_HAND = ["1", "1", "1", "2", "2", "2"]


def after_reveal(me, *cards, rival=0, weather=None, event=None):
    """The leading car has revealed these cards. The rival, if ahead, has stood still."""
    match = match_of(me, car(rival), car(-3))
    match.race.state.weather = weather
    if event:
        match.race.event = EVENTS[event]
    play(match, (0, plan(*cards)), (1, plan("0")), (2, plan("0")))
    if match.awaited() == [1]:
        play(match, (1, slipstream(0)), (1, discard()))
    return match


def rest_of_turn(match):
    """The autopilot's actions, by type."""
    actions = {}
    while match.awaited() == [0]:
        action = match.autopilot(0)
        actions[action["type"]] = action
        match.apply(0, action)
    return actions


def test_it_brakes_for_a_corner_that_it_cannot_pay_for():
    match = match_of(car(31, engine=0), car(0))
    assert match.preview(0, match.autopilot(0))["spin_after_cooling"] == "none"


def test_it_shifts_up_on_a_straight():
    assert match_of(car(12), car(0)).autopilot(0)["gear"] > 2


def test_it_keeps_its_slow_cards_for_the_corner_after_this_turn():
    hand = ["1", "1", "3", "3", "4", "4", "4"]
    match = match_of(car(24, engine=0, hand=hand, deck=["4", "4", "5", "4"]), car(0))
    assert "1" not in match.autopilot(0)["cards"]


def test_it_cools_and_then_takes_a_free_slipstream():
    match = after_reveal(car(14, engine=0), "1", rival=16)
    assert match.autopilot(0) == cool(1)
    match.apply(0, cool(1))
    assert match.autopilot(0) == slipstream(2)


def test_it_declines_a_slipstream_that_would_spin_it():
    match = after_reveal(car(24, engine=0), "3", "4", rival=32)
    assert rest_of_turn(match)["slipstream"] == slipstream(0)


@pytest.mark.parametrize("space", [64, 68])
def test_it_burns_its_heat_at_the_flag(space):
    assert "boost" in rest_of_turn(after_reveal(car(space), "1", "3"))


def test_it_sheds_slow_cards_on_an_open_road():
    me = car(12, gear=3, hand=[*SLOW_HAND, "4"], deck=["3", "4", "5"] * 3, engine=0)
    assert "1" in rest_of_turn(after_reveal(me, "2", "2", "4"))["discard"]["cards"]


@pytest.mark.parametrize(("space", "speed"), [(14, 5), (32, 1)])
def test_it_gives_brakes_the_speed_that_the_road_allows(space, speed):
    match = after_reveal(car(space, engine=0, hand=["brakes-4", *SLOW_HAND]), "brakes-4")
    assert match.autopilot(0) == {"type": "move", "speed": speed}


def test_it_cools_to_pay_for_a_card():
    me = car(14, engine=0, hand=["cooling-1", "heat", "1", "2"])
    actions = rest_of_turn(after_reveal(me, "cooling-1"))
    assert "cooldown" in actions
    assert "forfeit" not in actions


def test_it_plays_tyres_to_take_a_corner_faster():
    me = car(32, engine=0, hand=["tyres-3", "2", "2", "2", "2", "4", "4"])
    assert "tyres-3" in match_of(me, car(0)).autopilot(0)["cards"]


@pytest.mark.parametrize(
    ("played", "held", "action"),
    [
        ("body-1", "stress", {"type": "reduce_stress", "count": 1}),
        ("air-intake-4", "1", {"type": "super_cool", "count": 1}),
        ("fuel-1", "1", {"type": "salvage", "cards": ["5", "4"]}),
        ("front-wing-4", "1", {"type": "draft", "spaces": 1}),
        ("1", "gas-pedal-3", {"type": "direct_play", "card": "gas-pedal-3"}),
    ],
)
def test_it_uses_a_symbol(played, held, action):
    me = car(14, engine=0, hand=[played, held, "3", "3"], discard=["1", "4", "5", "heat"])
    assert rest_of_turn(after_reveal(me, played, rival=19))[action["type"]] == action


def test_it_accelerates_after_a_flip():
    me = car(64, engine=0, hand=["gas-pedal-5", "stress", "1"])
    assert "accelerate" in rest_of_turn(after_reveal(me, "gas-pedal-5", "stress"))


def test_it_refreshes_a_card_that_beats_a_draw():
    me = car(12, engine=0, hand=["suspension-3", *SLOW_HAND], deck=["1"] * 8)
    actions = rest_of_turn(after_reveal(me, "suspension-3", "2"))
    assert actions["discard"]["refresh"] == ["suspension-3"]


def test_it_takes_a_free_boost_with_an_empty_engine():
    weather = Weather("fog", ("free-boost", None, None, None))
    me = car(12, engine=0, hand=SLOW_HAND[:])
    assert "boost" in rest_of_turn(after_reveal(me, "1", "2", weather=weather))


def test_it_minds_a_lowered_limit():
    match = match_of(car(32, engine=0, hand=["1", "2", "3", "3", "4"]), car(0))
    assert sum(map(int, match.autopilot(0)["cards"])) == 3
    match.race.state.weather = Weather("fog", (None, "limit-down", None, None))
    assert sum(map(int, match.autopilot(0)["cards"])) <= 2


def test_it_discards_stress_when_the_event_lets_it():
    actions = rest_of_turn(after_reveal(car(14), "3", "4", event="focus"))
    assert "stress" in actions["discard"]["cards"]


def test_it_gives_up_a_race_that_would_never_end():
    match = match_of(car(32), car(0))
    match.race.state.round = 139
    assert match.autopilot(0) == {"type": "retire"}


def test_it_drafts_an_upgrade_rather_than_a_heat():
    assert drafting.pick(["heat", "cooling-3"])["card"] == "cooling-3"


def test_it_swaps_only_for_something_better():
    assert drafting.swap(["cooling-3"], ["heat", "turbo-1"]) == {
        "type": "swap",
        "give": "heat",
        "take": "cooling-3",
    }
    assert drafting.swap(["heat"], ["cooling-3"]) == {"type": "swap"}
    assert drafting.swap([], ["heat"]) == {"type": "swap"}
