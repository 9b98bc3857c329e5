"""Every page and route, as each kind of person."""

import pytest

from core.models import AuditEntry

PUBLIC_PAGES = [
    "/leagues/test/",
    "/leagues/test/drivers/",
    "/drivers/{driver}/",
    "/seasons/{season}/",
    "/seasons/{season}/standings/",
]
ORGANISERS_FORMS = [
    "/leagues/test/settings/",
    "/leagues/test/officials/new/",
    "/leagues/test/drivers/new/",
    "/leagues/test/seasons/new/",
    "/drivers/{driver}/rename/",
    "/seasons/{season}/edit/",
    "/seasons/{season}/entries/new/",
    "/seasons/{season}/rounds/new/",
    "/rounds/{round}/edit/",
]
ORGANISERS_BUTTONS = [
    "/leagues/test/invitation/",
    "/officials/{office}/remove/",
    "/drivers/{guest}/claim-link/",
    "/seasons/{season}/start/",
    "/seasons/{season}/finish/",
    "/seasons/{season}/reopen/",
    "/entries/{entry}/withdraw/",
    "/rounds/{round}/remove/",
]
PUBLIC_ROUTES = [
    "leagues/{league}/",
    "officials/{office}/",
    "officials/?league={league}",
    "drivers/{driver}/",
    "drivers/?league={league}",
    "seasons/{season}/",
    "seasons/{season}/standings/",
    "seasons/?league={league}",
    "rounds/{round}/",
    "rounds/?season={season}",
    "entries/{entry}/",
    "entries/?driver={driver}",
    "results/{result}/",
    "results/?round={round}",
]
ORGANISERS_ROUTES = [
    ("patch", "leagues/{league}/", {"name": "Renamed"}),
    ("get", "leagues/{league}/invitation/", {}),
    ("post", "leagues/{league}/invitation/", {}),
    ("post", "officials/", {"league": "{league}", "username": "rival", "role": "organiser"}),
    ("post", "drivers/", {"league": "{league}", "name": "Another"}),
    ("patch", "drivers/{driver}/", {"name": "Renamed"}),
    ("post", "drivers/{guest}/claim-link/", {}),
    ("post", "seasons/", {"league": "{league}", "name": "Autumn", "game": "heat"}),
    ("patch", "seasons/{season}/", {"points": [3, 1]}),
    ("post", "rounds/", {"season": "{season}", "name": "Second"}),
    ("patch", "rounds/{round}/", {"name": "Renamed"}),
    ("delete", "rounds/{empty_round}/", {}),
    ("post", "entries/", {"season": "{season}", "driver": "{guest}"}),
    ("post", "entries/{entry}/withdraw/", {}),
    ("post", "seasons/{season}/start/", {}),
    ("post", "seasons/{season}/finish/", {}),
    ("post", "seasons/{season}/reopen/", {}),
    ("delete", "officials/{office}/", {}),
]


@pytest.fixture(params=[True, False], ids=["public", "private"])
def is_public(request, league):
    league.is_public = request.param
    league.save()
    return request.param


@pytest.fixture
def ids(league, organiser, driver, guest, season, first_round, entry, race):
    rows = {"league": league, "driver": driver, "guest": guest, "season": season, "entry": entry}
    rows |= {"round": first_round, "result": race(entry), "office": organiser.offices.get()}
    rows["empty_round"] = season.rounds.create(number=2, name="Finale")
    return {name: row.pk for name, row in rows.items()}


def is_shut_out(role, is_public):
    return not is_public and role in {"anonymous", "outsider"}


def test_reading(is_public, people, ids, league, pages):
    for role, user in people.items():
        client = pages(user)
        for path in [*PUBLIC_PAGES, *(f"/api/v1/{route}" for route in PUBLIC_ROUTES)]:
            response = client.get(path.format(**ids))
            expected = 404 if is_shut_out(role, is_public) else 200
            assert response.status_code == expected, (role, path)
            assert "@example.org" not in response.text
            assert role == "organiser" or league.invitation not in response.text


def test_lists_leave_out_what_is_private(is_public, people, ids, pages):
    for role, user in people.items():
        client, is_listed = pages(user), not is_shut_out(role, is_public)
        assert ("Test League" in client.get("/leagues/").text) == is_listed
        for name in {route.split("/")[0] for route in PUBLIC_ROUTES}:
            assert bool(client.get(f"/api/v1/{name}/").json()["results"]) == is_listed


def test_only_organisers_use_their_pages(is_public, people, ids, pages):
    organiser = pages(people.pop("organiser"))
    audited = AuditEntry.objects.count()
    for role, user in people.items():
        client = pages(user)
        expected = 302 if user is None else 404 if is_shut_out(role, is_public) else 403
        for path in ORGANISERS_FORMS + ORGANISERS_BUTTONS:
            assert client.post(path.format(**ids)).status_code == expected, (role, path)
    for path in ORGANISERS_FORMS:
        assert organiser.get(path.format(**ids)).status_code == 200, path
    for path in ORGANISERS_BUTTONS:
        assert organiser.get(path.format(**ids)).status_code == 405, path
    assert AuditEntry.objects.count() == audited
    for path in ORGANISERS_BUTTONS:
        assert organiser.post(path.format(**ids), follow=True).status_code == 200, path


def test_only_organisers_use_their_routes(is_public, people, ids, api):
    for role, user in people.items():
        for method, route, fields in ORGANISERS_ROUTES:
            body = {k: v.format(**ids) if isinstance(v, str) else v for k, v in fields.items()}
            status = getattr(api(user), method)(f"/api/v1/{route.format(**ids)}", body).status_code
            if role == "organiser":
                assert status < 300, (method, route)
            else:
                expected = 401 if user is None else 404 if is_shut_out(role, is_public) else 403
                assert status == expected, (role, method, route)
