import json

import pytest

from rules.chance import Stream
from rules.heat import autopilot
from rules.heat.cards import SPONSORS, UPGRADES
from rules.heat.circuits import CIRCUITS
from rules.heat.events import EVENTS
from rules.heat.game import Heat

GAME = Heat()
EVERYTHING = {"weather": True, "boxes": ["heavy-rain", "tunnel-vision"], "legends": True}
LEGENDS = [{"legend": number} for number in range(5)]
MOST_ROUNDS = 60


def decisions(match):
    """Each awaited seat in turn, up to the flag. The autopilot answers after the yield."""
    match.advance()
    while awaited := match.awaited():
        yield awaited[0]
        match.apply(awaited[0], match.autopilot(awaited[0]))
        match.advance()
        assert match.round < MOST_ROUNDS


def race(options, loadouts, seed):
    match = GAME.start(GAME.configure(options, loadouts), seed)
    list(decisions(match))
    return match


@pytest.mark.parametrize(("number", "event"), list(enumerate(EVENTS)))
def test_it_is_legal_with_every_module_and_card(number, event):
    kit = {
        "upgrades": list(UPGRADES)[number :: len(EVENTS)],
        "sponsors": list(SPONSORS)[number % 2 :: 2],
    }
    circuit = list(CIRCUITS)[number % len(CIRCUITS)]
    options = {**EVERYTHING, "circuit": circuit, "event": event, "garage": "championship"}
    match = race({**options, "laps": 2}, [{"kit": kit}, {}, *LEGENDS[:2]], event)
    assert {placing.status for placing in match.result()} == {"finished"}


def test_it_beats_plain_legends_on_the_base_circuits():
    places = [
        [placing.seat for placing in match.result()].index(0) + 1
        for circuit in ("usa", "italy", "great-britain", "france")
        for seed in "ab"
        for match in [race({"circuit": circuit, "legends": True}, [{}, *LEGENDS], seed)]
    ]
    assert sum(places) / len(places) < 3


def test_its_choice_follows_from_its_own_view_alone():
    config = GAME.configure({**EVERYTHING, "laps": 1, "garage": "draft"}, [{}] * 3)
    match, chance = GAME.start(config, "seed"), Stream("secrets")
    for seat in decisions(match):
        view = json.loads(json.dumps(match.view(seat)))
        other = GAME.resume(config, "another seed", match.dump())
        for car in other.race.state.cars:
            chance.shuffle(car.deck)
            if car.seat != seat:
                car.hand = ["4"] * len(car.hand)
        assert match.autopilot(seat) == other.autopilot(seat) == autopilot.choose(view, view["me"])


@pytest.mark.parametrize(
    "corners",
    [[(10, 12)], [(5, 1), (11, 1), (16, 1)], [(1, 2), (16, 2)]],
    ids=["flat-out", "hairpins", "first-and-last"],
)
def test_it_finishes_on_an_extreme_circuit_of_a_leagues_own(corners):
    circuit = {
        "spaces": 20,
        "heat": 3,
        "stress": 6,
        "corners": [{"space": space, "limit": limit} for space, limit in corners],
    }
    match = race({"circuit": circuit, "weather": True, "event": "safety-rules"}, [{}] * 2, "seed")
    assert {placing.status for placing in match.result()} == {"finished"}
