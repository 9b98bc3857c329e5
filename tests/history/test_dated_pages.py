"""Paging through the races of some dates, whose ids lie on both sides of blocks' edges."""

import re
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from html import unescape
from random import Random

import pytest

from races.models import Race
from races.models.races import BLOCK
from races.views.lists import RacePages

START = datetime(2020, 1, 1, tzinfo=UTC)
IDS = [block * BLOCK + step for block in (1, 2, 3, 6, 7) for step in (-2, -1, 0, 1, 500)]
LISTS = ("/api/v1/races/", "/races/")


def scatter(league, random):
    """Each race's day, by its id. Most follow their ids, and some finish much later."""
    days = {}
    for index, pk in enumerate(IDS):
        opened = START + timedelta(days=index, hours=random.choice([0, 12, 23.999]))
        finished = random.choice([None, opened, opened + timedelta(days=random.randrange(20))])
        Race.objects.create(pk=pk, league=league, name="Race", game="heat", mode="reported", cars=2)
        Race.objects.filter(pk=pk).update(created_at=opened, finished_at=finished)
        days[pk] = (finished or opened).date()
    return days


def read(client, link):
    """A page's ids, and its links to the next page and the previous one."""
    response = client.get(link)
    if "/api/" in link:
        page = response.json()
        return [race["id"] for race in page["results"]], page["next"], page["previous"]
    ids, pager = re.findall('href="/races/([0-9]+)/"', response.text), response.context["pager"]
    links = pager.get_next_link(), pager.get_previous_link()
    assert all(link in unescape(response.text) for link in links if link)
    return list(map(int, ids)), *links


def cursor(text):
    return b64encode(text.encode()).decode()


@pytest.mark.parametrize(("seed", "path"), [(1, LISTS[0]), (2, LISTS[0]), (3, LISTS[1])])
def test_paging_either_way_gives_the_races_of_those_days(client, league, monkeypatch, seed, path):
    monkeypatch.setattr(RacePages, "page_size", 3)
    random = Random(seed)
    days = scatter(league, random)
    first, *_, last = ordered = sorted(days.values())
    since, until = random.choice(ordered[3:9]), random.choice(ordered[-9:-3])
    for query, earliest, latest in (
        (f"since={since}", since, last),
        (f"until={until}", first, until),
        (f"since={since}&until={until}", since, until),
    ):
        ids = [pk for pk in reversed(IDS) if earliest <= days[pk] <= latest]
        expected = [ids[at : at + 3] for at in range(0, len(ids), 3)]
        pages, link = [], f"{path}?page_size=3&{query}"
        while link:
            page, link, back = read(client, link)
            pages.append(page)
        assert pages == expected
        pages = pages[-1:]
        while back:
            page, _, back = read(client, back)
            pages.insert(0, page)
        assert pages == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("p=0", []),
        ("p=0&r=1", [BLOCK]),
        (f"p={'9' * 18}", [BLOCK]),
        (f"p={'9' * 18}&r=1", []),
        ("r=1", [BLOCK]),
    ],
)
def test_a_cursor_may_lie_beyond_every_race(client, league, text, expected):
    Race.objects.create(pk=BLOCK, league=league, name="Race", game="heat", mode="reported", cars=2)
    page = client.get(LISTS[0], {"since": "2020-01-01", "cursor": cursor(text)}).json()
    assert [race["id"] for race in page["results"]] == expected


@pytest.mark.parametrize(
    "bad", ["ő", *map(cursor, ["p=", "p=x", "p=-1", f"p={'9' * 19}", "p=1&r=x", "o=-1"])]
)
def test_a_bad_cursor_is_not_found(client, db, bad):
    api, page = (client.get(path, {"since": "2020-01-01", "cursor": bad}) for path in LISTS)
    assert api.status_code == page.status_code == 404
    assert "Invalid cursor" in api.text
