import random
from copy import deepcopy
from functools import cache

import pytest

from rules.chance import Stream
from rules.heat import debrief
from rules.heat.debrief import HeatCoach
from rules.heat.debrief.choices import Choice, Effort
from tests.rules.heat.positions import FULL_ORDERS
from tests.rules.heat.random_races import RACES, random_race
from tests.rules.heat.starts import HEAT

CONFIG = HEAT.configure({"circuit": "usa", "laps": 1}, [{}] * 3)
SEED = "debrief"
COACH = HeatCoach()
SLIP, BLUNDER = 1, 2


def crawl(match):
    """The lowest gear and the slowest cards."""
    choices = match.view(0)["me"]["choices"]
    gear = choices["gears"][0]["gear"]
    return {"type": "plan", "gear": gear, "cards": choices["playable"][:gear]}


def dawdle(match):
    """The right gear, but the slowest cards."""
    plan = match.autopilot(0)
    return plan | {"cards": match.view(0)["me"]["choices"]["playable"][: plan["gear"]]}


def drive(plans):
    """The autopilot's race, but that seat 0 sends `plans[round]` first."""
    match, actions = HEAT.start(CONFIG, SEED), []
    match.advance()
    while awaited := match.awaited():
        seat = awaited[0]
        own = [match.autopilot(seat)]
        if seat == 0 and own[0]["type"] == "plan" and match.round in plans:
            own = [plan(match) for plan in plans[match.round]]
        for action in own:
            actions.append((seat, action))
            match.apply(seat, action)
        match.advance()
    return actions


@cache
def blundered():
    actions = drive({SLIP: [dawdle], BLUNDER: [crawl]})
    return actions, COACH.debrief(CONFIG, SEED, actions, 0)


def test_a_deliberately_bad_turn_is_ranked_first():
    _, found = blundered()
    worst, slip = found["turns"]
    assert (worst["round"], slip["round"]) == (BLUNDER, SLIP)
    assert worst["rounds_lost"] > slip["rounds_lost"] > slip["margin"]
    assert worst["spaces_lost"] > 5 * worst["rounds_lost"]
    (choice,) = worst["choices"]
    assert choice["instead"]["gear"] > choice["played"]["gear"]
    assert set(choice["instead"]["cards"]) <= set(choice["hand"])


def test_the_same_race_gives_the_same_debrief():
    actions, found = blundered()
    assert COACH.debrief(CONFIG, SEED, actions, 0) == found


def test_the_autopilots_own_race_is_clean():
    found = COACH.debrief(CONFIG, SEED, drive({}), 0)
    assert found["turns"] == []
    assert found["turns_reviewed"] > 5


def test_a_turn_that_the_site_finished_is_left_out():
    actions, found = blundered()
    plans = [at for at, (seat, act) in enumerate(actions) if seat == 0 and act["type"] == "plan"]
    last_of_turn = max(at for at in range(plans[BLUNDER]) if actions[at][0] == 0)
    without = COACH.debrief(CONFIG, SEED, actions, 0, not_chosen={last_of_turn})
    assert [turn["round"] for turn in without["turns"]] == [SLIP]
    assert without["turns_reviewed"] == found["turns_reviewed"] - 1


def test_so_is_a_turn_that_the_site_planned():
    actions, found = blundered()
    plans = [at for at, (seat, act) in enumerate(actions) if seat == 0 and act["type"] == "plan"]
    without = COACH.debrief(CONFIG, SEED, actions, 0, not_chosen={plans[BLUNDER - 1]})
    assert [turn["round"] for turn in without["turns"]] == [SLIP]
    assert without["turns_reviewed"] == found["turns_reviewed"] - 1


def test_only_the_last_plan_of_a_round_is_judged():
    best = next(action for seat, action in drive({}) if seat == 0)
    actions = drive({1: [crawl, lambda match: best]})
    assert COACH.debrief(CONFIG, SEED, actions, 0)["turns"] == []


def test_a_loss_within_the_noise_is_no_mistake(monkeypatch):
    monkeypatch.setattr(Choice, "loss", lambda *args: debrief.Loss(rounds=0.5, error=0.3))
    actions, _ = blundered()
    assert COACH.debrief(CONFIG, SEED, actions, 0)["turns"] == []


def test_standing_orders_are_judged_with_their_plan():
    match = HEAT.start(CONFIG, SEED)
    match.advance()
    choice = Choice.at(match, 0, match.autopilot(0) | {"orders": FULL_ORDERS})
    assert choice.is_debatable
    assert choice.played["cards"] == choice.instead["cards"]


@pytest.mark.parametrize("number", range(1, RACES, 4))
def test_nothing_that_the_driver_could_not_know_changes_an_estimate(number):
    race, dice, effort = random_race(number), random.Random(number), Effort("test", 3, 2)
    steps = [step for step in race.steps if step.action["type"] not in debrief.NOT_DRIVING]
    for step in dice.sample(steps, 4):
        real = race.resume(step.before)
        other = deepcopy(real)
        other.race.chance = Stream("another seed")
        state = other.race.state
        for car in state.cars:
            if car.seat != step.seat:
                car.hand, car.deck = car.deck, car.hand
        for pile in (state.cars[step.seat].deck, state.sponsors, state.legends.deck):
            dice.shuffle(pile)
        losses = {
            Choice.at(match, step.seat, step.action).loss(effort, lambda: None)
            for match in (real, other)
        }
        assert len(losses) == 1


@pytest.mark.parametrize("number", range(RACES))
def test_it_works_with_every_module(number, monkeypatch):
    monkeypatch.setattr(debrief, "GLANCE", Effort("glance", 2, 1))
    monkeypatch.setattr(debrief, "CLOSE_LOOK", Effort("close look", 2, 2))
    monkeypatch.setattr(debrief, "MOST_GLANCES", 12)
    monkeypatch.setattr(debrief, "MOST_CLOSE_LOOKS", 4)
    race = random_race(number)
    actions = [(step.seat, step.action) for step in race.steps]
    found = COACH.debrief(race.config, race.seed, actions, 0)
    COACH.schema.validate_python(found)
    losses = [turn["rounds_lost"] for turn in found["turns"]]
    assert losses == sorted(losses, reverse=True)[:3]
    assert found["turns_reviewed"]
