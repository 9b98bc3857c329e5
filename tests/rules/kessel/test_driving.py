import pytest

from rules.kessel.geometry import Convex
from rules.refusal import Refusal
from tests.rules.kessel.turns import (
    FLY_OVER,
    accelerate,
    boost,
    brake,
    brake_rockets,
    car,
    drive,
    on,
    part,
    play,
    several,
    slide,
    turn,
    wall,
)

ROCKETS = [several(2, "booster-rocket"), several(2, "brake-rocket")]


@pytest.mark.parametrize(
    ("speed", "orders", "actions", "expected"),
    [
        (9, [], 0, {"x": 9, "speed": 9}),
        (3, [accelerate(12)], 3, {"x": 12, "speed": 12}),
        (20, [drive(7), brake(7)], 3, {"x": 7, "speed": 7}),
        (5, [drive(4.5), drive(0.5)], 0, {"x": 5}),
        (
            18,
            [brake(9), drive(2), turn(-90), accelerate(13)],
            4,
            {"x": 2, "y": -11, "heading": 270},
        ),
        (4, [turn(180), turn(180), turn(90)], 3, {"x": 0, "y": 4}),
        (12, [slide(-2), turn(90), slide(2)], 3, {"x": -2, "y": 10}),
        (18, [slide(1), slide(1), drive(3), slide(-2)], 3, {"x": 18, "y": 0}),
    ],
)
def test_orders_move_the_vehicle(speed, orders, actions, expected):
    answer = play([car(speed=speed)], orders)
    assert (answer["actions_used"], part(answer["a"], expected)) == (actions, expected)


@pytest.mark.parametrize(
    ("speed", "orders", "code"),
    [
        (8, [drive(5), drive(4)], "drive-too-far"),
        (8, [drive(0.5)], "drive-too-short"),
        (22, [accelerate(25)], "past-top-speed"),
        (8, [accelerate(8)], "not-faster"),
        (8, [brake(9)], "not-slower"),
        (12, [drive(6.5), brake(6)], "brake-too-late"),
        (0, [accelerate(24), brake(12), turn(5)], "no-actions"),
        (3, [turn(0)], "turn-step"),
        (3, [turn(12)], "turn-step"),
        (16, [turn(25), turn(-25)], "turn-too-sharp"),
        (6, [turn(130), accelerate(7), turn(5)], "turn-too-sharp"),
        (24, [slide(3)], "slide-step"),
        (5, [slide(1)], "slide-too-far"),
        (11, [slide(2), drive(5), slide(1)], "slide-too-far"),
        (24, [slide(2), drive(2), slide(-1)], "slide-too-soon"),
        (8, [FLY_OVER], "cannot-hover"),
        (8, [boost()], "no-booster-engine"),
        (8, [boost(3)], "too-few-rockets"),
        (8, [boost(1), turn(5)], "after-boost"),
        (8, [turn(5), brake_rockets(1)], "brake-rockets-first"),
        (8, [brake_rockets(1), drive(1)], "after-brake-rockets"),
        (8, [drive(1), {"type": "jump"}], "malformed"),
    ],
)
def test_an_illegal_order_is_refused_without_dice(speed, orders, code):
    answer = play([car(speed=speed, gear=ROCKETS)], orders)
    assert (answer["refused"], answer["code"]) == (len(orders) - 1, code)


@pytest.mark.parametrize(
    ("speed", "degrees"), [(7, 120), (9, 120), (10, 90), (15, 60), (18, 45), (19, 30), (24, 15)]
)
def test_turn_allowance(speed, degrees):
    assert play([car(speed=speed)], [turn(degrees)])["a"]["heading"] == degrees
    assert play([car(speed=speed)], [turn(degrees + 5)])["refused"] == 0


@pytest.mark.parametrize(
    ("chassis", "orders", "dice", "expected"),
    [
        ("wheeled", [boost(2)], {"boost": [2, 5]}, {"x": 13, "speed": 6}),
        ("wheeled", [brake_rockets(1)], {"brake": [4]}, {"x": 2, "speed": 2}),
        ("wheeled", [brake_rockets(2)], {"brake": [4, 5]}, {"x": -3, "speed": 0, "hits": []}),
        ("skimmer", [brake_rockets(2)], {"brake": [3, 3]}, {"x": 0, "hits": []}),
        (
            "skimmer",
            [brake_rockets(2)],
            {"brake": [4, 5], "glancing": [2]},
            {"x": 0, "speed": 0, "hits": ["glancing-2"]},
        ),
    ],
)
def test_rockets(chassis, orders, dice, expected):
    answer = play([car(speed=6, gear=ROCKETS, chassis=chassis)], orders, **dice)
    assert part(answer["a"], expected) == expected


