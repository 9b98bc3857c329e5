"""Upgrades and conditions within a race: who is asked what, previews, views and secrets."""

import pytest

from rules.heat.events import EVENTS
from rules.heat.schemas import SCHEMAS
from rules.heat.weather import Weather
from rules.refusal import Refusal
from tests.rules.heat.positions import (
    BOOST,
    END,
    act,
    car,
    cool,
    discard,
    match_of,
    plan,
    play,
    slipstream,
)


def waiting(space=20, event=None, tokens=None, **changes):
    """A race whose leader, seat 0, is the last to plan."""
    match = match_of(car(space, **changes), car(0))
    if event:
        match.race.event = EVENTS[event]
    if tokens:
        match.race.state.weather = Weather("rain", tokens)
    play(match, (1, plan("1")))
    return match


def drive(match, *actions):
    events = play(match, *((0, action) for action in actions))
    for event in events:
        SCHEMAS.event.validate_python(event.data)
    return events


def choices(match):
    return SCHEMAS.view.validate_python(match.view(0))["me"]["choices"]


def foresee(match, action):
    before = match.dump()
    preview = SCHEMAS.preview.validate_python(match.preview(0, action))
    assert match.dump() == before
    return preview


def span(least, most):
    return {"min": least, "max": most}


class TestDecisions:
    def test_a_speed_is_asked_for_after_the_flips(self):
        match = waiting(hand=["brakes-2", "stress"])
        drive(match, plan("brakes-2", "stress"))
        assert (choices(match)["decision"], choices(match)["speeds"]) == ("speed", [3, 5])

    def test_a_driver_who_could_cool_is_asked_to_pay(self):
        match = waiting(hand=["cooling-1", "heat"], engine=0)
        drive(match, plan("cooling-1"))
        assert (choices(match)["unpaid"], choices(match)["cooldown"]) == (["cooling-1"], 1)
        with pytest.raises(Refusal, match="forfeit"):
            match.apply(0, slipstream(0))
        assert [e.data["type"] for e in drive(match, cool(1))][:2] == ["cooldown", "cost"]

    def test_one_who_could_not_is_asked_nothing(self):
        events = drive(waiting(hand=["cooling-1"], engine=0), plan("cooling-1"))
        told = [event.data["type"] for event in events if event.seat == 0]
        assert told == ["planned", "reveal", "move", "forfeit", "move", "draw"]

    @pytest.mark.parametrize(
        ("hand", "choice", "offer"),
        [
            (["body-1", "stress"], "reduce_stress", 1),
            (["air-intake-2"], "super_cool", 1),
            (["1", "gas-pedal-1", "gas-pedal-4"], "direct_play", ["gas-pedal-1"]),
            (["four-wheel-drive-4"], "accelerate", 1),
            (["fuel-1"], "salvage", 1),
            (["suspension-3"], "refresh", ["suspension-3"]),
        ],
    )
    def test_a_symbol_alone_keeps_its_step_open(self, hand, choice, offer):
        match = waiting(hand=hand, engine=0, discard=["heat"])
        drive(match, plan(hand[0]))
        assert choices(match)[choice] == offer

    def test_an_eliminated_car_leaves_and_the_race_goes_on(self):
        match = waiting(31, event="sponsor-leaves")
        events = drive(match, plan("3", "4"), slipstream(0))
        assert {"type": "eliminated", "space": 32} in [event.data for event in events]
        assert (match.view(None)["cars"][0]["on_track"], match.awaited()) == (False, [1])


class TestSponsors:
    def test_spent_sponsors_refill_the_supply(self):
        match = waiting(31, event="world-tour", hand=["sponsor-4"])
        state = match.race.state
        state.sponsors, state.spent_sponsors = ["sponsor-1"], ["sponsor-2"]
        drive(match, plan("sponsor-4"), *END)
        assert match.view(0)["me"]["hand"][-2:] == ["sponsor-1", "sponsor-2"]
        assert (state.sponsors, state.spent_sponsors) == ([], ["sponsor-4"])

    def test_an_empty_supply_gives_none(self):
        events = drive(waiting(31, event="speed-record"), plan("1", "4"), slipstream(0))
        assert events[-1].data == {
            "type": "sponsor",
            "reason": "press-speed",
            "corner": 2,
            "count": 0,
        }


