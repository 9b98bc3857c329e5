"""Weather, road tokens, the expansion boards' hazards, and events."""

import pytest

from rules.heat.circuits import CIRCUITS
from rules.heat.deck import remove_heat
from rules.heat.state import Car
from rules.refusal import Refusal
from tests.rules.heat.positions import (
    ADRENALINE,
    BOOST,
    END,
    act,
    car,
    cool,
    discard,
    plan,
    refusal,
    ruling,
    slipstream,
    weather,
)

HOT_HAND = ["0", "1", "2", "heat", "heat", "heat"]
SUPPLY = ["sponsor-1", "sponsor-2", "sponsor-3"]


def event(name, **more):
    return {"event": name, "sponsors": SUPPLY, **more}


def sponsors_won(name, *actions, **position):
    hand = ruling(*actions, given=event(name), **position)["hand"]
    return sum(card in SUPPLY for card in hand)


class TestTokens:
    @pytest.mark.parametrize(
        ("token", "cards", "engine"),
        [
            ("limit-up", ["1", "3"], 3),
            ("limit-down", ["1", "3"], 1),
            ("overheat", ["1", "3"], 1),
            ("overheat", ["1", "2"], 3),
        ],
    )
    def test_a_corner_token_changes_the_heat_due(self, token, cards, engine):
        given = weather("fog", None, token)
        assert ruling(plan(*cards), *END, space=31, given=given)["engine"] == engine

    def test_a_free_boost_needs_no_heat_but_comes_once(self):
        position = {"space": 12, "engine": 0, "given": weather("fog", "free-boost")}
        assert ruling(plan("1"), BOOST, *END, **position)["space"] == 15
        assert refusal(plan("1"), BOOST, BOOST, **position) == "already-boosted"

    def test_the_last_sector_runs_on_over_the_start_line(self):
        given = weather("fog", None, None, None, "free-boost")
        assert ruling(plan("1"), BOOST, *END, given=given)["engine"] == 3

    @pytest.mark.parametrize(
        ("card", "token", "spaces"),
        [("fog", "slipstream-up", 3), ("storm", "weather", 4), ("sun", "weather", 4)],
    )
    def test_a_sector_lengthens_the_slipstream(self, card, token, spaces):
        position = {"space": 12, "others": [(14, "inside")], "given": weather(card, token)}
        assert ruling(plan("1"), slipstream(spaces), discard(), **position)["space"] == 13 + spaces
        assert refusal(plan("1"), slipstream(7 - spaces), **position) == "slipstream-length"

    def test_fog_stops_a_slipstream_from_starting_but_not_from_entering(self):
        position = {"others": [(12, "inside")], "given": weather("fog", "weather"), "space": 10}
        assert ruling(plan("1"), slipstream(2), discard(), **position)["space"] == 13
        assert refusal(plan("2"), slipstream(2), **position) == "no-slipstream-here"

    def test_clouds_stop_cooling_from_the_hand_only(self):
        given, card = weather("clouds", "weather"), "air-intake-2"
        position = {"space": 12, "given": given, "hand": [card, "heat"], "discard": ["heat"]}
        assert refusal(plan(card), cool(1), **position) == "no-cooling-here"
        assert ruling(plan(card), act("super_cool", count=1), *END, **position)["engine"] == 4

    @pytest.mark.parametrize("card", ["rain", "snow"])
    def test_wet_weather_cools_once_more_while_the_car_is_there(self, card):
        position = {"space": 31, "hand": HOT_HAND, "given": weather(card, "weather")}
        assert ruling(plan("0", "1"), cool(2), *END, **position)["engine"] == 5
        assert ruling(plan("0", "1"), cool(1), BOOST, cool(1), *END, **position)["engine"] == 4
        assert refusal(plan("0", "1"), BOOST, cool(2), **position) == "too-much-cooling"


