"""Properties that hold at every step of whole races, driven by seeded random choices."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import pytest

from rules.game import RETIRE, replay
from rules.games import GAMES
from rules.heat.cards import CARDS
from rules.heat.circuits import CIRCUITS
from rules.refusal import Refusal
from tests.rules.heat.positions import ADRENALINE, BOOST, cool, discard, plan, slipstream

HEAT = GAMES["heat"]
RACES = 20
MOST_ACTIONS = 3000


def listed_actions(choices):
    """Every plan and reaction on offer, and discards of up to two cards."""
    actions = [slipstream(spaces) for spaces in choices["slipstream"]]
    actions += [cool(count + 1) for count in range(choices["cooldown"])]
    actions += [BOOST] * choices["boost"] + [ADRENALINE] * choices["adrenaline"]
    for gear in choices["gears"]:
        cards = choices["playable"] + ["heat"] * (gear["cards"] - len(choices["playable"]))
        actions += [plan(*cards) for cards in sorted(set(combinations(cards, gear["cards"])))]
    if choices["decision"] == "discard":
        actions += [
            discard(*cards) for n in range(3) for cards in combinations(choices["discardable"], n)
        ]
    return actions


@dataclass
class Step:
    before: dict
    seat: int
    action: dict
    events: list
    after: dict


class RandomRace:
    def __init__(self, number):
        self.seed = str(number)
        options = {"circuit": list(CIRCUITS)[number % 4], "laps": 2 if number % 7 == 0 else 1}
        self.seats = range(2 + number % 5)
        self.config = HEAT.configure(options, [{} for _ in self.seats])
        self.match = HEAT.start(self.config, self.seed)
        self.match.advance()
        self.steps = []
        dice = random.Random(number)
        while self.match.awaited() and len(self.steps) < MOST_ACTIONS:
            before = self.match.dump()
            seat, action = self._choose(dice, retiring=0.02 * (number % 3 == 0))
            events = self.match.apply(seat, action) + self.match.advance()
            self.steps.append(Step(before, seat, action, events, self.match.dump()))

    def _choose(self, dice, retiring):
        if dice.random() < retiring:
            cars = self.match.view(None)["cars"]
            return dice.choice([car["seat"] for car in cars if car["status"] == "racing"]), RETIRE
        seat = dice.choice(self.match.awaited())
        return seat, dice.choice(listed_actions(self.match.view(seat)["me"]["choices"]))

    def resume(self, state):
        return HEAT.resume(self.config, self.seed, state)


random_race = cache(RandomRace)


@pytest.fixture(params=range(RACES))
def race(request):
    return random_race(request.param)


def test_the_races_reach_every_kind_of_event():
    steps = [step for number in range(RACES) for step in random_race(number).steps]
    seen = {event.data["type"] for step in steps for event in step.events}
    assert seen | {"grid"} == set(HEAT.schemas.event.json_schema()["discriminator"]["mapping"])


def test_every_race_ends_with_every_seat_placed(race):
    assert sorted(placing.seat for placing in race.match.result()) == list(race.seats)


def cards_of(car):
    piles = car["hand"] + car["deck"] + car["discard"] + car["play_area"]
    return Counter(piles + ["heat"] * car["engine"])


def test_cards_are_conserved_but_for_the_stress_of_a_spin(race):
    for step in race.steps:
        expected = [cards_of(car) for car in step.before["cars"]]
        for event in step.events:
            if event.data["type"] == "spin":
                expected[event.seat]["stress"] += event.data["stress"]
        assert [cards_of(car) for car in step.after["cars"]] == expected
        assert all(car["engine"] >= 0 for car in step.after["cars"])


def test_no_two_cars_share_a_spot(race):
    length = race.config["circuit"]["spaces"]
    for step in race.steps:
        cars = race.resume(step.after).view(None)["cars"]
        spots = [(car["space"] % length, car["spot"]) for car in cars if car["on_track"]]
        assert len(spots) == len(set(spots))


def test_replaying_the_log_gives_the_same_state(race):
    log = [(step.seat, step.action) for step in race.steps]
    assert replay(HEAT, race.config, race.seed, log).dump() == race.match.dump()


def test_a_match_can_be_stored_and_resumed_at_any_point(race):
    for step in race.steps:
        match = race.resume(json.loads(json.dumps(step.before)))
        events = match.apply(step.seat, step.action)
        match = race.resume(match.dump())
        assert events + match.advance() == step.events
        assert match.dump() == step.after


def test_a_step_is_answered_only_once(race):
    answered = [
        (step.seat, race.resume(step.before).step(step.seat))
        for step in race.steps
        if step.action != RETIRE
    ]
    assert len(answered) == len(set(answered))


def test_what_is_listed_is_accepted_and_the_rest_changes_nothing(race):
    dice = random.Random(race.seed)
    for step in race.steps[::3]:
        match = race.resume(step.before)
        seat = dice.choice([step.seat, *race.seats])
        listed = listed_actions(match.view(seat)["me"]["choices"])
        for action in listed:
            HEAT.schemas.preview.validate_python(match.preview(seat, action))
        cards = sorted(dice.choices(list(CARDS), k=4), key=list(CARDS).index)
        tries = [BOOST, ADRENALINE, cool(1), cool(3), discard(), discard(cards[1])]
        tries += [slipstream(n) for n in range(4)] + [plan(*cards[n:]) for n in range(4)]
        for action in tries:
            if action not in listed:
                with pytest.raises(Refusal):
                    match.apply(seat, action)
        assert (match.dump(), match.advance()) == (step.before, [])


def test_an_awaited_seat_always_has_a_real_choice(race):
    for step in race.steps:
        match = race.resume(step.after)
        if turn := match.view(None)["turn"]:
            assert len(listed_actions(match.view(turn["seat"])["me"]["choices"])) > 1


def test_views_and_events_match_their_schemas(race):
    for step in race.steps:
        HEAT.schemas.view.validate_python(race.resume(step.after).view(step.seat))
        for event in step.events:
            HEAT.schemas.event.validate_python(event.data)


def test_a_reaction_turns_out_as_its_preview_said(race):
    for step in race.steps:
        if step.action["type"] in ("boost", "adrenaline", "slipstream"):
            preview = race.resume(step.before).preview(step.seat, step.action)
            events = race.resume(step.before).apply(step.seat, step.action)
            data = {event.data["type"]: event.data for event in events}
            if "move" in data:
                assert preview["space"]["min"] <= data["move"]["space"] <= preview["space"]["max"]
            if step.action["type"] == "slipstream":
                assert preview["spin"] == ("certain" if "spin" in data else "none")


def test_a_plan_reveals_a_speed_within_its_preview(race):
    promised = {}
    for step in race.steps:
        if step.action["type"] == "plan":
            promised[step.seat] = race.resume(step.before).preview(step.seat, step.action)["speed"]
        for event in step.events:
            if event.data["type"] == "reveal":
                speed = promised.pop(event.seat)
                assert speed["min"] <= event.data["speed"] <= speed["max"]


def scrambled(state, viewer, dice):
    """The same position to this viewer, with everything that it may not know changed."""
    state = json.loads(json.dumps(state))
    state["chance"] += 1
    for car in state["cars"]:
        dice.shuffle(car["deck"])
        if car["seat"] != viewer:
            car["hand"] = dice.choices(list(CARDS), k=len(car["hand"]))
            car["deck"] = dice.choices(list(CARDS), k=len(car["deck"]))
            car["discard"][:-1] = dice.choices(list(CARDS), k=len(car["discard"][:-1]))
            if car["plan"]:
                gear = dice.randint(1, 4)
                car["plan"] = {"gear": gear, "cards": dice.choices(list(CARDS), k=gear)}
    return state


def test_views_previews_and_the_autopilot_know_no_secrets(race):
    dice = random.Random(race.seed)
    for step in race.steps[::3]:
        match = race.resume(step.before)
        assert race.resume(scrambled(step.before, None, dice)).view(None) == match.view(None)
        other = race.resume(scrambled(step.before, step.seat, dice))
        assert other.view(step.seat) == match.view(step.seat)
        assert other.preview(step.seat, step.action) == match.preview(step.seat, step.action)
        if step.seat in match.awaited():
            action = match.autopilot(step.seat)
            assert other.autopilot(step.seat) == action
            match.apply(step.seat, action)


def test_public_events_name_only_cards_that_are_turned_face_up(race):
    for step in race.steps:
        for event in step.events:
            if event.secret:
                assert event.seat is not None
            elif event.data["type"] not in ("reveal", "boost"):
                assert "gear" not in event.data
                values = json.dumps(list(event.data.values()))
                assert not any(f'"{card}"' in values for card in CARDS)
            elif event.data["type"] == "reveal":
                assert step.after["cars"][event.seat]["plan"] is None