def test_only_the_driver_learns_which_cards_were_scrapped_salvaged_won_or_refreshed():
    cards = ["front-wing-3", "suspension-3"]
    match = waiting(31, event="speed-record", hand=cards, deck=["rpm-1"] * 9, discard=["body-1"])
    match.race.state.sponsors = ["sponsor-2"]
    actions = plan(*cards), act("salvage", cards=["body-1"]), slipstream(0)
    events = drive(match, *actions, {**discard(), "refresh": ["suspension-3"]})
    named = [e.data["cause"] for e in events if e.secret and e.data["type"] == "own_cards"]
    assert named == ["scrap", "salvage", "sponsor", "refresh"]
    public = str([event.data for event in events if not event.secret]) + str(match.view(1))
    assert [card for card in ("rpm-1", "body-1", "sponsor-2") if card in public] == []


def test_the_view_shows_the_conditions():
    match = waiting(event="record-crowds", tokens=("limit-down", "weather", None, "overheat"))
    assert match.view(None)["conditions"] == {
        "weather": "rain",
        "event": "record-crowds",
        "hand_size": 8,
        "corners": [
            {"space": 12, "limit": 6, "token": "limit-down", "press": True},
            {"space": 33, "limit": 3, "token": "weather", "press": False},
            {"space": 49, "limit": 3, "token": None, "press": True},
            {"space": 57, "limit": 2, "token": "overheat", "press": False},
        ],
    }


class TestPreviews:
    def test_a_plan_counts_its_costs_limits_tokens_and_the_press(self):
        tokens = (None, "overheat", None, None)
        match = waiting(31, event="speed-record", tokens=tokens, hand=["wings-3", "1"])
        preview = foresee(match, plan("wings-3", "1"))
        (corner,) = preview["corners"]
        assert (preview["cost"], preview["engine"], preview["spin"]) == (2, 1, "certain")
        assert (corner["limit"], corner["heat"], corner["sponsor"]) == (6, span(2, 2), "certain")

    def test_a_choice_of_speeds_is_a_range_until_it_is_made(self):
        match = waiting(31, hand=["brakes-4"], engine=0)
        preview = foresee(match, plan("brakes-4"))
        assert (preview["speed"], preview["spin"]) == (span(1, 5), "possible")
        assert preview["spin_chance"] == 0
        drive(match, plan("brakes-4"))
        assert foresee(match, act("move", speed=5))["spin"] == "certain"

    def test_an_unpaid_card_is_a_flip_until_it_is_paid_for(self):
        match = waiting(hand=["cooling-1", "heat"], engine=0)
        planned = foresee(match, plan("cooling-1"))
        assert (planned["unpaid"], planned["space"]) == (["cooling-1"], span(21, 24))
        drive(match, plan("cooling-1"))
        assert foresee(match, act("forfeit"))["space"] == span(21, 24)
        paid = foresee(match, cool(1))
        assert (paid["unpaid"], paid["space"], paid["engine"]) == ([], span(26, 26), 0)

    def test_a_free_boost_costs_nothing(self):
        match = waiting(tokens=("free-boost", None, None, None))
        drive(match, plan("1"))
        assert (foresee(match, BOOST)["cost"], choices(match)["boost_cost"]) == (0, 0)

    @pytest.mark.parametrize(
        "action",
        [
            act("accelerate"),
            act("direct_play", card="gas-pedal-4"),
            act("draft", spaces=2),
            act("super_cool", count=1),
            act("reduce_stress", count=1),
            act("salvage", cards=["heat"]),
        ],
    )
    def test_a_symbol_does_what_its_preview_says(self, action):
        cards = ["four-wheel-drive-4", "air-intake-2", "sponsor-7", "fuel-1"]
        hand = [*cards, "gas-pedal-4", "stress"]
        match = match_of(car(57, gear=4, hand=hand, discard=["heat"]), car(0))
        play(match, (1, plan("1")), (0, plan(*cards)))
        preview = foresee(match, action)
        drive(match, action)
        shown = match.view(None)["cars"][0]
        assert preview["engine"] == shown["engine"]
        assert preview["space"] == span(shown["space"], shown["space"])
        assert preview["speed"] == span(shown["speed"], shown["speed"])
