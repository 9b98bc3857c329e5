from dataclasses import replace

import pytest

from rules.game import REFEREE, Placing
from rules.kessel.table.match import UNDO_DEPTH
from rules.refusal import Refusal
from tests.rules.kessel.table.tables import (
    GAME,
    GUN,
    ZZAP,
    act,
    loadout,
    roll_initiative,
    under_way,
)

SHOT = {"weapon": 0, "target": 1, "side": "rear", "range": 10}


def refusal(match, kind, **fields):
    with pytest.raises(Refusal) as caught:
        act(match, kind, **fields)
    return caught.value.code


def next_roll(match, kind, **fields):
    return match.preview(REFEREE, {"type": kind, **fields})["next_roll"]


def vehicle(match, seat):
    return match.view(None)["vehicles"][seat]


def turn(match):
    return match.view(None)["turn"]


def test_typed_initiative_names_each_pilot_and_rolls_ties_again():
    match = GAME.start(GAME.configure({}, [{}, {}, {}]), "seed")
    dice, asked = [], []
    for face in (2, 5, 2, 1, 6):
        asked.append(next_roll(match, "initiative", dice=dice)["seat"])
        dice += [face] * 3
    assert asked == [0, 1, 2, 0, 2]
    assert act(match, "initiative", dice=dice)[0] == {"type": "typed_dice", "dice": dice}
    assert match.view(None)["order"] == [1, 2, 0]


def test_orders_cost_actions_and_use_the_allowance():
    match = under_way()
    act(match, "accelerate", to=16)
    act(match, "turn", degrees=-30)
    assert (turn(match)["actions_left"], turn(match)["turn_left"]) == (3, 15)
    assert refusal(match, "turn", degrees=20) == "turn-too-sharp"


def test_a_shot_asks_for_each_roll_in_its_turn():
    match = under_way(loadout(), loadout(force_field=5))
    wanted = {"purpose": "to_hit", "seat": None, "count": 3, "missing": 2, "needed": 4}
    assert next_roll(match, "shoot", **SHOT, dice=[4]) == wanted
    assert next_roll(match, "shoot", **SHOT, dice=[4, 1, 1])["needed"] == 5
    assert next_roll(match, "shoot", **SHOT, dice=[4, 1, 1, 2])["purpose"] == "penetration"
    assert refusal(match, "shoot", **SHOT, dice=[4, 1, 1, 2]) == "dice-needed"
    assert refusal(match, "shoot", **SHOT, dice=[4, 1, 1, 2, 6, 6]) == "too-many-dice"
    act(match, "shoot", **SHOT, dice=[4, 1, 1, 2, 6])
    assert vehicle(match, 1)["lasting"] == {"speed": 1, "acceleration": 1, "braking": 1}
    assert vehicle(match, 0)["weapons"][0]["fired"]


def test_a_coaxial_weapon_is_prompted_at_its_own_skill():
    match = under_way(loadout(weapons=(GUN, replace(GUN, coaxial_with=0, skill=2))), loadout())
    assert next_roll(match, "shoot", **SHOT, dice=[1, 1, 1])["needed"] == 5


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"range": 18.5}, "out-of-range"),
        ({"target": 0}, "no-such-target"),
        ({"target": 9}, "no-such-target"),
        ({"weapon": 1}, "no-such-weapon"),
        ({"dice": [7]}, "malformed"),
    ],
)
def test_an_impossible_shot_is_refused(change, code):
    assert refusal(under_way(), "shoot", **SHOT | change) == code


def test_a_preview_with_the_sites_dice_stops_before_the_first_roll():
    assert under_way().preview(REFEREE, {"type": "shoot", **SHOT})["events"] == []


def test_a_pilot_killed_by_the_zzap_gun_is_out():
    match = under_way(loadout(weapons=(ZZAP,)), loadout())
    act(match, "shoot", **SHOT, dice=[6, 5])
    assert (vehicle(match, 0)["standing"], match.view(None)["up"]) == ("out", 1)


def test_a_boost_adds_to_a_collision_after_which_orders_lapse():
    match = under_way(loadout(booster_rockets=2), loadout())
    act(match, "accelerate", to=4)
    act(match, "boost", rockets=1, dice=[3])
    assert (turn(match)["inches"], vehicle(match, 0)["booster_rockets"]) == (7, 1)
    assert act(match, "collide", side="front", dice=[1])[1]["strength"] == 7
    assert turn(match)["speed"] == 0
    assert refusal(match, "run_off") == "halted"


