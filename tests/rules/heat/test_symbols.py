import pytest

from tests.rules.heat.positions import (
    BOOST,
    END,
    act,
    cool,
    discard,
    plan,
    refusal,
    ruling,
    slipstream,
)

ACCELERATE = act("accelerate")


def turn(cards, *actions, held=(), **position):
    """The ruling on playing these cards in the gear that fits them. Flips give 2, 1, 3, 4."""
    return ruling(plan(*cards), *actions, hand=[*cards, *held], gear=len(cards), **position)


def refused(cards, *actions, held=(), **position):
    return refusal(plan(*cards), *actions, hand=[*cards, *held], gear=len(cards), **position)


def figures(answer, *keys):
    return tuple(answer[key] for key in keys)


class TestSpeeds:
    def test_each_plus_is_a_flip(self):
        assert turn(["four-wheel-drive-2"], *END)["speed"] == 6

    def test_a_chosen_speed_includes_the_flips(self):
        assert turn(["brakes-4", "stress"], act("move", speed=7), *END)["space"] == 7

    @pytest.mark.parametrize(
        ("cards", "action", "code"),
        [
            (["brakes-4"], act("move", speed=3), "no-such-speed"),
            (["brakes-4"], BOOST, "wrong-step"),
            (["4"], act("move", speed=4), "wrong-step"),
        ],
    )
    def test_a_speed_is_chosen_only_from_what_the_cards_offer(self, cards, action, code):
        assert refused(cards, action) == code

    @pytest.mark.parametrize(("card", "engine"), [("tyres-1", 0), ("2", 1), ("tyres-3", 2)])
    def test_a_limit_symbol_changes_the_corner(self, card, engine):
        assert turn([card, "3"], *END, space=30)["engine"] == engine


class TestHeatCosts:
    def test_a_cost_is_paid_at_once(self):
        answer = turn(["turbo-1"], *END)
        assert figures(answer, "space", "engine") == (7, 1)

    def test_an_unpaid_card_gives_way_to_a_flip_and_loses_its_symbols(self):
        answer = turn(["turbo-2"], *END, engine=0)
        assert figures(answer, "space", "speed", "discard") == (2, 2, ["2", "turbo-2"])

    def test_a_card_can_be_paid_for_with_its_own_cooling(self):
        answer = turn(["cooling-1", "0", "0"], cool(1), *END, held=["heat"], engine=0)
        assert figures(answer, "space", "engine") == (6, 0)

    def test_a_card_can_be_paid_for_by_super_cooling(self):
        cards, super_cool = ["wings-3", "sponsor-6"], act("super_cool", count=2)
        answer = turn(cards, super_cool, *END, engine=0, discard=["heat"] * 2)
        assert figures(answer, "space", "engine") == (6, 0)

    def test_cooling_to_pay_may_come_in_parts(self):
        assert turn(["wings-3"], cool(1), cool(1), *END, held=["heat"] * 2, engine=0)["space"] == 6

    @pytest.mark.parametrize("first", [act("forfeit"), act("adrenaline")])
    def test_any_other_action_ends_the_chance(self, first):
        answer = turn(["cooling-1"], first, cool(1), *END, held=["heat"], engine=0, place=6)
        assert answer["engine"] == 1
        assert answer["space"] == 2 + (first["type"] == "adrenaline")

    def test_a_forfeited_card_cools_no_more(self):
        actions = act("forfeit"), cool(1)
        code = refused(["cooling-1", "0", "0"], *actions, held=["heat"], engine=0)
        assert code == "too-much-cooling"

    def test_cooling_done_with_a_forfeited_card_leaves_the_gears_own(self):
        actions = cool(1), act("forfeit"), cool(1), *END
        assert turn(["turbo-1", "0"], *actions, held=["heat"] * 2, engine=0)["engine"] == 2

    @pytest.mark.parametrize(
        ("cards", "engine", "speed"),
        [
            (["rpm-5", "turbo-1"], 2, 7 + 2),
            (["rpm-5", "turbo-1"], 1, 1 + 2),
            (["turbo-1", "rpm-5", "cooling-1"], 2, 1 + 6 + 2),
            (["rpm-5", "body-4", "turbo-1"], 3, 7 + 1 + 2),
        ],
    )
    def test_as_many_as_possible_are_paid_for_and_then_the_dearest(self, cards, engine, speed):
        answer = turn(cards, *END, engine=engine, space=13)
        assert figures(answer, "speed", "engine") == (speed, 0)

    def test_a_forfeited_card_takes_its_chosen_speed_with_it(self):
        assert turn(["brakes-1", "1"], act("move", speed=5), *END, engine=0)["speed"] == 3

    def test_a_car_that_ends_up_not_moving_keeps_its_spot(self):
        answer = turn(["turbo-1"], *END, engine=0, deck=[], spot="outside")
        assert figures(answer, "space", "spot") == (0, "outside")


class TestScrap:
    def test_it_comes_before_a_boost(self):
        assert turn(["tyres-2"], BOOST, *END)["speed"] == 1 + 3

    def test_it_comes_after_the_flip_for_an_unpaid_card(self):
        assert turn(["tyres-2", "turbo-1"], *END, engine=0)["speed"] == 1 + 2

    def test_it_stops_when_there_are_no_cards(self):
        assert turn(["turbo-2"], slipstream(0), act("retire"), deck=["1"])["discard"] == [
            "1",
            "heat",
            "turbo-2",
        ]


