import pytest

from tests.rules.heat.positions import (
    ADRENALINE,
    BOOST,
    END,
    cool,
    discard,
    full,
    plan,
    refusal,
    ruling,
    slipstream,
)

HOT_HAND = ["1", "2", "3", "heat", "heat", "heat", "heat"]


def where(answer):
    return answer["space"], answer["spot"]


class TestPlanning:
    def test_a_plain_turn_moves_discards_and_refills(self):
        assert ruling(plan("3", "4"), slipstream(0), discard("0")) == {
            "space": 7,
            "spot": "inside",
            "speed": 7,
            "gear": 2,
            "engine": 3,
            "spun_out": False,
            "status": "racing",
            "hand": ["1", "1", "2", "2", "3", "heat", "stress"],
            "discard": ["0", "3", "4"],
        }

    @pytest.mark.parametrize(
        ("cards", "engine"), [(["1"], 3), (["0", "1", "2"], 3), (["0", "1", "2", "3"], 2)]
    )
    def test_only_a_two_gear_shift_costs_heat(self, cards, engine):
        answer = ruling(plan(*cards), *END)
        assert (answer["gear"], answer["engine"]) == (len(cards), engine)

    @pytest.mark.parametrize(
        ("action", "position", "code"),
        [
            (plan("1"), {"gear": 4}, "shift-too-far"),
            (plan("1"), {"gear": 3, "engine": 0}, "shift-no-heat"),
            (plan("1", "heat"), {}, "heat-not-playable"),
            (plan("1", "heat", "heat", "heat"), {"hand": HOT_HAND}, "heat-not-playable"),
            (plan("4", "4"), {}, "not-in-hand"),
            (plan("4", "joker"), {}, "not-in-hand"),
            ({**plan("1"), "gear": 2}, {}, "card-count"),
            ({**plan("1"), "gear": "1"}, {}, "malformed"),
            ({**plan("1"), "gear": True}, {}, "malformed"),
            ({**plan("1"), "nitro": 1}, {}, "malformed"),
            ("plan", {}, "malformed"),
            (BOOST, {}, "wrong-step"),
        ],
    )
    def test_refusals(self, action, position, code):
        assert refusal(action, **position) == code

    def test_a_cluttered_hand_pays_for_its_shift_stays_put_and_drops_to_first(self):
        answer = ruling(plan("1", "2", "3", "heat"), hand=HOT_HAND, spot="outside")
        assert where(answer) == (0, "outside")
        assert (answer["gear"], answer["engine"], len(answer["hand"])) == (1, 2, 7)
        assert answer["discard"] == ["1", "2", "3", "heat", "heat"]

    def test_nothing_follows_the_end_of_a_turn(self):
        assert refusal(plan("1"), *END, plan("2")) == "not-your-turn"


class TestFlips:
    def test_a_flip_passes_everything_but_one_to_four(self):
        answer = ruling(plan("stress"), *END, deck=["5", "0", "heat", "stress", "3", "1"])
        assert answer["speed"] == 3
        assert answer["discard"] == ["0", "3", "5", "heat", "stress", "stress"]

    def test_an_empty_deck_is_refilled_from_the_discards_and_never_the_play_area(self):
        assert ruling(plan("4", "stress"), *END, deck=[], discard=["1"])["speed"] == 5

    def test_a_flip_with_no_speed_card_left_adds_nothing(self):
        assert ruling(plan("4", "stress"), *END, deck=["5"], discard=["heat"])["speed"] == 4


class TestTraffic:
    @pytest.mark.parametrize(
        ("others", "landing"),
        [
            (full(3), (7, "inside")),
            ([(7, "inside")], (7, "outside")),
            ([(7, "outside")], (7, "inside")),
            (full(6, 7), (5, "inside")),
            (full(7 + 69), (6, "inside")),
        ],
    )
    def test_a_car_stops_on_the_first_space_with_room(self, others, landing):
        answer = ruling(plan("3", "4"), *END, others=others)
        assert (where(answer), answer["speed"]) == (landing, 7)

    @pytest.mark.parametrize("card", ["0", "1"])
    def test_a_car_that_stays_on_its_space_keeps_its_spot(self, card):
        assert where(ruling(plan(card), *END, spot="outside", others=full(1))) == (0, "outside")


