from itertools import product

import pytest

from rules.chance import Stream
from rules.kessel.builds import BUILD, machine
from rules.kessel.dice import Log, SeededDice, TypedDice
from rules.kessel.odds import odds
from rules.kessel.shooting import Aim, fire
from rules.kessel.vehicle import Condition, Vehicle
from tests.rules.kessel.turns import car, drive, gun, on, part, play, several, shoot, turn, wall

MISSILE = car(weapons=[gun("krak-missile")])
REAR_PLATE = on("rear", "extra-armour")


@pytest.mark.parametrize(
    ("target", "dice", "hits", "top_speed"),
    [
        ({}, {"penetration": [3]}, [], 24),
        ({}, {"penetration": [4], "glancing": [5]}, ["glancing-5"], 20),
        ({}, {"penetration": [6]}, ["penetrating-2"], 22),
        ({"gear": ["force-field-4"]}, {"field": [4]}, [], 24),
        ({"gear": ["force-field-6"]}, {"field": [5], "penetration": [5]}, ["penetrating-1"], 23),
        ({"gear": [REAR_PLATE]}, {"penetration": [5]}, ["glancing-6"], 19),
        ({"gear": [REAR_PLATE]}, {"penetration": [4], "glancing": [1]}, [], 24),
        ({"gear": [on("left", "extra-armour")]}, {"penetration": [5]}, ["penetrating-1"], 23),
        (
            {"gear": ["distortion-field", REAR_PLATE]},
            {"penetration": [6], "distortion": [4], "glancing": [3]},
            ["glancing-2"],
            23,
        ),
        ({"gear": ["wheel-guard"]}, {"penetration": [6], "guard": [6]}, ["penetrating-2"], 23),
        ({"gear": ["wheel-guard"]}, {"penetration": [6], "guard": [3]}, ["penetrating-2"], 22),
        (
            {"gear": ["heavy-wheel-guard"]},
            {"penetration": [6], "guard": [6]},
            ["penetrating-2"],
            24,
        ),
        ({"gear": ["wheel-guard"]}, {"penetration": [4], "glancing": [1]}, ["glancing-1"], 24),
        (
            {"enclosed": False},
            {"penetration": [5], "glancing": [2]},
            ["penetrating-1", "glancing-2"],
            22,
        ),
    ],
)
def test_a_hit_meets_each_defence_in_order(target, dice, hits, top_speed):
    struck = play([MISSILE, car(at=(9, 0), **target)], [shoot()], to_hit=[3], **dice)["b"]
    assert (struck["hits"], struck["top_speed"]) == (hits, top_speed)


@pytest.mark.parametrize(("die", "level"), [(1, 6), (2, 7)])
def test_extra_armour_comes_before_the_cap_and_distortion_ignores_collisions(die, level):
    vehicle = car(speed=16, gear=[on("front", "extra-armour"), "distortion-field"])
    answer = play([vehicle], obstacles=[wall(5)], penetration=[die])
    assert answer["a"]["hits"] == [f"penetrating-{level}"]


def test_a_force_field_cancels_an_automatic_hit():
    moved = play([car(speed=9, heading=90, gear=["force-field-5"])], width=6, field=[5])["a"]
    assert (moved["y"], moved["hits"]) == (3, [])


@pytest.mark.parametrize(
    ("weapons", "x", "dice", "hits"),
    [
        ([gun("krak-missile")], 28, {"to_hit": [3]}, 1),
        ([gun("krak-missile")], 9, {"to_hit": [2]}, 0),
        ([gun("boltgun")], 10, {"to_hit": [6, 6]}, 2),
        ([gun("boltgun")], 10.1, {"to_hit": [6, 6]}, 1),
        ([gun("storm-bolter", twin_linked=True)], 9, {"to_hit": [1, 2, 3, 2, 6]}, 1),
        ([gun("scatter-laser")], 9, {"shots": [2], "to_hit": [6, 6, 6]}, 2),
        ([gun("krak-missile"), gun("bolt-pistol", coaxial_with=0)], 10, {"to_hit": [6, 6]}, 2),
        ([gun("krak-missile"), gun("bolt-pistol", coaxial_with=0)], 11, {"to_hit": [6, 6]}, 1),
        ([gun("zzap-gun")], 9, {"strength": [3, 3]}, 1),
        ([gun("zzap-gun")], 9, {"strength": [3, 4]}, 0),
    ],
)
def test_the_hits_of_a_volley(weapons, x, dice, hits):
    vehicles = [car(weapons=weapons), car(at=(x, 0), armour=(9,) * 4)]
    assert len(play(vehicles, [shoot()], penetration=[6] * 3, **dice)["b"]["hits"]) == hits