class TestPiles:
    def test_cooling_adds_to_the_gears(self):
        assert turn(["cooling-2", "1"], cool(3), *END, held=["heat"] * 4)["engine"] == 6
        assert refused(["cooling-2", "1"], cool(4), held=["heat"] * 4) == "too-much-cooling"

    def test_stress_is_discarded_up_to_the_symbols(self):
        one, held = act("reduce_stress", count=1), ["stress"] * 3
        assert turn(["body-1"], one, one, *END, held=held)["hand"].count("stress") == 1
        assert refused(["body-1"], one, one, one, held=held) == "too-much-stress"

    def test_super_cooling_takes_heat_from_the_discards(self):
        one, pile = act("super_cool", count=1), ["heat"] * 2
        answer = turn(["air-intake-2"], one, *END, discard=pile)
        assert figures(answer, "engine", "discard") == (4, ["air-intake-2", "heat"])
        assert refused(["air-intake-2"], one, one, discard=pile) == "too-much-super-cooling"

    def test_salvaged_cards_join_the_deck(self):
        salvage = act("salvage", cards=["5", "4"])
        answer = turn(["fuel-1"], salvage, *END, held=["0"] * 5, deck=[], discard=["4", "1", "5"])
        assert (answer["hand"][5:], answer["discard"]) == (["4", "5"], ["1", "fuel-1"])

    @pytest.mark.parametrize(
        ("batches", "code"),
        [
            ([["4", "4", "5"]], "too-much-salvage"),
            ([["4", "4"], ["5"]], "too-much-salvage"),
            ([["5", "5"]], "not-in-discards"),
            ([["fuel-1"]], "not-in-discards"),
        ],
    )
    def test_salvage_is_limited_to_the_symbols_and_the_pile(self, batches, code):
        actions = [act("salvage", cards=cards) for cards in batches]
        assert refused(["fuel-1"], *actions, discard=["4", "4", "5"]) == code

    def test_the_last_card_refreshed_is_drawn_first(self):
        cards = ["suspension-3", "suspension-4"]
        answer = turn(cards, slipstream(0), {**discard(), "refresh": cards}, held=["0"] * 6)
        assert (answer["hand"][-1], answer["discard"]) == ("suspension-4", [])

    def test_only_a_played_card_with_the_symbol_is_refreshed(self):
        assert refused(["4"], slipstream(0), {**discard(), "refresh": ["4"]}) == "not-refreshable"

    def test_a_sponsor_leaves_when_played_but_not_when_discarded(self):
        answer = turn(["sponsor-4"], slipstream(0), discard("sponsor-2"), held=["sponsor-2"])
        assert figures(answer, "space", "discard") == (6, ["sponsor-2"])


class TestMoving:
    @pytest.mark.parametrize("spaces", [2, 3, 5, 6])
    def test_slipstream_bonuses_are_taken_whole(self, spaces):
        cards, others = ["rpm-5", "body-6"], [(4, "inside")]
        assert turn(cards, slipstream(spaces), discard(), others=others)["space"] == 3 + spaces
        assert refused(cards, slipstream(4), others=others) == "slipstream-length"

    def test_a_direct_play_brings_its_speed_cost_and_symbols(self):
        actions = act("direct_play", card="gas-pedal-4"), cool(1), *END
        answer = turn(["1", "1", "1"], *actions, held=["gas-pedal-4", "heat"])
        assert figures(answer, "space", "speed", "engine") == (7, 7, 3)

    @pytest.mark.parametrize(
        ("card", "code"),
        [
            ("gas-pedal-4", "direct-play-no-heat"),
            ("4", "no-direct-play"),
            ("gas-pedal-1", "not-in-hand"),
        ],
    )
    def test_a_direct_play_needs_the_card_the_symbol_and_the_heat(self, card, code):
        action = act("direct_play", card=card)
        assert refused(["1"], action, held=["gas-pedal-4", "4"], engine=0) == code

    def test_accelerating_counts_every_flip_so_far(self):
        answer = turn(["four-wheel-drive-4", "stress"], BOOST, ACCELERATE, *END)
        assert figures(answer, "space", "speed") == (9, 9)

    def test_each_card_accelerates_once(self):
        assert refused(["four-wheel-drive-4"] * 2, *[ACCELERATE] * 3) == "no-acceleration"

    def test_drafts_add_up_and_give_no_speed(self):
        cards, others = ["front-wing-2", "sponsor-7"], [(9, "outside")]
        answer = turn(cards, act("draft", spaces=3), *END, others=others)
        assert figures(answer, "space", "speed") == (8, 5)

    def test_a_draft_leaves_the_card_that_it_did_not_need(self):
        actions = act("draft", spaces=1), BOOST, act("draft", spaces=2), *END
        others = [(7, "inside"), (11, "inside")]
        assert turn(["front-wing-2", "sponsor-7"], *actions, others=others)["space"] == 10

    @pytest.mark.parametrize(
        ("ahead", "code"), [(6, "no-draft"), (8, "draft-length"), (9, "no-draft")]
    )
    def test_a_draft_ends_right_behind_a_car_within_reach(self, ahead, code):
        assert refused(["sponsor-7"], act("draft", spaces=1), others=[(ahead, "inside")]) == code