class TestReactions:
    def test_a_boost_pays_flips_and_moves(self):
        answer = ruling(plan("1"), BOOST, *END)
        assert (answer["space"], answer["speed"], answer["engine"]) == (3, 3, 2)

    def test_a_boost_needs_heat_and_comes_once(self):
        assert refusal(plan("1"), BOOST, engine=0) == "boost-no-heat"
        assert refusal(plan("1"), BOOST, BOOST) == "already-boosted"

    def test_cooled_heat_can_pay_for_a_boost(self):
        assert ruling(plan("1"), cool(1), BOOST, *END, engine=0)["speed"] == 3

    @pytest.mark.parametrize(("started", "place"), [(2, 2), (4, 4), (5, 4), (6, 5), (6, 6)])
    def test_adrenaline_adds_a_speed_and_a_space(self, started, place):
        answer = ruling(plan("1"), ADRENALINE, *END, started=started, place=place)
        assert (answer["space"], answer["speed"]) == (2, 2)

    @pytest.mark.parametrize(("started", "place"), [(2, 1), (4, 3), (5, 3), (6, 4)])
    def test_adrenaline_is_only_for_the_back(self, started, place):
        assert refusal(plan("1"), ADRENALINE, started=started, place=place) == "no-adrenaline"

    def test_adrenaline_comes_once(self):
        assert refusal(plan("1"), ADRENALINE, ADRENALINE, place=6) == "adrenaline-used"

    @pytest.mark.parametrize(
        ("cards", "place", "most"),
        [(["1"], 1, 3), (["1", "2"], 1, 1), (["1", "2", "3"], 1, 0), (["1", "2", "3"], 6, 1)],
    )
    def test_cooling_depends_on_gear_and_adrenaline(self, cards, place, most):
        actions = [plan(*cards), *[cool(1)] * most]
        assert ruling(*actions, *END, hand=HOT_HAND, place=place)["engine"] == 3 + most
        assert refusal(*actions, cool(1), hand=HOT_HAND, place=place) == "too-much-cooling"

    def test_only_heat_in_the_hand_can_be_cooled(self):
        assert refusal(plan("1"), cool(2)) == "too-much-cooling"


class TestSlipstream:
    @pytest.mark.parametrize("other", [4, 5, 5 + 69])
    def test_beside_or_behind_a_car_it_adds_spaces_but_no_speed(self, other):
        answer = ruling(plan("4"), slipstream(2), discard(), others=[(other, "inside")])
        assert (answer["space"], answer["speed"]) == (6, 4)

    def test_it_may_be_cut_short(self):
        others = [(5, "inside"), *full(6)]
        assert where(ruling(plan("4"), slipstream(2), discard(), others=others)) == (5, "outside")

    @pytest.mark.parametrize(
        ("spaces", "position", "code"),
        [
            (2, {"others": [(3, "inside"), (6, "inside")]}, "no-slipstream"),
            (1, {"others": [(5, "inside")]}, "slipstream-length"),
            (2, {"others": full(5, 6)}, "slipstream-blocked"),
            (2, {"others": [(68, "inside")], "space": 63, "laps": 1}, "slipstream-finish"),
        ],
    )
    def test_refusals(self, spaces, position, code):
        assert refusal(plan("4"), slipstream(spaces), **position) == code

    def test_it_ends_the_reactions(self):
        assert refusal(plan("4"), slipstream(0), BOOST) == "wrong-step"


class TestCorners:
    @pytest.mark.parametrize(("start", "engine"), [(27, 3), (28, 1), (32, 1), (33, 3), (97, 1)])
    def test_crossing_the_line_costs_a_heat_a_point(self, start, engine):
        assert ruling(plan("1", "4"), *END, space=start)["engine"] == engine

    def test_a_corner_crossed_by_slipstream_counts(self):
        others = [(32, "inside")]
        assert ruling(plan("4"), slipstream(2), discard(), space=27, others=others)["engine"] == 2

    def test_a_car_blocked_before_the_line_pays_nothing(self):
        assert ruling(plan("1", "4"), *END, space=28, others=full(33))["engine"] == 3

    def test_paying_the_last_heat_is_no_spin(self):
        answer = ruling(plan("2", "4"), *END, space=30)
        assert (answer["engine"], answer["spun_out"]) == (0, False)

    @pytest.mark.parametrize(("cards", "stress"), [(["3", "4"], 1), (["0", "3", "4"], 2)])
    def test_a_spin_goes_back_takes_stress_and_drops_to_first(self, cards, stress):
        answer = ruling(plan(*cards), *END, space=30, others=full(32))
        assert where(answer) == (31, "inside")
        assert (answer["engine"], answer["gear"], answer["spun_out"]) == (0, 1, True)
        assert answer["hand"].count("stress") == 1 + stress

    @pytest.mark.parametrize(("engine", "space"), [(5, 48), (12, 56), (13, 57)])
    def test_two_corners_are_checked_in_order(self, engine, space):
        assert ruling(plan("2", "3", "4"), *END, space=48, engine=engine)["space"] == space

    def test_a_spin_takes_back_a_finish(self):
        answer = ruling(plan("5", "4", "4"), *END, space=56, laps=1, hand=["5", "4", "4"])
        assert (answer["space"], answer["status"]) == (56, "racing")

    def test_a_finisher_ignores_later_corners_and_does_not_draw(self):
        cards = ["5", "4", "4"]
        answer = ruling(plan(*cards), slipstream(0), space=68, laps=1, hand=cards)
        assert (answer["space"], answer["status"]) == (81, "finished")
        assert (answer["engine"], answer["hand"]) == (3, [])


@pytest.mark.parametrize(
    ("card", "code"),
    [("heat", "not-discardable"), ("stress", "not-discardable"), ("1", "not-in-hand")],
)
def test_what_cannot_be_discarded(card, code):
    assert refusal(plan("1"), slipstream(0), discard(card)) == code
