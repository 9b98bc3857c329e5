"""Builds and price lists at their limits."""

import pytest

from core.errors import Forbidden
from garage.services import builds, prices
from garage.services.kits import record_kit
from garage.services.vehicles import add_vehicle, edit_vehicle
from league.models import League
from tests.garage.designs import TRUKK
from tests.league.refusals import refused


def test_the_last_revision_can_be_saved_again_but_not_changed(owner, vehicle, monkeypatch):
    monkeypatch.setattr(builds, "MAX_REVISIONS_PER_VEHICLE", 1)
    assert builds.save_build(owner, vehicle, design=TRUKK).revision == 1
    with refused("too_many_revisions"):
        builds.save_build(owner, vehicle, design=TRUKK | {"weapons": []})


def test_the_last_price_list_can_be_sent_again_but_not_changed(publish, monkeypatch):
    monkeypatch.setattr(prices, "MAX_PRICE_LISTS_PER_LEAGUE", 1)
    assert publish(budget=100) == publish(budget=100)
    with refused("too_many_price_lists"):
        publish(budget=101)


def test_a_season_takes_no_other_leagues_prices(organiser, season, publish):
    foreign = publish(budget=100)
    foreign.league = League.objects.create(name="Other", slug="other")
    foreign.save()
    with refused("wrong_price_list"):
        prices.set_season_options(organiser, season, price_list=foreign)


def test_a_built_vehicle_keeps_its_game(owner, vehicle):
    with refused("vehicle_built"):
        edit_vehicle(owner, vehicle, game="heat")


def test_a_build_that_is_out_of_sight_is_not_cloned(private_league, outsider, driver, vehicle):
    with pytest.raises(Forbidden, match="not yours to see"):
        builds.clone_build(outsider, vehicle.build, driver)


def test_without_a_build_there_is_nothing_to_pin(owner, driver):
    bare = add_vehicle(owner, driver, name="Bare", game="kessel")
    with refused("unknown_part"):
        builds.pin_parts(owner, bare, pins=[{"key": "chassis", "photo": 1, "x": 0, "y": 0}])


def test_without_lasting_damage_there_are_no_kits(organiser, entry):
    with refused("no_kits"):
        record_kit(organiser, entry, {"speed": 1})