class TestBoards:
    @pytest.mark.parametrize(
        ("space", "cards", "engine"),
        [(5, "01", 2), (5, "0", 1), (5, "012", 3), (4, "01", 3), (65, "01", 2)],
    )
    def test_shifting_down_in_a_flood_costs_heat(self, space, cards, engine):
        answer = ruling(plan(*cards), *END, space=space, gear=3, given={"circuit": "japan"})
        assert answer["engine"] == engine

    def test_an_empty_engine_cannot_shift_down_in_a_flood(self):
        assert refusal(plan("1"), space=5, engine=0, given={"circuit": "japan"}) == "shift-no-heat"

    @pytest.mark.parametrize(
        "actions", [[act("reduce_stress", count=1)], [slipstream(0), discard("stress")]]
    )
    def test_nothing_leaves_the_hand_in_a_tunnel(self, actions):
        first, _ = CIRCUITS["spain"].tunnels[0]
        position = {"space": first - 1, "hand": ["body-3", "stress"], "given": {"circuit": "spain"}}
        assert refusal(plan("body-3"), *actions, **position) == "in-tunnel"

    def test_a_chicane_is_two_corners(self):
        answer = ruling(plan("1", "4"), *END, space=8, given={"circuit": "japan"})
        assert answer["engine"] == 1


class TestPress:
    """These events put the press at 33, whose limit is 3; the world tour also at 49."""

    @pytest.mark.parametrize(
        ("name", "cards", "engine", "won"),
        [
            ("speed-record", "14", 3, 1),
            ("speed-record", "13", 3, 0),
            ("speed-record", "14", 1, 0),
            ("world-tour", "14", 3, 2),
            ("strike", "14", 3, 0),
        ],
    )
    def test_two_over_the_limit_wins_without_a_spin(self, name, cards, engine, won):
        assert sponsors_won(name, plan(*cards), *END, space=31, engine=engine) == won

    @pytest.mark.parametrize(("space", "cards"), [(31, "01"), (27, "14")])
    def test_a_slipstream_wins_one_at_any_speed(self, space, cards):
        actions, others = (plan(*cards), slipstream(2), discard()), [(33, "inside")]
        assert sponsors_won("speed-record", *actions, space=space, others=others) == 1

    def test_a_token_counts_but_a_cards_limit_does_not(self):
        actions, position = (plan("wings-3"), *END), {"space": 31, "hand": ["wings-3"]}
        assert sponsors_won("speed-record", *actions, **position) == 1
        given = event("speed-record", **weather("fog", None, "limit-up"))
        assert SUPPLY[0] not in ruling(plan("1", "4"), *END, space=31, given=given)["hand"]

    @pytest.mark.parametrize(("cards", "won"), [("02", 1), ("12", 0), ("14", 0)])
    def test_waving_to_the_crowd_takes_less_than_the_limit(self, cards, won):
        assert sponsors_won("wave-to-the-crowd", plan(*cards), *END, space=48) == won


