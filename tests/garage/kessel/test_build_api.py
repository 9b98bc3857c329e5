import pytest

from tests.garage.designs import TRUKK, WRECK, design


def post(client, path, **body):
    return client.post(f"/api/v1/{path}/", body, format="json")


def test_revisions_and_clones(api, owner, rival, vehicle):
    saved = post(api(owner), "builds", vehicle=vehicle.pk, design=WRECK).json()
    assert (saved["revision"], len(saved["quote"]["faults"])) == (2, 3)
    assert post(api(owner), "builds", vehicle=vehicle.pk, design=WRECK).json() == saved
    assert post(api(rival.user), "builds", vehicle=vehicle.pk, design=TRUKK).status_code == 403
    clone = post(api(rival.user), f"builds/{saved['id']}/clone", driver=rival.pk).json()
    [copied] = api().get(f"/api/v1/builds/?vehicle={clone['id']}").json()["results"]
    assert (clone["name"], copied["design"]) == ("Copy of Rust Bucket", saved["design"])


def test_a_malformed_design_names_its_field(api):
    answer = post(api(), "builds/quote", design=design(chassis="pram"))
    assert (answer.status_code, "chassis" in answer.text) == (400, True)


def test_a_league_makes_its_own_prices(api, organiser, owner, league, season, entry):
    [standard] = api().get("/api/v1/price-lists/standard/").json()["results"]
    standard["figures"]["equipment"]["ram"] = 50
    assert post(api(owner), "price-lists", league=league.pk, **standard).status_code == 403
    own = post(api(organiser), "price-lists", league=league.pk, **standard).json()

    def points(**where):
        return post(api(), "builds/quote", design=TRUKK, **where).json()["points"]

    assert (points(), points(league=league.pk), points(season=season.pk)) == (114, 160, 114)
    options, choice = f"/api/v1/garage-options/{season.pk}/", {"price_list": own["id"]}
    assert api(owner).patch(options, choice, format="json").status_code == 403
    assert api(organiser).patch(options, choice, format="json").json()["price_list"] == own["id"]
    assert points(season=season.pk) == 160
    assert api(organiser).patch(f"/api/v1/price-lists/{own['id']}/").status_code == 405


@pytest.mark.parametrize("change", [{"key": "paint"}, {"photo": 0}, {"x": 1.5}])
def test_pins(api, owner, rival, vehicle, photo, change):
    path = f"vehicles/{vehicle.pk}/pins"
    pin = {"key": "part:crew", "photo": photo.pk, "x": 0.5, "y": 0.5}
    assert post(api(owner), path, pins=[pin | change]).status_code == 400
    assert post(api(rival.user), path, pins=[pin]).status_code == 403
    assert post(api(owner), path, pins=[pin]).json()["pins"] == [pin]


def test_a_pass_for_practice(api, judge, inspection):
    path = f"inspections/{inspection.pk}/pass-for-practice"
    assert post(api(judge), path, ticked=inspection.lines[1:]).json()["status"] == "practice"
