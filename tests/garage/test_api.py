import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from garage.services.registrations import register_vehicle
from garage.services.vehicles import add_vehicle
from tests.garage.pictures import upload

V1 = "/api/v1"
LISTS = ["vehicles", "photos", "registrations", "inspections"]


def test_from_an_upload_to_an_approval(api, owner, judge, driver, entry, workers):
    mine, judges = api(owner), api(judge)
    body = {"driver": driver.pk, "name": "Van", "game": "heat"}
    vehicle = mine.post(f"{V1}/vehicles/", body).json()["id"]
    with workers():
        body = {"vehicle": vehicle, "files": [upload(), upload(b"", "empty.jpg")]}
        good, bad = mine.post(f"{V1}/photos/", body, format="multipart").json()["results"]
    assert (good["status"], good["large"], bad["fault"]) == ("processing", None, "not_a_picture")
    assert api().get(f"{V1}/photos/{bad['id']}/").status_code == 404
    cover = api().get(f"{V1}/vehicles/{vehicle}/").json()["cover"]
    picture = api().get(cover["thumbnail"], headers={"Accept": "image/webp"})
    assert picture.getvalue()[8:12] == b"WEBP"

    registration = mine.post(f"{V1}/registrations/", {"entry": entry.pk, "vehicle": vehicle}).json()
    assert registration["missing"] == ["Van is waiting for a judge's approval."]
    assert mine.get(f"{V1}/inspections/?queue=true").json()["results"] == []
    [first] = judges.get(f"{V1}/inspections/?queue=true").json()["results"]
    judges.post(f"{V1}/inspections/{first['id']}/send-back/", {"reasons": "Too dark."})

    second = mine.post(f"{V1}/registrations/{registration['id']}/submit/").json()["inspection"]
    approve = f"{V1}/inspections/{second}/approve/"
    assert judges.post(approve).json()["error"]["code"] == "checklist_incomplete"
    assert judges.post(approve, {"ticked": first["checklist"]}).json()["judge"] == "judge"
    assert judges.post(approve, {"ticked": first["checklist"]}).status_code == 409
    mine.patch(f"{V1}/vehicles/{vehicle}/", {"story": "New."})
    now = api().get(f"{V1}/registrations/{registration['id']}/").json()
    assert (now["stage"], now["approval"], now["missing"]) == ("changed", second, [])


@pytest.fixture
def writes(driver, entry, vehicle, photo, inspection):
    """Each write's method, path and body, and who may make it."""
    owner, officials = ["owner"], ["judge", "organiser"]
    return [
        ("post", "vehicles", {"driver": driver.pk, "name": "Van", "game": "heat"}, owner),
        ("patch", f"vehicles/{vehicle.pk}", {"name": "Red Kite"}, owner),
        ("post", "registrations", {"entry": entry.pk, "vehicle": vehicle.pk}, owner),
        ("post", f"registrations/{entry.registration.pk}/submit", {}, owner),
        ("post", f"photos/{photo.pk}/cover", {}, owner),
        ("post", f"inspections/{inspection.pk}/approve", {"ticked": inspection.lines}, officials),
        ("post", f"inspections/{inspection.pk}/send-back", {"reasons": "No."}, officials),
        ("post", "photos", {"vehicle": vehicle.pk, "files": [upload()]}, owner),
        ("delete", f"photos/{photo.pk}", {}, owner),
        ("delete", f"vehicles/{vehicle.pk}", {}, owner),
    ]


@pytest.mark.parametrize("role", ["anonymous", "outsider", "rival", "owner", "judge", "organiser"])
def test_who_may_write_in_a_private_league(api, private_league, people, writes, role):
    refusal = {"anonymous": 401, "outsider": 404}.get(role, 403)
    for method, path, body, allowed in writes:
        with transaction.atomic():
            encoding = "multipart" if "files" in body else "json"
            answer = getattr(api(people[role]), method)(f"{V1}/{path}/", body, format=encoding)
            transaction.set_rollback(True)
        assert answer.status_code in ([200, 201, 204] if role in allowed else [refusal]), path


@pytest.mark.parametrize("name", LISTS)
def test_a_private_league_is_not_found(api, private_league, outsider, rival, inspection, name):
    by_league = f"{V1}/{name}/?league={private_league.pk}"
    [row] = api(rival.user).get(by_league).json()["results"]
    for client in [api(), api(outsider)]:
        assert client.get(f"{V1}/{name}/").json()["results"] == []
        assert client.get(f"{V1}/{name}/{row['id']}/").status_code == 404
        assert client.get(by_league).status_code == 404


@pytest.mark.parametrize(("value", "code"), [("x", 400), ("1.5", 400), ("9" * 30, 404)])
def test_a_bad_id_is_refused(api, owner, value, code):
    assert api().get(f"{V1}/vehicles/?driver={value}").status_code == code
    body = {"driver": value, "name": "Van", "game": "heat"}
    assert api(owner).post(f"{V1}/vehicles/", body).status_code == code


@pytest.mark.parametrize("name", LISTS)
def test_queries_do_not_grow_with_the_list(api, approval, rival, rival_entry, photograph, name):
    def rows_and_queries():
        with CaptureQueriesContext(connection) as queries:
            return len(api().get(f"{V1}/{name}/").json()["results"]), len(queries)

    _, queries = rows_and_queries()
    other = add_vehicle(rival.user, rival, name="Other", game="heat")
    photograph(other)
    register_vehicle(rival.user, rival_entry, other)
    assert rows_and_queries() == (2, queries)