def test_brake_rockets_can_roll_a_vehicle_back_into_another():
    match = under_way(loadout(brake_rockets=1), loadout())
    act(match, "brake_rockets", count=1, dice=[5])
    assert turn(match)["inches"] == -5
    assert refusal(match, "collide", side="rear", other=1) == "no-side"
    events = act(match, "collide", side="rear", other=1, other_side="front", dice=[1, 6])
    assert events[1]["other_strength"] == 5
    assert vehicle(match, 1)["figures"]["actions"] == 7


def test_damage_that_calls_for_dice_holds_up_the_turn():
    match = under_way(loadout(), loadout(repair_unit=True))
    act(match, "shoot", **SHOT, dice=[4, 1, 1, 6])
    act(match, "end_turn")
    assert refusal(match, "accelerate", to=4) == "not-now"
    act(match, "compulsory", dice=[5])
    assert turn(match)["figures"]["top_speed"] == 24


def test_a_time_out_takes_the_place_of_orders():
    match = under_way()
    act(match, "time_out", dice=[3, 4])
    assert (turn(match)["inches"], turn(match)["speed"]) == (7, 0)
    assert refusal(match, "accelerate", to=4) == "timed-out"
    assert refusal(match, "time_out") == "has-acted"


def test_three_turns_without_moving_are_a_retirement():
    match = under_way(loadout(), loadout())
    for _ in range(3):
        assert vehicle(match, 0)["standing"] == "racing"
        act(match, "end_turn")
        act(match, "time_out")
        act(match, "end_turn")
        roll_initiative(match)
    assert [vehicle(match, seat)["standing"] for seat in (0, 1)] == ["out", "racing"]


def test_sanctions_need_a_reason_and_take_effect():
    match = under_way()
    assert refusal(match, "sanction", seat=1, penalty="warning", reason=" ") == "malformed"
    act(match, "sanction", seat=1, penalty="warning", reason="Nudged a model")
    act(match, "sanction", seat=1, penalty="actions", actions=3, reason="Again")
    act(match, "finish", seat=0)
    assert (vehicle(match, 1)["warnings"], turn(match)["actions_left"]) == (1, 5)
    act(match, "sanction", seat=0, penalty="disqualification", reason="Loaded dice")
    act(match, "retire", seat=1)
    act(match, "end", order=[2])
    assert match.result() == [Placing(2, "finished"), Placing(1, "dnf"), Placing(0, "dsq")]


def test_a_slip_on_the_last_finisher_can_be_undone_until_the_race_is_ended():
    match = under_way(loadout(), loadout())
    act(match, "finish", seat=1)
    act(match, "retire", seat=0)
    assert (match.result(), match.awaited()) == (None, [REFEREE])
    assert act(match, "undo") == [{"type": "undo", "action": "retire"}]
    act(match, "finish", seat=0)
    act(match, "end")
    assert match.result() == [Placing(1, "finished"), Placing(0, "finished")]
    assert refusal(match, "undo") == "not-now"


def test_at_the_round_limit_the_game_master_gives_the_order():
    match = under_way(round_limit=1)
    while match.view(None)["phase"] != "flag":
        match.apply(REFEREE, match.autopilot(REFEREE))
    assert refusal(match, "initiative") == "not-now"
    assert refusal(match, "end", order=[2, 2, 0]) == "wrong-order"
    assert act(match, "end", order=[2, 0, 1])[0]["reason"] == "round_limit"
    assert [placing.seat for placing in match.result()] == [2, 0, 1]


def test_undo_reaches_a_fixed_depth():
    match = under_way()
    for _ in range(UNDO_DEPTH + 2):
        act(match, "sanction", seat=0, penalty="warning", reason="Slow")
    for _ in range(UNDO_DEPTH):
        act(match, "undo")
    assert refusal(match, "undo") == "nothing-to-undo"
    assert vehicle(match, 0)["warnings"] == 2


def test_dice_that_were_seen_and_undone_do_not_come_again():
    match = GAME.start(GAME.configure({}, [{}] * 6), "seed")
    first = act(match, "initiative")
    act(match, "undo")
    assert act(match, "initiative") != first


def test_a_pilot_cannot_act():
    with pytest.raises(Refusal, match="Only the Game Master"):
        under_way().apply(0, {"type": "end_turn"})
