import pytest

from rules.refusal import Refusal
from tests.rules.heat.positions import BOOST, car, cool, match_of, plan, play, slipstream


def span(least, most):
    return {"min": least, "max": most}


def test_a_stress_card_gives_ranges_and_the_odds_of_a_spin():
    match = match_of(car(27, engine=2, deck=["4", "1", "heat", "1", "2"]), car(0))
    assert match.preview(0, plan("3", "stress")) == {
        "speed": span(4, 7),
        "space": span(31, 34),
        "blocked": False,
        "cost": 0,
        "engine": 2,
        "cluttered": False,
        "unpaid": [],
        "corners": [
            {
                "corner": 2,
                "space": 33,
                "limit": 3,
                "sponsor": "none",
                "heat": span(0, 4),
                "certain": False,
            }
        ],
        "spin": "possible",
        "spin_chance": 0.25,
        "cooling": 1,
        "spin_after_cooling": "possible",
    }


def test_flips_use_up_the_deck_before_the_discards():
    match = match_of(car(0, hand=["stress"] * 2, deck=["4"], discard=["1", "2"]), car(20))
    assert match.preview(0, plan("stress", "stress"))["speed"] == span(5, 6)


def test_the_shift_is_paid_before_the_corner():
    preview = match_of(car(30, gear=4), car(0)).preview(0, plan("2", "4"))
    assert (preview["cost"], preview["spin"], preview["spin_after_cooling"]) == (
        1,
        "certain",
        "none",
    )


def test_a_full_space_can_keep_the_car_out_of_the_corner():
    preview = match_of(car(29), car(33), car(33, spot="outside")).preview(0, plan("4"))
    assert (preview["space"], preview["blocked"], preview["corners"]) == (span(32, 32), True, [])


def test_a_cluttered_hand_goes_nowhere():
    preview = match_of(car(5, hand=["4", "heat"]), car(0)).preview(0, plan("4", "heat"))
    assert (preview["cluttered"], preview["space"]) == (True, span(5, 5))


def test_reactions_count_the_corners_already_crossed():
    match = match_of(car(30, engine=0), car(0))
    play(match, (0, plan("4")), (1, plan("1")))
    assert match.preview(0, slipstream(0))["spin"] == "certain"
    assert match.preview(0, cool(1))["spin"] == "none"
    match.apply(0, cool(1))
    assert match.preview(0, BOOST)["corners"][0]["heat"] == span(2, 5)


def test_an_illegal_action_has_no_preview():
    with pytest.raises(Refusal, match="Heat cannot be played"):
        match_of(car(0), car(5)).preview(0, plan("heat"))