@pytest.mark.parametrize(
    ("taken", "orders", "dice", "expected"),
    [
        (["glancing-2", "glancing-3"], [], {}, {"x": 9, "top_speed": 24, "actions": 8}),
        (["penetrating-4"] * 3, [], {}, {"x": 9, "top_speed": 9, "acceleration": 0}),
        (["penetrating-5"], [], {"distance": [6, 1]}, {"x": 7, "speed": 7}),
        (["penetrating-6", "penetrating-5"], [], {"distance": [4]}, {"x": 4, "speed": 4}),
        (["penetrating-7", "penetrating-6"], [turn(90)], {"distance": [5]}, {"y": 5, "actions": 2}),
        (["penetrating-3"] * 6, [], {"distance": [2]}, {"x": 2, "actions": 2}),
        (
            ["penetrating-4", "glancing-6", "glancing-2"],
            [],
            {"distance": [1]},
            {"x": 1, "actions": 2},
        ),
    ],
)
def test_damage_takes_effect_before_the_orders(taken, orders, dice, expected):
    answer = play([car(speed=12, taken=taken)], orders, **dice)
    assert part(answer["a"], expected) == expected


@pytest.mark.parametrize(
    ("taken", "order", "code"),
    [
        ("glancing-6", accelerate(6), "cannot-accelerate"),
        ("penetrating-5", turn(5), "careering"),
        ("penetrating-5", boost(), "careering"),
        ("penetrating-6", boost(1), "stalled"),
        ("penetrating-7", brake(0), "cannot-brake"),
    ],
)
def test_damage_rules_orders_out(taken, order, code):
    vehicle = car(speed=10, taken=[taken], gear=["booster-engine"])
    assert play([vehicle], [order], distance=[3, 3])["code"] == code


@pytest.mark.parametrize(("die", "top_speed"), [(4, 22), (5, 23), (6, 24)])
def test_repair_comes_before_the_effects_of_damage(die, top_speed):
    vehicle = car(speed=24, taken=["penetrating-2"], gear=["repair-unit"])
    assert play([vehicle], repair=[die])["a"]["x"] == top_speed


def test_a_repair_is_not_rolled_for_a_vehicle_that_is_only_crippled():
    vehicle = car(taken=["penetrating-7"], gear=["repair-unit"])
    assert play([vehicle], distance=[1])["a"]["actions"] == 2


@pytest.mark.parametrize(("taken", "x", "speed"), [([], 5, 15), (["penetrating-7"], 2, 2)])
def test_a_time_out_moves_by_a_roll(taken, x, speed):
    moved = play([car(speed=15, taken=taken)], timed_out=True, distance=[2, 3])["a"]
    assert (moved["x"], moved["speed"]) == (x, speed)


def test_a_run_off_stops_at_the_edge_and_later_orders_lapse_unchecked():
    orders = [turn(-90), drive(8), turn(7), {"type": "jump"}]
    vehicle = car(speed=10, gear=[on("front", "extra-armour")])
    answer = play([vehicle], orders, width=8, glancing=[1])
    expected = {"y": -4, "speed": 6, "hits": ["glancing-1"]}
    assert (answer["actions_used"], part(answer["a"], expected)) == (1, expected)


@pytest.mark.parametrize(
    ("heading", "y", "hits"), [(270, 1, []), (0, 4, []), (45, 4, ["glancing-1"])]
)
def test_driving_on_from_the_edge(heading, y, hits):
    moved = play([car(at=(0, 4), heading=heading, speed=3)], width=8, glancing=[1])["a"]
    assert (moved["y"], moved["hits"]) == (y, hits)


def test_a_boost_cannot_pass_through_a_thin_wall_and_adds_to_the_strength():
    vehicle = car(speed=4, gear=["booster-engine", on("front", "bumper")])
    moved = play([vehicle], [boost()], obstacles=[wall(7, 0.01)], boost=[3, 4], penetration=[2])
    expected = {"x": 5, "speed": 0, "hits": ["penetrating-2"]}
    assert part(moved["a"], expected) == expected


