"""Streams of several races, which have all waited for a thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.push import feeds
from play.api.stream import ApiFeed
from play.services.starting import start_race
from play.services.turns import submit_action
from races.models import Race
from races.services import hosting, joining
from tests.races.conftest import ONE_LAP
from tests.races.driving import decision
from tests.streams import messages_in


@pytest.fixture
def following(rf, pages, workers, league, driver, rival):
    """Both drivers' feeds of three races, in each of which the first has since made a plan."""
    opened = []
    for _ in range(3):
        setup = hosting.Setup(options=ONE_LAP, cars=2)
        race = hosting.create_friendly(driver.user, "heat", setup, league)
        joining.join_race(rival.user, race)
        with workers():
            start_race(driver.user, race)
        race.refresh_from_db()
        for user in (driver.user, rival.user):
            request = rf.get("/")
            request.user, request.session = user, pages(user).session
            opened.append(ApiFeed(request, race.pk))
            opened[-1].look_alone()
        submit_action(driver.user, race, *decision(race, 0))
    return opened


def look_while_busy(monkeypatch, following):
    async def all_at_once():
        looks = asyncio.gather(*map(feeds.look, following))
        while len(feeds._waiting[Race]) < len({feed.pk for feed in following}):
            await asyncio.sleep(0)
        is_free.set()
        return await looks

    def in_a_new_loop():
        return asyncio.run(all_at_once())

    is_free = Event()
    with ThreadPoolExecutor(1) as thread, ThreadPoolExecutor(1) as loop:
        monkeypatch.setattr(feeds, "_threads", thread)
        thread.submit(is_free.wait, 30)
        news = loop.submit(in_a_new_loop).result()
        thread.submit(lambda: connection.close())
    return news


def test_three_races_take_the_queries_of_one(following):
    counts = []
    for some in (following[:2], following):
        with CaptureQueriesContext(connection) as queries:
            shared = ApiFeed.read(some)
            assert all(feed.describe(shared.snapshots[feed.pk]) for feed in some)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.django_db(transaction=True)
def test_each_viewer_gets_only_the_events_of_their_race_and_seat(monkeypatch, following, api):
    told = [feed.told for feed in following]
    sent = [next(messages_in(each)).data for each in look_while_busy(monkeypatch, following)]
    for feed, after, shown in zip(following, told, sent, strict=True):
        log = api(feed.request.user).get(f"/api/v1/races/{feed.pk}/events/?after={after}")
        assert shown["events"] == log.json()["results"]
    assert len(sent[0]["events"]) > len(sent[1]["events"])


@pytest.mark.django_db(transaction=True)
def test_a_race_that_is_broken_or_gone_ends_only_its_own_streams(monkeypatch, following):
    Race.objects.filter(pk=following[0].pk).update(state={"broken": True})
    Race.objects.filter(pk=following[2].pk).delete()
    news = look_while_busy(monkeypatch, following)
    assert news[:4] == [None] * 4
    assert all(news[4:])