@pytest.mark.parametrize(("at", "hits"), [((8, 5.9), []), ((8, 6.1), ["penetrating-3"])])
def test_the_targets_diagonals_decide_the_side(at, hits):
    target = car(at=at, armour=(12, 12, 9, 12), gear=[REAR_PLATE])
    answer = play([MISSILE, target], [shoot()], to_hit=[6], penetration=[6], glancing=[1])
    assert answer["b"]["hits"] == hits


@pytest.mark.parametrize(
    ("orders", "code"),
    [
        ([shoot(9)], "no-such-weapon"),
        ([shoot(target="a")], "no-such-target"),
        ([turn(50), shoot()], "outside-arc"),
        ([shoot(1)], "out-of-range"),
        ([shoot(target="c")], "no-line-of-sight"),
        ([shoot(2)], "needs-gunner"),
        ([shoot(3)], "weapon-coaxial"),
        ([shoot(), shoot(0, "gunner")], "weapon-fired"),
        ([shoot(), shoot(1)], "pilot-fired"),
        ([shoot(2, "gunner"), shoot(0, "gunner")], "no-gunner"),
    ],
)
def test_an_illegal_shot_is_refused(orders, code):
    weapons = [
        gun("krak-missile"),
        gun("bolt-pistol"),
        gun("boltgun", "turret"),
        gun("boltgun", coaxial_with=0),
    ]
    vehicles = [car(weapons=weapons, gear=[several(1, "gunner")]), car(at=(12, 0)), car(at=(20, 0))]
    answer = play(vehicles, orders)
    assert (answer["refused"], answer["code"]) == (len(orders) - 1, code)


def test_an_obstacle_blocks_sight():
    answer = play([MISSILE, car(at=(12, 0))], [shoot()], obstacles=[wall(5)])
    assert answer["code"] == "no-line-of-sight"


@pytest.mark.parametrize("level", [4, 7])
def test_damage_silences_gunners_too(level):
    shooter = car(
        speed=9, weapons=[gun("boltgun")], gear=["gunner"], taken=[f"penetrating-{level}"]
    )
    answer = play([shooter, car(at=(9, 0))], [shoot(by="gunner")], distance=[1])
    assert answer["code"] == "cannot-shoot"


@pytest.mark.parametrize(
    ("by", "last", "expected"),
    [
        ("pilot", turn(7), {"status": "out", "x": 2}),
        ("gunner", drive(1), {"status": "racing", "x": 5}),
    ],
)
def test_a_zzap_gun_kills_whoever_fired_it(by, last, expected):
    shooter = car(speed=5, faction="orks", weapons=[gun("zzap-gun")], gear=["gunner"])
    answer = play([shooter, car(at=(15, 0))], [drive(2), shoot(by=by), last], strength=[4, 6])
    assert part(answer["a"], expected) == expected


def vehicle(seat, **build):
    built = machine(BUILD.validate_python(car(**build)["build"]))
    return Vehicle(seat, built, Condition.new(built))


def test_a_looted_weapon_breaks_on_a_1_once_its_volley_is_resolved():
    looter, log = (
        vehicle(0, faction="orks", weapons=[gun("heavy-bolter")]),
        Log(TypedDice({"to_hit": [1, 4, 5], "penetration": [6]})),
    )
    fire(log, looter, 0, "pilot", Aim(vehicle(1), "rear", 5))
    assert [event.data["type"] for event in log.events] == ["volley", "hit"]
    assert log.rolls == [("to_hit", [1, 4, 5]), ("penetration", [6])]
    assert looter.condition.broken_weapons == [0]


@pytest.mark.parametrize(
    ("weapon", "target"),
    list(
        product(
            [gun("heavy-bolter", twin_linked=True), gun("scatter-laser"), gun("zzap-gun")],
            [
                {"gear": ["force-field-5"]},
                {"gear": ["distortion-field", REAR_PLATE], "enclosed": False},
            ],
        )
    ),
)
def test_the_odds_agree_with_the_dice(weapon, target):
    shooter, aim = (
        vehicle(0, weapons=[weapon]),
        Aim(vehicle(1, armour=(9,) * 4, **target), "rear", 5),
    )
    log, worst, volleys = Log(SeededDice(Stream("odds"))), [], 1500
    for _ in range(volleys):
        fire(log, shooter, 0, "pilot", aim)
        results = [r for event in log.take_events() for r in event.data.get("results", [])]
        worst.append(max((result["severity"] or "" for result in results), default=""))
    expected = odds(shooter.machine.weapons[0], aim)
    for severity in ("glancing", "penetrating"):
        assert worst.count(severity) / volleys == pytest.approx(expected[severity], abs=0.04)
