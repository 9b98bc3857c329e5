import pytest

from rules.games import GAMES
from rules.heat.circuits import CIRCUITS
from tests.rules.heat.positions import car, cool, discard, match_of, plan, play, slipstream


def test_it_brakes_for_a_corner_that_it_cannot_pay_for():
    match = match_of(car(31, engine=0), car(0))
    assert match.preview(0, match.autopilot(0))["spin_after_cooling"] == "none"


def test_it_shifts_up_on_a_straight():
    assert match_of(car(12), car(0)).autopilot(0)["gear"] > 2


def test_it_cools_and_then_takes_a_free_slipstream():
    match = match_of(car(14, engine=0), car(16), car(0))
    play(match, (0, plan("1")), (1, plan("0")), (2, plan("0")), (1, slipstream(0)), (1, discard()))
    assert match.autopilot(0) == cool(1)
    match.apply(0, cool(1))
    assert match.autopilot(0) == slipstream(2)


def test_it_spends_its_heat_to_reach_the_flag():
    match = match_of(car(64), car(0))
    play(match, (0, plan("1", "3")), (1, plan("1")), (0, cool(1)))
    assert match.time_out(0) == {"type": "boost"}


@pytest.mark.parametrize("circuit", CIRCUITS)
def test_it_gets_round_briskly_and_seldom_spins(circuit):
    game = GAMES["heat"]
    match = game.start(game.configure({"circuit": circuit, "laps": 2}, [{}] * 4), "seed")
    events = match.advance()
    while awaited := match.awaited():
        events += play(match, (awaited[0], match.autopilot(awaited[0])))
    assert {placing.status for placing in match.result()} == {"finished"}
    assert match.round <= 24
    assert sum(event.data["type"] == "spin" for event in events) <= 2