def test_a_boost_lapses_if_completing_the_move_collides():
    answer = play([car(speed=4, gear=ROCKETS)], [boost(1)], obstacles=[wall(3)], penetration=[1])
    assert (answer["actions_used"], answer["a"]["x"]) == (0, 1)


def test_rolling_backwards_strikes_the_rear_at_the_inches_rolled():
    vehicle = car(speed=2, gear=ROCKETS, armour=(12, 12, 12, 9))
    moved = play([vehicle], [brake_rockets(2)], obstacles=[wall(-5)], brake=[5, 5], penetration=[3])
    assert (moved["a"]["x"], moved["a"]["hits"]) == (-2, ["penetrating-2"])


def test_a_hollow_obstacle_can_be_driven_into():
    bay = [[3, 2], [12, 2], [12, -2], [3, -2], [3, -3], [13, -3], [13, 3], [3, 3]]
    assert play([car(speed=11)], obstacles=[bay], penetration=[1])["a"]["x"] == 10


def test_each_vehicle_has_its_own_strength_and_the_mover_rolls_first():
    mover = car(speed=14, armour=(12, 9, 9, 9), gear=[on("front", "ram")])
    other = car(at=(10, 1), heading=90, speed=5, armour=(12, 9, 12, 12))
    answer = play([mover, other], penetration=[6, 1], glancing=[4])
    expected = {"x": 6.5, "speed": 5, "hits": ["glancing-4"]}
    assert part(answer["a"], expected) == expected
    assert answer["b"]["hits"] == ["penetrating-5"]


def test_a_slide_strikes_with_the_side():
    mover, other = car(speed=12, armour=(12, 9, 12, 12)), car(at=(0, 4), speed=6)
    moved = play([mover, other], [slide(2)], penetration=[3, 1])["a"]
    assert (moved["x"], moved["y"], moved["hits"]) == (0, 1, ["penetrating-1"])


@pytest.mark.parametrize(("degrees", "end"), [(90, (0, 4)), (180, (-4, 0)), (10, (0, 0))])
def test_only_a_move_that_deepens_an_overlap_collides(degrees, end):
    moved = play([car(speed=4)], [turn(degrees)], obstacles=[wall(1.2)], penetration=[1])["a"]
    assert (moved["x"], moved["y"]) == end


@pytest.mark.parametrize(
    ("speed", "flights", "x"), [(14, 1, 14), (9, 1, 4), (24, 1, 15), (24, 2, 24)]
)
def test_a_fly_over_clears_one_vehicle_unless_the_move_ends_on_it(speed, flights, x):
    vehicles = [car(speed=speed, chassis="skimmer"), car(at=(8, 0)), car(at=(19, 0))]
    answer = play(vehicles, [FLY_OVER] * flights, penetration=[2, 2])
    assert answer["a"]["x"] == x


def test_orders_after_the_first_contact_lapse_if_the_move_ends_on_the_vehicle():
    vehicles = [car(speed=8, chassis="skimmer"), car(at=(8, 0), speed=8)]
    answer = play(vehicles, [FLY_OVER, drive(7), turn(20)], penetration=[1, 1])
    assert (answer["actions_used"], answer["a"]["x"], answer["a"]["heading"]) == (1, 4, 0)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"timed_out": True}, "More dice"),
        ({"width": 1}, "off the track"),
        ({"obstacles": [[[0, 0], [1, 1], [1, 0], [0, 1]]]}, "crosses itself"),
        ({"distance": [7]}, "dice.distance"),
    ],
)
def test_an_unusable_position_names_its_fault(options, reason):
    with pytest.raises(Refusal, match=reason):
        play([car(at=(0, 2))], **options)


def test_a_legal_turn_asks_for_the_dice_that_it_lacks():
    with pytest.raises(Refusal) as caught:
        play([car(gear=["booster-engine"])], [boost()])
    assert (caught.value.code, caught.value.params["count"]) == ("dice-needed", 2)


def test_a_corner_that_is_given_twice_changes_no_collision():
    hull = [(0, 0), (4, 0), (4, 3), (0, 3)]
    block = Convex([(10, 0), (12, 0), (12, 0), (12, 3), (10, 3)])
    assert block.normals == Convex([(10, 0), (12, 0), (12, 3), (10, 3)]).normals
    assert not Convex(hull).overlaps(block)
    assert Convex([(x + 7, y) for x, y in hull]).overlaps(block)
