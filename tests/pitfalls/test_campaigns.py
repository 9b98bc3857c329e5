from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection

from core.errors import Conflict
from garage.campaigns.purses import balance, sell_part
from garage.campaigns.settings import set_up_campaign
from garage.tasks import sweep
from league.models import Entry
from league.services.claims import claim_driver, issue_claim
from league.services.entries import enter_season, withdraw_entry
from tests.garage.shopping import amounts, buy, finish


@pytest.fixture(autouse=True)
def campaign(organiser, season, entry):
    return set_up_campaign(organiser, season, prizes=[30, 20], catch_up=0)


def test_a_claimed_guest_does_not_bring_a_second_purse(workers, organiser, season, driver, guest):
    enter_season(organiser, season, guest)
    with workers():
        sweep()

    claim_driver(driver.user, issue_claim(organiser, guest))

    assert amounts(season.entries.get()) == [("start", 50)]


def test_a_driver_joins_a_campaign_late(workers, season, first_round, entry, rival):
    finish(first_round, entry)
    for _ in range(2):
        late = enter_season(rival.user, season)
        with workers():
            sweep()
        withdraw_entry(rival.user, late)

    assert amounts(late) == [("start", 50)]


def test_a_double_click_on_buy(pages, entry):
    form = {"part": "brakes-2", "price": 25, "key": "shown-once"}
    for _ in range(2):
        pages(entry.driver.user).post(f"/entries/{entry.pk}/purse/buy/", form)

    assert (balance(entry), entry.kit.contents["upgrades"]) == (25, ["brakes-2"])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("keys", "bought"), [("aaaa", 1), ("abcd", 2)])
def test_requests_at_once_neither_repeat_nor_overspend(entry, keys, bought):
    def attempt(key):
        try:
            with suppress(Conflict):
                buy(Entry.objects.get(), f"brakes-{'abcd'.index(key) + 1}", key=key)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(attempt, keys))

    assert (balance(entry), len(entry.kit.contents["upgrades"])) == (50 - 25 * bought, bought)


def test_prize_money_follows_when_round_1_is_corrected(workers, first_round, entry, rival_entry):
    result = None
    for order in [(entry, rival_entry), (rival_entry, entry)]:
        result = finish(first_round, *order, result=result)
        for _ in range(2):
            with workers():
                sweep()

    assert amounts(entry) == [("start", 50), ("prize", 30), ("prize", -10)]
    assert amounts(rival_entry) == [("start", 50), ("prize", 20), ("prize", 10)]


def test_a_part_bought_at_25_is_sold_after_its_price_went_to_35(organiser, season, entry):
    purchase = buy(entry, "brakes-2")
    set_up_campaign(organiser, season, prices={"brakes-2": 35}, refund_percent=100)

    assert sell_part(entry.driver.user, entry, purchase=purchase).amount == 25
    assert buy(entry, "brakes-2").amount == -35