class TestEvents:
    @pytest.mark.parametrize(("ahead", "gone", "won"), [(2, 0, 1), (3, 0, 0), (2, 1, 0)])
    def test_the_first_three_past_the_grandstand_win(self, ahead, gone, won):
        others = [(75 + number, "inside") for number in range(ahead)]
        position = {"space": 68, "others": others, "started": ahead + gone + 1}
        assert sponsors_won("new-grandstand", plan("1"), *END, **position) == won

    @pytest.mark.parametrize(("last", "won"), [("4", 0), ("5", 1)])
    def test_a_speed_record_is_15(self, last, won):
        cards = ["5", "5", last]
        assert sponsors_won("speed-record", plan(*cards), *END, space=13, hand=cards) == won

    @pytest.mark.parametrize(("third", "won"), [(3, 1), (72, 1), (4, 0), (0, 0)])
    def test_television_wants_three_cars_passed(self, third, won):
        others = [(1, "inside"), (2, "inside"), (third, "outside")]
        assert sponsors_won("on-television", plan("4"), *END, others=others) == won

    def test_a_spin_eliminates_when_the_sponsor_leaves(self):
        given = event("sponsor-leaves")
        answer = ruling(plan("3", "4"), slipstream(0), space=31, given=given)
        assert (answer["status"], answer["spun_out"]) == ("out", True)

    @pytest.mark.parametrize(("name", "size"), [("record-crowds", 8), ("safety-rules", 6)])
    def test_the_hand_is_filled_to_the_events_size(self, name, size):
        assert len(ruling(plan("1", "2"), *END, given=event(name))["hand"]) == size

    def test_crosswinds_allow_a_slipstream_only_in_high_gears(self):
        position = {"others": [(4, "inside")], "given": event("crosswinds")}
        assert refusal(plan("1", "2"), slipstream(2), **position) == "slipstream-gear"
        assert ruling(plan("0", "1", "2"), slipstream(2), discard(), **position)["space"] == 5

    def test_a_downpour_takes_the_adrenaline_and_its_cooling(self):
        position = {"place": 6, "given": event("downpour")}
        assert refusal(plan("1"), ADRENALINE, **position) == "no-adrenaline"
        assert refusal(plan("0", "1", "2"), cool(1), **position) == "too-much-cooling"

    @pytest.mark.parametrize(
        ("name", "allowed", "barred", "code"),
        [
            ("new-chicanes", "heat", ["stress"], "not-discardable"),
            ("focus", "stress", ["heat"], "not-discardable"),
            ("hold-tight", "2", ["2", "3"], "too-many-discards"),
        ],
    )
    def test_an_event_changes_what_may_be_discarded(self, name, allowed, barred, code):
        actions, given = (plan("1"), slipstream(0)), event(name)
        assert allowed in ruling(*actions, discard(allowed), given=given)["discard"]
        assert refusal(*actions, discard(*barred), given=given) == code

    @pytest.mark.parametrize(
        ("before", "after"),
        [((1, 1, 1, 1), (0, 2, 1)), ((0, 1, 1, 1), (0, 1, 1)), ((0, 0, 1, 1), (0, 1, 0))],
    )
    def test_pressure_takes_the_nearest_heat(self, before, after):
        engine, hand, pile, deck = before
        piles = {
            "hand": ["1", *["heat"] * hand],
            "discard": ["heat"] * pile,
            "deck": ["heat"] * deck + ["2"] * 7,
        }
        answer = ruling(plan("1"), *END, space=68, engine=engine, given=event("pressure"), **piles)
        left = answer["engine"], answer["hand"].count("heat"), answer["discard"].count("heat")
        assert left == after

    def test_pressure_at_last_takes_the_decks_topmost(self):
        piles = {"hand": ["1", *"000000"], "deck": ["heat", "2", "heat"], "engine": 0}
        answer = ruling(plan("1"), *END, space=68, given=event("pressure"), **piles)
        assert answer["hand"][-1] == "2"

    def test_pressure_spares_the_start_and_the_finish(self):
        given = event("pressure")
        assert ruling(plan("1"), *END, space=-1, given=given)["engine"] == 3
        assert ruling(plan("1"), slipstream(0), space=137, given=given)["engine"] == 3


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"event": "picnic"}, "event must be one of"),
        ({"sponsors": ["4"]}, "no sponsor"),
        ({"weather": {"card": "fog", "tokens": []}}, "needs 4 tokens"),
    ],
)
def test_impossible_conditions_are_named(given, words):
    with pytest.raises(Refusal, match=words):
        ruling(plan("1"), *END, given=given)


def test_heat_is_removed_from_the_engine_then_the_hand_the_discards_and_the_deck():
    worn = Car(0, **car(engine=1, hand=["heat"], discard=["heat"], deck=["1", "heat"]))
    assert [remove_heat(worn) for _ in range(5)] == ["engine", "hand", "discard", "deck", None]
    assert (worn.engine, worn.hand, worn.discard, worn.deck) == (0, [], [], ["1"])
